"""The games that this client can show, by name."""

from .blocks.game import ClientBlocks
from .boggle.game import ClientBoggle
from .interface import ClientGame
from .scrabble.game import ClientScrabble

GAMES: dict[str, ClientGame] = {
    game.name: game for game in (ClientBoggle(), ClientScrabble(), ClientBlocks())
}

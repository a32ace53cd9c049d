"""The games that this client can show, by name."""

from .games.blocks.game import Blocks
from .games.boggle.game import Boggle
from .games.interface import Game
from .games.scrabble.game import Scrabble

GAMES: dict[str, Game] = {game.name: game for game in (Boggle(), Scrabble(), Blocks())}

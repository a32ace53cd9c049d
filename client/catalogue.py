"""The games that this client can show, by name."""

from .blocks.game import Blocks
from .boggle.game import Boggle
from .interface import Game
from .scrabble.game import Scrabble

GAMES: dict[str, Game] = {game.name: game for game in (Boggle(), Scrabble(), Blocks())}

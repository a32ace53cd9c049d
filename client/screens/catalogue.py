"""The screens of each game, by the game's name."""

from ..blocks.screens import game_screens as blocks
from ..boggle.screens import game_screens as boggle
from ..scrabble.screens import game_screens as scrabble
from .interface import GameScreens

SCREENS_BY_GAME: dict[str, GameScreens] = {
    "boggle": boggle.SCREENS,
    "scrabble": scrabble.SCREENS,
    "blocks": blocks.SCREENS,
}

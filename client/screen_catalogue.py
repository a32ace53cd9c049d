"""The screens of each game, by name. Line mode never imports this, so it starts more quickly."""

from .blocks.screens import game_screens as blocks
from .boggle.screens import game_screens as boggle
from .scrabble.screens import game_screens as scrabble
from .screens.interface import GameScreens

SCREENS_BY_GAME: dict[str, GameScreens] = {
    "boggle": boggle.SCREENS,
    "scrabble": scrabble.SCREENS,
    "blocks": blocks.SCREENS,
}

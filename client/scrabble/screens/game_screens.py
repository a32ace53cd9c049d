"""Joins Scrabble's screens, logo and key help for the full-screen application."""

from ...screens.drawing.text import Line
from ...screens.interface import GameScreens
from .board import draw_rack
from .play import ScrabblePlayScreen
from .results import ScrabbleResultsScreen

_KEY_HELP = {
    "A MOVE": {
        "8H CAT": "across from 8H",
        "H8 CAT": "down from there",
        "Arrows": "or click, then type",
        "Tab": "across or down",
        "?T": "a blank as T",
        "SWAP": "and tiles, or PASS",
    },
    "IN A GAME": {
        "Ctrl-R": "shuffle the rack",
        "Ctrl-T": "the unseen tiles",
        "Ctrl-Z": "undo; Ctrl-Y redo",
        "Ctrl-S": "save; Ctrl-L load",
        "F2, F3": "the menus",
    },
    "IN THE REVIEW": {
        "↑↓": "choose a turn",
        "Tab": "yours, or the best",
        "Ctrl-R": "by worth, or score",
    },
}


def _draw_logo(_width: int) -> list[Line]:
    return draw_rack("SCRABBLE", used="")


SCREENS = GameScreens(
    play=ScrabblePlayScreen, results=ScrabbleResultsScreen, logo=_draw_logo, key_help=_KEY_HELP
)

"""Scrabble's screens, as the application sees them."""

from ...screens.interface import GameScreens
from ...screens.text import Line
from .board import draw_rack
from .play import PlayScreen
from .results import ResultsScreen

_KEYS = {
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
}


def _logo(width: int) -> list[Line]:
    return draw_rack("SCRABBLE", "")


SCREENS = GameScreens(PlayScreen, ResultsScreen, _logo, _KEYS)

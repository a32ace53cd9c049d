"""Boggle's screens, as the application sees them."""

from ....protocol.boggle.board import Board
from ...screens.interface import GameScreens
from ...screens.text import Line, Size
from .board import draw_board
from .play import PlayScreen
from .results import ResultsScreen

_LOGO = Board(["boggle"])
_KEYS = {
    "IN A ROUND": {
        "Enter": "guess the word",
        "Mouse": "drag over a word",
        "Ctrl-D": "done",
        "Ctrl-R": "turn the board",
        "?": "a hint, if allowed",
    },
    "IN THE RESULTS": {
        "Tab": "the next list",
        "Arrows": "choose a word",
        "a to z": "filter the list",
        "Ctrl-T": "or click: by tile",
    },
}


def _logo(width: int) -> list[Line]:
    return draw_board(_LOGO, Size(width, 3), path=tuple(_LOGO.tiles)).lines


SCREENS = GameScreens(PlayScreen, ResultsScreen, _logo, _KEYS)

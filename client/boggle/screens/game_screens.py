"""Joins Boggle's screens, logo and key help for the full-screen application."""

from ....protocol.boggle.board import Board
from ...screens.drawing.text import Line, Size
from ...screens.interface import GameScreens
from .board import draw_board
from .play import BogglePlayScreen
from .results import BoggleResultsScreen

_LOGO = Board(["boggle"])
_LOGO_HEIGHT = 3
_KEY_HELP = {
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
        "Space": "chat",
        "/keep": "save them as text",
        "F2": "disputed words",
        "Ctrl-Y": "host: accept one",
    },
}


def _draw_logo(width: int) -> list[Line]:
    return draw_board(_LOGO, Size(width, _LOGO_HEIGHT), path=tuple(_LOGO.tiles)).lines


SCREENS = GameScreens(
    play=BogglePlayScreen, results=BoggleResultsScreen, logo=_draw_logo, key_help=_KEY_HELP
)

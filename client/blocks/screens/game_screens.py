"""Joins the race's screens, logo and key help for the full-screen application."""

from ....protocol.blocks.puzzle import Block, Puzzle
from ...screens.drawing.text import Line, Size
from ...screens.interface import GameScreens
from .gallery import GalleryScreen
from .play import RacePlayScreen
from .results import RaceResultsScreen
from .tray import draw_tray

_LOGO = Puzzle(
    height=1,
    width=6,
    blocks=(Block(0, 0, 1, 1), Block(0, 1, 1, 2), Block(0, 3, 1, 1)),
    goal=(Block(0, 4, 1, 2),),
)
_LOGO_HEIGHT = 5
_KEY_HELP = {
    "IN A RACE": {
        "Mouse": "drag a block",
        "A to Z": "or Tab: choose one",
        "Arrows": "slide it",
        "Ctrl-Z": "undo a move",
        "Ctrl-R": "start again",
        "Ctrl-D": "give up",
        "Ctrl-L": "list the puzzles",
        "?": "a hint, if allowed",
    },
    "IN THE RESULTS": {"Tab": "the other replay", "Arrows": "step through it"},
}


def _draw_logo(width: int) -> list[Line]:
    lines = draw_tray(_LOGO, _LOGO.blocks, Size(width, _LOGO_HEIGHT)).lines
    return lines[1:-1]  # The top and the bottom of the frame are left out.


SCREENS = GameScreens(
    play=RacePlayScreen,
    results=RaceResultsScreen,
    logo=_draw_logo,
    key_help=_KEY_HELP,
    overlays={"/puzzles": GalleryScreen},
)

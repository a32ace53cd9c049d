"""The race's screens, as the application sees them."""

from ....protocol.blocks.puzzle import Block, Puzzle
from ...screens.interface import GameScreens
from ...screens.text import Line, Size
from .play import PlayScreen
from .results import ResultsScreen
from .tray import draw_tray

_LOGO = Puzzle(
    1, 6, (Block(0, 0, 1, 1), Block(0, 1, 1, 2), Block(0, 3, 1, 1)), (Block(0, 4, 1, 2),)
)
_KEYS = {
    "IN A RACE": {
        "Mouse": "drag a block",
        "A to Z": "or Tab: choose one",
        "Arrows": "slide it",
        "Ctrl-Z": "undo a move",
        "Ctrl-R": "start again",
        "Ctrl-D": "give up",
        "?": "a hint, if allowed",
    },
    "IN THE RESULTS": {"Tab": "the other replay", "Arrows": "step through it"},
}


def _logo(width: int) -> list[Line]:
    return draw_tray(_LOGO, _LOGO.blocks, Size(width, 5)).lines[1:-1]


SCREENS = GameScreens(PlayScreen, ResultsScreen, _logo, _KEYS)

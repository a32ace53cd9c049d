"""The --layout flag, for Scrabble's games and for its tools, which need no server."""

from collections.abc import Callable

from ...server.scrabble import layouts
from .flag_types import flag_type


def add_layout_flag(add_argument: Callable[..., object]) -> None:
    add_argument(
        "--layout",
        type=flag_type(layouts.load_layout),
        metavar="NAME|FILE",
        help=f"the premium squares: {', '.join(layouts.SHIPPED_NAMES)}, or an XML file",
    )

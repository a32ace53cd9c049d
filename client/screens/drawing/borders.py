"""The characters with which boxes are drawn."""

from typing import NamedTuple


class Border(NamedTuple):
    top_left: str
    top_right: str
    bottom_left: str
    bottom_right: str
    horizontal: str
    vertical: str


LIGHT = Border("╭", "╮", "╰", "╯", "─", "│")
HEAVY = Border("┏", "┓", "┗", "┛", "━", "┃")
DOUBLE = Border("╔", "╗", "╚", "╝", "═", "║")
DASHED = Border("┌", "┐", "└", "┘", "┄", "┆")

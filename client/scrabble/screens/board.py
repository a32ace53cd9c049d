"""Draws the board and the rack. Each mark has a shape as well as a colour."""

from collections.abc import Container
from dataclasses import dataclass, field

from ....protocol.scrabble.board import CENTRE, COLUMNS, EMPTY, Tiles
from ....protocol.scrabble.layout import SIDE, Layout
from ....protocol.scrabble.tiles import VALUES
from ...screens.text import Line, Size, plain
from ..wording import PREMIUM_MARKS

HEIGHT = SIDE + 1
_LABEL_WIDTH = 3
_WIDE_FROM = 72


@dataclass(frozen=True)
class Marks:
    tried: Tiles = field(default_factory=dict)  # Tiles that are not played, or not yet.
    latest: Container[int] = ()
    cursor: int | None = None
    down: bool = False


@dataclass(frozen=True)
class Drawing:
    lines: list[Line]
    cell_width: int
    first_row: int

    def square_at(self, x: int, y: int) -> int | None:
        row, column = y - 1 + self.first_row, (x - _LABEL_WIDTH) // self.cell_width
        return row * SIDE + column if 0 < y < len(self.lines) and 0 <= column < SIDE else None


def draw_board(board: str, layout: Layout, marks: Marks, room: Size) -> Drawing:
    """With too few lines, it shows the rows around the cursor."""
    width = 3 if room.width >= _WIDE_FROM else 2
    focus = min(marks.tried, default=CENTRE) if marks.cursor is None else marks.cursor
    rows = max(1, min(SIDE, room.height - 1))
    first = max(0, min(SIDE - rows, focus // SIDE - rows // 2))
    lit = divmod(marks.cursor, SIDE) if marks.cursor is not None else (None, None)

    def label(text: str, *, is_lit: bool) -> tuple[str, str]:
        return "key" if is_lit else "", text

    def cell(square: int) -> tuple[str, str]:
        style, text = _cell(board, layout, marks, square)
        return style, text[:width]

    heading = [label(f" {c} "[:width], is_lit=n == lit[1]) for n, c in enumerate(COLUMNS)]
    lines = [plain(" " * _LABEL_WIDTH) + heading]
    for row in range(first, first + rows):
        squares = range(row * SIDE, (row + 1) * SIDE)
        lines.append([label(f"{row + 1:2} ", is_lit=row == lit[0]), *map(cell, squares)])
    return Drawing(lines, width, first)


def draw_rack(rack: str, used: str) -> list[Line]:
    """The tiles, and under them their values. Those in `used` have gone to the board."""
    tiles, values = plain(" " * _LABEL_WIDTH), plain(" " * _LABEL_WIDTH)
    for tile in rack:
        is_used, used = tile in used, used.replace(tile, "", 1)
        tiles += [("faint", " _ ") if is_used else ("tile lit", f" {tile} "), ("", " ")]
        values += plain(f"{'' if is_used else VALUES[tile]:>2}  ", "faint")
    return [tiles, values]


def _cell(board: str, layout: Layout, marks: Marks, square: int) -> tuple[str, str]:
    tile, arrow = board[square], "↓" if marks.down else "→"
    if square in marks.tried:
        return "mark lit", f"[{marks.tried[square]}]"
    if square == marks.cursor:
        return "key lit", f"[{arrow}]" if tile == EMPTY else f"{arrow}{tile} "
    if tile != EMPTY:
        return "fresh lit" if square in marks.latest else "tile lit", f" {tile} "
    if mark := PREMIUM_MARKS.get(layout.squares[square]):
        style = "word-premium" if "w" in mark else "letter-premium"
        return style + " heading" * ("t" in mark), " * " if square == CENTRE else f"{mark} "
    return "faint", " * " if square == CENTRE else " · "

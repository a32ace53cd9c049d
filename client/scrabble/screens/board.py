"""Draws the board and the rack. Each mark has a shape as well as a colour."""

from collections.abc import Container
from dataclasses import dataclass, field

from ....protocol.scrabble.board import CENTRE, COLUMNS, EMPTY, Tiles
from ....protocol.scrabble.layout import SIDE, Layout
from ....protocol.scrabble.tiles import VALUES
from ...screens.drawing.text import Fragment, Line, Size, plain
from ..wording import PREMIUM_LABELS

BOARD_HEIGHT = SIDE + 1  # The first line names the columns.
_ROW_LABEL_WIDTH = 3
_MIN_WIDTH_FOR_WIDE_SQUARES = 72
_PREMIUM_STYLES = {
    "dl": "letter-premium",
    "tl": "letter-premium heading",
    "dw": "word-premium",
    "tw": "word-premium heading",
}


@dataclass(frozen=True)
class Marks:
    """What is highlighted on the board."""

    trial_tiles: Tiles = field(default_factory=dict)  # They are not played, or not yet.
    latest_play: Container[int] = ()  # Its squares.
    cursor: int | None = None
    is_cursor_down: bool = False


@dataclass(frozen=True)
class BoardDrawing:
    lines: list[Line]
    square_width: int
    first_row: int

    def square_at(self, x: int, y: int) -> int | None:
        """Return the square at a point of the drawing, or None if there is none."""
        row = self.first_row + y - 1
        column = (x - _ROW_LABEL_WIDTH) // self.square_width
        if 0 < y < len(self.lines) and 0 <= column < SIDE:
            return row * SIDE + column
        return None


def draw_board(board: str, layout: Layout, marks: Marks, space: Size) -> BoardDrawing:
    """Draw the board or, if there are too few lines, its rows around the cursor."""
    square_width = 3 if space.width >= _MIN_WIDTH_FOR_WIDE_SQUARES else 2
    if marks.cursor is None:
        focus = min(marks.trial_tiles, default=CENTRE)
        cursor_row = cursor_column = None
    else:
        focus = marks.cursor
        cursor_row, cursor_column = divmod(marks.cursor, SIDE)
    row_count = max(1, min(SIDE, space.height - 1))
    first_row = max(0, min(SIDE - row_count, focus // SIDE - row_count // 2))

    heading = plain(" " * _ROW_LABEL_WIDTH)
    for column, letter in enumerate(COLUMNS):
        heading += plain(f" {letter} "[:square_width], "key" if column == cursor_column else "")
    lines = [heading]
    for row in range(first_row, first_row + row_count):
        line = plain(f"{row + 1:2} ", "key" if row == cursor_row else "")
        for square in range(row * SIDE, (row + 1) * SIDE):
            style, text = _draw_square(board, layout, marks, square)
            line.append((style, text[:square_width]))
        lines.append(line)
    return BoardDrawing(lines, square_width, first_row)


def draw_rack(rack: str, used: str) -> list[Line]:
    """Draw the tiles, and under them their values. Those in `used` have gone to the board."""
    tiles = plain(" " * _ROW_LABEL_WIDTH)
    values = plain(" " * _ROW_LABEL_WIDTH)
    for tile in rack:
        if tile in used:
            used = used.replace(tile, "", 1)
            tiles += [("faint", " _ "), ("", " ")]
            values += plain("    ", "faint")
        else:
            tiles += [("tile lit", f" {tile} "), ("", " ")]
            values += plain(f"{VALUES[tile]:>2}  ", "faint")
    return [tiles, values]


def _draw_square(board: str, layout: Layout, marks: Marks, square: int) -> Fragment:
    """Draw a square in three characters. A narrow board leaves out the last."""
    tile = board[square]
    if square in marks.trial_tiles:
        return "mark lit", f"[{marks.trial_tiles[square]}]"
    if square == marks.cursor:
        arrow = "↓" if marks.is_cursor_down else "→"
        text = f"[{arrow}]" if tile == EMPTY else f"{arrow}{tile} "
        return "key lit", text
    if tile != EMPTY:
        style = "fresh lit" if square in marks.latest_play else "tile lit"
        return style, f" {tile} "

    premium = PREMIUM_LABELS.get(layout.squares[square])
    style = _PREMIUM_STYLES[premium] if premium else "faint"
    if square == CENTRE:
        return style, " * "
    return style, f"{premium} " if premium else " · "

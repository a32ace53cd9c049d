"""Draws a board in the largest layout that fits, with a path highlighted on it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache

from ....protocol.boggle.board import HOLE, WILDCARD, Board, Cell, Path
from ...letter_keys import keys_of
from ...screens.drawing import borders
from ...screens.drawing.text import Line, Size, joined, plain, width_of
from .font import can_enlarge, enlarged

_MIN_SIZE_FOR_LARGE_TILES = Size(78, 25)
_GRID_FACE_WIDTH = 5
# The borders show these styles even on a terminal that has no colour.
_BORDERS_BY_STYLE = {"path": borders.HEAVY, "head": borders.DOUBLE, "mark": borders.DASHED}


@dataclass(frozen=True)
class _Face:
    """What one tile shows. Its style is "path" on a path, and "head" at the end of a word."""

    label: str
    style: str
    step: str = ""  # The tile's number in the path, if the path is numbered.
    key: str = ""  # What types the tile's letter on a keyboard that lacks it.

    @property
    def is_on_path(self) -> bool:
        return self.style in ("path", "head")

    def draw_on_one_line(self, width: int) -> Line:
        """Draw the face with marks that show a path even without colour."""
        hole = "░" * width if width >= _GRID_FACE_WIDTH else " "
        text = self.label.replace(HOLE, hole)
        if self.step:
            text = f"{text} {self.step}" if _width(text + self.step) < width else text + self.step
        elif self.style == "head":
            text = f"<{text}>"
        elif self.style == "path":
            text = f"[{text}]"
        elif self.style == "mark":
            text = f"({text})"
        if _width(text) > width:
            text = self.step or self.label
        return plain(_centred(text, width), f"{self.style} lit" if self.is_on_path else self.style)


def _width(text: str) -> int:
    return width_of(plain(text))


def _centred(text: str, width: int, fill: str = " ") -> str:
    """Centre the text, whose letters may each take two columns."""
    return text.center(width - (_width(text) - len(text)), fill)


_Faces = list[list[_Face]]


@dataclass(frozen=True)
class _Layout:
    """One way to draw a board."""

    draw: Callable[[_Faces, Size], list[Line]]  # It is given the faces and `tile`.
    tile: Size  # The space that each tile takes.
    border: int = 0  # The width of the lines between tiles, and above and left of the first.

    def size_of(self, rows: int, columns: int) -> Size:
        return Size(columns * self.tile.width + self.border, rows * self.tile.height + self.border)


@dataclass(frozen=True)
class BoardDrawing:
    lines: list[Line]
    width: int
    corner: Cell | None  # The top left cell that is shown, or None if all of the board is.
    _layout: _Layout

    @property
    def shows_keys(self) -> bool:
        """Return whether the tiles have borders, in which their keys can be written."""
        return self._layout.tile.height > 1

    def cell_at(self, x: int, y: int, *, near_middle: bool = False) -> Cell | None:
        """Return the cell at a point of the drawing, or None if there is none.

        With `near_middle`, a tile's corners do not count, so that a drag can pass between tiles.
        """
        tile = self._layout.tile
        border = self._layout.border
        if not (border <= x < self.width and border <= y < len(self.lines)):
            return None
        row, y_in_tile = divmod(y - border, tile.height)
        column, x_in_tile = divmod(x - border, tile.width)
        if near_middle:
            distance = _distance_from_middle(x_in_tile, tile.width - border)
            distance += _distance_from_middle(y_in_tile, tile.height - border)
            if distance >= (1 if tile.height > 1 else 0.5):
                return None
        first_row, first_column = self.corner or (0, 0)
        return first_row + row, first_column + column


def _distance_from_middle(position: int, length: int) -> float:
    """Return a distance that is 0 at the middle of `length` characters, and 1 at either edge."""
    return abs(2 * position + 1 - length) / length


def _draw_dice(faces: _Faces, tile: Size) -> list[Line]:
    lines = []
    for row in faces:
        dice = [_draw_die(face, tile) for face in row]
        for pieces in zip(*dice, strict=True):
            lines.append(joined(pieces, []))
    return lines


@lru_cache(maxsize=512)
def _draw_die(face: _Face, tile: Size) -> list[Line]:
    if face.label == HOLE:
        return [plain(" " * tile.width)] * tile.height
    border = _BORDERS_BY_STYLE.get(face.style, borders.LIGHT)
    border_style = face.style if face.style in _BORDERS_BY_STYLE else "faint"
    inner = Size(tile.width - 2, tile.height - 2)
    # An enlarged letter is a picture, so the letter itself goes beneath it.
    caption = face.label if inner.height > 1 else ""

    top = border.top_left + face.step.ljust(inner.width, border.horizontal) + border.top_right
    edge = _draw_edge(caption, face.key, inner.width, border.horizontal, border_style)
    side = (border_style, border.vertical)
    middle = [
        [side, (face.style, _centred(text, inner.width)), side]
        for text in enlarged(face.label, inner.height)
    ]
    if face.key:
        bottom = [(border_style, border.bottom_left), *edge, (border_style, border.bottom_right)]
    else:  # One fragment is quicker to draw than three.
        bottom = plain(border.bottom_left + edge[0][1] + border.bottom_right, border_style)
    return [plain(top, border_style), *middle, bottom]


def _draw_edge(caption: str, key: str, width: int, fill: str, style: str) -> Line:
    """Draw a tile's bottom edge, with its caption and then its key in the middle."""
    if not key:
        return plain(caption.center(width, fill), style)
    text = f"{caption} {key}".lstrip().center(width, fill)
    before, _, after = text.rpartition(key)
    return [(style, before), ("", key), (style, after)]


def _draw_grid(faces: _Faces, _tile: Size) -> list[Line]:
    def rule(left: str, between: str, right: str, keys: list[str]) -> Line:
        if not any(keys):  # One fragment is quicker to draw than several.
            return plain(left + between.join(["─" * _GRID_FACE_WIDTH] * len(keys)) + right, "faint")
        edges = [_draw_edge("", key, _GRID_FACE_WIDTH, "─", "faint") for key in keys]
        return plain(left, "faint") + joined(edges, plain(between, "faint")) + plain(right, "faint")

    bar = plain("│", "faint")
    lines = [rule("╭", "┬", "╮", [""] * len(faces[0]))]
    for number, row in enumerate(faces, start=1):
        cells = [face.draw_on_one_line(_GRID_FACE_WIDTH) for face in row]
        lines.append(bar + joined(cells, bar) + bar)
        joints = ("├", "┼", "┤") if number < len(faces) else ("╰", "┴", "╯")
        lines.append(rule(*joints, [face.key for face in row]))
    return lines


def _draw_letters(faces: _Faces, tile: Size) -> list[Line]:
    return [joined([face.draw_on_one_line(tile.width) for face in row], []) for row in faces]


# Both lists run from the largest layout to the smallest.
_LARGE_LAYOUTS = (_Layout(_draw_dice, Size(16, 7)), _Layout(_draw_dice, Size(11, 5)))
_USUAL_LAYOUTS = (
    _Layout(_draw_dice, Size(7, 3)),
    _Layout(_draw_grid, Size(_GRID_FACE_WIDTH + 1, 2), border=1),
    _Layout(_draw_letters, Size(4, 1)),
    _Layout(_draw_letters, Size(3, 1)),
)


def suits_large_tiles(terminal: Size) -> bool:
    return terminal.is_at_least(_MIN_SIZE_FOR_LARGE_TILES)


def draw_board(
    board: Board,
    space: Size,
    *,
    path: Path = (),
    word: str = "",
    numbered: bool = False,
    mark: Cell | None = None,
    corner: Cell = (0, 0),
    enlarge: bool = False,
    shows_keys: bool = False,
) -> BoardDrawing:
    """Draw the board. `word` gives the letters that the wildcards on `path` stand for.

    A board too large for `space` is shown from `corner`, or from as near as shows the path's end.
    With `shows_keys`, a tile that a keyboard may lack has its keys under it.
    """
    layout = _choose_layout(board, space, enlarge=enlarge and can_enlarge(board.alphabet))
    max_rows = max(1, (space.height - layout.border) // layout.tile.height)
    max_columns = max(1, (space.width - layout.border) // layout.tile.width)
    rows = _visible_range(board.height, max_rows, corner[0], [row for row, _ in path])
    columns = _visible_range(board.width, max_columns, corner[1], [column for _, column in path])

    plain_faces = _plain_faces(board, shows_keys)
    highlighted = _path_faces(board, plain_faces, path, word, numbered=numbered)
    if mark and mark in board.tiles and mark not in highlighted:
        highlighted[mark] = replace(plain_faces[board.tiles[mark]], style="mark")

    def face_at(row: int, column: int) -> _Face:
        return highlighted.get((row, column)) or plain_faces[board.rows[row][column]]

    faces = [[face_at(row, column) for column in columns] for row in rows]
    shows_all = len(rows) == board.height and len(columns) == board.width
    return BoardDrawing(
        layout.draw(faces, layout.tile),
        width=layout.size_of(len(rows), len(columns)).width,
        corner=None if shows_all else (rows[0], columns[0]),
        _layout=layout,
    )


def _choose_layout(board: Board, space: Size, *, enlarge: bool) -> _Layout:
    """Return the largest layout in which all of the board fits, or else the smallest."""
    layouts = _LARGE_LAYOUTS + _USUAL_LAYOUTS if enlarge else _USUAL_LAYOUTS
    for layout in layouts:
        if space.is_at_least(layout.size_of(board.height, board.width)):
            return layout
    return layouts[-1]


def _path_faces(
    board: Board, plain_faces: dict[str, _Face], path: Path, word: str, *, numbered: bool
) -> dict[Cell, _Face]:
    faces = {}
    spelling = board.spell(word, path)
    for step, (cell, letters) in enumerate(zip(path, spelling, strict=True), start=1):
        tile = board.tiles[cell]
        face = plain_faces[tile]
        label = face.label
        if tile == WILDCARD:
            label = f"{board.alphabet.upper(letters).strip(WILDCARD)}*"
        style = "head" if word and step == len(path) else "path"
        faces[cell] = _Face(label, style, str(step) if numbered else "", face.key)
    return faces


@lru_cache(maxsize=64)
def _plain_faces(board: Board, shows_keys: bool) -> dict[str, _Face]:
    """Return the face that each of the board's tiles has when it is not highlighted."""
    keys = keys_of(board.alphabet)
    faces = {}
    for tile in (*board.places, HOLE):
        style = {WILDCARD: "wild", HOLE: "faint"}.get(tile, "tile")
        key = keys.spell_in_keys(tile) if shows_keys and not tile.isascii() else ""
        faces[tile] = _Face(board.alphabet.capitalize(tile), style, key=key if key != tile else "")
    return faces


def _visible_range(total: int, max_shown: int, start: int, wanted: list[int]) -> range:
    """Return the rows or columns to show, scrolled from `start` to each wanted one in turn."""
    for position in wanted:
        start = min(max(start, position - max_shown + 1), position)
    start = max(0, min(start, total - max_shown))
    return range(start, min(total, start + max_shown))

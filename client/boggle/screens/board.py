"""Draws a board, in the richest look that fits, with a path lit on it."""

from collections.abc import Callable
from dataclasses import dataclass

from ....protocol.boggle.board import HOLE, WILDCARD, Board, Cell, Path
from ...screens.text import Line, Size, joined, plain
from .font import enlarged


@dataclass(frozen=True)
class Drawing:
    lines: list[Line]
    width: int
    # The top left cell shown, if the board is too large to show whole.
    corner: Cell | None
    _look: "_Look"

    def cell_at(self, x: int, y: int, *, near_middle: bool = False) -> Cell | None:
        """With `near_middle`, a tile's corners do not count, so a drag can pass between tiles."""
        tile, border = self._look.tile, self._look.border
        if not (border <= x < self.width and border <= y < len(self.lines)):
            return None
        (row, down), (column, across) = (
            divmod(y - border, tile.height),
            divmod(x - border, tile.width),
        )
        inner = Size(tile.width - border, tile.height - border)
        off_centre = abs(2 * across + 1 - inner.width) / inner.width
        off_centre += abs(2 * down + 1 - inner.height) / inner.height
        if near_middle and off_centre >= (1 if tile.height > 1 else 0.5):
            return None
        first_row, first_column = self.corner or (0, 0)
        return first_row + row, first_column + column


@dataclass(frozen=True)
class _Face:
    label: str
    style: str
    step: str = ""  # Its number in the path, if paths are numbered.

    @property
    def lit(self) -> bool:
        return self.style in ("path", "head")

    def marked(self, width: int) -> Line:
        """The face on one line, with marks that show a path even without colour."""
        text = self.label.replace(HOLE, "░" * width if width > 4 else " ")
        if self.step:
            text = f"{text} {self.step}" if len(text + self.step) < width else text + self.step
        elif self.lit:
            text = f"<{text}>" if self.style == "head" else f"[{text}]"
        elif self.style == "mark":
            text = f"({text})"
        if len(text) > width:
            text = self.step or self.label
        return plain(text.center(width), f"{self.style} lit" if self.lit else self.style)


Faces = list[list[_Face]]


def _as_dice(tile: Size) -> Callable[[Faces], list[Line]]:
    def draw(faces: Faces) -> list[Line]:
        rows = (zip(*(_die(face, tile) for face in row), strict=True) for row in faces)
        return [[part for piece in pieces for part in piece] for row in rows for pieces in row]

    return draw


def _die(face: _Face, tile: Size) -> list[Line]:
    if face.label == HOLE:
        return [plain(" " * tile.width)] * tile.height
    top_left, across, top_right, side, bottom_left, bottom_right = list(
        _FRAMES.get(face.style, "╭─╮│╰╯")
    )
    edge, width = face.style if face.style in _FRAMES else "faint", tile.width - 2
    # An enlarged letter is a picture, so the letter itself goes beneath it.
    caption = face.label if tile.height > 3 else ""
    return [
        plain(top_left + face.step.ljust(width, across) + top_right, edge),
        *(
            [(edge, side), (face.style, line.center(width)), (edge, side)]
            for line in enlarged(face.label, tile.height - 2)
        ),
        plain(bottom_left + caption.center(width, across) + bottom_right, edge),
    ]


_FRAMES = {"path": "┏━┓┃┗┛", "head": "╔═╗║╚╝", "mark": "┌┄┐┆└┘"}


def _as_grid(faces: Faces) -> list[Line]:
    def rule(left: str, between: str, right: str) -> Line:
        return plain(left + between.join(["─────"] * len(faces[0])) + right, "faint")

    bar = plain("│", "faint")
    lines = [rule("╭", "┬", "╮")]
    for row in faces:
        lines += [bar + joined((face.marked(5) for face in row), bar) + bar, rule("├", "┼", "┤")]
    return [*lines[:-1], rule("╰", "┴", "╯")]


def _as_letters(width: int) -> Callable[[Faces], list[Line]]:
    return lambda faces: [[part for face in row for part in face.marked(width)] for row in faces]


@dataclass(frozen=True)
class _Look:
    draw: Callable[[Faces], list[Line]]
    tile: Size
    border: int = 0


_LOOKS = (
    *(_Look(_as_dice(tile), tile) for tile in (Size(16, 7), Size(11, 5), Size(7, 3))),
    _Look(_as_grid, Size(6, 2), border=1),
    _Look(_as_letters(4), Size(4, 1)),
    _Look(_as_letters(3), Size(3, 1)),
)
_ENLARGED_LOOKS = 2


def draw_board(
    board: Board,
    room: Size,
    *,
    path: Path = (),
    word: str = "",
    numbered: bool = False,
    mark: Cell | None = None,
    corner: Cell = (0, 0),
    enlarge: bool = False,
) -> Drawing:
    """`word` gives the letters that the wildcards on `path` stand for.

    A board too large for `room` is shown from `corner`, or from as near as shows the path's end.
    """
    for look in _LOOKS[0 if enlarge else _ENLARGED_LOOKS :]:
        height = max(1, (room.height - look.border) // look.tile.height)
        width = max(1, (room.width - look.border) // look.tile.width)
        fits = board.height * look.tile.height + look.border <= room.height
        if fits and board.width * look.tile.width + look.border <= room.width:
            break
    rows = _window(board.height, height, corner[0], [row for row, _ in path])
    columns = _window(board.width, width, corner[1], [column for _, column in path])

    lit = (
        {mark: _Face(board.tiles[mark].capitalize(), "mark")}
        if mark and mark in board.tiles
        else {}
    )
    for step, (cell, letters) in enumerate(zip(path, board.spell(word, path), strict=True), 1):
        tile = board.tiles[cell]
        label = f"{letters.upper().strip(WILDCARD)}*" if tile == WILDCARD else tile.capitalize()
        style = "head" if word and step == len(path) else "path"
        lit[cell] = _Face(label, style, str(step) if numbered else "")
    faces = [[lit.get((r, c)) or _unlit(board.rows[r][c]) for c in columns] for r in rows]

    whole = (len(rows), len(columns)) == (board.height, board.width)
    return Drawing(
        look.draw(faces),
        width=len(columns) * look.tile.width + look.border,
        corner=None if whole else (rows[0], columns[0]),
        _look=look,
    )


def is_large(size: Size) -> bool:
    """Whether a terminal is large enough that tiles should grow."""
    return size.height > 24 and size.width >= 78


def _unlit(tile: str) -> _Face:
    return _Face(tile.capitalize(), {WILDCARD: "wild", HOLE: "faint"}.get(tile, "tile"))


def _window(total: int, shown: int, start: int, wanted: list[int]) -> range:
    for position in wanted:
        start = min(max(start, position - shown + 1), position)
    start = max(0, min(start, total - shown))
    return range(start, min(total, start + shown))

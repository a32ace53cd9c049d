"""Draws a board, in the richest of four looks that fits, with a path lit on it."""

from collections.abc import Callable
from dataclasses import dataclass

from ....protocol.boggle.board import HOLE, WILDCARD, Board, Cell, Path
from ..text import Line, Size, joined, plain


@dataclass(frozen=True)
class Drawing:
    lines: list[Line]
    width: int
    # The top left cell shown, if the board is too large to show whole.
    corner: Cell | None = None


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
        if len(text) > width:
            text = self.step or self.label
        return plain(text.center(width), f"{self.style} lit" if self.lit else self.style)


Faces = list[list[_Face]]


def _as_dice(faces: Faces) -> list[Line]:
    lines: list[Line] = []
    for row in faces:
        top: Line = []
        middle: Line = []
        bottom: Line = []
        for face in row:
            frame = _FRAMES.get(face.style, "╭─╮│╰╯") if face.label != HOLE else " " * 6
            edge = face.style if face.lit else "faint"
            label = face.label.strip(HOLE).center(5)
            top += plain(frame[0] + face.step.ljust(5, frame[1]) + frame[2], edge)
            middle += [(edge, frame[3]), (face.style, label), (edge, frame[3])]
            bottom += plain(frame[4] + frame[1] * 5 + frame[5], edge)
        lines += [top, middle, bottom]
    return lines


_FRAMES = {"path": "┏━┓┃┗┛", "head": "╔═╗║╚╝"}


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
    _Look(_as_dice, Size(7, 3)),
    _Look(_as_grid, Size(6, 2), border=1),
    _Look(_as_letters(4), Size(4, 1)),
    _Look(_as_letters(3), Size(3, 1)),
)


def draw_board(
    board: Board,
    room: Size,
    *,
    path: Path = (),
    word: str = "",
    numbered: bool = False,
    corner: Cell = (0, 0),
) -> Drawing:
    """`word` gives the letters that the wildcards on `path` stand for.

    A board too large for `room` is shown from `corner`, or from as near as shows the path's end.
    """
    for look in _LOOKS:
        height = max(1, (room.height - look.border) // look.tile.height)
        width = max(1, (room.width - look.border) // look.tile.width)
        fits = board.height * look.tile.height + look.border <= room.height
        if fits and board.width * look.tile.width + look.border <= room.width:
            break
    rows = _window(board.height, height, corner[0], [row for row, _ in path])
    columns = _window(board.width, width, corner[1], [column for _, column in path])

    lit = {}
    for step, (cell, letters) in enumerate(zip(path, board.spell(word, path), strict=True), 1):
        tile = board.tiles[cell]
        label = f"{letters.upper()}*" if tile == WILDCARD else tile.capitalize()
        style = "head" if word and step == len(path) else "path"
        lit[cell] = _Face(label, style, str(step) if numbered else "")
    faces = [[lit.get((r, c)) or _unlit(board.rows[r][c]) for c in columns] for r in rows]

    whole = (len(rows), len(columns)) == (board.height, board.width)
    return Drawing(
        look.draw(faces),
        width=len(columns) * look.tile.width + look.border,
        corner=None if whole else (rows[0], columns[0]),
    )


def _unlit(tile: str) -> _Face:
    return _Face(tile.capitalize(), {WILDCARD: "wild", HOLE: "faint"}.get(tile, "tile"))


def _window(total: int, shown: int, start: int, wanted: list[int]) -> range:
    for position in wanted:
        start = min(max(start, position - shown + 1), position)
    start = max(0, min(start, total - shown))
    return range(start, min(total, start + shown))

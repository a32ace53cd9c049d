"""Draws a tray. The blocks that matter have double lines, and the chosen one heavy lines."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from ....protocol.blocks.puzzle import Block, Place, Puzzle, label
from ...screens.text import Line, Size

# Columns and lines for a cell, largest first. The last has no room for boxes.
_SCALES = (Size(12, 6), Size(10, 5), Size(8, 4), Size(6, 3), Size(4, 2), Size(2, 1))
_LIGHT, _DOUBLE, _HEAVY = "╭─╮│╰╯", "╔═╗║╚╝", "┏━┓┃┗┛"


@dataclass(frozen=True)
class Drawing:
    lines: list[Line]
    scale: Size

    def place_at(self, x: int, y: int) -> Place:
        """It may be outside the tray."""
        return (y - 1) // self.scale.height, (x - 1) // self.scale.width


class _Canvas:
    """Cells of the tray from `corner` on, inside a margin of one for the frame."""

    def __init__(self, size: Size, scale: Size, corner: Place) -> None:
        self.cells = [[("", " ")] * (size.width + 2) for _ in range(size.height + 2)]
        self._size, self._scale, self._corner = size, scale, corner

    def area(self, block: Block) -> tuple[range, range]:
        top = (block.row - self._corner[0]) * self._scale.height + 1
        left = (block.column - self._corner[1]) * self._scale.width + 1
        bottom, right = (
            top + block.height * self._scale.height,
            left + block.width * self._scale.width,
        )
        rows = range(max(1, top), min(bottom, self._size.height + 1))
        return rows, range(max(1, left), min(right, self._size.width + 1))

    def fill(self, block: Block, style: str, pattern: str) -> None:
        rows, columns = self.area(block)
        for y in rows:
            for x in columns:
                self.cells[y][x] = style, pattern[(x - 1) % len(pattern)]

    def box(self, rows: range, columns: range, style: str, lines: str) -> None:
        top, bottom, left, right = rows[0], rows[-1], columns[0], columns[-1]
        for x in columns:
            self.cells[top][x] = self.cells[bottom][x] = style, lines[1]
        for y in rows:
            self.cells[y][left] = self.cells[y][right] = style, lines[3]
        corners = ((top, left, 0), (top, right, 2), (bottom, left, 4), (bottom, right, 5))
        for y, x, index in corners:
            self.cells[y][x] = style, lines[index]


def draw_tray(
    puzzle: Puzzle,
    blocks: Sequence[Block],
    room: Size,
    chosen: int | None = None,
    hinted: Block | None = None,
) -> Drawing:
    """Of a tray that is too large, it shows the part around the chosen block."""
    inner = Size(max(2, room.width - 2), max(1, room.height - 2))
    fitting = (
        scale
        for scale in _SCALES
        if puzzle.width * scale.width <= inner.width
        and puzzle.height * scale.height <= inner.height
    )
    scale = next(fitting, _SCALES[-1])
    rows = min(puzzle.height, inner.height // scale.height)
    columns = min(puzzle.width, inner.width // scale.width)
    row, column = (0, 0) if chosen is None else blocks[chosen].place
    corner = _start(row, rows, puzzle.height), _start(column, columns, puzzle.width)
    size = Size(columns * scale.width, rows * scale.height)
    canvas = _Canvas(size, scale, corner)

    canvas.box(range(size.height + 2), range(size.width + 2), "faint", _LIGHT)
    for goal in puzzle.goal:
        canvas.fill(goal, "faint", "· ")
        _mark_frame(canvas, goal, size)
    if hinted:
        canvas.fill(hinted, "mark", "░")
    prized = {goal.shape for goal in puzzle.goal}
    for number, block in enumerate(blocks):
        style, lines = ("prize", _DOUBLE) if block.shape in prized else ("", _LIGHT)
        if number == chosen:
            style, lines = "key", _HEAVY
        if scale.height == 1:
            canvas.fill(
                block,
                style + " lit" * (number == chosen),
                f"{label(number)}{' <'[number == chosen]}",
            )
            continue
        canvas.fill(block, "", " ")
        ys, xs = canvas.area(block)
        canvas.box(ys, xs, style, lines)
        canvas.cells[ys[(len(ys) - 1) // 2]][xs[(len(xs) - 1) // 2]] = (
            f"{style} heading",
            label(number),
        )
    return Drawing(list(map(_merged, canvas.cells)), scale)


def _mark_frame(canvas: _Canvas, goal: Block, size: Size) -> None:
    """Where a goal meets the frame, so that it shows when blocks cover it."""
    rows, columns = canvas.area(goal)
    for edge, beyond, mark in ((1, 0, "v"), (size.height, size.height + 1, "^")):
        for x in columns if edge in rows else ():
            canvas.cells[beyond][x] = "prize", mark


def _start(focus: int, shown: int, whole: int) -> int:
    """By whole pages, so that the picture does not jump with every move."""
    return min(focus // shown * shown, whole - shown)


def _merged(cells: list[tuple[str, str]]) -> Line:
    return [(style, "".join(c for _, c in run)) for style, run in groupby(cells, lambda c: c[0])]

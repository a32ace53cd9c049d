"""Draws a tray. The blocks that a goal needs have double lines, and the chosen one heavy lines."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from ....protocol.blocks.puzzle import Block, Place, Puzzle
from ...screens.drawing import borders
from ...screens.drawing.borders import Border
from ...screens.drawing.text import Fragment, Line, Size

# The sizes at which a cell can be drawn, largest first. The last has no space for boxes.
_CELL_SIZES = (Size(12, 6), Size(10, 5), Size(8, 4), Size(6, 3), Size(4, 2), Size(2, 1))


@dataclass(frozen=True)
class TrayDrawing:
    lines: list[Line]
    cell_size: Size
    corner: Place  # The first row and column that are shown.

    def place_at(self, x: int, y: int) -> Place:
        """Return the row and column at a point of the drawing. They may be outside the tray."""
        row, column = self.corner
        return row + (y - 1) // self.cell_size.height, column + (x - 1) // self.cell_size.width


class _Canvas:
    """A grid of styled characters that shows the tray from `corner` on, inside a frame.

    The frame takes the first and last lines and columns, so the inside starts at x = 1 and y = 1.
    """

    def __init__(self, inside: Size, cell_size: Size, corner: Place) -> None:
        self._inside = inside
        self._cell_size = cell_size
        self._corner = corner
        xs = range(inside.width + 2)
        ys = range(inside.height + 2)
        self._grid: list[list[Fragment]] = [[("", " ")] * len(xs) for _ in ys]
        self.draw_frame("faint", borders.LIGHT)

    def draw_frame(self, style: str, border: Border) -> None:
        self._draw_box(range(len(self._grid)), range(len(self._grid[0])), style, border)

    def fill(self, block: Block, style: str, pattern: str) -> None:
        """Fill a block's area by repeating the characters of `pattern` along each line."""
        ys, xs = self._visible_area(block)
        for y in ys:
            for x in xs:
                self._grid[y][x] = (style, pattern[(x - 1) % len(pattern)])

    def draw_block(self, block: Block, letter: str, style: str, border: Border) -> None:
        self.fill(block, "", " ")
        ys, xs = self._visible_area(block)
        self._draw_box(ys, xs, style, border)
        middle_y = ys[(len(ys) - 1) // 2]
        middle_x = xs[(len(xs) - 1) // 2]
        self._grid[middle_y][middle_x] = (f"{style} heading", letter)

    def draw_solid(self, block: Block, style: str) -> None:
        """Fill a block's area, but for a gap at its right and its bottom."""
        self.fill(block, "", " ")
        ys, xs = self._visible_area(block)
        for y in ys:
            for x in xs[:-1]:
                self._grid[y][x] = (style, "▀" if y == ys[-1] else "█")

    def draw_goal(self, goal: Block) -> None:
        """Dot a goal's area, and mark it on the frame, which shows when blocks cover it."""
        self.fill(goal, "faint", "· ")
        ys, xs = self._visible_area(goal)
        if not (ys and xs):
            return
        if 1 not in ys and self._inside.height not in ys:
            # It does not meet the frame there, so both its columns and its rows are marked.
            for x in xs:
                self._grid[-1][x] = ("prize", "^")
            for y in ys:
                self._grid[y][-1] = ("prize", "<")
        for x in xs:
            if 1 in ys:
                self._grid[0][x] = ("prize", "v")
            if self._inside.height in ys:
                self._grid[-1][x] = ("prize", "^")

    def lines(self) -> list[Line]:
        return [_merge_styles(row) for row in self._grid]

    def _visible_area(self, block: Block) -> tuple[range, range]:
        """Return the ys and the xs that a block covers inside the frame."""
        first_row, first_column = self._corner
        top = (block.row - first_row) * self._cell_size.height + 1
        left = (block.column - first_column) * self._cell_size.width + 1
        bottom = top + block.height * self._cell_size.height
        right = left + block.width * self._cell_size.width
        ys = range(max(1, top), min(bottom, self._inside.height + 1))
        xs = range(max(1, left), min(right, self._inside.width + 1))
        return ys, xs

    def _draw_box(self, ys: range, xs: range, style: str, border: Border) -> None:
        grid = self._grid
        top, bottom = ys[0], ys[-1]
        left, right = xs[0], xs[-1]
        for x in xs:
            grid[top][x] = grid[bottom][x] = (style, border.horizontal)
        for y in ys:
            grid[y][left] = grid[y][right] = (style, border.vertical)
        grid[top][left] = (style, border.top_left)
        grid[top][right] = (style, border.top_right)
        grid[bottom][left] = (style, border.bottom_left)
        grid[bottom][right] = (style, border.bottom_right)


def draw_tray(
    puzzle: Puzzle,
    blocks: Sequence[Block],
    space: Size,
    chosen: int | None = None,
    hinted: Block | None = None,
) -> TrayDrawing:
    """Draw the tray or, if it is too large, the part around the chosen block.

    `chosen` is a block's number, and `hinted` is the area that a hint sends a block to.
    """
    max_inside = Size(max(2, space.width - 2), max(1, space.height - 2))
    cell_size = _choose_cell_size(puzzle, max_inside)
    row_count = min(puzzle.height, max_inside.height // cell_size.height)
    column_count = min(puzzle.width, max_inside.width // cell_size.width)
    focus_row, focus_column = (0, 0) if chosen is None else blocks[chosen].place
    corner = (
        _first_shown(focus_row, row_count, puzzle.height),
        _first_shown(focus_column, column_count, puzzle.width),
    )
    inside = Size(column_count * cell_size.width, row_count * cell_size.height)
    canvas = _Canvas(inside, cell_size, corner)

    for goal in puzzle.goal:
        canvas.draw_goal(goal)
    if hinted:
        canvas.fill(hinted, "mark", "░")
    goal_shapes = {goal.shape for goal in puzzle.goal}
    for number, block in enumerate(blocks):
        if number == chosen:
            style, border = "key", borders.HEAVY
        elif block.shape in goal_shapes:
            style, border = "prize", borders.DOUBLE
        else:
            style, border = "", borders.LIGHT

        letter = puzzle.letter(number)
        if cell_size.height > 1:
            canvas.draw_block(block, letter, style, border)
        elif number == chosen:
            canvas.fill(block, f"{style} lit", f"{letter}<")
        else:
            canvas.fill(block, style, f"{letter} ")
    return TrayDrawing(canvas.lines(), cell_size, corner)


def draw_thumbnail(puzzle: Puzzle, *, is_chosen: bool) -> list[Line]:
    """Draw a puzzle's start at the smallest size, as solid shapes without their letters."""
    cell_size = _CELL_SIZES[-1]
    inside = Size(puzzle.width * cell_size.width, puzzle.height * cell_size.height)
    canvas = _Canvas(inside, cell_size, (0, 0))
    if is_chosen:
        canvas.draw_frame("key", borders.HEAVY)
    for goal in puzzle.goal:
        canvas.draw_goal(goal)
    goal_shapes = {goal.shape for goal in puzzle.goal}
    for block in puzzle.blocks:
        canvas.draw_solid(block, "prize" if block.shape in goal_shapes else "")
    return canvas.lines()


def _choose_cell_size(puzzle: Puzzle, space: Size) -> Size:
    """Return the largest size at which all of the tray fits, or else the smallest."""
    for cell_size in _CELL_SIZES:
        tray_size = Size(puzzle.width * cell_size.width, puzzle.height * cell_size.height)
        if space.is_at_least(tray_size):
            return cell_size
    return _CELL_SIZES[-1]


def _first_shown(focus: int, shown_count: int, total: int) -> int:
    """Return the first row or column to show. It moves by pages, so the picture rarely jumps."""
    page_start = focus - focus % shown_count
    return min(page_start, total - shown_count)


def _merge_styles(characters: list[Fragment]) -> Line:
    """Join each run of characters that have the same style into one fragment."""
    line = []
    for style, run in groupby(characters, key=lambda character: character[0]):
        line.append((style, "".join(text for _, text in run)))
    return line

"""Proves without a search that some puzzles are impossible, however large their trays are."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from ....protocol.blocks.puzzle import Block, Puzzle, Shape


class _Span(NamedTuple):
    """Describes a block without saying which column it is in."""

    top: int
    height: int
    width: int

    def upside_down(self, tray_height: int) -> "_Span":
        return _Span(tray_height - self.top - self.height, self.height, self.width)


def find_obstacle(puzzle: Puzzle) -> str:
    """Return why the puzzle is impossible, or an empty string if inspection cannot tell."""
    wanted = Counter(block.shape for block in puzzle.goal)
    held = Counter(block.shape for block in puzzle.blocks)
    for (height, width), count in wanted.items():
        if count > held[height, width]:
            return f"the goal has more {height}x{width} blocks than the tray"
    if _has_unreachable_goal_row(puzzle) or _has_unreachable_goal_row(_transposed(puzzle)):
        return "a block cannot get past another to its goal"
    return ""


def _has_unreachable_goal_row(puzzle: Puzzle) -> bool:
    """Return whether some goal is on a row that no block of its shape can reach.

    Two blocks that do not fit side by side can never pass each other, so each limits the rows that
    the other can reach.
    """
    spans = {_Span(block.row, block.height, block.width) for block in puzzle.blocks}
    rows_above = _rows_needed_above(spans, puzzle.width)
    rows_below = _rows_needed_above(
        (span.upside_down(puzzle.height) for span in spans), puzzle.width
    )
    reachable_rows = defaultdict[Shape, set[int]](set)
    for span in spans:
        highest = rows_above[span]
        lowest = puzzle.height - span.height - rows_below[span.upside_down(puzzle.height)]
        reachable_rows[span.height, span.width].update(range(highest, lowest + 1))
    return any(goal.row not in reachable_rows[goal.shape] for goal in puzzle.goal)


def _rows_needed_above(spans: Iterable[_Span], tray_width: int) -> dict[_Span, int]:
    """Return how many rows above each span are needed by the blocks that it cannot pass."""
    needed: dict[_Span, int] = {}
    # Pushed as high as they can go, the blocks seen so far still fill this many rows.
    depth_by_width: dict[int, int] = {}
    for span in sorted(spans):
        impassable_depths = (
            depth for width, depth in depth_by_width.items() if width + span.width > tray_width
        )
        needed[span] = max(impassable_depths, default=0)
        depth = needed[span] + span.height
        depth_by_width[span.width] = max(depth_by_width.get(span.width, 0), depth)
    return needed


def _transposed(puzzle: Puzzle) -> Puzzle:
    """Return the puzzle with its rows and columns swapped."""

    def transpose(blocks: Iterable[Block]) -> tuple[Block, ...]:
        return tuple(Block(column, row, width, height) for row, column, height, width in blocks)

    return Puzzle(puzzle.width, puzzle.height, transpose(puzzle.blocks), transpose(puzzle.goal))

"""Sees without a search that some puzzles are impossible, however large their trays."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from ....protocol.blocks.puzzle import Block, Puzzle, Shape

Span = tuple[int, Shape]  # A row, and the shape of a block whose top is on it.


def plain_obstacle(puzzle: Puzzle) -> str:
    """Empty if there is none to be seen."""
    wanted, held = (Counter(each.shape for each in part) for part in (puzzle.goal, puzzle.blocks))
    for height, width in wanted - held:
        return f"the goal has more {height}x{width} blocks than the tray"
    turned = Puzzle(puzzle.width, puzzle.height, _turned(puzzle.blocks), _turned(puzzle.goal))
    is_walled_off = _is_walled_off(puzzle) or _is_walled_off(turned)
    return "a block cannot get past another to its goal" * is_walled_off


def _is_walled_off(puzzle: Puzzle) -> bool:
    """Two blocks that do not fit side by side keep their order, and so limit each other's rows."""
    spans = {(block.row, block.shape) for block in puzzle.blocks}

    def upside_down(span: Span) -> Span:
        return puzzle.height - span[0] - span[1][0], span[1]

    above = _rows_needed_above(spans, puzzle.width)
    below = _rows_needed_above(map(upside_down, spans), puzzle.width)
    reachable = defaultdict[Shape, set[int]](set)
    for span in spans:
        lowest, shape = upside_down((below[upside_down(span)], span[1]))
        reachable[shape].update(range(above[span], lowest + 1))
    return any(goal.row not in reachable[goal.shape] for goal in puzzle.goal)


def _rows_needed_above(spans: Iterable[Span], tray_width: int) -> dict[Span, int]:
    needed: dict[Span, int] = {}
    bottoms: dict[int, int] = {}  # By width: the least that those so far can reach down to.
    for span in sorted(spans):
        height, width = span[1]
        impassable = (bottom for other, bottom in bottoms.items() if other + width > tray_width)
        needed[span] = max(impassable, default=0)
        bottoms[width] = max(bottoms.get(width, 0), needed[span] + height)
    return needed


def _turned(blocks: Iterable[Block]) -> tuple[Block, ...]:
    return tuple(Block(each.column, each.row, each.width, each.height) for each in blocks)

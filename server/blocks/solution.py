"""Describes solutions by the numbers of their blocks, as races and animations need them."""

import time
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from ...protocol.blocks.puzzle import Puzzle, Slide

# These limit a search that a player's own puzzle may need.
_MAX_MEGABYTES = 300
_MAX_SLIDES = 2_000  # A longer solution is of no use to a person, and slow to send and to replay.


class Shift(NamedTuple):
    """Says where a block goes. `block` is its index in the puzzle's blocks."""

    block: int
    row: int
    column: int


class Solution(NamedTuple):
    """What a search with a time limit has found."""

    slides: list[Shift]  # There are none if it gave up, or if the puzzle is impossible.
    is_shortest: bool = False
    obstacle: str = ""  # Why the puzzle is impossible, if it is.


def numbered(puzzle: Puzzle, slides: list[Slide]) -> list[Shift]:
    """Return the slides with each block identified by its number instead of its place."""
    numbers_by_place = {block.place: number for number, block in enumerate(puzzle.blocks)}
    shifts = []
    for start, end in slides:
        number = numbers_by_place.pop(start)
        numbers_by_place[end] = number
        shifts.append(Shift(number, *end))
    return shifts


def as_moves(shifts: list[Shift]) -> list[Shift]:
    """Join consecutive shifts of the same block, which count as one move."""
    return [list(run)[-1] for _, run in groupby(shifts, key=lambda shift: shift.block)]


def shortest(puzzle: Puzzle) -> list[Shift] | None:
    """Return the slides of a solution with the fewest moves, or None if there is no solution."""
    # This is imported late, because only a worker solves, and the server would load it for nothing.
    from .solver import Metric, solve

    slides = solve(puzzle, Metric.MOVES).slides
    return None if slides is None else numbered(puzzle, slides)


def best_within(puzzle: Puzzle, seconds: float) -> Solution:
    """Search this long for a solution with the fewest moves, and then as long for any solution."""
    from .solver import GaveUpError, Metric, SearchLimits, solve

    limits = SearchLimits(seconds, _MAX_MEGABYTES)
    for metric in (Metric.MOVES, None):
        try:
            # People are waiting, so the time is that of the wall clock, and not of the CPU.
            answer = solve(puzzle, metric, limits, clock=time.monotonic)
        except GaveUpError:
            continue
        if answer.slides is None:
            return Solution([], obstacle=answer.obstacle)
        if len(answer.slides) <= _MAX_SLIDES:
            return Solution(numbered(puzzle, answer.slides), is_shortest=metric is not None)
    return Solution([])


def after(puzzle: Puzzle, shifts: list[Shift]) -> Puzzle:
    """Return the puzzle as it stands after the shifts, which are not checked."""
    blocks = list(puzzle.blocks)
    last_places = {block: (row, column) for block, row, column in shifts}
    for block, (row, column) in last_places.items():
        blocks[block] = blocks[block].at(row, column)
    return replace(puzzle, blocks=tuple(blocks))

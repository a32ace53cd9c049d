"""Describes solutions by the numbers of their blocks, as races and animations need them."""

from itertools import groupby
from typing import NamedTuple

from ...protocol.blocks.puzzle import Puzzle
from .solver import Metric, solve
from .tray import Slide


class Shift(NamedTuple):
    """Says where a block goes. `block` is its index in the puzzle's blocks."""

    block: int
    row: int
    column: int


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
    slides = solve(puzzle, Metric.MOVES).slides
    return None if slides is None else numbered(puzzle, slides)


def after(puzzle: Puzzle, shifts: list[Shift]) -> Puzzle:
    """Return the puzzle as it stands after the shifts, which are not checked."""
    blocks = list(puzzle.blocks)
    last_places = {block: (row, column) for block, row, column in shifts}
    for block, (row, column) in last_places.items():
        blocks[block] = blocks[block].at(row, column)
    return Puzzle(puzzle.height, puzzle.width, tuple(blocks), puzzle.goal)

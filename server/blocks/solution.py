"""A solution with its blocks numbered, as a race and an animation need it."""

from itertools import groupby
from typing import NamedTuple

from ...protocol.blocks.puzzle import Puzzle
from .solver import Metric, solve
from .tray import Slide


class Shift(NamedTuple):
    """A block, and where it goes."""

    block: int
    row: int
    column: int


def numbered(puzzle: Puzzle, slides: list[Slide]) -> list[Shift]:
    numbers, shifts = {block.place: number for number, block in enumerate(puzzle.blocks)}, []
    for start, end in slides:
        numbers[end] = numbers.pop(start)
        shifts.append(Shift(numbers[end], *end))
    return shifts


def as_moves(shifts: list[Shift]) -> list[Shift]:
    """Shifts of one block in a row are one move."""
    return [list(run)[-1] for _, run in groupby(shifts, key=lambda shift: shift.block)]


def shortest(puzzle: Puzzle) -> list[Shift] | None:
    """The slides of the fewest moves, or None if it is impossible."""
    slides = solve(puzzle, Metric.MOVES).slides
    return None if slides is None else numbered(puzzle, slides)


def after(puzzle: Puzzle, shifts: list[Shift]) -> Puzzle:
    blocks = list(puzzle.blocks)
    for block, row, column in shifts:
        blocks[block] = blocks[block].at(row, column)
    return Puzzle(puzzle.height, puzzle.width, tuple(blocks), puzzle.goal)

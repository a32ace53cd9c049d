"""Splits a solution into steps of one cell, so that it can be animated."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ....protocol.blocks.puzzle import Block


class Step(NamedTuple):
    move_count: int  # Including the move that this step is part of.
    number: int  # The number of the block that moves.
    block: Block  # That block, after the step.


def steps(start: Sequence[Block], shifts: Iterable[Sequence[int]]) -> Iterator[Step]:
    """Yield each step of the shifts. Consecutive shifts of one block count as one move."""
    blocks = list(start)
    move_count = 0
    last_number = None
    for number, row, column in shifts:
        if number != last_number:
            move_count += 1
            last_number = number
        block = blocks[number]
        while block.place != (row, column):
            block = block.at(_one_closer(block.row, row), _one_closer(block.column, column))
            yield Step(move_count, number, block)
        blocks[number] = block


def _one_closer(position: int, target: int) -> int:
    if position < target:
        return position + 1
    if position > target:
        return position - 1
    return position

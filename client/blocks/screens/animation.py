"""A solution, a cell at a time."""

from collections.abc import Iterable, Iterator, Sequence

from ....protocol.blocks.puzzle import Block


def steps(
    blocks: Sequence[Block], shifts: Iterable[Sequence[int]]
) -> Iterator[tuple[int, int, Block]]:
    """The count of moves so far, the number of the block that is moving, and that block."""
    places, moves, last = list(blocks), 0, None
    for number, row, column in shifts:
        moves, last = moves + (number != last), number
        while (block := places[number]).place != (row, column):
            down, right = _sign(row - block.row), _sign(column - block.column)
            places[number] = block.at(block.row + down, block.column + right)
            yield moves, number, places[number]


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)

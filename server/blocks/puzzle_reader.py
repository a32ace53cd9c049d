"""Reads a puzzle's two files, and lines of moves. docs/blocks.md has their form."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from ...protocol.blocks.puzzle import LONGEST_SIDE, Block, Puzzle
from ...protocol.text import printable
from ..errors import InputError
from ..textfile import read_text
from .tray import Slide

_BLOCK_FORM = "R1 C1 R2 C2"


def read_puzzle(initial: Path, goal: Path) -> Puzzle:
    """Raises UnreadableError, or for what is in a file, InputError."""
    texts = read_text(initial, "puzzle"), read_text(goal, "goal")
    return parse_puzzle(*texts, names=(str(initial), str(goal)))


def parse_puzzle(initial: str, goal: str, names: tuple[str, str] = ("puzzle", "goal")) -> Puzzle:
    lines = _lines(initial.splitlines(), names[0])
    where, fields = next(lines, (names[0], []))
    height, width = _numbers(where, fields, "HEIGHT WIDTH")
    if not (0 < height <= LONGEST_SIDE and 0 < width <= LONGEST_SIDE):
        raise InputError(f"{where}: a tray is from 1x1 to {LONGEST_SIDE}x{LONGEST_SIDE}")
    blocks = _blocks(lines, height, width)
    return Puzzle(
        height, width, blocks, _blocks(_lines(goal.splitlines(), names[1]), height, width)
    )


def read_slides(lines: Iterable[str], source: str) -> Iterator[tuple[str, Slide]]:
    """Each with the words that name its line."""
    for where, fields in _lines(lines, source):
        row, column, to_row, to_column = _numbers(where, fields, "R C R2 C2")
        yield where, ((row, column), (to_row, to_column))


def write_blocks(blocks: Iterable[Block]) -> str:
    return "".join(
        f"{row} {column} {row + height - 1} {column + width - 1}\n"
        for row, column, height, width in blocks
    )


def _lines(lines: Iterable[str], source: str) -> Iterator[tuple[str, list[str]]]:
    for number, line in enumerate(lines, start=1):
        if fields := re.sub('[,;"]', " ", line).split():
            yield f"{source}, line {number}", fields


def _numbers(where: str, fields: list[str], form: str) -> list[int]:
    if len(fields) != len(form.split()) or not all(re.fullmatch("-?[0-9]{1,9}", f) for f in fields):
        found = f"'{printable(' '.join(fields))[:40]}'" if fields else "nothing"
        raise InputError(f"{where}: expected the numbers {form}, but found {found}")
    return list(map(int, fields))


def _blocks(lines: Iterable[tuple[str, list[str]]], height: int, width: int) -> tuple[Block, ...]:
    blocks: dict[Block, str] = {}
    taken = [0] * height  # A bit for each cell of each row.
    for where, fields in lines:
        top, left, bottom, right = _numbers(where, fields, _BLOCK_FORM)
        block = Block(top, left, bottom - top + 1, right - left + 1)
        if min(block.shape) < 1 and min(bottom, right) >= 0:
            raise InputError(f"{where}: the corners are reversed; give the top-left one first")
        if min(bottom, right) < 0 or not block.is_inside(height, width):
            raise InputError(f"{where}: the block is outside the {height}x{width} tray")
        cells = (1 << block.width) - 1 << left
        for row in range(top, bottom + 1):
            if shared := taken[row] & cells:
                other = next(b for b in blocks if b.covers(row, shared.bit_length() - 1))
                raise InputError(f"{where}: the block overlaps that of {blocks[other]}")
            taken[row] |= cells
        blocks[block] = where.rpartition(", ")[2]
    return tuple(blocks)

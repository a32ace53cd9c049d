"""Reads the solver's two files, and lines of moves. docs/blocks.md describes their format."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..text import printable
from .puzzle import LONGEST_SIDE, Block, Puzzle, PuzzleError, Slide

MAX_MEBIBYTES = 4  # The largest tray, full of single cells, takes this much in UTF-32.
_LONGEST_LINE = 1000
_LONGEST_QUOTE = 40  # An error message quotes at most this many characters.
_FIELD = re.compile(r'[^\s,;"]+')
_SIZE = re.compile(r'[\s,;"]*[0-9]+[\s,;"]+[0-9]')


class _Line(NamedTuple):
    """Holds a line that is not blank, split into its fields."""

    source: str
    number: int
    fields: list[str]

    @property
    def location(self) -> str:
        return f"{self.source}, line {self.number}"


def starts_with_size(text: str) -> bool:
    """Return whether a text begins as the solver's first file does, with two numbers."""
    return _SIZE.match(text) is not None


def parse_puzzle(initial: str, goal: str, names: tuple[str, str] = ("puzzle", "goal")) -> Puzzle:
    """Parse the texts of a puzzle's two files. Error messages call them by `names`."""
    initial_name, goal_name = names
    lines = _split_lines(initial.splitlines(), initial_name)
    height, width = _parse_size(next(lines, None), initial_name)
    blocks = _parse_blocks(lines, height, width)
    goal_blocks = _parse_blocks(_split_lines(goal.splitlines(), goal_name), height, width)
    return Puzzle(height, width, blocks, goal_blocks)


def read_slides(lines: Iterable[str], source: str) -> Iterator[tuple[str, Slide]]:
    """Yield the location of each line, for error messages, and the slide that is on it."""
    for line in _split_lines(lines, source):
        row, column, to_row, to_column = _parse_numbers(line.location, line.fields, "R C R2 C2")
        yield line.location, ((row, column), (to_row, to_column))


def write_blocks(blocks: Iterable[Block]) -> str:
    """Return the lines that describe these blocks in a puzzle's file."""
    return "".join(
        f"{row} {column} {row + height - 1} {column + width - 1}\n"
        for row, column, height, width in blocks
    )


def checked_lines(lines: Iterable[str], source: str) -> Iterator[tuple[str, str]]:
    """Yield the location of each line, for error messages, and the line if it is not too long."""
    for number, line in enumerate(lines, start=1):
        _check_length(line, source, number)
        yield f"{source}, line {number}", line


def _check_length(line: str, source: str, number: int) -> None:
    if len(line) > _LONGEST_LINE:
        raise PuzzleError(f"{source}, line {number}: it is over {_LONGEST_LINE:,} characters long")


def _split_lines(lines: Iterable[str], source: str) -> Iterator[_Line]:
    for number, line in enumerate(lines, start=1):
        _check_length(line, source, number)
        if fields := _FIELD.findall(line):
            yield _Line(source, number, fields)


def _parse_numbers(location: str, fields: list[str], form: str) -> list[int]:
    """Return one number for each name in `form`, or raise PuzzleError."""
    are_numbers = all(re.fullmatch("-?[0-9]{1,9}", field) for field in fields)
    if len(fields) != len(form.split()) or not are_numbers:
        found = f"'{printable(' '.join(fields))[:_LONGEST_QUOTE]}'" if fields else "nothing"
        raise PuzzleError(f"{location}: expected the numbers {form}, but found {found}")
    return list(map(int, fields))


def _parse_size(first_line: _Line | None, source: str) -> tuple[int, int]:
    location = first_line.location if first_line else source
    fields = first_line.fields if first_line else []
    height, width = _parse_numbers(location, fields, "HEIGHT WIDTH")
    if not (0 < height <= LONGEST_SIDE and 0 < width <= LONGEST_SIDE):
        raise PuzzleError(f"{location}: a tray is from 1x1 to {LONGEST_SIDE}x{LONGEST_SIDE}")
    return height, width


def _parse_blocks(lines: Iterable[_Line], height: int, width: int) -> tuple[Block, ...]:
    line_numbers: dict[Block, int] = {}
    taken_by_row = [0] * height  # Each row has one bit for each of its cells.
    for line in lines:
        block = _parse_block(line, height, width)
        columns = ((1 << block.width) - 1) << block.column
        for row in range(block.row, block.row + block.height):
            if overlap := taken_by_row[row] & columns:
                column = overlap.bit_length() - 1
                other = next(earlier for earlier in line_numbers if earlier.covers(row, column))
                raise PuzzleError(
                    f"{line.location}: the block overlaps that of line {line_numbers[other]}"
                )
            taken_by_row[row] |= columns
        line_numbers[block] = line.number
    return tuple(line_numbers)


def _parse_block(line: _Line, height: int, width: int) -> Block:
    location = line.location
    top, left, bottom, right = _parse_numbers(location, line.fields, "R1 C1 R2 C2")
    ends_before_the_tray = bottom < 0 or right < 0
    if (bottom < top or right < left) and not ends_before_the_tray:
        raise PuzzleError(f"{location}: the corners are reversed; give the top-left one first")
    block = Block(top, left, bottom - top + 1, right - left + 1)
    if ends_before_the_tray or not block.is_inside(height, width):
        raise PuzzleError(f"{location}: the block is outside the {height}x{width} tray")
    return block

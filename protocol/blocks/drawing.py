"""Reads and writes a puzzle that is drawn in letters. docs/file-formats.md describes the format."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from itertools import accumulate
from string import ascii_letters, ascii_uppercase
from typing import NamedTuple

from ..text import counted, printable
from .numbers import checked_lines
from .puzzle import LONGEST_SIDE, Block, Place, Puzzle, PuzzleError

EMPTY = "."
HOW_TO_DRAW = "draw the tray, leave a blank line, and then draw the goal"

_OTHER_EMPTY_MARKS = str.maketrans("_·", EMPTY * 2)
_DELIMITER = re.compile("[,;\t|]")
_QUOTES_AND_SPACES = re.compile(r"[\"'\s]")
# These lines hold no cells: a comment, a Markdown fence, a heading, a blank line or a border.
_NOT_A_ROW = re.compile(r"#.*|```.*|(tray|start|goal):?|[-+=:]*", re.IGNORECASE)


class _Row(NamedTuple):
    location: str  # Such as "my.txt, line 3".
    fields: list[str]  # What lies between its delimiters. A line without any is one field.


def parse_drawing(text: str, source: str) -> Puzzle:
    """Read the text of a file. Error messages call it `source`."""
    groups: list[list[_Row]] = [[]]
    for location, line in checked_lines(text.splitlines(), source):
        # This also undoes a word processor's change of three dots into an ellipsis.
        line = _QUOTES_AND_SPACES.sub("", unicodedata.normalize("NFKC", line).replace("\t", ","))
        fields = _DELIMITER.split(line.translate(_OTHER_EMPTY_MARKS))
        joined = "".join(fields)
        if not _NOT_A_ROW.fullmatch(joined):
            groups[-1].append(_Row(location, fields))
        elif groups[-1] and not joined.startswith("#"):
            groups.append([])
    tray, goal = _tray_and_goal([group for group in groups if group], source)
    return _read_pictures(tray, goal, source)


def parse_rows(tray: Iterable[str], goal: Iterable[str], source: str) -> Puzzle:
    """Read the rows that `draw` gives."""
    return _read_pictures(
        [_Row(source, [row]) for row in tray], [_Row(source, [row]) for row in goal], source
    )


def draw(height: int, width: int, blocks: Iterable[tuple[str, Block]]) -> list[str]:
    """Return a tray's rows, with each block's letter in every cell that it covers."""
    letters = {cell: letter for letter, block in blocks for cell in block.cells()}
    return [
        "".join(letters.get((row, column), EMPTY) for column in range(width))
        for row in range(height)
    ]


def _tray_and_goal(groups: list[list[_Row]], source: str) -> tuple[list[_Row], list[_Row]]:
    if len(groups) == 2:
        return groups[0], groups[1]
    if len(groups) < 2:
        missing = "goal" if groups else "tray"
        raise PuzzleError(f"{source}: there is no {missing}; {HOW_TO_DRAW}")
    # Stray blank lines do no harm, as long as one of them is halfway down.
    rows = [row for group in groups for row in group]
    for tray_height in accumulate(map(len, groups)):
        if 2 * tray_height == len(rows):
            return rows[:tray_height], rows[tray_height:]
    raise PuzzleError(
        f"{source}: blank lines part it into {len(groups)} pictures, not a tray and a goal; "
        "start a title or a note with #"
    )


def _read_pictures(tray: list[_Row], goal: list[_Row], source: str) -> Puzzle:
    rows = _cells_by_row([*tray, *goal])
    height, width = len(tray), len(rows[0])
    if len(goal) != height:
        sizes = f"the tray has {counted(height, 'row')} and the goal {len(goal):,}"
        raise PuzzleError(f"{source}: {sizes}; draw all of both, with a dot for an empty cell")
    if not (height <= LONGEST_SIDE and 0 < width <= LONGEST_SIDE):
        raise PuzzleError(f"{source}: a tray is from 1x1 to {LONGEST_SIDE}x{LONGEST_SIDE}")

    blocks = _read_blocks(rows[:height], f"{source}: in the tray")
    targets = _read_blocks(rows[height:], f"{source}: in the goal")
    if not targets:
        raise PuzzleError(f"{source}: the goal is empty; draw a block where it must end up")
    for letter, target in targets.items():
        if letter not in blocks:
            raise PuzzleError(f"{source}: the goal has {letter}, but the tray does not")
        if target.shape != blocks[letter].shape:
            shapes = "{}x{} in the tray, but {}x{} in the goal".format(
                *blocks[letter].shape, *target.shape
            )
            raise PuzzleError(f"{source}: {letter} is {shapes}")
    letters = _in_numbering_order(blocks)
    numbered = tuple(blocks[letter] for letter in letters)
    own_letters = "" if ascii_uppercase.startswith(letters) else letters
    return Puzzle(height, width, numbered, tuple(targets.values()), own_letters)


def _cells_by_row(rows: list[_Row]) -> list[str]:
    """Return each row as one character for each cell, without a spreadsheet's empty margins."""
    cells_by_row: list[str] = []
    margins = set()
    for location, fields in rows:
        cells = "".join(fields)
        for cell in cells:
            if cell != EMPTY and cell not in ascii_letters:
                shown = printable(cell) or f"U+{ord(cell):04X}"
                raise PuzzleError(f"{location}: '{shown}' is not a letter from A to Z, or a dot")
        used = [index for index, field in enumerate(fields) if field]
        margins.add(used[0] if used else 0)
        if len(margins) > 1 or (used and used[-1] - used[0] >= len(used)):
            raise PuzzleError(f"{location}: a cell is blank; write a dot for an empty cell")
        if cells_by_row and len(cells) != len(cells_by_row[0]):
            widths = f"{counted(len(cells), 'cell')}, but the first has {len(cells_by_row[0]):,}"
            raise PuzzleError(
                f"{location}: this row has {widths}; write a dot for an empty cell, "
                "and start a title with #"
            )
        cells_by_row.append(cells)
    return cells_by_row


def _read_blocks(rows: list[str], where: str) -> dict[str, Block]:
    """Return the blocks of a picture, by their capital letters."""
    cells_by_letter: dict[str, list[Place]] = {}
    for row, cells in enumerate(rows):
        for column, letter in enumerate(cells):
            if letter != EMPTY:
                cells_by_letter.setdefault(letter, []).append((row, column))

    blocks = {}
    for letter, places in cells_by_letter.items():
        capital = letter.upper()
        if letter.swapcase() in cells_by_letter:
            raise PuzzleError(
                f"{where}, there is both {capital} and {letter.lower()}; "
                "write each block in one case, with a letter of its own"
            )
        top, bottom = places[0][0], places[-1][0]
        columns = [column for _, column in places]
        block = Block(top, min(columns), bottom - top + 1, max(columns) - min(columns) + 1)
        if block.height * block.width != len(places):
            raise PuzzleError(
                f"{where}, {capital} is not a rectangle; each block needs a letter of its own"
            )
        blocks[capital] = block
    return blocks


def _in_numbering_order(blocks: Mapping[str, Block]) -> str:
    """Return the letters in the order in which their blocks are numbered.

    The first release's client calls block 0 A, block 1 B, and so on. So that it shows as many of
    the drawn letters as it can, those keep their numbers, and later letters fill the gaps.
    """
    usual = ascii_uppercase[: len(blocks)]
    later = iter(sorted(letter for letter in blocks if letter not in usual))
    return "".join(letter if letter in blocks else next(later) for letter in usual)

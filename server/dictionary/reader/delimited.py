"""Splits text into rows of cells, at the delimiter that most of its lines have."""

import csv
import re
from collections import Counter

from ....protocol.alphabet import Alphabet
from ...language import Language
from .entries import bare, is_word
from .headings import heading_of
from .majority import at_least_half, most, sample, share
from .markers import without_markers
from .runs import is_all_words

_DELIMITER = re.compile(r"[\t,;|]")
# A line that starts with "#," is not a comment, but has the heading of a column of numbers.
_COMMENT = re.compile(r'[\s"]*#(?!"?[\t,;|])')
_GAP = re.compile(" {2,}")
_SPACE_OR_SLASH = re.compile(r"[\s/]+")
_FIRST_LINES = 5  # Headings are looked for in this many lines.


def split_cells(lines: list[str], language: Language) -> list[list[str]] | None:
    """Return the rows of lines with tabs, commas, semicolons or bars, or None if they have none."""
    lines = [line for line in lines if line.strip() and not _COMMENT.match(line)]
    # The first delimiter on a line is the likeliest, because a meaning may hold the others.
    firsts = Counter(match[0] for line in sample(lines) if (match := _DELIMITER.search(line)))
    for delimiter in sorted("\t;,|", key=lambda delimiter: -firsts[delimiter]):
        if any(delimiter in line for line in sample(lines)):
            rows = _parse(lines, delimiter)
            if _is_table(rows, language):
                return rows
    return None


def split_aligned(lines: list[str], language: Language) -> list[list[str]] | None:
    """Return the rows of lines whose columns are lined up with spaces, or None if they are not."""
    if not most(lines, _GAP.search):
        return None
    rows = [_GAP.split(line) for line in lines]
    return rows if _is_table(rows, language) else None


def split_words(lines: list[str], alphabet: Alphabet) -> list[list[str]] | None:
    """Return the rows of lines like `cat act scat`, or None if they are more likely phrases."""
    lines = without_markers(lines)
    has_long_lines = most(lines, lambda line: len(_SPACE_OR_SLASH.split(line)) > 2)
    # Alone or among single words, two words are a phrase like "ice cream", and not two columns.
    has_pairs = len(lines) > 1 and share(lines, _SPACE_OR_SLASH.search) == 1
    if not (has_long_lines or has_pairs):
        return None
    rows = [_SPACE_OR_SLASH.split(line) for line in lines]
    return rows if is_all_words(rows, alphabet) else None


def _parse(lines: list[str], delimiter: str) -> list[list[str]]:
    ended = (f"{line}\n" for line in lines)
    try:
        return list(csv.reader(ended, delimiter=delimiter, strict=True, skipinitialspace=True))
    except csv.Error:
        # Its quotation marks are not CSV's, and one left open must not swallow the later lines.
        return [line.split(delimiter) for line in lines]


def _is_table(rows: list[list[str]], language: Language) -> bool:
    """Return whether the rows have headings, or enough have several cells and one is a word."""
    for row in rows[:_FIRST_LINES]:
        if sum(1 for cell in row if heading_of(cell, language)) > 1:
            return True
    wide_rows = [row for row in rows if len(row) > 1]
    # A long row counts for more, so that a title cannot outweigh a single line of words.
    is_mostly_wide = most(rows, lambda row: len(row) > 1) or (
        sum(map(len, wide_rows)) > 2 * (len(rows) - len(wide_rows))
    )
    return is_mostly_wide and at_least_half(
        wide_rows, lambda row: _has_word(row, language.alphabet)
    )


def _has_word(row: list[str], alphabet: Alphabet) -> bool:
    return any(is_word(without_markers([bare(cell)])[0], alphabet) for cell in row)

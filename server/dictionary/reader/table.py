"""Finds the words and the meanings among the columns of a table."""

import re
import unicodedata
from dataclasses import dataclass

from ....protocol.text import listing
from ...errors import InputError
from ...language import Language
from .entries import Entries, bare, is_word, quoted
from .headings import Heading, heading_key, heading_of, starts_like_a_meaning
from .majority import at_least_half, most, sample
from .markers import without_markers
from .meanings import part_of_speech, read_meaning

ALL_COLUMNS = "all"

_MAX_COLUMNS = 200
_FIRST_ROWS = 10  # Headings are looked for in this many rows.
_LONGEST_HEADING = 3  # This is in words.
# A column of numbers may hold one of these, which is no heading.
_ODD_NUMBER = re.compile(r"(?i)n/?a|nan|null|none|-?inf(inity)?|#.+|.*[0-9].*")
_WORD_HEADINGS = (Heading.WORD, Heading.LIKELY_WORD)
_MEANING_HEADINGS = (Heading.MEANING, Heading.LIKELY_MEANING)


@dataclass(frozen=True)
class _Column:
    number: int  # From 1.
    heading: str  # It is empty if the table has no headings.
    cells: list[str]
    language: Language

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def holds(self) -> Heading | None:
        return heading_of(self.heading, self.language)

    def has_words(self) -> bool:
        filled = without_markers([bare(cell) for cell in sample(self.filled)])
        alphabet = self.language.alphabet
        return at_least_half(filled, lambda cell: is_word(cell, alphabet)) and not self.has_parts()

    def has_parts(self) -> bool:
        return self.holds is Heading.PART or most(self.filled, part_of_speech)

    def has_labels(self) -> bool:
        """Return whether a few values repeat down the column, as "easy" and "hard" would."""
        return len(set(self.filled)) <= len(self.filled) / 2

    def __str__(self) -> str:
        return f"{self.number} ({quoted(self.heading or self.filled[0])})"


class Table:
    """Holds the rows of a CSV file or a sheet. `column` is the heading or number asked for."""

    def __init__(self, rows: list[list[str]], column: str | None, language: Language) -> None:
        self._wanted = column
        self._language = language
        rows = [[unicodedata.normalize("NFC", cell).strip() for cell in row] for row in rows]
        # This leaves out blank rows, and the rules of a drawn table.
        rows = [row for row in rows if any(map(str.isalnum, "".join(row)))]
        self._titles: list[list[str]] = []
        self._headings: list[str] = []
        start = _heading_row(rows, column, language)
        if start is not None:
            self._titles, self._headings, rows = rows[:start], rows[start], rows[start + 1 :]
        elif len(rows) > 1 and _is_title(rows[0], rows[1:], language):
            self._titles, rows = rows[:1], rows[1:]
        # A long table may repeat its headings on each page.
        self.rows = [row for row in rows if row != self._headings and not row[0].startswith("#")]
        if _ends_with_total(self.rows):
            self.rows.pop()

    @property
    def has_headings(self) -> bool:
        return bool(self._headings)

    @property
    def has_clear_headings(self) -> bool:
        """Return whether the headings are more than a row of words that happens to hold "word"."""
        cells = [cell for cell in self._headings if cell]
        is_wanted = any(_is_named(cell, self._wanted or "") for cell in cells)
        are_familiar = _are_familiar_headings(cells, self._language)
        return is_wanted or are_familiar or any(cell.istitle() for cell in cells)

    @property
    def has_heading_for_words(self) -> bool:
        """Return whether it has the heading that was asked for, or else one like Word."""
        if self._wanted and self._wanted != ALL_COLUMNS and not self._wanted.isdecimal():
            return any(_is_named(cell, self._wanted) for cell in self._headings)
        return any(heading_of(cell, self._language) in _WORD_HEADINGS for cell in self._headings)

    @property
    def width(self) -> int:
        """Return the most cells that are filled in one row, or in the headings."""
        return max(sum(map(bool, row)) for row in (self._headings, *self.rows))

    def notes(self) -> list[str]:
        """Return a note for each row that was left out, but could have been part of the list."""
        headings = [cell for cell in self._headings if cell and cell != "#"]
        # Above headings, a lone cell is surely a title.
        titles = [row for row in self._titles if not headings or sum(map(bool, row)) > 1]
        notes = [f"took {_quoted_row(row)} for a title" for row in titles]
        is_wanted = any(_is_named(cell, self._wanted or "") for cell in headings)
        if not is_wanted and not all(heading_of(cell, self._language) for cell in headings):
            notes.append(f"took {_quoted_row(headings)} for headings")
        return notes

    def read(self) -> Entries:
        """Return the entries. Raise InputError if it is not clear which column has the words."""
        columns = self._columns()
        chosen = self._word_columns(columns)
        alphabet = self._language.alphabet
        entries = Entries(alphabet, notes=self.notes())
        for words in chosen:
            # Beside several columns of words, there is no telling whose a meaning is.
            others = [column for column in columns if column is not words and len(chosen) == 1]
            blank = [""] * len(words.cells)
            meanings = _meaning_column(others, words)
            parts = next((column.cells for column in others if column.has_parts()), blank)
            cells = _without_markers([bare(cell) for cell in words.cells])
            for word, text, part in zip(cells, meanings or blank, parts, strict=True):
                meaning = read_meaning(text, part_of_speech(part)) if text else None
                entries.add(word, None if alphabet.fold(text) == alphabet.fold(word) else meaning)
        return entries

    def _columns(self) -> list[_Column]:
        """Return the columns that are not empty."""
        used = sorted({index for row in self.rows for index, cell in enumerate(row) if cell})
        if len(used) > _MAX_COLUMNS:
            raise InputError(f"it has over {_MAX_COLUMNS} columns; keep only the words")
        return [
            _Column(
                index + 1,
                _cell(self._headings, index),
                [_cell(row, index) for row in self.rows],
                self._language,
            )
            for index in used
        ]

    def _word_columns(self, columns: list[_Column]) -> list[_Column]:
        if self._wanted is not None and columns:
            return self._wanted_columns(columns, self._wanted)
        for heading in _WORD_HEADINGS:
            if candidates := [column for column in columns if column.holds is heading]:
                break
        else:
            candidates = [column for column in columns if _could_be_the_words(column)]
            candidates = [column for column in candidates if not column.has_labels()] or candidates
        if len(candidates) > 1:
            raise InputError(
                f"columns {_listed(candidates)} could each be the words; "
                f"choose with --column {candidates[0].number}, or take --column {ALL_COLUMNS}"
            )
        # If no column has words, the first one's entries show the reader why.
        return candidates or columns[:1]

    def _wanted_columns(self, columns: list[_Column], wanted: str) -> list[_Column]:
        # A number is a position first, so that it is never taken for a heading such as "2".
        for column in columns:
            if wanted == str(column.number):
                return [column]
        if named := [column for column in columns if _is_named(column.heading, wanted)]:
            return named
        if wanted == ALL_COLUMNS:
            return [column for column in columns if _could_be_the_words(column)]
        raise InputError(
            f"there is no column {quoted(wanted)} with anything in it; it has {_listed(columns)}"
        )


def _heading_row(rows: list[list[str]], wanted: str | None, language: Language) -> int | None:
    """Return the index of the row of headings, if there is one."""
    filled_rows = [[cell for cell in row if cell] for row in rows[:_FIRST_ROWS]]
    for index, cells in enumerate(filled_rows):
        if wanted and not wanted.isdecimal() and any(_is_named(cell, wanted) for cell in cells):
            is_title = len(cells) == 1 and any(len(later) > 1 for later in filled_rows[index:])
            if wanted != ALL_COLUMNS and not is_title:
                return index
    wide_rows = [index for index, cells in enumerate(filled_rows) if len(cells) > 1]
    for index in wide_rows:
        cells = filled_rows[index]
        # Below rows as wide as itself, `word, number, no` is only more of the list.
        stands_out = any(map(str.istitle, cells)) or all(
            len(row) < len(cells) for row in filled_rows[:index]
        )
        if stands_out and _are_familiar_headings(cells, language):
            return index
    for index in wide_rows:
        # A worksheet may start with blanks to fill in, such as "Name:".
        if not any(cell.endswith(":") for cell in filled_rows[index]):
            if _looks_like_headings(rows[index], rows[index + 1 :], language):
                return index
            break
    for index, cells in enumerate(filled_rows[:2]):
        # Over several columns, a lone "Spelling words" is a title.
        if not wide_rows and heading_of(cells[0], language) in _WORD_HEADINGS:
            return index
    return None


def _are_familiar_headings(cells: list[str], language: Language) -> bool:
    """Return whether the cells are like Word and Meaning, which is never by chance."""
    kinds = {heading_of(cell, language) for cell in cells[:_MAX_COLUMNS]} - {None}
    names_words = not kinds.isdisjoint(_WORD_HEADINGS)
    are_known = at_least_half(cells, lambda cell: heading_of(cell, language))
    return names_words and len(kinds) > 1 and are_known


def _looks_like_headings(row: list[str], below: list[list[str]], language: Language) -> bool:
    """Return whether the first row with several cells is unlike the rows below it."""
    cells = [cell for cell in row if cell]
    if not below or not all(map(_could_be_a_heading, cells)):
        return False
    if any(heading_of(cell, language) in (Heading.WORD, Heading.MEANING) for cell in cells):
        return True
    columns = [
        (cell, [text for other in sample(below) if (text := _cell(other, index))])
        for index, cell in enumerate(row[:_MAX_COLUMNS])
        if cell
    ]
    if over_numbers := [cell for cell, texts in columns if most(texts, _is_number)]:
        return not all(map(_ODD_NUMBER.fullmatch, over_numbers))
    return all(cell[0].isupper() for cell in cells) and any(
        most(texts, str.islower) for _, texts in columns
    )


def _could_be_a_heading(cell: str) -> bool:
    is_short = len(cell.split()) <= _LONGEST_HEADING
    return is_short and not _is_number(cell) and not starts_like_a_meaning(cell)


def _is_title(row: list[str], below: list[list[str]], language: Language) -> bool:
    """Return whether `row` is one capitalised cell, over rows that each have several."""
    cells = [cell for cell in row if cell]
    if len(cells) > 1 or not cells[0][0].isupper():
        return False
    if heading_of(cells[0], language) in _WORD_HEADINGS:
        return True
    if cells[0].isupper() and most(below, lambda other: any(map(str.isupper, other))):
        return False  # In a list in capitals, it is a word with nothing beside it.
    return all(sum(map(bool, other)) > 1 for other in sample(below))


def _ends_with_total(rows: list[list[str]]) -> bool:
    """Return whether the last row is a spreadsheet's total, and not the word "total"."""
    if len(rows) < 2:
        return False
    label, *sums = filter(None, rows[-1])
    if label not in ("Total", "TOTAL") or not sums or not all(map(_is_number, sums)):
        return False
    return most(rows[:-1], lambda row: any(map(str.islower, row)))


def _could_be_the_words(column: _Column) -> bool:
    return column.holds in (None, *_WORD_HEADINGS) and column.has_words()


def _meaning_column(columns: list[_Column], words: _Column) -> list[str] | None:
    """Return the cells under a heading for meanings, or else of an unnamed column of phrases."""
    for heading in _MEANING_HEADINGS:
        for column in columns:
            if column.holds is heading:
                return column.cells
    unnamed = [column for column in columns if not column.heading and not column.has_labels()]
    for column in sorted(unnamed, key=lambda column: column.number < words.number):
        if at_least_half(column.filled, lambda cell: " " in cell):
            return column.cells
    return None


def _without_markers(cells: list[str]) -> list[str]:
    """Return a column's cells without their markers. Its empty cells do not count against them."""
    stripped = iter(without_markers([cell for cell in cells if cell]))
    return [next(stripped) if cell else "" for cell in cells]


def _is_named(heading: str, wanted: str) -> bool:
    return bool(heading_key(heading)) and heading_key(heading) == heading_key(wanted)


def _is_number(cell: str) -> bool:
    return any(map(str.isdecimal, cell)) and not any(map(str.isalpha, cell))


def _cell(row: list[str], index: int) -> str:
    return row[index] if index < len(row) else ""


def _quoted_row(row: list[str]) -> str:
    return quoted(", ".join(cell for cell in row if cell))


def _listed(columns: list[_Column]) -> str:
    return listing([str(column) for column in columns], most=6)

"""Turns the text of a list, or the rows of its sheets, into entries. It touches no file."""

import re
from collections import Counter
from collections.abc import Mapping

from ....protocol.text import listing
from ...errors import InputError
from ...textfile import content
from .delimited import split_aligned, split_cells
from .entries import Entries, bare, is_word, quoted
from .headings import Heading, heading_key, heading_of
from .lines import loose_shape_of, read_lines, shape_of
from .majority import most, share
from .markers import has_marker, without_markers
from .runs import is_all_words, read_runs, split_run
from .table import ALL_COLUMNS, NoSuchColumnError, Table

_TYPED_COMMA = re.compile(r"[,;] ")  # A program that writes CSV puts no space after a comma.
_SPACE_OR_SLASH = re.compile(r"[\s/]+")
# Another alphabet's code page, read as Windows-1252, gives words of accented letters only.
_GARBLED = re.compile(r"[\u00a8\u00b8\u00c0-\u00ff]{3,}")
_MIN_RUN_SHARE = 1 / 3  # Titles and a short last line may outnumber the runs of a short list.
_EVERY_WORD = "read every word on each line; --column 1 would take only the first"


def parse_text(text: str, column: str | None = None) -> Entries:
    """Return the entries of a list of any shape. Raise InputError if it is ambiguous or garbled.

    `column` is the heading or the number of a table's words, or "all". Other shapes ignore it.
    """
    raw_lines = content(text).splitlines()
    lines = [line for line in map(bare, raw_lines) if line]
    if all(map(is_word, lines)):
        # A plain list keeps every word, even "word" at its top, unless that is named as a heading.
        has_heading = column and lines and heading_key(lines[0]) == heading_key(column)
        entries = Entries(lines[1:] if has_heading else lines)
    else:
        entries = _parse_shaped(raw_lines, lines, column)
    if most(entries.words, _GARBLED.fullmatch):
        raise InputError(
            f"{quoted(entries.words[0])} looks like another alphabet in an old encoding; "
            "save the list as UTF-8"
        )
    return entries


def parse_sheets(sheets: Mapping[str, list[list[str]]], column: str | None = None) -> Entries:
    """Return the entries of the sheets, which are rows of cells by name, as for `parse_text`."""
    tables = {name: table for name, rows in sheets.items() if (table := Table(rows, column)).rows}
    # Beside a sheet that is headed as a list of words, one that is not may be a list of pupils.
    chosen = [name for name, table in tables.items() if table.has_word_heading and not column]
    entries, read, missing_column = Entries(), [], None
    for name in chosen or tables:
        try:
            found = _parse_sheet(tables[name], column)
        except NoSuchColumnError as error:
            missing_column = missing_column or error
            continue
        except InputError as error:
            raise InputError(f"in the sheet {quoted(name)}, {error}") from None
        if found.words or len(tables) == 1:
            entries.extend(found)
            read.append(name)
    if missing_column and not read:
        raise missing_column
    if len(tables) > 1 and read:
        note = f"read the words of {_sheet_names(read)}"
        if left_out := [name for name in tables if name not in read]:
            note += f", but not of {_sheet_names(left_out)}"
        entries.notes.append(note)
    return entries


def _parse_sheet(table: Table, column: str | None) -> Entries:
    cells = [[cell for cell in row if cell] for row in table.rows]
    is_one_column = all(len(row) == 1 for row in cells)
    if is_one_column and not table.has_headings and column and not _is_position(column):
        return table.read()  # This reports the missing heading.
    if is_one_column and not column:
        # Its cells may be the pasted lines of any other shape.
        return parse_text("\n".join(row[0] for row in cells))
    if len(cells) == 1 and not table.has_headings and not column and is_all_words(cells):
        return read_runs(cells)
    return table.read()


def _parse_shaped(raw_lines: list[str], lines: list[str], column: str | None) -> Entries:
    """Read a list that is not plain, trying the shapes from the most distinct to the least."""
    if share(lines, lambda line: len(split_run(line)) > 1) >= _MIN_RUN_SHARE:
        return read_lines([part for line in lines for part in split_run(line)], None)
    if shape := shape_of(lines):
        return read_lines(lines, shape)
    loose_shape = loose_shape_of(lines)
    is_typed = most(lines, _TYPED_COMMA.search)
    rows = split_cells(raw_lines)
    # In `cat a small pet, furry`, the comma belongs to the meaning.
    if rows and not (loose_shape and is_typed and not is_all_words(rows)):
        return _parse_rows(rows, column, is_typed=is_typed)
    if rows := split_aligned(lines):
        return _parse_rows(rows, column, is_typed=True)
    if loose_shape and column != ALL_COLUMNS:
        return read_lines(lines, loose_shape)
    entries = read_lines(lines, None)
    if len(entries.skipped) > len(entries.words):
        rows = [_SPACE_OR_SLASH.split(line) for line in without_markers(lines)]
        # Among single words, lines of two are phrases such as "ice cream", and not two columns.
        has_phrases = entries.words and not most(rows, lambda row: len(row) > 2)
        if most(rows, lambda row: len(row) > 1) and is_all_words(rows) and not has_phrases:
            return _parse_rows(rows, column, is_typed=True)
    return entries


def _parse_rows(rows: list[list[str]], column: str | None, *, is_typed: bool) -> Entries:
    """Read rows of text as runs of words or as a table. `is_typed` means no program wrote them."""
    table = Table(rows, column)
    # A run may start with the word "word", so it takes more than that to make a heading.
    first_row = next(row for row in rows if len(row) > 1)
    headings = {heading_of(cell) for cell in first_row} - {None}
    has_headings = table.has_headings and (headings != {Heading.WORD} or "word" not in first_row)
    body = table.rows if has_headings or not table.has_headings else rows
    if has_headings or not _are_runs(body, is_typed=is_typed):
        return table.read()
    if column and column.isdecimal() and len(body) > 1:
        return table.read()
    entries = read_runs(body)
    entries.notes += table.title_notes()
    if len(body) > 1 and not column:
        entries.notes.append(_EVERY_WORD)
    return entries


def _are_runs(rows: list[list[str]], *, is_typed: bool) -> bool:
    """Return whether the rows are lines of words, which do not stand in columns."""
    if not is_all_words(rows):
        return False
    if len(rows) == 1 or most(rows, lambda row: len(row) > 1 and has_marker(row[1].strip())):
        return True
    [(width, count)] = Counter(map(len, rows)).most_common(1)
    is_ragged = count < len(rows)
    return max(width, len(rows[0])) > 2 and (is_ragged or is_typed)


def _is_position(column: str) -> bool:
    return column.isdecimal() or column.lower() == ALL_COLUMNS


def _sheet_names(names: list[str]) -> str:
    return listing([quoted(name) for name in names])

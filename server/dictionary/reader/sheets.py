"""Turns the sheets of a workbook into entries. It touches no file."""

from collections.abc import Mapping

from ....protocol.text import listing
from ...errors import InputError
from ...language import Language, english
from .entries import Entries, quoted
from .runs import is_all_words, read_runs
from .table import Table
from .text import parse_text


def parse_sheets(
    sheets: Mapping[str, list[list[str]]],
    column: str | None = None,
    language: Language | None = None,
) -> Entries:
    """Return the entries of the sheets, which are rows of cells by name, as `parse_text` does."""
    language = language or english()
    tables = {name: Table(rows, column, language) for name, rows in sheets.items()}
    tables = {name: table for name, table in tables.items() if table.rows}
    # Beside a sheet that is headed as a list of words, one that is not may be a list of pupils.
    headed = [name for name, table in tables.items() if table.has_heading_for_words]
    entries, read = Entries(language.alphabet), []
    for name in headed or tables:
        try:
            found = _parse_sheet(tables[name], column, language)
        except InputError as error:
            raise InputError(f"in the sheet {quoted(name)}, {error}") from None
        if found.words or len(headed or tables) == 1:
            entries.extend(found)
            read.append(name)
    if len(tables) > 1 and read:
        note = f"read the words of {_names(read)}"
        if left_out := [name for name in tables if name not in read]:
            note += f", but not of {_names(left_out)}"
        entries.notes.append(note)
    entries.is_blank = not any(any(row) for rows in sheets.values() for row in rows)
    return entries


def _parse_sheet(table: Table, column: str | None, language: Language) -> Entries:
    filled = [[cell for cell in row if cell] for row in table.rows]
    if table.width == 1:
        # Its cells may be the pasted lines of a list of any shape.
        return parse_text("\n".join(row[0] for row in filled), language=language)
    is_one_row = len(filled) == 1 and not table.has_headings
    if is_one_row and not column and is_all_words(filled, language.alphabet):
        return read_runs(filled, language.alphabet)
    return table.read()


def _names(sheets: list[str]) -> str:
    return listing([quoted(name) for name in sheets])

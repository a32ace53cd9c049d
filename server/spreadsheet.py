"""Writes CSV that a spreadsheet reads as it was meant.

CSV has no types. A spreadsheet guesses them, even for a quoted cell, so `007` becomes 7 and `=1+1`
is run. Text that it would take for something else is written after an apostrophe.
"""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable

Cell = str | int | float | None

# Excel holds 32,767 characters in a cell, and spills the rest of a longer one over the next rows.
_MAX_CELL_LENGTH = 32_000
# These start a formula or an error value. A real apostrophe gets another, so that none is lost.
_SPECIAL_STARTS = ("=", "+", "-", "\N{MINUS SIGN}", "@", "#", "'")
_TRUTH_VALUE = re.compile(
    "true|false|wahr|falsch|vrai|faux|verdadero|verdadeiro|vero|falso|waar|onwaar"
)
# These are the letters that can be part of a date, a time or a number, as in "jan-2" or "1e5".
_NOTATION = re.compile(
    r"""
    january|february|march|april|may|june|july|august|september|october|november|december
    |jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec
    |(monday|tuesday|wednesday|thursday|friday|saturday|sunday|mon|tue|wed|thu|fri|sat|sun)(?=,?\s)
    |(?<=\d)\s*([ap]m?|[et])
    """,
    re.VERBOSE,
)


def csv_rows(rows: Iterable[Iterable[Cell]], *, semicolons: bool = False) -> str:
    """Return rows as CSV. With `semicolons`, it is the kind for locales with a decimal comma."""
    text = io.StringIO()
    # All text is quoted, since a spreadsheet may split on semicolons as well as on commas.
    writer = csv.writer(text, delimiter=";" if semicolons else ",", quoting=csv.QUOTE_NONNUMERIC)
    for row in rows:
        writer.writerow(_with_decimal_comma(cell) if semicolons else cell for cell in row)
    return text.getvalue()


def as_text(text: str) -> str:
    """Return a cell that a spreadsheet will keep as text."""
    if len(text) > _MAX_CELL_LENGTH:
        text = text[:_MAX_CELL_LENGTH].rsplit(" ", 1)[0] + " ..."
    return f"'{text}" if _would_be_converted(text) else text


def _would_be_converted(text: str) -> bool:
    # Spreadsheets read full-width signs and digits as the plain ones.
    plain = unicodedata.normalize("NFKC", text).strip().lower()
    if plain.startswith(_SPECIAL_STARTS) or _TRUTH_VALUE.fullmatch(plain):
        return True
    if not re.search(r"\d", plain):
        return False
    return not any(char.isalpha() for char in _NOTATION.sub("", plain))


def _with_decimal_comma(cell: Cell) -> Cell:
    return str(cell).replace(".", ",") if isinstance(cell, float) else cell

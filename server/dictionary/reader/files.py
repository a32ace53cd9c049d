"""Reads the entries of a list from a text file or a workbook."""

from pathlib import Path

from ...errors import InputError
from ...language import Language, english
from ...textfile import as_text, read_bytes
from .entries import Entries
from .sheets import parse_sheets
from .text import parse_text
from .workbook import USUAL_LIMITS, WorkbookLimits, read_sheets

_MAX_MEBIBYTES = 128
_ZIP_ARCHIVE = b"PK\x03\x04"


def read_entries(
    path: Path, what: str, column: str | None = None, language: Language | None = None
) -> Entries:
    """Return the entries in a file. `what` is the file's kind for errors, such as "word list"."""
    data = read_bytes(path, what, _MAX_MEBIBYTES)
    return parse_file(data, str(path), what, column, language or english())


def parse_file(
    data: bytes,
    name: str,
    what: str,
    column: str | None,
    language: Language,
    limits: WorkbookLimits = USUAL_LIMITS,
) -> Entries:
    """Return the entries in the bytes of a file, or raise an InputError that gives its `name`."""
    text = None if data.startswith(_ZIP_ARCHIVE) else as_text(data, name, what, language.code_page)
    try:
        if text is None:
            return parse_sheets(read_sheets(data, limits), column, language)
        return parse_text(text, column, language)
    except InputError as error:
        raise InputError(f"{name}: {error}") from None

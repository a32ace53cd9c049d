"""Reads the entries of a list from a text file or a workbook."""

from pathlib import Path

from ...errors import InputError
from ...textfile import as_text, read_bytes
from .entries import Entries
from .sheets import parse_sheets
from .text import parse_text
from .workbook import read_sheets

_MAX_MEBIBYTES = 128
_ZIP_ARCHIVE = b"PK\x03\x04"


def read_entries(path: Path, what: str, column: str | None = None) -> Entries:
    """Return the entries in a file. `what` is the file's kind for errors, such as "word list"."""
    data = read_bytes(path, what, _MAX_MEBIBYTES)
    text = None if data.startswith(_ZIP_ARCHIVE) else as_text(data, str(path), what)
    try:
        if text is None:
            return parse_sheets(read_sheets(data), column)
        return parse_text(text, column)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None

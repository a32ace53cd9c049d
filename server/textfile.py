"""Reads a text file however an editor or a spreadsheet saved it."""

import os
from pathlib import Path
from typing import BinaryIO

from ..protocol.encoding import WESTERN, EncodingError, content, decode
from .errors import InputError, UnreadableError

# Found from __file__, because importlib.resources fails on this layout in an editable install.
SHIPPED = Path(__file__).resolve().parent.parent

_MAX_MEBIBYTES = 1  # This is the limit for each kind of file that does not give its own.
# These begin a zip archive, a gzip file, an old Office file, a PDF and rich text.
_NOT_TEXT = (b"PK\x03\x04", b"\x1f\x8b", b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rtf")


def read_text(path: Path, what: str, max_mebibytes: int = _MAX_MEBIBYTES) -> str:
    """Return the text of a file. `what` is the file's kind for errors, such as "word list"."""
    with open_file(path, what) as file:
        return read_stream(file, str(path), what, max_mebibytes)


def read_bytes(path: Path, what: str, max_mebibytes: int = _MAX_MEBIBYTES) -> bytes:
    with open_file(path, what) as file:
        return _read_limited(file, str(path), what, max_mebibytes)


def open_file(path: Path, what: str) -> BinaryIO:
    try:
        return path.open("rb")
    except FileNotFoundError:
        raise UnreadableError(
            f"there is no {what} file {path}; check the name and folder"
        ) from None
    except OSError as error:
        if os.path.isdir(path):  # For a folder, Windows says only "Permission denied".
            raise UnreadableError(f"{path} is a folder; name the {what} file in it") from None
        raise UnreadableError(f"cannot read the {what} file {path}: {error.strerror}") from None


def read_stream(
    stream: BinaryIO,
    source: str,
    what: str,
    max_mebibytes: int = _MAX_MEBIBYTES,
    code_page: str = WESTERN,
) -> str:
    data = _read_limited(stream, source, what, max_mebibytes)
    return content(as_text(data, source, what, code_page))


def _read_limited(stream: BinaryIO, source: str, what: str, max_mebibytes: int) -> bytes:
    limit = max_mebibytes << 20
    data = stream.read(limit + 1)
    if len(data) > limit:
        raise InputError(f"{source} is over {max_mebibytes} MiB, too large for a {what}")
    return data


def as_text(data: bytes, source: str, what: str, code_page: str = WESTERN) -> str:
    """Return the text that a file's bytes hold, or raise an InputError that names `source`."""
    not_text = InputError(f"{source} is not a text file; save the {what} as plain text")
    if data.startswith(_NOT_TEXT):
        raise not_text
    try:
        text = decode(data, code_page)
    except EncodingError as error:
        raise InputError(f"{source}: {error}") from None
    if "\0" in text:
        raise not_text
    return text

"""Reads a text file however an editor or a spreadsheet saved it."""

import codecs
import itertools
import re
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from .errors import InputError, UnreadableError

# Found from __file__, because importlib.resources fails on this layout in an editable install.
SHIPPED = Path(__file__).resolve().parent.parent

_MAX_MEBIBYTES = 128
# UTF-32 comes first: its little-endian mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# Byte-order marks, zero-width spaces, soft hyphens, and DOS's end of file.
_NOT_CONTENT = re.compile("[\ufeff\u200b\u00ad\x1a]")
_DELIMITER_HINT = re.compile("sep=.")  # Excel writes this on the first line.


def read_text(path: Path, what: str) -> str:
    """Return the text of a file. `what` is the file's kind for errors, such as "word list"."""
    with open_file(path, what) as file:
        return read_stream(file, str(path), what)


def open_file(path: Path, what: str) -> BinaryIO:
    try:
        return path.open("rb")
    except FileNotFoundError:
        raise UnreadableError(
            f"there is no {what} file {path}; check the name and folder"
        ) from None
    except IsADirectoryError:
        raise UnreadableError(f"{path} is a folder; name the {what} file in it") from None
    except OSError as error:
        raise UnreadableError(f"cannot read the {what} file {path}: {error.strerror}") from None


def read_stream(stream: BinaryIO, source: str, what: str) -> str:
    limit = _MAX_MEBIBYTES << 20
    data = stream.read(limit + 1)
    if len(data) > limit:
        raise InputError(f"{source} is over {_MAX_MEBIBYTES} MiB, too large for a {what}")
    encoding = wide_encoding(data)
    text = data.decode(encoding, "replace") if encoding else data.decode(errors=_AS_WINDOWS_1252)
    check_is_text(data, text, source, what)
    return _content(text)


def check_is_text(data: bytes, text: str, source: str, what: str) -> None:
    if "\0" in text or data.startswith((b"PK\x03\x04", b"\x1f\x8b", b"%PDF", b"{\\rtf")):
        raise InputError(f"{source} is not a text file; save the {what} as plain text")


def whole_lines(chunks: Iterator[bytes], longest_line: int) -> Iterator[bytes]:
    """Yield a stream in blocks of whole lines. Each line ends in \\n, and suits `decode_line`."""
    rest, after_return = b"", False
    for chunk in _narrowed(chunks):
        text = rest + (chunk.removeprefix(b"\n") if after_return else chunk)
        after_return = chunk.endswith(b"\r")
        if b"\r" in text:
            text = text.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
        end = text.rfind(b"\n") + 1
        rest = text[end:]
        if end:
            yield text[:end]
        if len(rest) > longest_line:
            raise InputError(f"it is over {longest_line:,} bytes long")
    if rest:
        yield rest + b"\n"


def decode_line(line: bytes) -> str:
    return _content(line.decode(errors=_AS_WINDOWS_1252))


def _narrowed(chunks: Iterator[bytes]) -> Iterator[bytes]:
    """Convert UTF-16 and UTF-32 to UTF-8. Other encodings can be split into lines as they are."""
    first = next(chunks, b"")
    chunks = itertools.chain([first], chunks)
    if encoding := wide_encoding(first):
        return map(str.encode, codecs.iterdecode(chunks, encoding, "replace"))
    return chunks


def _content(text: str) -> str:
    text = _NOT_CONTENT.sub("", text)
    hint = _DELIMITER_HINT.match(text)
    return text[hint.end() :] if hint else text


def wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # Unmarked UTF-16 gives itself away: every other byte of Latin text is zero.
    for high_bytes, encoding in ((data[1::2], "utf-16-le"), (data[::2], "utf-16-be")):
        if high_bytes.count(0) > len(high_bytes) / 2:
            return encoding
    return None


def _stray_bytes(error: UnicodeError) -> tuple[str, int]:
    """Read what is not UTF-8 as Windows-1252, Latin-1's superset, so a mixed file works too."""
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", errors="replace"), error.end


_AS_WINDOWS_1252 = "netboggle.windows-1252"
codecs.register_error(_AS_WINDOWS_1252, _stray_bytes)

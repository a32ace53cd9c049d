"""Turns the bytes of a file or a pipe into text, in the same way on the server and the client."""

import codecs
import itertools
import math
from collections.abc import Iterator
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from charset_normalizer import CharsetMatch

WESTERN = "cp1252"  # This is Windows' superset of Latin-1.

_UNICODE = ["utf_8", "utf_16", "utf_32"]
_UNMARKED_WIDE = ["utf_16_le", "utf_16_be", "utf_32_le", "utf_32_be"]
# The library scores how unlikely a text is. Russian read as Windows-1252 scores more than this.
_MAX_CHAOS = 1.0


class EncodingError(ValueError):
    """Raised for bytes that are not text in any of the encodings that are read."""

    def __init__(self) -> None:
        super().__init__("it is not in UTF-8, UTF-16, UTF-32 or Windows-1252; save it as UTF-8")


class LongLineError(ValueError):
    """Raised when a line of a stream is over the reader's limit."""


def decode(data: bytes, code_page: str = WESTERN) -> str:
    """Return the text that `data` holds, in Unicode or in `code_page`, or raise EncodingError."""
    match = _best_match(data, code_page)
    if match is None:
        raise EncodingError
    return str(match)


def decode_line(line: bytes) -> str:
    """Return the text of a typed or piped line, which must get an answer even if it is unreadable.

    In such a line, U+FFFD stands for each byte that is not ASCII.
    """
    match = _best_match(line, WESTERN)
    return line.decode("ascii", "replace") if match is None else str(match)


def whole_lines(chunks: Iterator[bytes], longest_line: int) -> Iterator[bytes]:
    """Yield a stream in blocks of whole lines, as they arrive. Each line ends in \\n.

    Each can be given to `decode_line`. Raise LongLineError for one over `longest_line`.
    """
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
            raise LongLineError(f"it is over {longest_line:,} bytes long")
    if rest:
        yield rest + b"\n"


def _narrowed(chunks: Iterator[bytes]) -> Iterator[bytes]:
    """Convert UTF-16 and UTF-32 to UTF-8. Other encodings can be split into lines as they are."""
    first = next(chunks, None)
    if first is None:
        return iter([])  # A terminal must not be read again after its Ctrl-D.
    chunks = itertools.chain([first], chunks)
    match = _best_match(first, WESTERN)
    if match is None or match.encoding in ("utf_8", WESTERN):
        return chunks
    return map(str.encode, codecs.iterdecode(chunks, match.encoding, "replace"))


def _best_match(data: bytes, code_page: str) -> "CharsetMatch | None":
    # This is imported late, because the worker processes and many commands decode nothing.
    from charset_normalizer import from_bytes

    # With a second code page to choose from, the library garbles "café".
    encodings = [*_UNICODE, code_page]
    if b"\0" in data:
        # Offered always, these would turn a short line such as "¿qué?" into Chinese.
        encodings += _UNMARKED_WIDE
    matches = from_bytes(data, cp_isolation=encodings, threshold=math.inf)
    # Valid Unicode is hardly ever an accident, so it wins even if it has odd signs, like bullets.
    for match in matches:
        if match.encoding != code_page:
            return match
    return next((match for match in matches if match.chaos < _MAX_CHAOS), None)

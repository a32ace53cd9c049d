"""Turns the bytes of a file or a pipe into text, in the same way on the server and the client."""

import math
import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from charset_normalizer import CharsetMatch

WESTERN = "cp1252"  # This is Windows' superset of Latin-1.

_UNICODE = ["utf_8", "utf_16", "utf_32"]
_UNMARKED_WIDE = ["utf_16_le", "utf_16_be", "utf_32_le", "utf_32_be"]
# In UTF-16, one of these is half of each Latin, Greek, Cyrillic, Hebrew or Arabic letter.
_HIGH_BYTES = range(7)
# Byte-order marks, zero-width spaces, soft hyphens, DOS's end of file, and a terminal's colours.
_NOT_CONTENT = re.compile(r"[\ufeff\u200b\u00ad\x1a]|\x1b\[[0-9;]{0,20}[mK]")
_DELIMITER_HINT = re.compile('sep=.|"sep=."')  # Excel reads this on the first line.


class EncodingError(ValueError):
    """Raised for bytes that are not text in any of the encodings that are read."""

    def __init__(self, code_page: str = WESTERN) -> None:
        name = code_page.replace("cp", "Windows-")
        super().__init__(f"it is not in UTF-8, UTF-16, UTF-32 or {name}; save it as UTF-8")


def decode(data: bytes, code_page: str = WESTERN) -> str:
    """Return the text that `data` holds, in Unicode or in `code_page`, or raise EncodingError."""
    if _is_plain_ascii(data):
        return data.decode("ascii")
    match = _best_match(data, code_page)
    if match is None:
        raise EncodingError(code_page)
    return str(match)


def decode_line(line: bytes, code_page: str = WESTERN) -> str:
    """Return the text of a typed or piped line, which must get an answer even if it is unreadable.

    In such a line, U+FFFD stands for each byte that is not ASCII.
    """
    if _is_plain_ascii(line):
        return line.decode("ascii")
    match = _best_match(line, code_page)
    return line.decode("ascii", "replace") if match is None else str(match)


def wide_encoding(data: bytes) -> str | None:
    """Return the name of the encoding of `data` if it is UTF-16 or UTF-32, and otherwise None."""
    if _is_plain_ascii(data):
        return None
    match = _best_match(data, WESTERN)
    if match is None or match.encoding in ("utf_8", WESTERN):
        return None
    return match.encoding


def _is_plain_ascii(data: bytes) -> bool:
    """Return whether `data` needs no guessing. Zero bytes may be the sign of UTF-16 or UTF-32."""
    return data.isascii() and b"\0" not in data


def _best_match(data: bytes, code_page: str) -> "CharsetMatch | None":
    # This is imported late, because it is slow to load and most text is plain ASCII.
    from charset_normalizer import from_bytes

    # With a second code page to choose from, the library garbles "café".
    encodings = [*_UNICODE, code_page]
    if 0 in data and sum(map(data.count, _HIGH_BYTES)) >= len(data) / 4:
        # Offered always, these would turn a short line such as "¿qué?" into Chinese.
        encodings += _UNMARKED_WIDE
    matches = from_bytes(data, cp_isolation=encodings, threshold=math.inf)
    # The code page comes last, because the library prefers it to UTF-8 for emoji and bullets.
    return min(matches, key=lambda match: match.encoding == code_page, default=None)


def content(text: str) -> str:
    """Return `text` without what editors and spreadsheets add to it unseen."""
    text = _NOT_CONTENT.sub("", text)
    hint = _DELIMITER_HINT.match(text)
    return text[hint.end() :] if hint else text

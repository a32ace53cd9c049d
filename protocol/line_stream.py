"""Reads a stream of bytes, such as a pipe, in whole lines as they arrive."""

import codecs
import errno
import itertools
from collections.abc import Iterator

from .encoding import wide_encoding


class LongLineError(ValueError):
    """Raised when a line of a stream is over the reader's limit."""


def read_chunks(descriptor: int, size: int) -> Iterator[bytes]:
    """Yield a stream's bytes as they arrive. A daemon thread can do this safely.

    A buffered file would not do, because Python aborts at exit if such a thread holds its lock.
    Nor would `os.read`, which gives a Windows console's text in a legacy code page, not in UTF-8.
    """
    with open(descriptor, "rb", buffering=0, closefd=False) as stream:
        while chunk := stream.read(size):
            yield chunk
        if chunk is None:
            raise BlockingIOError(errno.EAGAIN, "the input is in non-blocking mode")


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
    if encoding := wide_encoding(first):
        return map(str.encode, codecs.iterdecode(chunks, encoding, "replace"))
    return chunks

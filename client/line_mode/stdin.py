"""Reads standard input, whether terminal, pipe or file, without holding up the event loop."""

import asyncio
import codecs
import io
import threading
from collections.abc import AsyncIterator, Iterator
from contextlib import suppress

_STDIN_DESCRIPTOR = 0
# Bytes that are not UTF-8 are decoded as surrogates, and are then taken to be Latin-1.
_SURROGATES_TO_LATIN_1 = {0xDC00 + byte: byte for byte in range(0x80, 0x100)}


async def input_lines() -> AsyncIterator[str]:
    """Yield the lines of standard input, which a thread reads."""
    loop = asyncio.get_running_loop()
    lines: asyncio.Queue[str | None] = asyncio.Queue()  # None marks the end.
    free_slot = threading.Semaphore()  # The thread queues one line at a time.

    def read() -> None:
        with suppress(RuntimeError):  # The loop has closed.
            with suppress(OSError, UnicodeError):
                for line in _decoded_lines():
                    free_slot.acquire()
                    loop.call_soon_threadsafe(lines.put_nowait, line)
            loop.call_soon_threadsafe(lines.put_nowait, None)

    # The thread is a daemon, because nothing can interrupt a blocked read at exit.
    threading.Thread(target=read, daemon=True).start()
    while (line := await lines.get()) is not None:
        free_slot.release()
        yield line


def _decoded_lines() -> Iterator[str]:
    # This avoids sys.stdin, because Python aborts at exit if a daemon thread holds its lock.
    with io.BufferedReader(io.FileIO(_STDIN_DESCRIPTOR, closefd=False)) as stream:
        start = stream.peek(2)
        if not start:
            return
        is_utf16 = start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        encoding = "utf-16" if is_utf16 else "utf-8-sig"
        with io.TextIOWrapper(stream, encoding, errors="surrogateescape") as text:
            for line in text:
                yield line.translate(_SURROGATES_TO_LATIN_1)

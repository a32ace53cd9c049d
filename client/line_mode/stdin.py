"""Reads standard input, whether terminal, pipe or file, without holding up the event loop."""

import asyncio
import codecs
import io
import threading
from collections.abc import AsyncIterator, Iterator
from contextlib import suppress

_STDIN = 0


async def input_lines() -> AsyncIterator[str]:
    loop = asyncio.get_running_loop()
    lines: asyncio.Queue[str | None] = asyncio.Queue()
    wanted = threading.Semaphore()

    def read() -> None:
        with suppress(RuntimeError):  # The loop has closed.
            with suppress(OSError, UnicodeError):
                for line in _decoded_lines():
                    wanted.acquire()
                    loop.call_soon_threadsafe(lines.put_nowait, line)
            loop.call_soon_threadsafe(lines.put_nowait, None)

    # A daemon, because nothing can interrupt a blocked read when it is time to exit.
    threading.Thread(target=read, daemon=True).start()
    while (line := await lines.get()) is not None:
        wanted.release()
        yield line


def _decoded_lines() -> Iterator[str]:
    # Not sys.stdin: Python aborts at exit if a daemon thread holds that object's lock.
    with io.BufferedReader(io.FileIO(_STDIN, closefd=False)) as stream:
        start = stream.peek(2)
        if not start:
            return
        utf16 = start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        with io.TextIOWrapper(
            stream, "utf-16" if utf16 else "utf-8-sig", "surrogateescape"
        ) as text:
            for line in text:
                yield line.translate(_LATIN_1)


# Bytes that are not UTF-8 arrive as surrogates, and are taken to be Latin-1.
_LATIN_1 = {0xDC00 + byte: byte for byte in range(0x80, 0x100)}

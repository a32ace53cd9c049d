"""Reads standard input, whether terminal, pipe or file, without holding up the event loop."""

import asyncio
import threading
from collections.abc import AsyncIterator, Iterator
from contextlib import suppress

from ...protocol.encoding import decode_line
from ...protocol.line_stream import LongLineError, read_chunks, whole_lines

_STDIN_DESCRIPTOR = 0
_BLOCK_BYTES = 64 * 1024
_LONGEST_LINE = 16 * 1024 * 1024  # A longer line ends the input.


async def input_lines() -> AsyncIterator[str]:
    """Yield the lines of standard input, which a thread reads."""
    loop = asyncio.get_running_loop()
    lines: asyncio.Queue[str | None] = asyncio.Queue()  # None marks the end.
    free_slot = threading.Semaphore()  # The thread queues one line at a time.

    def read() -> None:
        with suppress(RuntimeError):  # The loop has closed.
            with suppress(OSError, LongLineError):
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
    chunks = read_chunks(_STDIN_DESCRIPTOR, _BLOCK_BYTES)
    for block in whole_lines(chunks, _LONGEST_LINE):
        yield from map(decode_line, block.splitlines(keepends=True))

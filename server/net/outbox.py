"""What is on its way to one client. Nobody ever waits for it to be read."""

import asyncio
from collections import deque
from collections.abc import Callable
from contextlib import suppress

# The transport is given this much at a time, so that a slow reader is seen to make progress.
_PIECE_BYTES = 32 * 1024
LAST_FRAME = b""


class Outbox:
    def __init__(self, transport: asyncio.Transport, on_progress: Callable[[], None]) -> None:
        self.size = 0  # Bytes that have been sent and not yet given to the transport.
        self.is_blocked = False
        self._transport, self._on_progress = transport, on_progress
        self._backlog: deque[memoryview] | None = None
        transport.set_write_buffer_limits(high=_PIECE_BYTES)

    def write(self, frames: list[bytes]) -> None:
        """After LAST_FRAME, the client is told that no more is coming."""
        is_simple = len(frames) == 1 and 0 < len(frames[0]) <= _PIECE_BYTES
        if is_simple and self._backlog is None and not self.is_blocked:
            self.size -= len(frames[0])
            if not self._transport.is_closing():
                self._transport.write(frames[0])
            return
        self._backlog = self._backlog or deque()
        self._backlog.extend(map(memoryview, frames))
        self.drain()

    def drain(self) -> None:
        while self._backlog and not (self.is_blocked or self._transport.is_closing()):
            if self._backlog[0]:
                piece = _take_piece(self._backlog)
                self.size -= len(piece)
                self._transport.write(piece)
            else:
                self._backlog.clear()
                self._end()
        if not self._backlog:
            self._backlog = None
        self._on_progress()

    def _end(self) -> None:
        """Closing with unread input would reset the connection and lose our last words."""
        if self._transport.can_write_eof():
            with suppress(OSError):
                self._transport.write_eof()
        else:
            self._transport.close()


def _take_piece(backlog: deque[memoryview]) -> bytes:
    parts, room = [], _PIECE_BYTES
    while room and backlog and backlog[0]:
        frame = backlog.popleft()
        if len(frame) > room:
            backlog.appendleft(frame[room:])
        parts.append(frame[:room])
        room -= len(parts[-1])
    return b"".join(parts)

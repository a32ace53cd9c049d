"""Queues the frames that are on their way to one client, so that nobody waits for a slow reader."""

import asyncio
from collections import deque
from collections.abc import Callable
from contextlib import suppress

# The transport is given this much at a time, so that a slow reader is seen to make progress.
_PIECE_BYTES = 32 * 1024
# This marks the end of what a client is sent.
LAST_FRAME = b""


class Outbox:
    def __init__(self, transport: asyncio.Transport, on_progress: Callable[[], None]) -> None:
        self.size = 0  # The bytes that are queued here, or held for the next commit.
        self.is_blocked = False  # Whether the transport has asked us to stop writing.
        self._has_ended = False
        self._transport = transport
        self._on_progress = on_progress
        self._backlog: deque[memoryview] | None = None
        transport.set_write_buffer_limits(high=_PIECE_BYTES)

    def write(self, frames: list[bytes]) -> None:
        """Send frames as fast as the client takes them. Any after LAST_FRAME are dropped."""
        if self._has_ended:
            return
        is_one_small_frame = len(frames) == 1 and 0 < len(frames[0]) <= _PIECE_BYTES
        if is_one_small_frame and self._backlog is None and not self.is_blocked:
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
                self._end_stream()
        if not self._backlog:
            self._backlog = None
        self._on_progress()

    def _end_stream(self) -> None:
        """Close only our side. Closing both with input unread would lose the last frames."""
        self._has_ended = True
        if self._transport.can_write_eof():
            with suppress(OSError):
                self._transport.write_eof()
        else:
            self._transport.close()


def _take_piece(backlog: deque[memoryview]) -> bytes:
    """Remove and return up to `_PIECE_BYTES` from the backlog, stopping at any LAST_FRAME."""
    parts = []
    space = _PIECE_BYTES
    while space and backlog and backlog[0]:
        frame = backlog.popleft()
        if len(frame) > space:
            backlog.appendleft(frame[space:])
        parts.append(frame[:space])
        space -= len(parts[-1])
    return b"".join(parts)

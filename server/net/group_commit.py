"""The server's cycle: clients take turns, one commit stores what they did, and replies go out.

All that the server sends waits here for the commit of whatever was in the journal by then, so
nobody hears of anything that a crash could undo. A busier server makes larger commits, not more.

No turn is given during a commit. Its answers would have to wait for the next one anyway, and a
busy event loop would keep the GIL from the store's thread: one flooding client cost the others
100 ms that way. Turns that are taken together also find the processor's caches warm.
"""

import asyncio
import logging
import time
from collections.abc import Callable
from functools import partial

from ..errors import in_one_line
from ..store.journal import Batch, Journal
from .outbox import Outbox

# A commit costs as much as ten guesses, so one that follows another waits for a few to gather.
_REST_SECONDS = 0.001
_STALL_SECONDS = 1.0

HeldFrames = dict[Outbox, list[bytes]]

log = logging.getLogger(__name__)


class GroupCommit:
    def __init__(
        self,
        journal: Journal,
        write: Callable[[Batch], asyncio.Future[None]],
        on_stall: Callable[[float], None],
    ) -> None:
        """`on_stall` is called with the seconds that a commit took, if players could notice."""
        self._journal = journal
        self._write = write
        self._on_stall = on_stall
        self._loop = asyncio.get_running_loop()
        self._held: HeldFrames = {}
        self._turns: list[Callable[[], None]] = []
        self._is_busy = False  # Whether a commit is under way or scheduled.
        self._committed_at = 0.0
        self._settled = asyncio.Event()
        # This gets its result if a commit fails. After that, no frame is released.
        self.failure: asyncio.Future[BaseException] = self._loop.create_future()

    def send(self, outbox: Outbox, frame: bytes) -> None:
        """Hold a frame until the next commit, and then put it into the outbox."""
        outbox.size += len(frame)
        if frames := self._held.get(outbox):
            frames.append(frame)
        else:
            self._held[outbox] = [frame]
            if not self._is_busy:
                self.wake()

    def request_turn(self, turn: Callable[[], None]) -> None:
        """Have `turn` called just before the next commit."""
        self._turns.append(turn)
        if not self._is_busy:
            self.wake()

    async def next_turn(self) -> None:
        given = asyncio.Event()
        self.request_turn(given.set)
        await given.wait()

    def wake(self) -> None:
        """Schedule a commit, unless one is under way or scheduled already."""
        if not self._is_busy:
            self._is_busy = True
            rest = self._committed_at + _REST_SECONDS - time.monotonic()
            if rest > 0:
                self._loop.call_later(rest, self._commit)
            else:
                self._loop.call_soon(self._commit)

    async def settle(self) -> None:
        """Wait until all is stored and released, or a commit has failed."""
        if not self.failure.done():
            self._settled.clear()
            self.wake()
            await self._settled.wait()

    def _commit(self) -> None:
        turns, self._turns = self._turns, []
        for turn in turns:
            try:
                turn()
            except Exception as fault:
                # One turn's bug must not stop the cycle, or nobody would have another turn.
                log.error("a turn failed: %s", in_one_line(fault))
        held, self._held = self._held, {}
        if self._journal.is_empty:
            self._release(held)
            return
        started = time.monotonic()
        try:
            writing = self._write(self._journal.take_batch(started))
        except Exception as fault:
            self._fail(fault)
        else:
            writing.add_done_callback(partial(self._committed, held, started))

    def _committed(self, held: HeldFrames, started: float, writing: asyncio.Future[None]) -> None:
        if fault := writing.exception():
            self._fail(fault)
        else:
            self._committed_at = time.monotonic()
            seconds = self._committed_at - started
            if seconds > _STALL_SECONDS:
                log.warning("the store took %.1f s to commit", seconds)
                self._on_stall(seconds)
            self._release(held)

    def _fail(self, fault: BaseException) -> None:
        self.failure.set_result(fault)
        self._settled.set()

    def _release(self, held: HeldFrames) -> None:
        for outbox, frames in held.items():
            outbox.write(frames)
        self._is_busy = False
        if self._turns or self._held or not self._journal.is_empty:
            self.wake()
        else:
            self._settled.set()

"""The server's cycle: clients take turns, one commit stores what they did, and replies go out.

All that the server sends waits here for the commit of whatever was in the journal by then, so
nobody hears of anything that a crash could undo. A busier server makes larger commits, not more.

No turn is given during a commit. Its answers would have to wait for the next one anyway, and a
busy event loop would keep the GIL from the store's thread: one flooding client cost the others
100 ms that way. Turns that are taken together also find the processor's caches warm.

Each part of a cycle has a few milliseconds at most, and what does not fit waits for the next. So
the time that a guess takes does not depend on how much others have asked for.
"""

import asyncio
import logging
import time
from collections import OrderedDict, deque
from collections.abc import Callable
from functools import partial

from ..errors import in_one_line
from ..steps import log_if_slow
from ..store.journal import Batch, Journal
from .outbox import Outbox
from .turns import Turn, WaitingTurn, in_fair_order

# A commit costs as much as ten guesses, so one that follows another waits for a few to gather.
_REST_SECONDS = 0.001
_TURNS_SECONDS = 0.004
_LATE_TURNS_SECONDS = 0.002
# Each turn adds this to the time allowed, so that a crowd's guesses still share one commit.
_SECONDS_FOR_A_GUESS = 0.00008
_SENDING_SECONDS = 0.003
_SECONDS_FOR_A_VERDICT = 0.00003  # Each new write adds this, for the same reason.
# Rooms are ticked ten times a second, so a gap this long between two turns is no idle time.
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
        """`on_stall` is told of any time for which the server stood still, before the next turn.

        The cause may be a slow disk, or a machine that was asleep.
        """
        self._journal = journal
        self._write = write
        self._on_stall = on_stall
        self._loop = asyncio.get_running_loop()
        self._held: HeldFrames = {}
        # These frames have been committed, but there was no time to write them.
        self._unsent: OrderedDict[Outbox, list[bytes]] = OrderedDict()
        self._turns: deque[WaitingTurn] = deque()
        self._is_behind = False  # Whether the last cycle had to leave some turns waiting.
        self._late_turns: deque[WaitingTurn] = deque()
        self._last_turn_at = time.monotonic()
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

    def request_turn(self, address: str, room: str, turn: Turn) -> None:
        """Have `turn` called just before a commit, which is normally the next."""
        self._turns.append((address, room, turn))
        if not self._is_busy:
            self.wake()

    def request_late_turn(self, turn: Turn) -> None:
        """Have `turn` called after the others. This is for a client that is keeping us busy."""
        self._late_turns.append(("", "", turn))
        if not self._is_busy:
            self.wake()

    async def take_turn(self, task: str, turn: Turn) -> None:
        """Wait for a turn for one of the server's own tasks, each of which counts as an address.

        `turn` is not called if the caller stops waiting.
        """
        taken: asyncio.Future[None] = self._loop.create_future()

        def take() -> None:
            if not taken.cancelled():
                taken.set_result(None)
                turn()

        self.request_turn(task, "", take)
        await taken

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
        if self._is_behind:
            self._turns = deque(in_fair_order(self._turns))
        self._is_behind = not self._give_turns(self._turns, _TURNS_SECONDS)
        self._give_turns(self._late_turns, _LATE_TURNS_SECONDS)
        held, self._held = self._held, {}
        if self._journal.is_empty:
            self._release(held)
            return
        started = time.monotonic()
        try:
            writing = self._write(self._journal.take_batch(started))
            log_if_slow(time.monotonic() - started, "collecting a commit")
        except Exception as fault:
            self._fail(fault)
        else:
            writing.add_done_callback(partial(self._committed, held, started))

    def _give_turns(self, turns: deque[WaitingTurn], seconds: float) -> bool:
        """Give the turns that are waiting, and return False if time ran out first."""
        ends_at = time.monotonic() + seconds
        for _ in range(len(turns)):
            now = time.monotonic()
            if now > ends_at:
                return False
            ends_at += _SECONDS_FOR_A_GUESS
            gap, self._last_turn_at = now - self._last_turn_at, now
            _, _, turn = turns.popleft()
            try:
                if gap > _STALL_SECONDS:
                    self._on_stall(gap)
                turn()
            except Exception as fault:
                # One turn's bug must not stop the cycle, or nobody would have another turn.
                log.error("a turn failed: %s", in_one_line(fault))
        return True

    def _committed(self, held: HeldFrames, started: float, writing: asyncio.Future[None]) -> None:
        if fault := writing.exception():
            self._fail(fault)
        else:
            self._committed_at = time.monotonic()
            seconds = self._committed_at - started
            if seconds > _STALL_SECONDS:
                log.warning("the store took %.1f s to commit", seconds)
            self._release(held)

    def _fail(self, fault: BaseException) -> None:
        self.failure.set_result(fault)
        self._settled.set()

    def _release(self, held: HeldFrames) -> None:
        started = time.monotonic()
        # The new frames go first, so that a verdict need not wait for a message to a crowd.
        self._send_new(held)
        self._send_old()
        log_if_slow(time.monotonic() - started, "sending replies")
        self._is_busy = False
        has_work = self._turns or self._late_turns or self._held or self._unsent
        if has_work or not self._journal.is_empty:
            self.wake()
        else:
            self._settled.set()

    def _send_new(self, held: HeldFrames) -> None:
        ends_at = time.monotonic() + _SENDING_SECONDS
        for outbox, frames in held.items():
            ends_at += _SECONDS_FOR_A_VERDICT
            if outbox in self._unsent:
                self._unsent[outbox] += frames
            elif time.monotonic() > ends_at:
                self._unsent[outbox] = frames
            else:
                outbox.write(frames)

    def _send_old(self) -> None:
        ends_at = time.monotonic() + _SENDING_SECONDS
        while self._unsent:
            outbox, frames = self._unsent.popitem(last=False)
            outbox.write(frames)
            if time.monotonic() > ends_at:
                break

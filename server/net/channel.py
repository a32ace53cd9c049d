"""A socket as a stream of messages, taken at a fair pace from a client that is still there."""

import asyncio
import logging
from abc import abstractmethod
from time import monotonic
from typing import cast

from ...protocol.errors import Code, ProtocolError
from ...protocol.framing import FrameReader, Message, encode_frame
from ...protocol.messages import error, error_for
from ..errors import in_one_line
from ..limits import Limits
from .group_commit import GroupCommit
from .outbox import LAST_FRAME, Outbox

# How long a parting client has to hang up, once it has been sent everything.
LINGER_SECONDS = 2
# A client may run this far ahead of its rate, which is its burst.
BURST_SECONDS = 4
# A message also costs ten times the time it took, so no client can have over a tenth of the server.
_WORK_FACTOR = 10
_TURN_SECONDS = 0.0005
_LEAST_REST_SECONDS = 0.02
_PROBE_SECONDS = 2
# Enough for a client that sends ten thousand guesses before it reads a verdict.
_MOST_UNREAD_ANSWER_BYTES = 1024 * 1024
_PING = encode_frame({"type": "ping"})
# Shared, since each read is copied out of it at once.
_READ_BUFFER = memoryview(bytearray(32 * 1024))

log = logging.getLogger(__name__)


class Channel(asyncio.BufferedProtocol):
    _transport: asyncio.Transport
    _outbox: Outbox

    def __init__(self, address: str, limits: Limits, commit: GroupCommit) -> None:
        self.address = address
        self._limits, self._commit = limits, commit
        self._loop = asyncio.get_running_loop()
        self.closed: asyncio.Future[None] = self._loop.create_future()
        self._frames = FrameReader(limits.frames_before_welcome)
        self._interval = 1 / limits.rate if limits.rate else 0.0
        self._most_queued, self._largest_frame = limits.queue, 0
        self._most_unread = min(limits.queue // 2, _MOST_UNREAD_ANSWER_BYTES)
        self._paid_until = 0.0
        self._heard_at = self._progress_at = monotonic()
        self._pinged_at = 0.0
        self._is_held = False  # Its next message must wait: for its turn, or for the one before.
        self._is_reading, self._has_hung_up, self._is_parting = True, False, False
        self._sign_of_life: asyncio.Future[None] | None = None

    @abstractmethod
    def receive(self, message: Message, now: float) -> None:
        """A ProtocolError from here ends the connection."""

    @abstractmethod
    def vacate(self) -> None:
        """The client has gone, or is being sent away."""

    def send_frame(self, frame: bytes) -> None:
        if self._is_parting:
            return
        if len(frame) > self._largest_frame:  # So that results of any size can be sent.
            self._largest_frame = len(frame)
        if self._outbox.size > self._most_queued + self._largest_frame:
            self._drop("has too much waiting for it")
        else:
            self._commit.send(self._outbox, frame)

    def send(self, message: Message) -> None:
        self.send_frame(encode_frame(message))

    def dismiss(self, code: Code, message: str) -> None:
        self.refuse(ProtocolError(code, message))

    def refuse(self, fault: ProtocolError) -> None:
        self.send(error_for(fault, fatal=True))
        self.part()

    def part(self) -> None:
        if not self._is_parting:
            self._is_parting, self._progress_at = True, monotonic()
            self._commit.send(self._outbox, LAST_FRAME)
            self.vacate()
            self._read(True)

    def cut_off(self, code: Code, message: str) -> None:
        """Part without waiting for the store, and so without what was waiting for it."""
        self._is_parting = True
        self._outbox.write([encode_frame(error(code, message, fatal=True)), LAST_FRAME])

    def abort(self) -> None:
        self._is_parting = True
        self._transport.abort()

    async def is_alive(self) -> bool:
        if not self._is_reading and not self._outbox.is_blocked:
            return True  # It has sent more than we have got to.
        sign = self._sign_of_life = self._sign_of_life or self._loop.create_future()
        self.send_frame(_PING)
        signs = [sign, self.closed]
        await asyncio.wait(signs, timeout=_PROBE_SECONDS, return_when=asyncio.FIRST_COMPLETED)
        return sign.done()

    def check(self, now: float) -> None:
        """One sweep, about every second, is cheaper than a timeout on each read."""
        patience = self._limits.ping_seconds
        if self._outbox.is_blocked:
            if now - self._progress_at > patience:
                self._drop("stopped reading")
        elif self._is_parting:
            if not self._outbox.size and now - self._progress_at > LINGER_SECONDS:
                self.abort()
        elif self._is_held or not self._is_reading:
            self._heard_at = now
            self._note_progress()
        elif self._pinged_at > self._heard_at:
            if now - self._pinged_at > patience:
                self._drop("stopped answering")
        elif now - self._heard_at > patience:
            self._pinged_at = now
            self.send_frame(_PING)

    def charge(self, seconds: float) -> None:
        """Count the message in hand as this much of the client's time."""
        if self._interval:
            self._paid_until += seconds

    def hold(self) -> None:
        self._is_held = True

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._outbox = Outbox(self._transport, self._note_progress)

    def get_buffer(self, sizehint: int) -> memoryview:
        return _READ_BUFFER

    def buffer_updated(self, nbytes: int) -> None:
        if self._is_parting:
            return
        if self._sign_of_life:
            self._sign_of_life.set_result(None)
            self._sign_of_life = None
        self._frames.unread += _READ_BUFFER[:nbytes]
        if self._is_held:
            self._read(False)
        else:
            self.await_turn()

    def eof_received(self) -> bool:
        """It may still be reading, and what it sent is still to be answered."""
        if self._is_parting or not self._transport.can_write_eof():
            return False
        self._has_hung_up = True
        if not self._is_held:
            self.await_turn()
        return True

    def connection_lost(self, exc: Exception | None) -> None:
        self._is_parting = True
        self.vacate()
        self.closed.set_result(None)

    def pause_writing(self) -> None:
        self._outbox.is_blocked, self._progress_at = True, monotonic()

    def resume_writing(self) -> None:
        # A ping may be stuck behind what it is reading, so reading is as good as answering.
        self._outbox.is_blocked, self._heard_at = False, monotonic()
        self._loop.call_soon(self._outbox.drain)

    def await_turn(self) -> None:
        self._is_held = True
        self._commit.ask_turn(self._take_turn)

    def _take_turn(self) -> None:
        """Take the messages that have come, for as long as it is this client's turn."""
        self._is_held = False
        started = now = self._heard_at = monotonic()
        frames, interval = self._frames, self._interval
        while frames.unread and not (self._is_held or self._is_parting):
            if self._outbox.size > self._most_unread:
                self._read(False)  # No more questions until it reads its answers.
                return
            if self._paid_until < now:
                self._paid_until = now
            elif (overdrawn := self._paid_until - BURST_SECONDS - now) > 0:
                self._is_held = True
                self._loop.call_later(overdrawn + _LEAST_REST_SECONDS, self.await_turn)
                return
            if now - started > _TURN_SECONDS:
                self.await_turn()
                return
            try:
                if (message := frames.take()) is None:
                    break
                self.receive(message, now)
            except ProtocolError as fault:
                log.info("%s was refused: %s", self.address, fault)
                self.refuse(fault)
            except Exception as fault:
                log.error("%s met a fault of ours: %s", self.address, in_one_line(fault))
                self.abort()
            now, before = monotonic(), now
            if interval:
                work = _WORK_FACTOR * (now - before)
                self._paid_until += work if work > interval else interval
        if self._has_hung_up and not self._is_held:
            self.part()
        elif not (self._is_reading or self._is_held):
            self._read(True)

    def _read(self, wanted: bool) -> None:
        if wanted != self._is_reading and not (self._has_hung_up or self._transport.is_closing()):
            self._is_reading = wanted
            (self._transport.resume_reading if wanted else self._transport.pause_reading)()

    def _note_progress(self) -> None:
        if self._is_parting and self._has_hung_up and not self._outbox.size:
            self._transport.close()
        elif not self._is_held and (self._has_hung_up or not self._is_reading):
            self.await_turn()

    def _drop(self, why: str) -> None:
        log.info("%s was dropped: it %s", self.address, why)
        self.abort()

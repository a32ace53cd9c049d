"""Turns a socket into a stream of messages, taken at a fair pace from a client that is still there.

A client's messages are handled only in its turns, which `GroupCommit` gives out. Its state says
whether the next message can be taken:

      +--> OPEN ------------> BACKED_UP
      |     |                    |
      |     v                    | the client reads its replies
      +-- WAITING <--------------+
    its turn comes

Any state can go to CLOSING, and nothing comes after that. The socket is not read while a client
is BACKED_UP, or once it sends more while WAITING, so no client can fill the server's memory.
"""

import asyncio
import logging
from abc import abstractmethod
from enum import Enum, auto
from time import monotonic
from typing import cast

from ...protocol.errors import Code, ProtocolError
from ...protocol.framing import FrameReader, Message, encode_frame
from ...protocol.messages import error, error_for
from ...protocol.text import printable
from ..errors import in_one_line
from ..limits import Limits
from ..steps import log_if_slow
from ..store.accounts import Account
from .group_commit import GroupCommit
from .outbox import LAST_FRAME, Outbox
from .rate import BURST_SECONDS, Debts, Rate

# How long a client has to hang up, once it has been sent its last frame.
LINGER_SECONDS = 2
# A client that is this far ahead of its rate, or has this much waiting, comes after the others.
_BUSY_SECONDS = 0.5
_BUSY_BYTES = 1024
_TURN_SECONDS = 0.0005
_MIN_REST_SECONDS = 0.02
_PROBE_SECONDS = 2
# This is enough for a client that sends ten thousand guesses before it reads a verdict.
_MAX_UNREAD_REPLY_BYTES = 1024 * 1024
_PING = encode_frame({"type": "ping"})
# All channels share one buffer, since each read is copied out of it at once.
_READ_BUFFER = memoryview(bytearray(32 * 1024))

log = logging.getLogger(__name__)


class ChannelState(Enum):
    OPEN = auto()  # It is having its turn, or has no whole message left to handle.
    WAITING = auto()  # It waits for a turn, for its rate, or for its last request to finish.
    BACKED_UP = auto()  # It has left too many replies unread.
    CLOSING = auto()  # Nothing more is taken from it or sent to it.


# Every message tests the state, and a member is slow to look up on its enum.
_OPEN = ChannelState.OPEN
_WAITING = ChannelState.WAITING
_BACKED_UP = ChannelState.BACKED_UP
_CLOSING = ChannelState.CLOSING


class Channel(asyncio.BufferedProtocol):
    _transport: asyncio.Transport
    _outbox: Outbox

    def __init__(self, address: str, limits: Limits, commit: GroupCommit, debts: Debts) -> None:
        self.address = address
        self._limits = limits
        self._commit = commit
        self._loop = asyncio.get_running_loop()
        self.closed: asyncio.Future[None] = self._loop.create_future()
        self._state = _OPEN
        self._is_reading_paused = False
        self._frames = FrameReader(limits.frames_before_welcome)

        self._largest_frame = 0
        self._max_unread = min(limits.queue // 2, _MAX_UNREAD_REPLY_BYTES)
        self._rate = Rate(limits.rate, debts, address)
        self._last_debt = 0.0  # As it stood before the client's latest message.

        self._heard_at = monotonic()
        self._pinged_at = 0.0
        self._stuck_since = self._heard_at  # When writing was last blocked, or closing began.
        self._sign_of_life: asyncio.Future[None] | None = None

    # What a subclass supplies

    @abstractmethod
    def receive(self, message: Message, now: float) -> None:
        """Handle a message. Raising ProtocolError ends the connection."""

    @abstractmethod
    def room_key(self) -> str:
        """Return the key of the client's room, or "" if it is in none."""

    @abstractmethod
    def on_disconnect(self) -> None:
        """Clean up after a client that has gone or is being sent away. It may be called twice."""

    # Sending and closing

    def send_frame(self, frame: bytes) -> None:
        if self._state is _CLOSING:
            return
        # The largest frame is allowed on top of the limit, so that results of any size get through.
        if len(frame) > self._largest_frame:
            self._largest_frame = len(frame)
        if self._outbox.size > self._limits.queue + self._largest_frame:
            self._drop("has too much waiting for it")
        else:
            self._commit.send(self._outbox, frame)

    def send(self, message: Message) -> None:
        self.send_frame(encode_frame(message))

    def dismiss(self, code: Code, message: str) -> None:
        """Send a fatal error, and close the connection."""
        self.refuse(ProtocolError(code, message))

    def refuse(self, fault: ProtocolError) -> None:
        self.send(error_for(fault, fatal=True))
        self.close_gracefully()

    def close_gracefully(self) -> None:
        """Close the connection once everything that was sent has gone out."""
        if self._state is not _CLOSING:
            self._state = _CLOSING
            self._stuck_since = monotonic()
            self._commit.send(self._outbox, LAST_FRAME)
            self._rate.leave_debt(monotonic())
            self.on_disconnect()
            self._resume_reading()  # This is how we learn that the client has hung up.

    def cut_off(self, code: Code, message: str) -> None:
        """Send a fatal error without waiting for a commit. Frames that wait for one are lost."""
        self._state = _CLOSING
        self._outbox.write([encode_frame(error(code, message, fatal=True)), LAST_FRAME])

    def abort(self) -> None:
        self._state = _CLOSING
        self._transport.abort()

    def _drop(self, why: str) -> None:
        log.info("%s was dropped: it %s", self.address, why)
        self.abort()

    # Noticing a dead client

    async def is_alive(self) -> bool:
        """Return whether the client answers a ping."""
        is_paused = not (self._transport.is_closing() or self._transport.is_reading())
        if is_paused and not self._outbox.is_blocked:
            return True  # It has sent more than we have handled, so no ping is needed.
        if self._sign_of_life is None:
            self._sign_of_life = self._loop.create_future()
        sign = self._sign_of_life
        self.send_frame(_PING)
        await asyncio.wait(
            [sign, self.closed], timeout=_PROBE_SECONDS, return_when=asyncio.FIRST_COMPLETED
        )
        return sign.done()

    def check(self, now: float) -> None:
        """Ping or drop the client if it has gone quiet. This is called about once a second."""
        timeout = self._limits.ping_seconds
        if self._outbox.is_blocked:
            if now - self._stuck_since > timeout:
                self._drop("stopped reading")
        elif self._state is _CLOSING:
            if not self._outbox.size and now - self._stuck_since > LINGER_SECONDS:
                self.abort()
        elif self._state is not _OPEN:
            # We are the ones who are not listening, so its silence means nothing.
            self._heard_at = now
            self._on_output_progress()
        elif self._pinged_at > self._heard_at:
            if now - self._pinged_at > timeout:
                self._drop("stopped answering")
        elif now - self._heard_at > timeout:
            self._pinged_at = now
            self.send_frame(_PING)

    # Taking turns

    def charge(self, seconds: float) -> None:
        """Count the request in hand as this much of the client's rate."""
        self._rate.charge(seconds)

    def charge_for_work(self, seconds: float, request_type: str) -> None:
        """Charge for time that the server spent on a request, and log it if it was long."""
        self._rate.charge_for_work(seconds)
        log_if_slow(seconds, f"the request '{printable(request_type[:40])}' from {self.address}")

    async def take_over_debt(self, account: Account | None) -> None:
        """Go on from the rate that the client's earlier connections used, resting if need be."""
        now = monotonic()
        self._rate.take_over_debt(account.id if account else None, now)
        rest = self._rate.debt(now) - BURST_SECONDS
        if rest > 0:
            await asyncio.sleep(rest)

    def hold_messages(self) -> None:
        """Take no more of the client's messages until `request_turn`."""
        if self._state is not _CLOSING:
            self._state = _WAITING

    def request_turn(self) -> None:
        if self._state is _CLOSING:
            return
        self._state = _WAITING
        if self._last_debt > _BUSY_SECONDS or len(self._frames.unread) > _BUSY_BYTES:
            self._commit.request_late_turn(self._take_turn)
        else:
            self._commit.request_turn(self.address, self.room_key(), self._take_turn)

    def _take_turn(self) -> None:
        """Handle the messages that have come, for as long as it is this client's turn."""
        if self._state is _CLOSING:
            return
        self._state = _OPEN
        started = now = self._heard_at = monotonic()
        frames, rate = self._frames, self._rate
        while frames.unread and self._state is _OPEN:
            if self._outbox.size > self._max_unread:
                self._state = _BACKED_UP
                self._pause_reading()
                return
            self._last_debt = rate.debt(now)
            if self._last_debt > BURST_SECONDS:
                self._state = _WAITING
                rest = self._last_debt - BURST_SECONDS
                self._loop.call_later(rest + _MIN_REST_SECONDS, self.request_turn)
                return
            if now - started > _TURN_SECONDS:
                self.request_turn()
                return
            message = None
            try:
                message = frames.take()
                if message is None:
                    break
                self.receive(message, now)
            except ProtocolError as fault:
                log.info("%s was refused: %s", self.address, fault)
                self.refuse(fault)
            except Exception as fault:
                log.error("%s met a fault of ours: %s", self.address, in_one_line(fault))
                self.abort()
            before, now = now, monotonic()
            if now - before > _TURN_SECONDS and message:
                self.charge_for_work(now - before, message["type"])
            else:
                rate.charge_for_work(now - before)  # Every guess comes this way, so it is short.
        if self._state is _OPEN:
            if frames.at_eof:
                self.close_gracefully()
            elif self._is_reading_paused:
                self._resume_reading()

    def _on_output_progress(self) -> None:
        if self._state is _BACKED_UP:
            self.request_turn()
        elif self._state is _CLOSING and self._frames.at_eof and not self._outbox.size:
            self._transport.close()

    def _pause_reading(self) -> None:
        if not (self._frames.at_eof or self._transport.is_closing()):
            self._transport.pause_reading()
            self._is_reading_paused = True

    def _resume_reading(self) -> None:
        if not (self._frames.at_eof or self._transport.is_closing()):
            self._transport.resume_reading()
            self._is_reading_paused = False

    # What asyncio calls

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._outbox = Outbox(self._transport, self._on_output_progress)

    def get_buffer(self, sizehint: int) -> memoryview:
        return _READ_BUFFER

    def buffer_updated(self, nbytes: int) -> None:
        if self._state is _CLOSING:
            return
        if self._sign_of_life:
            self._sign_of_life.set_result(None)
            self._sign_of_life = None
        self._frames.unread += _READ_BUFFER[:nbytes]
        if self._state is _WAITING:
            self._pause_reading()
        else:
            self.request_turn()

    def eof_received(self) -> bool:
        """Return True to keep our side open, since the client may still want its replies."""
        if self._state is _CLOSING or not self._transport.can_write_eof():
            return False
        self._frames.at_eof = True
        if self._state is not _WAITING:
            self.request_turn()
        return True

    def connection_lost(self, exc: Exception | None) -> None:
        self._state = _CLOSING
        self._rate.leave_debt(monotonic())
        self.on_disconnect()
        self.closed.set_result(None)

    def pause_writing(self) -> None:
        self._outbox.is_blocked = True
        self._stuck_since = monotonic()

    def resume_writing(self) -> None:
        self._outbox.is_blocked = False
        # A ping may be stuck behind what the client is reading, so reading counts as answering.
        self._heard_at = monotonic()
        self._loop.call_soon(self._outbox.drain)

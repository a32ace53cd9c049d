"""One client's conversation: its greeting, and then what it asks of its room and the server."""

import asyncio
import logging
from collections.abc import Coroutine
from time import monotonic
from typing import Any

from ...protocol.errors import Code, ProtocolError
from ...protocol.framing import Message
from ...protocol.identity import Challenge, Proof
from ...protocol.messages import VERSION, Hello, Join, Solo, error_for
from ...protocol.schema import parse
from ...protocol.text import printable
from ..errors import InputError, in_one_line
from ..requests import history as look_ups
from ..requests import table as requests
from ..requests.admission import Admission
from ..rooms import moves
from ..rooms.lobby import Lobby
from ..rooms.seat import Visitor
from ..rooms.seat_index import Place
from ..store import StoreError
from .channel import Channel
from .group_commit import GroupCommit

# These reach a whole room or the disk, so each costs a client this many seconds of its rate.
_COSTS = {
    **dict.fromkeys(("chat", "configure", "add_bot", "remove", "handicap", "share"), 0.05),
    **dict.fromkeys(("join", "rooms", "ready", "start"), 0.05),
    **dict.fromkeys(("stats", "leaderboard", "solo", "save", "saves", "load", "forget"), 0.25),
}

log = logging.getLogger(__name__)


class Connection(Channel):
    _visitor: Visitor

    def __init__(self, address: str, lobby: Lobby, door: Admission, commit: GroupCommit) -> None:
        super().__init__(address, lobby.services.limits, commit)
        self._lobby, self._door = lobby, door
        self._greeted_by: float | None = monotonic() + self._limits.hello_seconds
        self._challenged: tuple[Hello, Challenge] | None = None
        self._place: Place | None = None
        self._is_detached = False
        self._errand: asyncio.Task[None] | None = None

    def receive(self, message: Message, now: float) -> None:
        if self._place is None:
            if not self._is_detached:
                self._greet(message)
            return
        room, seat = self._place
        kind = message["type"]
        if kind in _COSTS:
            self.charge(_COSTS[kind])
        try:
            if kind in _OWN_TYPES:
                self._answer(kind, message, self._place, now)
            elif kind in room.game.slow_move_types:
                self._run(self._move_slowly(message, self._place))
            else:
                requests.handle(room, seat, message, now)
        except ProtocolError as fault:
            # The frame itself was sound, so the conversation can go on.
            self.send(error_for(fault, fatal=False))

    def check(self, now: float) -> None:
        if self._greeted_by is None or self._is_parting:
            super().check(now)
        elif now > self._greeted_by:
            self.dismiss(Code.TIMED_OUT, f"no hello came within {self._limits.hello_seconds} s")

    def vacate(self) -> None:
        place = self._place
        self.detach()
        if place and place[1].peer is self:
            place[0].drop(place[1], monotonic())

    def detach(self) -> None:
        """Ask nothing more of the server, and leave the seat as it is."""
        self._place, self._is_detached = None, True
        if self._errand:
            self._errand.cancel()

    def _greet(self, message: Message) -> None:
        if self._challenged:
            if message["type"] != "proof":
                raise ProtocolError(Code.BAD_PROOF, "a 'challenge' is answered with 'proof'")
            hello, key = (
                self._challenged[0],
                self._door.proven_key(*self._challenged, parse(Proof, message)),
            )
        else:
            hello, key = _read_hello(message), None
            if hello.get("identify"):
                self._challenged = hello, self._door.challenge()
                self.send(self._challenged[1])
                return
        self._greeted_by = self._challenged = None
        self._run(self._enter(hello, key))

    def _answer(self, kind: str, message: Message, place: Place, now: float) -> None:
        match kind:
            case "ping":
                self.send({"type": "pong"})
            case "rooms":
                self.send(self._lobby.listing())
            case "join":
                self._run(self._join(parse(Join, message), place))
            case "solo":
                self._run(self._play_alone(parse(Solo, message), place))
            case _ if kind in look_ups.TYPES:
                self._run(self._look_up(message, place))
            case "leave":
                self._place = None
                place[0].leave(place[1], now)
                self.part()
            case "hello" | "proof":
                raise ProtocolError(Code.BAD_MESSAGE, f"'{kind}' comes only once")

    async def _enter(self, hello: Hello, key: bytes | None) -> None:
        self._visitor, self._place = await self._door.admit(self, self.address, hello, key)
        self._frames.limits = self._limits.frames

    async def _join(self, request: Join, leaving: Place) -> None:
        self._place = await self._door.join(self._visitor, request, leaving)

    async def _play_alone(self, request: Solo, leaving: Place) -> None:
        self._place = await self._door.play_alone(self._visitor, request, leaving)

    async def _look_up(self, request: Message, place: Place) -> None:
        self.send(await look_ups.answer(place[0], self._visitor.account, request))

    async def _move_slowly(self, move: Message, place: Place) -> None:
        await moves.prepare(*place, move)
        requests.handle(*place, move, monotonic())

    def _run(self, errand: Coroutine[Any, Any, None]) -> None:
        """The client's next messages wait for it, so that all are answered in order."""
        self.hold()
        self._errand = asyncio.create_task(errand)
        self._errand.add_done_callback(self._conclude)

    def _conclude(self, errand: asyncio.Task[None]) -> None:
        self._errand = None
        if errand.cancelled():
            return
        if (fault := errand.exception()) is not None:
            refusal = _as_refusal(fault)
            if self._place is None or refusal.code == Code.WRONG_PASSWORD:
                log.info("%s was refused: %s", self.address, refusal)
            if self._place is None:
                self.refuse(refusal)
            else:
                self.send(error_for(refusal, fatal=False))
        self.await_turn()


_OWN_TYPES = look_ups.TYPES | {"ping", "pong", "rooms", "join", "solo", "leave", "hello", "proof"}


def _read_hello(message: Message) -> Hello:
    if message["type"] != "hello":
        raise ProtocolError(Code.HELLO_FIRST, "the first message must be 'hello'")
    # The version comes first, because another version's hello may have other fields.
    version = message.get("version")
    if type(version) is int and version != VERSION:
        older = "client" if version < VERSION else "server"
        raise ProtocolError(
            Code.VERSION_MISMATCH,
            f"the server speaks protocol version {VERSION} and the client version {version}; "
            f"upgrade the {older}",
        )
    return parse(Hello, message)


def _as_refusal(fault: BaseException) -> ProtocolError:
    if isinstance(fault, ProtocolError):
        return fault
    # The store's messages name the host's files.
    if isinstance(fault, InputError) and not isinstance(fault, StoreError):
        return ProtocolError(Code.REFUSED, printable(str(fault)))
    log.error("a request failed: %s", in_one_line(fault))
    return ProtocolError(Code.REFUSED, "the server could not do that; its log says why")

"""The scriptable connection, on which line mode and the screens are built."""

import asyncio
import itertools
import random
import ssl
import time
from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Self

from ...protocol.framing import Message
from ...protocol.messages import DEFAULT_GAME, DEFAULT_PORT, VERSION, Hello, Id, Solo
from ...protocol.text import printable
from ..errors import ClientError, OutageError
from .key_store import KeyStore
from .link import Destination, Link, ending
from .resend_queue import ResendQueue

_CLOSE_SECONDS = 2
_FIRST_RETRY_SECONDS, _LONGEST_RETRY_SECONDS = 0.2, 4.0


class Client:
    """A player's connection to a server. Messages are the wire's maps, as plain dicts.

    Make one with `connect`. Any task may send, but only one at a time may receive.
    """

    def __init__(
        self,
        destination: Destination,
        hello: Hello,
        keys: KeyStore | None,
        reconnect: float,
        opened: tuple[Link, Message],
    ) -> None:
        self._destination, self._hello, self._keys = destination, hello, keys
        self._patience = reconnect
        self._link: Link | None = opened[0]
        self.welcome = self._seat = opened[1]  # As far as has been received, and as has arrived.
        self._room_passwords: deque[tuple[str, str | None]] = deque(maxlen=8)
        self._unconfirmed = ResendQueue()
        self._arrived: asyncio.Queue[Message | None] = asyncio.Queue()
        self._passed_over: deque[Message] = deque()
        self._ended: ClientError | None = None
        self._round_id: Id | None = None
        # Not from 1, or a restarted client's move could pass for one sent again.
        self._move_ids = itertools.count(random.SystemRandom().randrange(2**30))
        self._listening = asyncio.create_task(self._listen(opened[0]))

    @classmethod
    async def connect(
        cls,
        host: str = "localhost",
        port: int = DEFAULT_PORT,
        *,
        name: str = "player",
        room: str | None = None,
        password: str | None = None,
        room_password: str | None = None,
        watch: bool = False,
        solo: Solo | None = None,
        resume: str | None = None,
        reconnect: float = 0,
        key_folder: Path | str | None = None,
        tls: ssl.SSLContext | None = None,
        games: Iterable[str] = (DEFAULT_GAME,),
    ) -> Self:
        """Join a server. docs/python-api.md explains the arguments."""
        hello = Hello(
            type="hello",
            version=VERSION,
            name=printable(name),
            room=room and printable(room),
            password=password and printable(password),
            room_password=room_password and printable(room_password),
            watch=watch,
            solo=solo,
            resume=resume,
            reconnects=reconnect > 0,
            games=list(games),
        )
        destination = Destination(host, port, tls)
        keys = None if key_folder is None else KeyStore(Path(key_folder))
        return cls(destination, hello, keys, reconnect, await Link.open(destination, hello, keys))

    @property
    def unanswered_moves(self) -> int:
        return self._unconfirmed.move_count

    def send(self, message: Message) -> None:
        """Queue a message. If the connection has ended, it is `receive` that says so."""
        if self._link:
            self._link.send(message)
        if self._patience and not self._ended:
            self._unconfirmed.add(message, was_sent=self._link is not None)
        if message.get("type") == "join":
            self._room_passwords.append((message.get("room") or "", message.get("password")))

    def ready(self) -> None:
        self.send({"type": "ready"})

    def move(self, move: Message) -> int:
        """Send a move in the latest round received, and return the `id` its verdict will have."""
        move_id = next(self._move_ids)
        self.send({**move, "round": self._round_id, "id": move_id})
        return move_id

    def guess(self, word: str) -> int:
        return self.move({"type": "guess", "word": printable(word)})

    def done(self) -> None:
        self.send({"type": "done", "round": self._round_id})

    async def receive(self, *types: str) -> Message:
        """The oldest unread message, or the oldest of one of `types`; others keep for later.

        A fatal `error` is a message like any other. After it comes ClientError.
        """
        for index, message in enumerate(self._passed_over):
            if not types or message["type"] in types:
                del self._passed_over[index]
                return message
        while True:
            message = await self._next()
            if not types or message["type"] in types:
                return message
            self._passed_over.append(message)

    async def leave(self) -> None:
        """Give up the seat, and close."""
        self._patience = 0
        self.send({"type": "leave"})
        try:
            if self._link:  # Closing on unread input could lose the `leave`.
                await asyncio.wait([self._listening], timeout=_CLOSE_SECONDS)
        finally:
            await self.close()

    async def close(self) -> None:
        """Close, and keep the seat for a `resume`."""
        self._listening.cancel()
        await asyncio.wait([self._listening])
        if self._link:
            await self._link.close()
        self._end(ClientError("the connection is closed"))

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self.leave()

    async def _next(self) -> Message:
        message = await self._arrived.get()
        if message is None:
            self._arrived.put_nowait(None)
            assert self._ended
            raise self._ended
        if message["type"] == "welcome":
            self._round_id = self._round_id if message["token"] == self.welcome["token"] else None
            self.welcome = message
        elif message["type"] == "round":
            self._round_id = message["id"]
        return message

    def _end(self, why: ClientError) -> None:
        self._link, self._ended = None, why
        self._arrived.put_nowait(None)

    async def _listen(self, link: Link) -> None:
        try:
            while True:
                try:
                    await self._pass_on(link)
                except OutageError as outage:
                    self._link = None
                    await link.close()
                    link = await self._reconnect(outage)
        except ClientError as error:
            await link.close()
            self._end(error)

    async def _pass_on(self, link: Link) -> None:
        latest_round = None
        while True:
            message = await link.read()
            move = self._unconfirmed.confirm(message)
            if move and move.get("round") not in (None, latest_round):
                message = {**message, "round": move["round"]}  # So that it counts in no other.
            elif message["type"] == "round":
                latest_round = message["id"]
            elif message["type"] == "welcome":
                self._seat = message
            if message["type"] != "connection":  # That one is ours to make.
                self._arrived.put_nowait(message)
            if message["type"] == "error" and message["fatal"]:
                raise ending(message)

    async def _reconnect(self, outage: OutageError) -> Link:
        give_up_at, pause = time.monotonic() + self._patience, _FIRST_RETRY_SECONDS
        for attempt in itertools.count(1):
            if time.monotonic() >= give_up_at:
                break
            self._report(is_up=False, message=str(outage), attempt=attempt)
            # At random, so that a restarted server is not met by all of its clients at once.
            await asyncio.sleep(pause * random.SystemRandom().uniform(0.5, 1))
            pause = min(2 * pause, _LONGEST_RETRY_SECONDS)
            with suppress(OutageError):
                self._link, self._seat = await Link.open(
                    self._destination, self._hello_again(), self._keys
                )
                self._report(is_up=True, message="connected again", attempt=attempt)
                self._arrived.put_nowait(self._seat)
                for message in self._unconfirmed.take_all():
                    self.send(message)
                return self._link
        advice = f" to {self._destination}; check that the server is running, then join again"
        raise ClientError(f"{outage}{'' if outage.code else advice}", outage.code)

    def _report(self, *, is_up: bool, message: str, attempt: int) -> None:
        self._arrived.put_nowait(
            {"type": "connection", "up": is_up, "message": message, "attempt": attempt}
        )

    def _hello_again(self) -> Hello:
        """The room is named for the case that the seat has gone."""
        seat = self._seat
        room = None if seat.get("private") else seat.get("room")
        hello = self._hello.copy()
        hello["resume"], hello["watch"] = seat["token"], seat.get("watching")
        hello["room"], hello["solo"] = room, None
        for name, password in self._room_passwords:
            if name.casefold() == (room or "").casefold():
                hello["room_password"] = password or ""
        return hello

"""The scriptable connection, on which line mode and the screens are built.

A background task reads messages from the current `Link` into a queue, and `receive` takes them
from there. If the link dies and the caller asked to reconnect, that task opens a new link,
resumes the seat, and sends again whatever the server may have missed.
"""

import asyncio
import itertools
import random
import ssl
import time
from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Self, TypeVar

from ...protocol.framing import Message
from ...protocol.messages import DEFAULT_GAME, DEFAULT_PORT, VERSION, Hello, Id, Solo
from ...protocol.text import printable
from ..errors import ClientError, OutageError
from .key_store import Keys, KeyStore
from .link import Destination, Link, exception_for
from .resend_queue import ResendQueue

_CLOSE_SECONDS = 2
_FIRST_RETRY_SECONDS = 0.2
_MAX_RETRY_SECONDS = 4.0
_MAX_ROOM_PASSWORDS = 8

AnyClient = TypeVar("AnyClient", bound="Client")


class Client:
    """A player's connection to a server. Messages are the wire's maps, as plain dicts.

    Make one with `connect`. Any task may send, but only one at a time may receive.
    """

    def __init__(
        self,
        destination: Destination,
        hello: Hello,
        keys: Keys | None,
        reconnect_seconds: float,
        link: Link,
        welcome: Message,
    ) -> None:
        self.welcome = welcome  # The latest one that `receive` has read.
        self._round_id: Id | None = None  # The latest round that `receive` has read.
        # The first id is random, or a restarted client's move could be taken for a repeated one.
        self._move_ids = itertools.count(random.SystemRandom().randrange(2**30))

        # These fields are for reconnecting.
        self._destination = destination
        self._hello = hello
        self._keys = keys
        self._reconnect_seconds = reconnect_seconds
        self._newest_welcome = welcome  # The latest to arrive, which may still be in the queue.
        self._room_passwords: deque[tuple[str, str | None]] = deque(maxlen=_MAX_ROOM_PASSWORDS)
        self._resend_queue = ResendQueue()

        self._link: Link | None = link  # None during an outage, and after the end.
        self._inbox: asyncio.Queue[Message | None] = asyncio.Queue()  # None marks the end.
        self._skipped: deque[Message] = deque()  # Those that `receive` has kept for later.
        self._final_error: ClientError | None = None
        self._listener = asyncio.create_task(self._listen(link))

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
            name=name,
            room=room,
            password=password,
            room_password=room_password,
            watch=watch,
            solo=solo,
            resume=resume,
            games=list(games),
        )
        keys = None if key_folder is None else KeyStore(Path(key_folder))
        return await open_client(cls, Destination(host, port, tls), hello, keys, reconnect)

    @property
    def unanswered_moves(self) -> int:
        return self._resend_queue.move_count

    @property
    def unsent_bytes(self) -> int:
        return self._link.unsent_bytes if self._link else 0

    def send(self, message: Message) -> None:
        """Queue a message. If the connection has ended, the next `receive` says so."""
        if self._link:
            self._link.send(message)
        if self._reconnect_seconds and not self._final_error:
            self._resend_queue.add(message, was_sent=self._link is not None)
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
        """Return the oldest unread message, or the oldest that has one of `types`.

        Other messages are kept for later calls. Raise ClientError once the connection has ended.
        A fatal `error` is first returned like any other message.
        """
        for index, message in enumerate(self._skipped):
            if not types or message["type"] in types:
                del self._skipped[index]
                return message
        while True:
            message = await self._next_message()
            if not types or message["type"] in types:
                return message
            self._skipped.append(message)

    async def leave(self) -> None:
        """Give up the seat, and close."""
        self._reconnect_seconds = 0
        self.send({"type": "leave"})
        try:
            if self._link:  # To close with input still unread could lose the `leave`.
                await asyncio.wait([self._listener], timeout=_CLOSE_SECONDS)
        finally:
            await self.close()

    async def close(self) -> None:
        """Close, and keep the seat for a `resume`."""
        self._listener.cancel()
        await asyncio.wait([self._listener])
        if self._link:
            await self._link.close()
        self._end(ClientError("the connection is closed"))

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self.leave()

    async def _next_message(self) -> Message:
        message = await self._inbox.get()
        if message is None:
            self._inbox.put_nowait(None)  # Every later call must raise too.
            assert self._final_error
            raise self._final_error
        if message["type"] == "welcome":
            if message["token"] != self.welcome["token"]:  # This is a new seat.
                self._round_id = None
            self.welcome = message
        elif message["type"] == "round":
            self._round_id = message["id"]
        return message

    def _end(self, error: ClientError) -> None:
        self._link = None
        self._final_error = error
        self._inbox.put_nowait(None)

    async def _listen(self, link: Link) -> None:
        """Fill the inbox, reconnecting after each outage, until the connection ends for good."""
        try:
            while True:
                try:
                    await self._read_into_inbox(link)
                except OutageError as outage:
                    self._link = None
                    await link.close()
                    link = await self._reconnect(outage)
        except ClientError as error:
            await link.close()
            self._end(error)

    async def _read_into_inbox(self, link: Link) -> None:
        """Queue the messages of one link. Raise ClientError or OutageError when the link ends."""
        latest_round_id = None
        while True:
            message = await link.read()
            move = self._resend_queue.confirm(message)
            if move and move.get("round") not in (None, latest_round_id):
                # The verdict is marked with its move's round, so that it counts in no other.
                message = {**message, "round": move["round"]}
            elif message["type"] == "round":
                latest_round_id = message["id"]
            elif message["type"] == "welcome":
                self._newest_welcome = message
            if message["type"] != "connection":  # Only this class may make that message.
                self._inbox.put_nowait(message)
            if message["type"] == "error" and message["fatal"]:
                raise exception_for(message)

    async def _reconnect(self, outage: OutageError) -> Link:
        """Return a new link. Raise ClientError if there is none within the time allowed."""
        deadline = time.monotonic() + self._reconnect_seconds
        pause = _FIRST_RETRY_SECONDS
        attempt = 0
        while time.monotonic() < deadline:
            attempt += 1
            self._report_connection(is_up=False, text=str(outage), attempt=attempt)
            # The pause is random, so that a restarted server does not meet all its clients at once.
            await asyncio.sleep(pause * random.SystemRandom().uniform(0.5, 1))
            pause = min(2 * pause, _MAX_RETRY_SECONDS)
            with suppress(OutageError):
                return await self._resume(attempt)

        text = str(outage)
        if not outage.code:
            text += f" to {self._destination}; check that the server is running, then join again"
        raise ClientError(text, outage.code)

    async def _resume(self, attempt: int) -> Link:
        """Open a new link, and send over it all that the server may have missed."""
        link, welcome = await Link.open(self._destination, self._resuming_hello(), self._keys)
        self._link = link
        self._newest_welcome = welcome
        self._report_connection(is_up=True, text="connected again", attempt=attempt)
        self._inbox.put_nowait(welcome)
        for message in self._resend_queue.take_all():
            self.send(message)
        return link

    def _report_connection(self, *, is_up: bool, text: str, attempt: int) -> None:
        self._inbox.put_nowait(
            {"type": "connection", "up": is_up, "message": text, "attempt": attempt}
        )

    def _resuming_hello(self) -> Hello:
        """Return a `hello` that asks for the same seat, and for its room if the seat has gone."""
        welcome = self._newest_welcome
        room = None if welcome.get("private") else welcome.get("room")
        hello = self._hello.copy()
        hello["resume"] = welcome["token"]
        hello["watch"] = welcome.get("watching")
        hello["room"] = room
        hello["solo"] = None
        for name, password in self._room_passwords:
            if name.casefold() == (room or "").casefold():
                hello["room_password"] = password or ""
        return hello


async def open_client(
    client_class: type[AnyClient],
    destination: Destination,
    hello: Hello,
    keys: Keys | None,
    reconnect_seconds: float,
) -> AnyClient:
    """Join a server. The SSH gateway calls this itself, since it has its own keys and preamble."""
    hello = hello | {
        "name": printable(hello["name"]),
        "room": _printable_or_none(hello.get("room")),
        "password": _printable_or_none(hello.get("password")),
        "room_password": _printable_or_none(hello.get("room_password")),
        "reconnects": reconnect_seconds > 0,
        "alphabets": True,
    }
    link, welcome = await Link.open(destination, hello, keys)
    return client_class(destination, hello, keys, reconnect_seconds, link, welcome)


def _printable_or_none(text: str | None) -> str | None:
    return printable(text) if text else text

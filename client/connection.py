"""The scriptable connection, on which line mode and the screens are built."""

import asyncio
import itertools
import socket
from collections import deque
from contextlib import suppress
from typing import Any, Self

from ..protocol.boggle.messages import Definition, Guess, Hint, Results, Round, Verdict
from ..protocol.errors import ProtocolError
from ..protocol.framing import FROM_SERVER, FrameReader, Message, encode_frame
from ..protocol.messages import (
    DEFAULT_PORT,
    VERSION,
    Chat,
    Error,
    Hello,
    Id,
    RoomDetails,
    Rooms,
    Roster,
    Welcome,
)
from ..protocol.schema import parse
from ..protocol.text import printable

_CONNECT_SECONDS = 10
_CLOSE_SECONDS = 2
_READ_SIZE = 256 * 1024
_SCHEMAS: dict[str, Any] = {
    "welcome": Welcome,
    "roster": Roster,
    "room": RoomDetails,
    "rooms": Rooms,
    "chat": Chat,
    "hint": Hint,
    "definition": Definition,
    "round": Round,
    "verdict": Verdict,
    "results": Results,
    "error": Error,
}


class ClientError(Exception):
    """The connection could not be made, or has ended. The message is one line for a person.

    `code` is that of the server's fatal `error` message, if it sent one.
    """

    def __init__(self, message: str, code: str | None = None) -> None:
        super().__init__(printable(message))
        self.code = code


class Client:
    """A player's connection to a server. Messages are the wire's maps, as plain dicts.

    Make one with `connect`. Any task may send, but only one at a time may receive.
    """

    def __init__(
        self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, address: str
    ) -> None:
        self.welcome: Message = {}
        self._reader = reader
        self._writer = writer
        self._address = address
        self._frames = FrameReader(FROM_SERVER)
        self._passed_over: deque[Message] = deque()
        self._ended: ClientError | None = None
        self._round_id: Id | None = None
        self._guess_ids = itertools.count(1)
        self._reading = asyncio.Lock()  # `leave` reads too, perhaps while a task is receiving.

    @classmethod
    async def connect(
        cls,
        host: str = "localhost",
        port: int = DEFAULT_PORT,
        *,
        name: str = "player",
        room: str | None = None,
        password: str | None = None,
        watch: bool = False,
        resume: str | None = None,
    ) -> Self:
        """Join a server, or with `resume`, a token from an earlier `welcome`, get a seat back."""
        address = f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
        client = cls(*await _open(host, port, address), address)
        name, room = printable(name), room and printable(room)
        try:
            hello = Hello(type="hello", version=VERSION, name=name, room=room, resume=resume)
            client.send(hello | {"password": password and printable(password), "watch": watch})
            await client._await_welcome()
        except BaseException:
            await client.close()
            raise
        return client

    def send(self, message: Message) -> None:
        """Queue a message. If the connection has ended, it is `receive` that says so."""
        if not self._writer.is_closing():
            self._writer.write(encode_frame(message))

    def ready(self) -> None:
        self.send({"type": "ready"})

    def guess(self, word: str) -> int:
        """Send a guess at the latest round received, and return the `id` its verdict will have."""
        guess_id = next(self._guess_ids)
        self.send(Guess(type="guess", word=printable(word), round=self._round_id, id=guess_id))
        return guess_id

    def done(self) -> None:
        self.send({"type": "done"})

    async def receive(self, *types: str) -> Message:
        """The oldest unread message, or the oldest of one of `types`; others keep for later.

        A fatal `error` is a message like any other. After it comes ClientError.
        """
        for index, message in enumerate(self._passed_over):
            if not types or message["type"] in types:
                del self._passed_over[index]
                return message
        while True:
            message = await self._read()
            if not types or message["type"] in types:
                return message
            self._passed_over.append(message)

    async def leave(self) -> None:
        """Give up the seat, and close."""
        self.send({"type": "leave"})
        # Wait for the server to part, since closing on unread input could lose the `leave`.
        try:
            with suppress(OSError, TimeoutError):
                async with asyncio.timeout(_CLOSE_SECONDS), self._reading:
                    while not self._ended and await self._reader.read(_READ_SIZE):
                        pass
        finally:
            await self.close()

    async def close(self) -> None:
        """Close, and keep the seat for a `resume`."""
        self._ended = self._ended or ClientError("the connection is closed")
        self._writer.transport.abort()
        with suppress(OSError):
            await self._writer.wait_closed()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self.leave()

    async def _await_welcome(self) -> None:
        try:
            async with asyncio.timeout(_CONNECT_SECONDS):
                await self.receive("welcome")
        except TimeoutError:
            raise ClientError(
                f"{self._address} does not answer as a Boggle server; check the host and port"
            ) from None

    async def _read(self) -> Message:
        while not self._ended:
            try:
                for message in self._frames:
                    if message["type"] == "ping":
                        self.send({"type": "pong"})
                    else:
                        return self._note(message)
                async with self._reading:
                    data = await self._reader.read(_READ_SIZE)
            except OSError:
                data = b""
            except ProtocolError as fault:
                self._ended = ClientError(
                    f"{self._address} does not talk like a Boggle server ({fault}); "
                    "check the host and port"
                )
                break
            self._frames.feed(data)
            if not data:
                self._ended = self._ended or ClientError(
                    f"lost the connection to {self._address}; "
                    "check that the server is still running, then join again"
                )
        raise self._ended

    def _note(self, message: Message) -> Message:
        # The version comes first, because another version's welcome may have other fields.
        if message["type"] == "welcome" and message.get("version", VERSION) != VERSION:
            raise ClientError(
                f"the server speaks protocol version {message['version']!s:.9} and this client "
                f"version {VERSION}; upgrade the older one"
            )
        if schema := _SCHEMAS.get(message["type"]):
            parse(schema, message)
        if message["type"] == "welcome":
            self.welcome, self._round_id = message, None
        elif message["type"] == "round":
            self._round_id = message["id"]
        elif message["type"] == "error" and message["fatal"]:
            self._ended = ClientError(message["message"], message["code"])
            self._writer.close()
        return message


async def _open(
    host: str, port: int, address: str
) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
    try:
        async with asyncio.timeout(_CONNECT_SECONDS):
            return await asyncio.open_connection(host, port)
    except (socket.gaierror, ValueError):
        cause = f"cannot find the host {host}; check its spelling, or use its IP address"
    except TimeoutError:
        cause = f"no answer from {address}; check the address, and the host's firewall"
    except OSError:
        cause = (
            f"cannot connect to {address}; "
            "check the address and that boggle-server is running, or play alone with: boggle"
        )
    raise ClientError(cause)

"""One client's connection: it turns frames into calls on a room, and messages into frames."""

import asyncio
from contextlib import suppress
from typing import cast

from ..protocol.errors import Code, ProtocolError
from ..protocol.framing import BEFORE_HELLO, FROM_CLIENT, FrameReader, Message, encode_frame
from ..protocol.messages import VERSION, Hello, Join, error
from ..protocol.schema import parse
from . import requests
from .lobby import Lobby, Place
from .room import Room
from .seat import Seat

# How long a parting client has to read what is still on its way.
LINGER_SECONDS = 2


class Connection(asyncio.Protocol):
    _transport: asyncio.Transport
    _hello: Hello

    def __init__(self, lobby: Lobby, connections: set["Connection"]) -> None:
        self._lobby = lobby
        self._connections = connections
        self._loop = asyncio.get_running_loop()
        self._frames = FrameReader(BEFORE_HELLO)
        self._place: Place | None = None
        self._linger: asyncio.TimerHandle | None = None
        self.closed: asyncio.Future[None] = self._loop.create_future()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._connections.add(self)

    def data_received(self, data: bytes) -> None:
        if self._linger:
            return
        self._frames.feed(data)
        try:
            for message in self._frames:
                if self._place:
                    self._dispatch(*self._place, message)
                else:
                    self._greet(message)
                if self._linger:
                    return
        except ProtocolError as fault:
            self.dismiss(fault.code, str(fault))

    def connection_lost(self, exc: Exception | None) -> None:
        self._vacate()
        if self._linger:
            self._linger.cancel()
        self._connections.discard(self)
        self.closed.set_result(None)

    def pause_writing(self) -> None:
        self._transport.pause_reading()  # No more questions until it reads its answers.

    def resume_writing(self) -> None:
        self._transport.resume_reading()

    def send(self, message: Message) -> None:
        if not self._linger and not self._transport.is_closing():
            self._transport.write(encode_frame(message))

    def dismiss(self, code: Code, message: str) -> None:
        self.send(error(code, message, fatal=True))
        self._part()

    def _greet(self, message: Message) -> None:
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
        self._hello = parse(Hello, message)
        self._place = self._lobby.admit(self, self._hello, self._loop.time())
        self._frames.limits = FROM_CLIENT

    def _dispatch(self, room: Room, seat: Seat, message: Message) -> None:
        now = self._loop.time()
        try:
            match message["type"]:
                case "rooms":
                    self.send(self._lobby.listing())
                case "join":
                    request = parse(Join, message)
                    self._place = self._lobby.move(self, self._hello, (room, seat), request, now)
                case "leave":
                    self._place = None
                    room.leave(seat, now)
                    self._part()
                case "ping":
                    self.send({"type": "pong"})
                case "pong":
                    pass
                case "hello":
                    raise ProtocolError(Code.BAD_MESSAGE, "'hello' comes only once")
                case _:
                    requests.handle(room, seat, message, now)
        except ProtocolError as fault:
            # The frame itself was sound, so the conversation can go on.
            self.send(error(fault.code, str(fault), fatal=False))

    def _part(self) -> None:
        """Closing with unread input would reset the connection and lose our last words."""
        if not self._linger:
            self._linger = self._loop.call_later(LINGER_SECONDS, self._transport.abort)
            self._vacate()
            with suppress(OSError):
                self._transport.write_eof()

    def _vacate(self) -> None:
        if self._place:
            room, seat = self._place
            self._place = None
            if seat.peer is self:
                room.drop(seat, self._loop.time())

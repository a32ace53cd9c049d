"""The server's rooms, and the way into them."""

from collections.abc import Sequence
from dataclasses import replace

from ..protocol.errors import Code, ProtocolError
from ..protocol.messages import (
    DEFAULT_GAMES,
    DEFAULT_ROOM,
    MAX_PASSWORD_LENGTH,
    Hello,
    Join,
    RoomListing,
    Rooms,
)
from .room import Room
from .room_settings import RoomSettings
from .seat import Peer, Seat, Status, clean_name

_NAMES_LISTED = 8

Place = tuple[Room, Seat]


class Lobby:
    def __init__(self, settings: RoomSettings) -> None:
        self._settings = settings  # Those of a new room.
        self._rooms: dict[str, Room] = {}

    def admit(self, peer: Peer, hello: Hello, now: float) -> Place:
        """Give back the seat that `hello` holds a token for, or else a new one."""
        if (token := hello.get("resume")) and (held := self._find_seat(token)):
            room, seat = held
            room.resume(seat, peer, now)
            return held
        self._check_entry(hello, hello.get("games") or DEFAULT_GAMES)
        return self._enter(peer, hello["name"], hello, now)

    def move(self, peer: Peer, hello: Hello, place: Place, request: Join, now: float) -> Place:
        """Go to another room, or between playing and watching. A refusal costs nothing."""
        room, seat = place
        if self._rooms.get(_name(request).casefold()) is room:
            watch = bool(request.get("watch"))
            if watch == (seat.status is Status.WATCHING):
                raise ProtocolError(Code.REFUSED, f"you are in {room.name} already")
            room.seat_as(seat, peer, now, watch=watch)
            return place
        self._check_entry(request, hello.get("games") or DEFAULT_GAMES)
        room.leave(seat, now)
        return self._enter(peer, hello["name"], request, now)

    def listing(self) -> Rooms:
        rooms = [room for room in self._rooms.values() if room.members.people]
        return Rooms(type="rooms", rooms=list(map(_describe, rooms)))

    def tick(self, now: float) -> None:
        for key, room in list(self._rooms.items()):
            room.tick(now)
            if not room.members.people:
                self._rooms.pop(key).close()

    def close(self) -> None:
        while self._rooms:
            self._rooms.popitem()[1].close()

    def _find_seat(self, token: str) -> Place | None:
        seats = ((room, seat) for room in self._rooms.values() for seat in room.members.people)
        return next(((room, seat) for room, seat in seats if seat.token == token), None)

    def _check_entry(self, request: Join, games: Sequence[str]) -> None:
        room = self._rooms.get(_name(request).casefold())
        settings = room.settings if room and room.members.people else self._settings
        if settings.game.name not in games:
            raise ProtocolError(
                Code.UNSUPPORTED_GAME,
                f"this room plays {settings.game.name}, which your client cannot show",
            )
        password = request.get("password") or ""
        if len(password) > MAX_PASSWORD_LENGTH:
            raise ProtocolError(Code.WRONG_PASSWORD, "that password is too long")
        if not settings.admits(password):
            fault = "has another password" if password else "needs a password"
            raise ProtocolError(Code.WRONG_PASSWORD, f"the room {_name(request)} {fault}")

    def _enter(self, peer: Peer, player: str, request: Join, now: float) -> Place:
        name = _name(request)
        # Whoever names no room must always get in, so that room cannot be locked.
        if name.casefold() == DEFAULT_ROOM:
            settings = replace(self._settings, lockable=False)
        else:
            settings = replace(self._settings, password=request.get("password") or "")
        room = self._rooms.get(name.casefold())
        if room is None:
            room = self._rooms[name.casefold()] = Room(name, settings)
        elif room.is_empty and not (request.get("watch") and room.members.people):
            room.start_afresh(settings, player)
        return room, room.join(peer, player, now, watch=bool(request.get("watch")))


def _name(request: Join) -> str:
    return clean_name(request.get("room") or "") or DEFAULT_ROOM


def _describe(room: Room) -> RoomListing:
    players = [seat.name for seat in room.members if seat.status is not Status.WATCHING]
    return RoomListing(
        name=room.name,
        game=room.game.name,
        summary=room.settings.summary(),
        players=players[:_NAMES_LISTED],
        player_count=len(players),
        playing=room.round is not None,
        locked=bool(room.settings.password),
    )

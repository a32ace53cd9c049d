"""The server's rooms, and the ways into them."""

import secrets
from collections.abc import Container
from dataclasses import replace
from itertools import islice

from ...protocol.errors import Code, PasswordError, ProtocolError
from ...protocol.messages import (
    DEFAULT_ROOM,
    MAX_PASSWORD_LENGTH,
    VERSION,
    Join,
    RoomListing,
    Rooms,
    Welcome,
)
from ...protocol.text import name_key
from ..game.interface import Game
from . import seating
from .context import Services
from .names import clean_text, names_like
from .room import Room
from .seat import Seat, Status, Visitor, new_token
from .seat_index import Place
from .settings import RoomSettings

FEATURES = [
    *("resume", "rooms", "roster", "lobby", "settings", "chat", "bots", "watch"),
    *("identity", "history", "solo", "games", "share", "saves"),
]
_NAMES_LISTED = 8
_MOST_ROOMS_LISTED = 200


class Lobby:
    def __init__(self, settings: RoomSettings, services: Services) -> None:
        self.settings = settings  # Those of a new room.
        self.services = services
        self._rooms: dict[str, Room] = {}

    def resume(self, visitor: Visitor, place: Place, now: float, *, by_key: bool) -> Place:
        room, seat = place
        _check_game(visitor, room.game)
        if by_key:  # Or the old terminal, if it wakes, would snatch the seat back.
            self.services.directory.remove(seat)
            seat.token = new_token()
            self.services.directory.add(room, seat)
        room.log("%s is back", seat.name)
        return self._connect(visitor, place, now)

    def join(self, visitor: Visitor, request: Join, now: float, leaving: Place | None) -> Place:
        """Go to a room, or between playing and watching. A refusal costs nothing."""
        name, watch = self.room_name(request), bool(request.get("watch"))
        room = self._rooms.get(name_key(name))
        if leaving and leaving[0] is room:
            if watch == (leaving[1].status is Status.WATCHING):
                raise ProtocolError(Code.REFUSED, f"you are in {leaving[0].name} already")
            return self._seat_as(visitor, leaving, now, watch=watch)
        password = request.get("password") or ""
        self._check_entry(visitor, room, name, password)
        if leaving:
            leaving[0].leave(leaving[1], now)
        # Whoever names no room must always get in, so that room cannot be locked.
        is_default = name_key(name) == DEFAULT_ROOM
        settings = replace(self.settings, lockable=not is_default)
        settings = settings.locked_with("" if is_default else password)
        if room is None:
            room = self.open_room(name_key(name), name, settings)
        elif room.is_deserted and not (watch and room.members.has_people):
            room.start_afresh(settings, clean_text(visitor.name, self.services.limits.name))
        return self._seat_as(visitor, (room, seating.seat_for(room, visitor)), now, watch=watch)

    def play_alone(
        self, visitor: Visitor, name: str, game: Game, now: float, leaving: Place | None
    ) -> Place:
        """Start a round of `game` at once, in a private room."""
        self._check_space()
        if leaving:
            leaving[0].leave(leaving[1], now)
        games, client_address = self.settings.games, visitor.address
        settings = RoomSettings(
            game, games, lockable=False, private=True, client_address=client_address
        )
        room = self.open_room(f" {secrets.token_hex(8)}", name, settings)  # No name starts so.
        _, seat = self._seat_as(visitor, (room, seating.seat_for(room, visitor)), now, watch=False)
        with room.containing_faults():
            room.ready(seat, now)
        return room, seat

    def room_name(self, request: Join) -> str:
        return clean_text(request.get("room") or "", self.services.limits.name) or DEFAULT_ROOM

    def listing(self) -> Rooms:
        """The oldest rooms, if there are too many to show."""
        public = (
            r for r in self._rooms.values() if r.members.has_people and not r.settings.private
        )
        return Rooms(type="rooms", rooms=list(map(_describe, islice(public, _MOST_ROOMS_LISTED))))

    def due(self, now: float) -> list[Room]:
        return [room for room in self._rooms.values() if room.tick_due_at <= now]

    def tend(self, room: Room, now: float) -> None:
        room.tick(now)
        if not room.members.has_people:
            self.close_room(room.key)

    def give_back(self, seconds: float) -> None:
        """Nobody could move for this long, so it is not charged to any clock."""
        for room in self._rooms.values():
            if room.current:
                room.current.give_back(seconds)
                room.note_change()

    def open_room(self, key: str, name: str, settings: RoomSettings) -> Room:
        room = self._rooms[key] = Room(key, name, settings, self.services)
        return room

    def close_room(self, key: str) -> None:
        self.services.journal.room_changed(key, lambda: None)
        if room := self._rooms.pop(key, None):
            room.close()
            for seat in room.members:
                self.services.directory.remove(seat)

    def put_aside(self) -> list[Room]:
        """The rooms whose rounds outlast any stop. Each is saved too, in case the port changes."""
        lasting = []
        for room in self._rooms.values():
            with room.containing_faults():
                if room.current and room.current.round.adjournment():
                    room.current.autosave()
                    lasting.append(room)
        return lasting

    def close(self, sparing: Container[Room] = ()) -> None:
        """End every round, but for those of these rooms."""
        for key, room in list(self._rooms.items()):
            if room not in sparing:
                self._rooms.pop(key).close()

    def suspend(self) -> None:
        """Leave every room as it is stored."""
        while self._rooms:
            self._rooms.popitem()[1].suspend()

    def _check_space(self) -> None:
        if 0 < self.services.limits.rooms <= len(self._rooms):
            raise ProtocolError(Code.SERVER_FULL, "the server has no space for another room")

    def _check_entry(self, visitor: Visitor, room: Room | None, name: str, password: str) -> None:
        settings = room.settings if room and room.members.has_people else self.settings
        _check_game(visitor, room.game if room and not room.is_deserted else self.settings.game)
        if len(password) > MAX_PASSWORD_LENGTH:
            raise ProtocolError(Code.WRONG_PASSWORD, "that password is too long")
        if not settings.admits(password):
            raise PasswordError(f"the room {name}", password, needs="room_password")
        if room is None and name_key(name) != DEFAULT_ROOM:
            self._check_space()

    def _seat_as(self, visitor: Visitor, place: Place, now: float, *, watch: bool) -> Place:
        """They keep any words, total and handicap."""
        room, seat = place
        seat.status = Status.WATCHING if watch else Status.WAITING
        seat.has_played |= not watch
        seat.is_on_results = False
        room.log("%s is watching" if watch else "%s joined", seat.name)
        return self._connect(visitor, place, now)

    def _connect(self, visitor: Visitor, place: Place, now: float) -> Place:
        room, seat = place
        self.services.directory.unhold(seat)
        seat.address, seat.reconnects = visitor.address, visitor.reconnects
        seat.games = visitor.games
        welcome = Welcome(
            type="welcome",
            version=VERSION,
            features=FEATURES,
            name=seat.name,
            token=seat.token,
            room=room.name,
            game=room.game.name,
            watching=seat.status is Status.WATCHING,
            private=room.settings.private,
            account=visitor.account.name if visitor.account else None,
            note=_name_note(visitor, seat, self.services.limits.name),
        )
        room.connect(seat, visitor.peer, welcome, now)
        return place


def _check_game(visitor: Visitor, game: Game) -> None:
    if game.name not in visitor.games:
        raise ProtocolError(
            Code.UNSUPPORTED_GAME, f"this room plays {game.name}, which your client cannot show"
        )


def _name_note(visitor: Visitor, seat: Seat, longest: int) -> str:
    wanted, account = next(names_like(visitor.name, longest)), visitor.account
    if account and name_key(account.name) != name_key(wanted):
        return f"The name {wanted} belongs to another key here, so you are {account.name}."
    if seat.owner and not seat.counts:
        return f"{wanted} is here already, so you are a second player, with no record."
    return f"The name {wanted} is taken, so you are {seat.name}." * (
        name_key(seat.name) != name_key(wanted)
    )


def _describe(room: Room) -> RoomListing:
    players = [seat.name for seat in room.members if seat.status is not Status.WATCHING]
    return RoomListing(
        name=room.name,
        game=room.game.name,
        summary=room.settings.summary(),
        players=players[:_NAMES_LISTED],
        player_count=len(players),
        playing=room.current is not None,
        locked=bool(room.settings.lock),
    )

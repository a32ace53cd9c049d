"""The server's rooms: it opens, finds and closes them, and moves people between them."""

import secrets
from collections.abc import Callable, Container, Iterable
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from ...protocol.alphabet import Alphabet
from ...protocol.errors import WITH_NAME_FLAG, Code, PasswordError, ProtocolError
from ...protocol.messages import DEFAULT_ROOM, MAX_PASSWORD_LENGTH, Join, RoomListing, Rooms
from ...protocol.text import name_key
from ..backlog import Backlog, Job
from ..dictionary.censor import Censor
from ..game.interface import Game
from ..limits import Limits
from ..look_alikes import looks_of
from . import guest_secrets
from .context import ServerContext
from .names import NameOwners, clean_name, clean_text
from .room import Room
from .seat import Seat, Status, Visitor
from .settings import RoomSettings
from .snapshot import Snapshot

_MAX_NAMES_LISTED = 8
_MAX_ROOMS_LISTED = 200


class Place(NamedTuple):
    room: Room
    seat: Seat


def private_room_key() -> str:
    """Return a new key. No name starts with a space, so nobody can ask for its room."""
    return f" {secrets.token_hex(8)}"


class Lobby:
    def __init__(
        self, settings: RoomSettings, limits: Limits, stopwatch: Callable[[], float], censor: Censor
    ) -> None:
        """`stopwatch` measures slices of long work. All other times are passed to the methods."""
        self.settings = settings  # A new room starts with these.
        self.limits = limits
        self.backlog = Backlog(stopwatch)
        self.censor = censor
        self._context = ServerContext(limits, self.backlog, censor)
        self.journal = self._context.journal
        self._rooms: dict[str, Room] = {}
        self._names_by_look: dict[str, str] = {}  # The names of the rooms that are not private.

    # Finding rooms and seats

    def room_name(self, request: Join) -> str:
        """Return the name of the room that is asked for, or of the one that it could pass for."""
        name = clean_text(request.get("room") or "", self.limits.name) or DEFAULT_ROOM
        if name_key(name) in self._rooms:
            return name
        looks = looks_of(name)
        alike = [self._names_by_look[look] for look in looks if look in self._names_by_look]
        if "" in looks or looks & looks_of(DEFAULT_ROOM):
            alike.insert(0, DEFAULT_ROOM)
        # Two names in plain ASCII, such as "A1" and "AI", are always two rooms.
        return next((other for other in alike if not (name + other).isascii()), name)

    def wrapping_up(self, request: Join) -> Job[None] | None:
        """Return the job that is wrapping up a round in the room that is asked for, if any."""
        room = self._rooms.get(name_key(self.room_name(request)))
        return room.wrapping_up if room else None

    def place_with_token(self, token: str) -> Place | None:
        seat = self._context.seat_index.with_token(token)
        return self._place_of(seat) if seat else None

    def places_owned_by(self, account: int) -> list[Place]:
        return [self._place_of(seat) for seat in self._context.seat_index.owned_by(account)]

    def places_of(self, visitor: Visitor) -> list[Place]:
        """Return the places that the visitor's key, or their secret as a guest, can take back."""
        if visitor.account:
            return self.places_owned_by(visitor.account.id)
        seats = self._context.seat_index.with_guest_secret(visitor.guest_secret)
        if len(seats) > 1:
            # Classmates share the secret, so it leads to a seat only if just one of them is away.
            seats = [seat for seat in seats if seat.peer is None]
        if len(seats) != 1:
            return []
        place = self._place_of(seats[0])
        return [place] if guest_secrets.can_take_back(place.room, place.seat) else []

    def listing(self) -> Rooms:
        """Return the public rooms, or the oldest of them if there are too many to show."""
        public = (
            room
            for room in self._rooms.values()
            if room.members.has_people and not room.settings.private
        )
        listed = islice(public, _MAX_ROOMS_LISTED)
        return Rooms(type="rooms", rooms=[_describe(room) for room in listed])

    # Coming and going

    def check_player_name(self, wanted: str) -> None:
        """Raise ProtocolError if the name is rude. It may be a login name that nobody chose."""
        if self.censor.objects_to(clean_name(wanted, self.limits.name)):
            raise ProtocolError(
                Code.REFUSED, f"your name is not allowed here; choose another {WITH_NAME_FLAG}"
            )

    def check_room_name(self, request: Join) -> None:
        """Raise ProtocolError if the request would make a room with a rude name."""
        name = self.room_name(request)
        is_new = name_key(name) not in self._rooms and name_key(name) != DEFAULT_ROOM
        if is_new and self.censor.objects_to(name):
            raise ProtocolError(Code.REFUSED, "that room name is not allowed here; choose another")

    def join(
        self, visitor: Visitor, request: Join, owners: NameOwners, now: float, leaving: Place | None
    ) -> Place:
        """Move a visitor to a room, or between playing and watching in the one that they are in.

        Raises ProtocolError if they are refused, and they then keep the place that they had.
        """
        name = self.room_name(request)
        watch = bool(request.get("watch"))
        room = self._rooms.get(name_key(name))
        if room and room.wrapping_up:
            # The room may be about to close or start again. Callers wait for this if they can.
            room.wrapping_up.run_to_end()
        if leaving and leaving.room is room:
            if watch == (leaving.seat.status is Status.WATCHING):
                raise ProtocolError(Code.REFUSED, f"you are in {leaving.room.name} already")
            leaving.room.set_role(leaving.seat, visitor, now, watch=watch)
            return leaving

        password = request.get("password") or ""
        self.check_player_name(visitor.seat_name)
        self.check_room_name(request)
        self._check_entry(visitor, room, name, password, owners)
        if leaving:
            leaving.room.leave(leaving.seat, now)
        if room is None:
            room = self._open_room(name_key(name), name, self._new_settings(name, password))
            room.add_starting_bots(owners)
        elif room.is_deserted and not (watch and room.members.has_people):
            room.reset(
                self._new_settings(name, password), clean_text(visitor.name, self.limits.name)
            )
            room.add_starting_bots(owners)
        return Place(room, room.add_person(visitor, owners, now, watch=watch))

    def play_alone(
        self,
        visitor: Visitor,
        room_key: str,
        room_name: str,
        game: Game,
        owners: NameOwners,
        now: float,
        leaving: Place | None,
    ) -> Place:
        """Start a round of `game` at once, in a new room whose key is from `private_room_key`."""
        self._check_space()
        check_can_play_in(visitor, [game.next_alphabet, game.alphabet])
        if leaving:
            leaving.room.leave(leaving.seat, now)
        settings = RoomSettings(
            game, self.settings.games, lockable=False, private=True, client_address=visitor.address
        )
        room = self._open_room(room_key, room_name, settings)
        seat = room.add_person(visitor, owners, now, watch=False)
        room.ready(seat, now)
        return Place(room, seat)

    def resume(self, visitor: Visitor, place: Place, now: float, *, by_key: bool) -> None:
        _check_can_show(visitor, place.room.game)
        check_can_play_in(visitor, place.room.alphabets)
        place.room.resume(place.seat, visitor, now, by_key=by_key)

    def drop(self, place: Place, now: float) -> None:
        """Hold the seat of a client that has dropped. One address can hold only so many."""
        place.room.drop(place.seat, now)
        if surplus := self._context.seat_index.hold(place.seat, self.limits.per_address):
            self._place_of(surplus).room.leave(surplus, now, is_remembered=False)

    # Time

    def rooms_due(self, now: float) -> list[Room]:
        return [room for room in self._rooms.values() if room.tick_due_at <= now]

    def tick_room(self, room: Room, now: float) -> None:
        room.tick(now)
        if not room.members.has_people and not room.wrapping_up:
            self.close_room(room)

    def refund_time(self, seconds: float) -> None:
        """Give every round back time in which nobody could move."""
        for room in self._rooms.values():
            room.refund_time(seconds)

    def resend_clocks(self) -> None:
        """Tell every player the time left, in case their clock has gone on without ours."""
        self.refund_time(0)

    # Starting and stopping the server

    def restore_room(self, key: str, snapshot: Snapshot) -> Room:
        room = self._open_room(key, snapshot.name, snapshot.settings)
        room.restore(snapshot)
        return room

    def autosave_all(self) -> set[Room]:
        """Save each round that can be saved, and return the rooms that they are in."""
        return {room for room in self._rooms.values() if room.autosave()}

    def close_room(self, room: Room) -> None:
        self._forget(room)
        room.close()

    def close(self, except_for: Container[Room] = ()) -> None:
        for room in list(self._rooms.values()):
            if room not in except_for:
                self.close_room(room)

    def suspend(self) -> None:
        """Stop every room, and leave it in the store for the next start."""
        for room in list(self._rooms.values()):
            self._forget(room)
            room.stop_dealing()

    def _open_room(self, key: str, name: str, settings: RoomSettings) -> Room:
        self._rooms[key] = Room(key, name, settings, self._context)
        if not settings.private:
            self._names_by_look.update(dict.fromkeys(looks_of(name), name))
        return self._rooms[key]

    def _forget(self, room: Room) -> None:
        del self._rooms[room.key]
        for look in looks_of(room.name):
            if self._names_by_look.get(look) == room.name and not room.settings.private:
                del self._names_by_look[look]
        for seat in room.members:
            self._context.seat_index.remove(seat)

    def _place_of(self, seat: Seat) -> Place:
        return Place(self._rooms[self._context.seat_index.room_key_of(seat)], seat)

    def _new_settings(self, room_name: str, password: str) -> RoomSettings:
        if name_key(room_name) == DEFAULT_ROOM:
            # Whoever names no room comes here, and would have no way to learn a password.
            return replace(self.settings, lockable=False)
        return self.settings.with_password(password)

    def _check_space(self) -> None:
        if 0 < self.limits.rooms <= len(self._rooms):
            raise ProtocolError(Code.SERVER_FULL, "the server has no space for another room")

    def _check_entry(
        self, visitor: Visitor, room: Room | None, name: str, password: str, owners: NameOwners
    ) -> None:
        # A deserted room goes back to the server's game, but keeps its lock while it holds a seat.
        if room and not room.is_deserted:
            game, alphabets = room.game, room.alphabets
        else:
            game = self.settings.game
            alphabets = {game.next_alphabet, game.alphabet}
        _check_can_show(visitor, game)
        check_can_play_in(visitor, alphabets)
        if len(password) > MAX_PASSWORD_LENGTH:
            raise ProtocolError(Code.WRONG_PASSWORD, "that password is too long")
        if room and room.members.has_people and not room.settings.accepts(password):
            raise PasswordError(f"the room {name}", password, needs="room_password")
        if room:
            room.check_entry(visitor, owners)
        if room is None and name_key(name) != DEFAULT_ROOM:
            self._check_space()


def _check_can_show(visitor: Visitor, game: Game) -> None:
    if game.name not in visitor.games:
        raise ProtocolError(
            Code.UNSUPPORTED_GAME, f"this room plays {game.name}, which your client cannot show"
        )


def check_can_play_in(visitor: Visitor, alphabets: Iterable[Alphabet]) -> None:
    for alphabet in alphabets:
        if not visitor.can_play_in(alphabet):
            raise ProtocolError(
                Code.UNSUPPORTED_GAME,
                f"the game here is in {alphabet.name}, whose letters your client cannot handle; "
                "upgrade netboggle",
            )


def _describe(room: Room) -> RoomListing:
    players = [seat.name for seat in room.members if seat.status is not Status.WATCHING]
    is_locked = bool(room.settings.password_hash)
    return RoomListing(
        name=room.name,
        game=room.game.name,
        summary=room.settings.summary(),
        players=[] if is_locked else players[:_MAX_NAMES_LISTED],
        player_count=len(players),
        playing=room.current is not None,
        locked=is_locked,
    )

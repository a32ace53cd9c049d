"""The server's rooms, and the way into them."""

from ..protocol.errors import Code, ProtocolError
from ..protocol.messages import DEFAULT_GAMES, Hello
from .games.interface import Game
from .room import Room
from .seat import Peer, Seat, clean_name

DEFAULT_ROOM = "main"


class Lobby:
    def __init__(self, game: Game, players_to_start: int = 1) -> None:
        self._game = game
        self._players_to_start = players_to_start
        self._rooms: dict[str, Room] = {}

    def admit(self, peer: Peer, hello: Hello, now: float) -> tuple[Room, Seat]:
        """Give back the seat that `hello` holds a token for, or else a new one."""
        if self._game.name not in (hello.get("games") or DEFAULT_GAMES):
            raise ProtocolError(
                Code.UNSUPPORTED_GAME,
                f"this server plays {self._game.name}, which your client cannot show",
            )
        if (token := hello.get("resume")) and (held := self._find_seat(token)):
            room, seat = held
            room.resume(seat, peer, now)
            return held
        name = clean_name(hello.get("room") or "") or DEFAULT_ROOM
        room = self._room_for(hello["name"], name)
        return room, room.join(peer, hello["name"], now)

    def tick(self, now: float) -> None:
        for key, room in list(self._rooms.items()):
            room.tick(now)
            if not room.seats:
                self._rooms.pop(key).close()

    def close(self) -> None:
        while self._rooms:
            self._rooms.popitem()[1].close()

    def _find_seat(self, token: str) -> tuple[Room, Seat] | None:
        seats = ((room, seat) for room in self._rooms.values() for seat in room.seats)
        return next(((room, seat) for room, seat in seats if seat.token == token), None)

    def _room_for(self, newcomer: str, name: str) -> Room:
        """A room that has emptied starts afresh, from the host's board."""
        key = name.casefold()
        room = self._rooms.get(key)
        if room is None:
            room = self._rooms[key] = Room(name, self._game, self._players_to_start)
        elif room.is_empty:
            room.start_afresh(newcomer)
        return room

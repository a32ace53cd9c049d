"""Who is in a room: players, watchers and bots."""

from collections.abc import Iterator

from ...protocol.framing import Message, encode_frame
from ...protocol.text import name_key
from ..errors import InputError
from .seat import Seat, Status

MOST_BOTS = 8
_BOT_NAMES = ("Owl", "Fox", "Wren", "Hare", "Lynx", "Newt", "Mole", "Crow")


class Members:
    def __init__(self) -> None:
        self._seats: dict[str, Seat] = {}  # In the order of their coming.
        self.bots: list[Seat] = []
        # By account, those who have left and would get their total and handicap back on returning.
        self.departed: dict[int, Seat] = {}

    def __iter__(self) -> Iterator[Seat]:
        return iter(self._seats.values())

    def __len__(self) -> int:
        return len(self._seats)

    @property
    def has_people(self) -> bool:
        return len(self._seats) > len(self.bots)

    @property
    def host(self) -> Seat | None:
        """The first in. While they are away, the next stands in for them."""
        return next((seat for seat in self if seat.is_present and seat.has_played), None)

    def add(self, seat: Seat) -> None:
        self._seats[name_key(seat.name)] = seat
        if seat.bot:
            self.bots.append(seat)

    def remove(self, seat: Seat) -> None:
        del self._seats[name_key(seat.name)]
        if seat.bot:
            self.bots.remove(seat)

    def named(self, name: str) -> Seat | None:
        return self._seats.get(name_key(name))

    def is_playing(self, name: str) -> bool:
        seat = self.named(name)
        return seat is not None and seat.status is Status.PLAYING

    def next_bot_name(self) -> str:
        if len(self.bots) >= MOST_BOTS:
            raise InputError(f"a room has {MOST_BOTS} bots at most")
        names = {seat.name for seat in self.bots}
        return next(name for name in _BOT_NAMES if name not in names)

    def tell_all(self, message: Message) -> None:
        frame = encode_frame(message)
        for seat in self:
            if seat.peer:
                seat.peer.send_frame(frame)

"""Who is in a room: players, watchers and bots."""

from collections.abc import Iterable, Iterator

from ..protocol.framing import Message
from .errors import InputError
from .seat import Seat, Status, clean_name, unique_name

MOST_BOTS = 8
_BOT_NAMES = ("Owl", "Fox", "Wren", "Hare", "Lynx", "Newt", "Mole", "Crow")


class Members:
    def __init__(self) -> None:
        self._seats: list[Seat] = []

    def __iter__(self) -> Iterator[Seat]:
        return iter(self._seats)

    @property
    def people(self) -> list[Seat]:
        return [seat for seat in self._seats if not seat.bot]

    @property
    def bots(self) -> list[Seat]:
        return [seat for seat in self._seats if seat.bot]

    @property
    def present(self) -> list[Seat]:
        """The people who are here to play, and are connected."""
        return [seat for seat in self._seats if seat.peer and seat.is_person_playing]

    @property
    def host(self) -> Seat | None:
        """The first in. While they are away, the next stands in for them."""
        return next((seat for seat in self._seats if seat.peer and seat.has_played), None)

    def add(self, wanted_name: str, reserved: Iterable[str]) -> Seat:
        taken = {name.casefold() for name in (*reserved, *(seat.name for seat in self._seats))}
        seat = Seat(unique_name(clean_name(wanted_name) or "player", taken))
        self._seats.append(seat)
        return seat

    def add_bot(self, level: str, reserved: Iterable[str]) -> Seat:
        names = {seat.name for seat in self.bots}
        if len(names) >= MOST_BOTS:
            raise InputError(f"a room has {MOST_BOTS} bots at most")
        seat = self.add(next(name for name in _BOT_NAMES if name not in names), reserved)
        seat.bot, seat.status = level, Status.READY
        return seat

    def remove(self, seat: Seat) -> None:
        self._seats.remove(seat)

    def named(self, name: str) -> Seat | None:
        wanted = clean_name(name).casefold()
        return next((seat for seat in self._seats if seat.name.casefold() == wanted), None)

    def tell_all(self, message: Message) -> None:
        for seat in self._seats:
            seat.send(message)

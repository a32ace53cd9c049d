"""Who is in a room: its players, its watchers and its bots."""

from collections.abc import Container, Iterable, Iterator

from ...protocol.framing import Message, encode_frame
from ...protocol.text import name_key
from ..errors import InputError
from ..game.interface import MAX_BOTS, Seating
from ..look_alikes import looks_of
from .names import NameOwners, names_like
from .seat import Seat, Status, Visitor

BOT_NAMES = ("Owl", "Fox", "Wren", "Hare", "Lynx", "Newt", "Mole", "Crow")
_MAX_DEPARTED = 50


class Members:
    """A room's seats, in the order in which they were taken. Only that room changes them."""

    def __init__(self, max_name_length: int) -> None:
        self._max_name_length = max_name_length
        self._seats: dict[str, Seat] = {}  # By the `name_key` of the seat's name.
        self._by_look: dict[str, list[Seat]] = {}
        self.bots: list[Seat] = []
        # By account, those who have left and get their total and handicap back if they return.
        self.departed: dict[int, Seat] = {}
        # Who was last handed the role, or a host among the departed for whom it is kept.
        self.chosen_host: Seat | None = None

    def __iter__(self) -> Iterator[Seat]:
        return iter(self._seats.values())

    def __len__(self) -> int:
        return len(self._seats)

    @property
    def has_people(self) -> bool:
        return len(self._seats) > len(self.bots)

    @property
    def host(self) -> Seat | None:
        """The rightful host. While they are away, the first player who is here stands in."""
        if self.chosen_host and self.chosen_host.is_present:
            return self.chosen_host
        return next((seat for seat in self if seat.is_present and seat.can_host), None)

    @property
    def rightful_host(self) -> Seat | None:
        """The `chosen_host`, or else the player who came first. They may be away."""
        return self.chosen_host or next((seat for seat in self if seat.can_host), None)

    @property
    def absent_host(self) -> Seat | None:
        """The rightful host, if they are away."""
        rightful = self.rightful_host
        return rightful if rightful and not rightful.is_present else None

    def has_place_for(self, visitor: Visitor) -> bool:
        """Return whether the visitor has a seat here, or the role of host is kept for them."""
        seats = [*self, self.chosen_host] if self.chosen_host else self
        if visitor.account:
            return any(seat.owner == visitor.account.id for seat in seats)
        secret = visitor.guest_secret
        return bool(secret) and any(seat.guest_secret == secret for seat in seats)

    def would_pass_role_on(self, seat: Seat) -> bool:
        """Return whether another player would become the rightful host if this seat left."""
        if seat is not self.rightful_host:
            return False
        return any(other.can_host for other in self if other is not seat)

    def hand_over(self, seat: Seat) -> None:
        seat.can_host = True
        self.chosen_host = seat

    def add(self, seat: Seat) -> None:
        self._seats[name_key(seat.name)] = seat
        self._add_looks(seat)
        if seat.bot:
            self.bots.append(seat)

    def remove(self, seat: Seat) -> None:
        del self._seats[name_key(seat.name)]
        self._remove_looks(seat)
        if seat.bot:
            self.bots.remove(seat)
        if seat is self.chosen_host:
            self.chosen_host = None

    def rename(self, seat: Seat, name: str) -> None:
        """Give a seat a name for which `can_rename` is true. It keeps its place in the order."""
        self._remove_looks(seat)
        old_key, new_key = name_key(seat.name), name_key(name)
        self._seats = {
            new_key if key == old_key else key: each for key, each in self._seats.items()
        }
        own_name = seat.own_name or seat.name
        seat.own_name = "" if name == own_name else own_name
        seat.name = name
        self._add_looks(seat)

    def _add_looks(self, seat: Seat) -> None:
        for look in looks_of(seat.name):
            self._by_look.setdefault(look, []).append(seat)

    def _remove_looks(self, seat: Seat) -> None:
        for look in looks_of(seat.name):
            self._by_look[look].remove(seat)
            if not self._by_look[look]:
                del self._by_look[look]

    def remember_departed(self, account: int, seat: Seat) -> None:
        self.departed[account] = seat
        if len(self.departed) > _MAX_DEPARTED:
            others = (key for key, each in self.departed.items() if each is not self.chosen_host)
            self.forget_departed(next(others))

    def forget_departed(self, account: int) -> None:
        if self.departed.pop(account) is self.chosen_host:
            self.chosen_host = None

    def with_departed(self) -> list[Seat]:
        return [*self, *self.departed.values()]

    def named(self, name: str) -> Seat | None:
        return self._seats.get(name_key(name))

    def with_status(self, status: Status) -> list[Seat]:
        return [seat for seat in self if seat.status is status]

    def awaiting_names(self) -> list[Seat]:
        return [seat for seat in self if seat.next_name]

    def ready_people(self) -> list[Seat]:
        """Return those who are ready and connected, and so could start a round now."""
        return [seat for seat in self if seat.peer and seat.status is Status.READY]

    def count_present_players(self) -> int:
        return sum(1 for seat in self if seat.is_present and seat.status is not Status.WATCHING)

    def audience(self, seating: Seating, entrants: Container[str]) -> list[Seat]:
        """Return the people who are sent the results of a round that had these entrants."""
        people = [seat for seat in self if not seat.bot]
        if seating.is_public:
            return people
        return [seat for seat in people if seat.name in entrants or seat.status is Status.WATCHING]

    def all_names(self) -> set[str]:
        """Return the names of all who are here or may return, and of those in their parties."""
        return {name for seat in self.with_departed() for name in (seat.name, *seat.party)}

    def is_playing(self, name: str) -> bool:
        seat = self.named(name)
        return seat is not None and seat.status is Status.PLAYING

    def send_to_all(self, message: Message) -> None:
        frame = encode_frame(message)
        for seat in self:
            if seat.peer:
                seat.peer.send_frame(frame)

    def free_name(
        self, wanted: str, account: int | None, owners: NameOwners, reserved: Iterable[str]
    ) -> str:
        """Return the name nearest to `wanted` that is like none that is taken, reserved or owned.

        If `account` is given, `wanted` is that account's name.
        """
        absent = self._names_kept(reserved)
        absent_keys = set(map(name_key, absent))
        absent_looks = {look for name in absent for look in looks_of(name)}

        def is_taken(name: str) -> bool:
            return name_key(name) in self._seats or name_key(name) in absent_keys

        def is_free(name: str) -> bool:
            if is_taken(name) or owners.get(name, account) != account:
                return False
            return not any(look in self._by_look or look in absent_looks for look in looks_of(name))

        # An account keeps its name, even one that would now be refused as like another account's.
        if account is not None and not is_taken(wanted):
            alike = [seat for look in looks_of(wanted) for seat in self._by_look.get(look, ())]
            if all(seat.counts_for_owner for seat in alike):
                return wanted
        return next(filter(is_free, names_like(wanted, self._max_name_length)))

    def can_rename(self, seat: Seat, name: str, reserved: Iterable[str]) -> bool:
        """Return whether the name is like none that another seat has, or that is kept for one."""
        looks = looks_of(name)
        if any(other is not seat for look in looks for other in self._by_look.get(look, ())):
            return False
        kept = set(self._names_kept(reserved)) - {seat.own_name, seat.next_name}
        return self.named(name) in (None, seat) and all(
            looks.isdisjoint(looks_of(other)) for other in kept
        )

    def _names_kept(self, reserved: Iterable[str]) -> list[str]:
        """Return the names that no seat has, but that nobody else may take."""
        names = [name for name in reserved if name_key(name) not in self._seats]
        names += [seat.name for seat in self.departed.values()]
        names += [seat.own_name for seat in self if seat.own_name]
        names += [seat.next_name for seat in self if seat.next_name]
        return names

    def next_bot_name(self) -> str:
        """Return the name that the next bot should ask for. Raises InputError if none can join."""
        if len(self.bots) >= MAX_BOTS:
            raise InputError(f"a room has {MAX_BOTS} bots at most")
        in_use = {seat.name for seat in self.bots}
        return next(name for name in BOT_NAMES if name not in in_use)

    def people_needed(self, seating: Seating, seats: Iterable[Seat]) -> int:
        """Return how many people make a game, besides the bots and the parties of `seats`."""
        if seating.min_players == 1:
            return 1
        others = len(self.bots) + sum(len(seat.party) for seat in seats)
        return max(1, seating.min_players - others)

    def line_up(self, seating: Seating, round_number: int) -> list[tuple[Seat, list[str]]]:
        """Return who plays a round whose players are fixed: each seat in order, with its party.

        People get places before bots do. The order rotates from round to round, so that the first
        move is shared out, and so are the places if there are too few.
        """
        people = self.ready_people()
        places_wanted = sum(1 + len(seat.party) for seat in people + self.bots)
        places_left = seating.max_players or places_wanted
        if places_wanted <= places_left:
            order = _rotated(people + self.bots, round_number - 1)
        else:
            order = _rotated(people, round_number - 1) + self.bots

        line_up = []
        party_names: list[str] = []
        for seat in order:
            if places_left == 0:
                break
            party: list[str] = []
            for wanted in seat.party[: places_left - 1]:
                party.append(self._party_name(wanted, party_names + party))
            party_names += party
            line_up.append((seat, party))
            places_left -= 1 + len(party)
        return line_up

    def _party_name(self, wanted: str, in_use: list[str]) -> str:
        """Return a name for someone who shares a terminal, distinct from the others in play."""
        taken = {*self._by_look, *(look for name in in_use for look in looks_of(name))}
        names = names_like(wanted, self._max_name_length)
        return next(name for name in names if taken.isdisjoint(looks_of(name)))


def _rotated(seats: list[Seat], steps: int) -> list[Seat]:
    first = steps % len(seats)
    return seats[first:] + seats[:first]

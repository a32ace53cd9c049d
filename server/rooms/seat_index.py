"""Finds a person's seat, whichever room it is in."""

from typing import TypeVar

from .seat import Seat

Key = TypeVar("Key")
# A dict with no values serves as a set that keeps its order.
SeatsInOrder = dict[Seat, None]


class SeatIndex:
    def __init__(self) -> None:
        self._room_keys: dict[Seat, str] = {}
        self._by_token: dict[str, Seat] = {}
        self._by_owner: dict[int, SeatsInOrder] = {}
        self._by_guest_secret: dict[str, SeatsInOrder] = {}
        # The seats that are held for clients that dropped, by the client's address.
        self._held: dict[str, SeatsInOrder] = {}

    def add(self, seat: Seat, room_key: str) -> None:
        self._room_keys[seat] = room_key
        self._by_token[seat.token] = seat
        if seat.owner is not None:
            self._by_owner.setdefault(seat.owner, {})[seat] = None
        if seat.guest_secret:
            self._by_guest_secret.setdefault(seat.guest_secret, {})[seat] = None

    def remove(self, seat: Seat) -> None:
        self._room_keys.pop(seat, None)
        self._by_token.pop(seat.token, None)
        if seat.owner is not None:
            _discard(self._by_owner, seat.owner, seat)
        _discard(self._by_guest_secret, seat.guest_secret, seat)
        self.stop_holding(seat)

    def hold(self, seat: Seat, max_per_address: int) -> Seat | None:
        """Note that the seat is held for a client that dropped.

        If its address now holds too many seats, return the one that has been held longest.
        A `max_per_address` of 0 is no limit.
        """
        held = self._held.setdefault(seat.address, {})
        held[seat] = None
        if 0 < max_per_address < len(held):
            return next(iter(held))
        return None

    def stop_holding(self, seat: Seat) -> None:
        _discard(self._held, seat.address, seat)

    def room_key_of(self, seat: Seat) -> str:
        return self._room_keys[seat]

    def with_token(self, token: str) -> Seat | None:
        return self._by_token.get(token)

    def owned_by(self, account: int) -> list[Seat]:
        return list(self._by_owner.get(account, ()))

    def with_guest_secret(self, secret: str) -> list[Seat]:
        return list(self._by_guest_secret.get(secret, ()))


def _discard(groups: dict[Key, SeatsInOrder], key: Key, seat: Seat) -> None:
    """Take the seat out of its group, and delete the group if that leaves it empty."""
    group = groups.get(key, {})
    group.pop(seat, None)
    if not group:
        groups.pop(key, None)

"""Finds a person's seat, in whichever room it is."""

from __future__ import annotations

from typing import TYPE_CHECKING, TypeVar

from .seat import Seat

if TYPE_CHECKING:
    from .room import Room

Place = tuple["Room", Seat]
Key = TypeVar("Key")


class Directory:
    def __init__(self) -> None:
        self._by_token: dict[str, Place] = {}
        self._by_owner: dict[int | None, dict[Seat, Room]] = {}
        self._held: dict[str, dict[Seat, Room]] = {}  # For those who dropped, by their address.

    def add(self, room: Room, seat: Seat) -> None:
        self._by_token[seat.token] = room, seat
        self._by_owner.setdefault(seat.owner, {})[seat] = room

    def remove(self, seat: Seat) -> None:
        self._by_token.pop(seat.token, None)
        _discard(self._by_owner, seat.owner, seat)
        self.unhold(seat)

    def hold(self, room: Room, seat: Seat, most: int) -> Place | None:
        """Returns the longest held for the same address, if it now has more than `most`."""
        held = self._held.setdefault(seat.address, {})
        held[seat] = room
        oldest = next(iter(held))
        return (held[oldest], oldest) if 0 < most < len(held) else None

    def unhold(self, seat: Seat) -> None:
        _discard(self._held, seat.address, seat)

    def with_token(self, token: str) -> Place | None:
        return self._by_token.get(token)

    def owned_by(self, account: int) -> list[Place]:
        return [(room, seat) for seat, room in self._by_owner.get(account, {}).items()]


def _discard(groups: dict[Key, dict[Seat, Room]], key: Key, seat: Seat) -> None:
    if (group := groups.get(key)) and group.pop(seat, None) and not group:
        del groups[key]

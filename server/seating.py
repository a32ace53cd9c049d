"""Gives out a room's seats and names, and takes them back."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..protocol.text import name_key
from .games.interface import GHOST
from .names import names_like
from .seat import Seat, Status, Visitor
from .store import accounts

if TYPE_CHECKING:
    from .room import Room


def seat_for(room: Room, visitor: Visitor) -> Seat:
    """The seat that the visitor's account left not long ago, or else a new one."""
    account, directory = visitor.account, room.services.directory
    seat = room.members.departed.pop(account.id, None) if account else None
    if seat is None:
        seat = Seat(_free_name(room, account.name if account else visitor.name, account))
        room.match.totals.pop(seat.name, None)
        if account:
            others = directory.owned_by(account.id)
            seat.owner = account.id
            seat.counts = not any(place is room and other.counts for place, other in others)
    room.members.add(seat)
    directory.add(room, seat)
    return seat


def add_bot(room: Room, level: str) -> Seat:
    name = _free_name(room, room.members.next_bot_name(), None)
    room.match.totals.pop(name, None)
    room.members.add(seat := Seat(name, bot=level, status=Status.READY))
    return seat


def call_up_ghosts(room: Room) -> None:
    """Leave the room with those of its next round, and no others."""
    for seat in list(room.members.bots):
        if seat.bot == GHOST:
            room.members.remove(seat)
    for name in room.game.ghosts:
        room.members.add(Seat(name, bot=GHOST, status=Status.READY))


def unseat(room: Room, seat: Seat, now: float, *, may_return: bool) -> None:
    seat.peer, seat.is_present, seat.dropped_at = None, False, now
    room.members.remove(seat)
    room.services.directory.remove(seat)
    if may_return and seat.owner and seat.counts:
        room.members.departed[seat.owner] = seat


def _free_name(room: Room, wanted: str, account: accounts.Account | None) -> str:
    """Someone who has left keeps their name until the round's standings are out."""
    reserved = [seat.name for seat in room.members.departed.values()]
    taken = set(map(name_key, [*reserved, *(room.current.entrants if room.current else ())]))

    def is_free(name: str) -> bool:
        if room.members.named(name) or name_key(name) in taken:
            return False
        return room.services.store.now(accounts.find, name) in (None, account)

    return next(filter(is_free, names_like(wanted, room.services.limits.name)))

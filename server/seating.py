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

_MOST_DEPARTED = 50


def seat_for(room: Room, visitor: Visitor) -> Seat:
    """An account that has been here lately gets back what it had."""
    account, directory = visitor.account, room.services.directory
    if account is None:
        seat = Seat(_free_name(room, visitor.name, None))
    elif any(place is room and other.counts for place, other in directory.owned_by(account.id)):
        seat = Seat(_free_name(room, account.name, account), owner=account.id)
    elif account.id in room.members.departed:
        seat = room.members.departed.pop(account.id)
    else:
        name = _name_in_round(room, account) or _free_name(room, account.name, account)
        seat = Seat(name, owner=account.id, counts=True)
    room.members.add(seat)
    directory.add(room, seat)
    return seat


def add_bot(room: Room, level: str) -> Seat:
    name = _free_name(room, room.members.next_bot_name(), None)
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
    departed = room.members.departed
    if (
        may_return
        and seat.owner
        and seat.counts
        and (seat.handicap or seat.name in room.match.totals)
    ):
        departed[seat.owner] = seat
        if len(departed) > _MOST_DEPARTED:
            del departed[next(iter(departed))]


def _name_in_round(room: Room, account: accounts.Account) -> str | None:
    entrants = room.current.entrants if room.current else {}
    return next((name for name, how in entrants.items() if how["account"] == account.id), None)


def _free_name(room: Room, wanted: str, account: accounts.Account | None) -> str:
    """Someone who has left keeps their name until the round's standings are out."""
    reserved = [seat.name for seat in room.members.departed.values()]
    taken = set(map(name_key, [*reserved, *(room.current.entrants if room.current else ())]))

    def is_free(name: str) -> bool:
        if room.members.named(name) or name_key(name) in taken:
            return False
        return room.services.store.now(accounts.find, name) in (None, account)

    name = next(filter(is_free, names_like(wanted, room.services.limits.name)))
    room.match.totals.pop(name, None)  # It was somebody else's.
    return name

"""Gives out a room's seats and names, and takes them back."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from ...protocol.text import name_key
from ..errors import InputError
from ..game.interface import GHOST, Game
from ..store import accounts
from .names import names_like
from .seat import Seat, Status, Visitor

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


def check_game(room: Room, game: Game) -> None:
    """Raises InputError if the room cannot change to it just now."""
    if game.name == room.game.name:
        return
    if room.current:
        raise InputError("the game can change only between rounds")
    for seat in room.members:
        if seat.peer and game.name not in seat.games:
            raise InputError(f"{seat.name}'s client cannot show {game.name}")


def adapt_to_game(room: Room) -> None:
    """After a change of game. Bots stay if it has any."""
    game = room.game
    for seat in (*room.members, *room.members.departed.values()):
        seat.handicap, seat.party = "", ()
        if seat.bot == GHOST or (seat.bot and not game.bot_levels):
            room.members.remove(seat)
        elif seat.bot and seat.bot not in game.bot_levels:
            seat.bot = game.usual_bot_level


def people_needed(room: Room, seats: Iterable[Seat]) -> int:
    """The fewest that make a game, beside the bots and those who share these seats."""
    if room.game.table_sizes is None:
        return 1
    others = len(room.members.bots) + sum(len(seat.party) for seat in seats)
    return max(1, min(room.game.table_sizes) - others)


def line_up(room: Room, table_sizes: range) -> list[tuple[Seat, list[str]]]:
    """Who plays a game of turns, in order, each with their party.

    People come before bots. The first move goes round, and so do the places at a full table.
    """

    def rotated(seats: list[Seat]) -> list[Seat]:
        first = (room.match.started - 1) % len(seats)
        return seats[first:] + seats[:first]

    people = [seat for seat in room.members if seat.peer and seat.status is Status.READY]
    bots, places = room.members.bots, max(table_sizes)
    all_fit = sum(1 + len(seat.party) for seat in people + bots) <= places
    taken, lineup = {name_key(seat.name) for seat in room.members}, []

    def distinct(wanted: str) -> str:
        names = names_like(wanted, room.services.limits.name)
        name = next(name for name in names if name_key(name) not in taken)
        taken.add(name_key(name))
        return name

    for seat in rotated(people + bots) if all_fit else rotated(people) + bots:
        if places:
            lineup.append((seat, list(map(distinct, seat.party[: places - 1]))))
            places -= 1 + len(lineup[-1][1])
    return lineup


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

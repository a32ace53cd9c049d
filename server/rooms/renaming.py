"""Gives a seat the name that the host has chosen for it.

A round knows its players by name. So the name waits in `Seat.next_name` until the room sees that
no round needs the old one.
"""

from collections.abc import Iterable

from ..errors import InputError
from .match import Match, renamed_in_summary
from .members import Members
from .names import NameOwners
from .seat import Seat


def check_name(
    seat: Seat, name: str, members: Members, owners: NameOwners, reserved: Iterable[str]
) -> None:
    """Raise InputError unless the seat can be given this name."""
    if name == (seat.next_name or seat.name):
        raise InputError(f"{seat.name} has been given that name already")
    if not members.can_rename(seat, name, reserved):
        raise InputError(f"the name {name} is taken")
    if owners.get(name, seat.owner) != seat.owner:
        raise InputError(f"the name {name} belongs to another player of this server")


def take_next_name(seat: Seat, members: Members, match: Match) -> bool:
    """Give a seat its next name, together with its total. Return whether its name changed."""
    old_name, name = seat.name, seat.next_name
    # The name was kept free, but a saved game may have brought in a bot that has it.
    is_free = members.can_rename(seat, name, reserved=())
    seat.next_name = ""
    if is_free:
        members.rename(seat, name)
        match.rename(old_name, name)
        last = seat.last_round
        if last and last.match_standing:
            last.match_standing = renamed_in_summary(last.match_standing, old_name, name)
    return seat.name != old_name

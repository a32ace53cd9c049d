"""Decides when a guest's secret gets them a seat back.

The SSH gateway makes the secret from a name and an address, so classmates may all have the same
one. It is therefore weaker proof than a key or a token.
"""

from .room import Room
from .seat import Seat


def can_take_back(room: Room, seat: Seat) -> bool:
    """Return whether its secret is enough to get this seat.

    A secret must not stand in for a password, or give the host's powers to a classmate.
    """
    if not seat.guest_secret or room.settings.password_hash:
        return False
    if seat is not room.members.rightful_host:
        return True
    return all(other.address != seat.address for other in room.members if other is not seat)


def keeps_seat_on_leaving(room: Room, seat: Seat) -> bool:
    """Return whether the seat is held for a guest who says that they are leaving.

    Nothing else is kept for a guest, so in a class one wrong key would cost a pupil's words.
    """
    if not room.settings.has_lesson or not can_take_back(room, seat):
        return False
    # Someone who is alone has not joined a class yet, and must not hold the role of host.
    return any(other.can_host for other in room.members if other is not seat)

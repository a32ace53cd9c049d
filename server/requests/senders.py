"""Who may send a request. Each check raises an error that tells anyone else why they may not."""

from math import ceil

from ...protocol.errors import Code, ProtocolError
from ...protocol.text import counted
from ..errors import InputError
from ..rooms.seat import Status
from .session import Session

PATIENCE_WITH_HOST_SECONDS = 30


def host(session: Session, now: float) -> None:
    """Allow the host, or a stand-in, unless that is a pupil who stands in for a lesson's host."""
    host_or_stand_in(session, now)
    absent_host = session.room.members.absent_host
    if absent_host and session.room.settings.has_lesson:
        raise ProtocolError(
            Code.NOT_HOST,
            f"this is {absent_host.name}'s lesson; meanwhile you can only start and pause rounds",
        )


def host_or_stand_in(session: Session, now: float) -> None:
    room_host = session.room.members.host
    if session.seat is not room_host:
        who = f", {room_host.name}," if room_host else ""
        raise ProtocolError(Code.NOT_HOST, f"only the host{who} can do that")


def host_or_kept_waiting(session: Session, now: float) -> None:
    """Allow the host, and anyone who has been ready for a while when the host is not.

    In a lesson they must wait, since the teacher may be going through the results.
    """
    seat = session.seat
    room_host = session.room.members.host
    if seat is room_host:
        return
    is_kept_waiting = (
        room_host and room_host.status is Status.WAITING and seat.status is Status.READY
    )
    if not is_kept_waiting or session.room.settings.has_lesson:
        raise ProtocolError(Code.NOT_HOST, "only the host can start without the others")
    wait = seat.ready_at + PATIENCE_WITH_HOST_SECONDS - now
    if wait > 0:
        when = counted(ceil(wait), "second")
        raise ProtocolError(Code.NOT_HOST, f"you can start without the host in {when}")


def not_muted(session: Session, now: float) -> None:
    if session.room.moderation.is_muted(session.seat):
        raise InputError("the host has muted you, so nobody saw that")


def free_to_chat(session: Session, now: float) -> None:
    """Allow anyone who is not muted while chat is on, and only the host while it is off."""
    not_muted(session, now)
    room = session.room
    in_charge = room.members.rightful_host if room.settings.has_lesson else room.members.host
    if not room.settings.allows_chat and session.seat is not in_charge:
        raise InputError("the host has turned chat off, so nobody saw that")


def player_or_host(session: Session, now: float) -> None:
    """Allow the players during a round, and the host between rounds or during a pause."""
    current = session.room.current
    if current and session.seat.status is not Status.PLAYING:
        raise InputError("that has to wait until this round is over")
    if current is None or current.is_paused:
        host(session, now)

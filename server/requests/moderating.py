"""Handles what a host asks for about a person: to remove, mute or rename them, or hand over."""

from ...protocol.framing import Message
from ...protocol.messages import AboutPlayer, Mute, Remove, Rename
from ...protocol.schema import parse
from ..errors import InputError
from ..rooms.names import clean_name, clean_text
from ..rooms.seat import Seat
from .hosting import seat_named
from .session import LastStep, Session


def hand_over(session: Session, message: Message, now: float) -> None:
    seat = _person_named(session, parse(AboutPlayer, message)["player"])
    if seat is session.seat:
        raise InputError("you are the host already")
    if seat.peer is None:
        raise InputError(f"{seat.name} is not connected")
    # Otherwise anyone could take the room for good, in the moments that its host is away.
    absent_host = session.room.members.absent_host
    if absent_host:
        raise _only_standing_in(absent_host)
    session.room.hand_over(session.seat, seat, now)


def mute(session: Session, message: Message, now: float) -> None:
    request = parse(Mute, message)
    seat = _person_named(session, request["player"])
    if request["muted"]:
        _check_is_not_the_host(session, seat, "mute")
    session.room.set_muted(session.seat, seat, muted=request["muted"])


def remove(session: Session, message: Message, now: float) -> None:
    request = parse(Remove, message)
    seat = seat_named(session, request["player"])
    if request.get("ban") and not seat.bot:
        _check_is_not_the_host(session, seat, "ban")
        session.room.ban(session.seat, seat, now)
        return
    if seat is session.room.members.absent_host and session.room.settings.is_closed_to_newcomers:
        # They could not get back in.
        raise _only_standing_in(seat)
    session.room.remove_member(session.seat, seat, now)


def unban(session: Session, message: Message, now: float) -> None:
    name = clean_text(parse(AboutPlayer, message)["player"], session.services.lobby.limits.name)
    session.room.unban(session.seat, name)


async def rename(session: Session, message: Message, now: float) -> LastStep:
    request = parse(Rename, message)
    lobby = session.services.lobby
    if not clean_text(request["name"], lobby.limits.name):
        raise InputError("give the new name too")
    name = clean_name(request["name"], lobby.limits.name)
    if lobby.censor.objects_to(name):
        raise InputError("that name is not allowed here; choose another")
    owners = await session.services.admission.name_owners([name])

    def give_the_name(later: float) -> None:
        seat = _person_named(session, request["player"])
        session.room.rename(session.seat, seat, name, owners, later)

    return give_the_name


def _person_named(session: Session, typed_name: str) -> Seat:
    seat = seat_named(session, typed_name)
    if seat.bot:
        raise InputError(f"{seat.name} is a bot")
    return seat


def _check_is_not_the_host(session: Session, seat: Seat, verb: str) -> None:
    """Raise InputError if a mute or a ban, which go by key, would reach the host."""
    if seat is session.seat:
        raise InputError(f"you cannot {verb} yourself")
    if seat.shares_key_with(session.seat):
        raise InputError(f"{seat.name} has your own key, so you would {verb} yourself")
    absent_host = session.room.members.absent_host
    if absent_host and (seat is absent_host or seat.shares_key_with(absent_host)):
        raise _only_standing_in(absent_host)


def _only_standing_in(absent_host: Seat) -> InputError:
    return InputError(f"you only stand in for {absent_host.name}, who may be back")

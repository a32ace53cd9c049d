"""Handles the requests that are about the connection, or that take a client somewhere else."""

from ...protocol.errors import Code, ProtocolError
from ...protocol.framing import Message
from ...protocol.messages import Join, Solo
from ...protocol.schema import parse
from ..rooms import guest_secrets
from .session import Session


def ping(session: Session, message: Message, now: float) -> None:
    session.seat.send({"type": "pong"})


def pong(session: Session, message: Message, now: float) -> None:
    """Do nothing. The connection has noted already that the client is alive."""


def greet_again(session: Session, message: Message, now: float) -> None:
    raise ProtocolError(Code.BAD_MESSAGE, f"'{message['type']}' comes only once")


def list_rooms(session: Session, message: Message, now: float) -> None:
    session.seat.send(session.services.lobby.listing())


async def join(session: Session, message: Message, now: float) -> None:
    admission = session.services.admission
    session.move_to(await admission.join(session.visitor, parse(Join, message), session.place))


async def play_alone(session: Session, message: Message, now: float) -> None:
    admission = session.services.admission
    session.move_to(
        await admission.play_alone(session.visitor, parse(Solo, message), session.place)
    )


def leave(session: Session, message: Message, now: float) -> None:
    # A seat that is not given up here is held once the connection closes, as after any drop.
    if not guest_secrets.keeps_seat_on_leaving(session.room, session.seat):
        session.room.leave(session.seat, now)
    session.visitor.peer.close_gracefully()

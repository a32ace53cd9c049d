"""Handles the requests with which a host runs a room."""

from ...protocol.errors import Code, ProtocolError
from ...protocol.framing import Message
from ...protocol.messages import AddBot, Configure, Remove, SetHandicap
from ...protocol.schema import parse
from ...protocol.text import printable
from ..errors import InputError
from ..rooms.dealer import Change
from ..rooms.members import BOT_NAMES
from ..rooms.names import clean_text
from ..rooms.seat import Seat
from ..setting_values import one_of
from .session import LastStep, Session


def configure(session: Session, message: Message, now: float) -> None:
    values = parse(Configure, message)["settings"]
    texts = {key: "" if value is None else str(value).strip() for key, value in values.items()}
    change = Change(session.seat, texts)
    try:
        session.room.configure(change)
    except InputError as refusal:
        raise ProtocolError(Code.BAD_SETTING, printable(str(refusal))) from None
    session.last_change = change


async def add_bot(session: Session, message: Message, now: float) -> LastStep:
    owners = await session.services.admission.name_owners(BOT_NAMES)

    def seat_the_bot(later: float) -> None:
        game = session.room.game
        if game.bots is None:
            raise InputError(f"{game.name} has no bots")
        level = parse(AddBot, message).get("level") or game.bots.usual_level
        session.room.add_bot(session.seat, one_of(level, game.bots.levels), owners)

    return seat_the_bot


def remove(session: Session, message: Message, now: float) -> None:
    unwanted = _seat_named(session, parse(Remove, message)["player"])
    session.room.remove_member(session.seat, unwanted, now)


def set_handicap(session: Session, message: Message, now: float) -> None:
    request = parse(SetHandicap, message)
    player = _seat_named(session, request["player"])
    game = session.room.game
    if game.handicaps is None:
        raise InputError(f"{game.name} has no handicaps")
    handicap = game.handicaps.normalize(request["handicap"])
    session.room.set_handicap(session.seat, player, handicap, now)


def _seat_named(session: Session, typed_name: str) -> Seat:
    # A ghost's name is longer than the limit, since it is a player's name and a few more letters.
    name = clean_text(typed_name, 2 * session.services.lobby.limits.name)
    if seat := session.room.members.named(name):
        return seat
    raise InputError(f"nobody here is called '{name}'")

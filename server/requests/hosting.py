"""Handles the requests with which a host runs a room."""

from ...protocol.errors import Code, ProtocolError
from ...protocol.framing import Message
from ...protocol.messages import Accept, AddBot, Configure, Pause, SetHandicap, SetTeam
from ...protocol.schema import parse
from ...protocol.text import printable
from ..errors import InputError
from ..game.typed_words import clean_word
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


def pause(session: Session, message: Message, now: float) -> None:
    if parse(Pause, message)["paused"]:
        session.room.pause(session.seat, now)
    else:
        session.room.go_on(session.seat, now)


def end_round(session: Session, message: Message, now: float) -> None:
    session.room.end_early(session.seat, now)


async def accept(session: Session, message: Message, now: float) -> LastStep:
    text = parse(Accept, message)["word"]
    if wrapping_up := session.room.wrapping_up:
        await wrapping_up.result()

    def accept_the_word(later: float) -> None:
        last = session.seat.last_round
        alphabet = last.round.alphabet if last else session.room.game.alphabet
        session.room.accept(session.seat, clean_word(text, alphabet), later)

    return accept_the_word


async def add_bot(session: Session, message: Message, now: float) -> LastStep:
    owners = await session.services.admission.name_owners(BOT_NAMES)

    def seat_the_bot(later: float) -> None:
        game = session.room.game
        if game.bots is None:
            raise InputError(f"{game.name} has no bots")
        level = parse(AddBot, message).get("level") or game.bots.usual_level
        session.room.add_bot(session.seat, one_of(level, game.bots.levels), owners)

    return seat_the_bot


def set_handicap(session: Session, message: Message, now: float) -> None:
    request = parse(SetHandicap, message)
    player = seat_named(session, request["player"])
    game = session.room.game
    if game.handicaps is None:
        raise InputError(f"{game.name} has no handicaps")
    handicap = game.handicaps.normalize(request["handicap"])
    session.room.set_handicap(session.seat, player, handicap, now)


def set_team(session: Session, message: Message, now: float) -> None:
    request = parse(SetTeam, message)
    session.room.set_team(session.seat, seat_named(session, request["player"]), request["team"])


def seat_named(session: Session, typed_name: str) -> Seat:
    # A ghost's name is longer than the limit, since it is a player's name and a few more letters.
    name = clean_text(typed_name, 2 * session.services.lobby.limits.name)
    if seat := session.room.members.named(name):
        return seat
    raise InputError(f"nobody here is called '{name}'")

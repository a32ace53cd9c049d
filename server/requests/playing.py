"""Handles what anyone in a room may ask of it: to play, to finish, to chat."""

from ...protocol.errors import Code, ProtocolError
from ...protocol.framing import Message
from ...protocol.messages import MAX_ID_LENGTH, Move, Say, Share
from ...protocol.schema import parse
from ..errors import InputError
from ..game.interface import Game
from ..rooms.names import clean_name, clean_text
from .session import LastStep, Session, Unfinished


def ready(session: Session, message: Message, now: float) -> None:
    session.room.ready(session.seat, now)


def start(session: Session, message: Message, now: float) -> None:
    session.room.start_now(session.seat, now)


def done(session: Session, message: Message, now: float) -> Unfinished | None:
    current = session.room.current
    if current and parse(Move, message).get("round") in (None, current.id):
        session.room.done(session.seat, now)
    # A client that leaves as soon as it is done must still get its results.
    wrapping_up = session.room.wrapping_up
    return wrapping_up.result() if wrapping_up else None


def keep_playing(session: Session, message: Message, now: float) -> None:
    session.room.keep_playing(session.seat, now)


def chat(session: Session, message: Message, now: float) -> None:
    services, room = session.services, session.room
    text = clean_text(parse(Say, message)["text"], services.lobby.limits.chat)
    if text:
        alphabets = room.alphabets if room.game.has_languages else {services.lobby.censor.alphabet}
        room.chat(session.seat, services.vocabularies.mask(text, alphabets))


def share_seat(session: Session, message: Message, now: float) -> None:
    game = session.room.game
    if not game.seating.can_share_seats:
        raise InputError(f"{game.name} cannot be played by several people at one terminal")
    names = parse(Share, message)["names"]
    max_players = game.seating.max_players
    if max_players and 1 + len(names) > max_players:
        raise InputError(f"{game.name} has {max_players} players at most")
    max_length = session.services.lobby.limits.name
    party = [clean_name(name, max_length) for name in names if clean_text(name, max_length)]
    if any(map(session.services.lobby.censor.objects_to, party)):
        raise InputError("one of those names is not allowed here; choose another")
    session.room.share_seat(session.seat, party, now)


def move(session: Session, message: Message, now: float) -> None:
    move_id = message.get("id")
    if type(move_id) is str and len(move_id) > MAX_ID_LENGTH:
        raise ProtocolError(Code.BAD_MESSAGE, f"an id has {MAX_ID_LENGTH} characters at most")
    session.room.play(session.seat, message, now)


async def slow_move(session: Session, message: Message, now: float) -> LastStep:
    await session.room.prepare(session.seat, message)
    return lambda later: move(session, message, later)


def move_of_other_game(game: Game, session: Session, message: Message, now: float) -> None:
    """Refuse the move as its own game would. It may have been sent just as the game changed."""
    session.seat.send(game.refuse(message, f"this room is playing {session.room.game.name}"))

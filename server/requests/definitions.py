"""Handles the request for what a word means."""

from ...protocol.framing import Message
from ...protocol.messages import Define, Definition
from ...protocol.schema import parse
from ...protocol.text import fold, printable
from ..errors import InputError
from ..game.interface import WordListRound
from .session import Session

_LONGEST_QUOTED = 30


def define(session: Session, message: Message, now: float) -> None:
    request = parse(Define, message)
    word = fold(printable(request["word"])).strip()
    _check_may_look_up(session, word, request.get("any_word", False))
    senses = session.services.glossary.senses(word)
    session.seat.send(Definition(type="definition", word=word, senses=senses))


def _check_may_look_up(session: Session, word: str, any_word: bool) -> None:
    """Allow a word that the player's last results listed and, between rounds, any other word."""
    last = session.seat.last_round
    listing = last.round if last and isinstance(last.round, WordListRound) else None
    if listing and listing.lists_word(word):
        return
    # During a round, the answer would tell a player whether a guess is a word.
    if session.room.current or (last is None and not any_word):
        raise InputError("that has to wait until a round is over")
    quoted = word[:_LONGEST_QUOTED].upper()
    if listing and not any_word:
        raise InputError(f"{quoted} was not on the last board")
    if not session.services.glossary.has_word(word):
        raise InputError(f"{quoted} is not in the word list")

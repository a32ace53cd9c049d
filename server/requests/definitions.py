"""Handles the request for what a word means."""

from ...protocol.alphabet import Alphabet
from ...protocol.framing import Message
from ...protocol.messages import Define, Definition
from ...protocol.schema import parse
from ..errors import InputError
from ..game.interface import WordListRound
from ..game.typed_words import clean_word
from .session import Session, Unfinished

_LONGEST_QUOTED = 30
_NOT_YET = "that has to wait until a round is over"


def define(session: Session, message: Message, now: float) -> Unfinished | None:
    """Define a word that the player has been shown and, between rounds, any other word."""
    request = parse(Define, message)
    any_word = request.get("any_word", False)
    last = session.seat.last_round
    listing = last.round if last and isinstance(last.round, WordListRound) else None
    current = session.room.current
    finished = [known for known in (session.reviewed_round, last and last.round) if known]
    for known in [*finished, current.round] if current else finished:
        word = clean_word(request["word"], known.alphabet)
        # A round in play may have listed its answers already, but nobody has seen them.
        is_listed = (
            known in finished and isinstance(known, WordListRound) and known.lists_word(word)
        )
        if is_listed or known.shows_word(word):
            _send_definition(session, word, known.alphabet)
            return None

    _check_is_between_rounds(session)
    if last is None and not any_word:
        raise InputError(_NOT_YET)
    alphabet = session.room.game.alphabet
    word = clean_word(request["word"], alphabet)
    if listing and not any_word:
        raise InputError(f"{alphabet.upper(word[:_LONGEST_QUOTED])} was not on the last board")
    return _define_any_word(session, word, alphabet)


async def _define_any_word(session: Session, word: str, alphabet: Alphabet) -> None:
    is_word = await session.services.vocabularies.of(alphabet).has_word(word)
    _check_is_between_rounds(session)
    if not is_word:
        raise InputError(f"{alphabet.upper(word[:_LONGEST_QUOTED])} is not in the word list")
    _send_definition(session, word, alphabet)


def _check_is_between_rounds(session: Session) -> None:
    # During a round, the answer would tell a player whether a guess is a word.
    if session.room.current:
        raise InputError(_NOT_YET)


def _send_definition(session: Session, word: str, alphabet: Alphabet) -> None:
    senses = session.services.vocabularies.of(alphabet).glossary.senses(word)
    session.seat.send(Definition(type="definition", word=word, senses=senses))

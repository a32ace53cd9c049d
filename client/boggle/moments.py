"""Finds and words what is worth a cheer: a level, a long word, a hidden word, a personal best."""

from bisect import bisect_right
from itertools import accumulate
from typing import NamedTuple

from ...protocol.alphabet import Alphabet
from ...protocol.boggle.messages import Sharing
from ...protocol.boggle.scoring import handicapped_score
from ...protocol.text import counted, listing
from ..state import ClientState
from .view import BoggleView

PERSONAL_BEST = "New personal best!"

_LONG_WORD_LENGTH = 7
_MAX_HIDDEN_NAMED = 3


class Moment(NamedTuple):
    text: str
    is_cheer: bool = True  # False for news that is no success, such as a missed hidden word.


def is_long(current: BoggleView, word: str) -> bool:
    # Where only long words count, it takes more to stand out.
    return len(word) >= max(_LONG_WORD_LENGTH, current.min_length + 2)


def cheers_for_word(state: ClientState, current: BoggleView, word: str) -> list[str]:
    """Return the cheers for a word that the player has found, with the rarest first."""
    cheers = []
    if word in current.hidden_found:
        cheers.append("The hidden word!" if current.hidden_count == 1 else "A hidden word!")
    if word in current.practice_found:
        number = current.practice_found.index(word) + 1
        cheers.append(f"A practice word! {number} of {current.practice_count}.")
    if word == word_that_beat_best(state, current):
        cheers.append(PERSONAL_BEST)
    if is_long(current, word):
        cheers.append(_long_word_cheer(current, word))
    return cheers


def level_cheer(current: BoggleView, word: str) -> str:
    """Return the cheer for a word that raised the player's level, or "" for any other."""
    name = current.level_reached_by.get(word)
    return f"Level up: {name}!" if name else ""


def word_that_beat_best(state: ClientState, current: BoggleView) -> str:
    """Return the word that took the score past the player's best, or "" if none has."""
    best = _best_to_beat(state, current)
    # Where shared words cancel, the score can still fall, so the cheer waits for the results.
    if best is None or current.sharing == Sharing.CANCELS or current.score <= best:
        return ""
    # This is asked at every verdict, and a script may have found thousands of words.
    totals = list(accumulate(current.found.values()))
    index = bisect_right(
        totals, best, key=lambda total: handicapped_score([(total, current.score_factor)])
    )
    return list(current.found)[index]


def unbeaten_best(state: ClientState, shown: BoggleView) -> int | None:
    """Return the best of a player who plays alone or with bots, unless this round has passed it."""
    best = _best_to_beat(state, shown)
    if best is None or sum("bot" not in player for player in state.players) > 1:
        return None
    if shown.results_message:
        return best if shown.results["score"] <= best else None
    return None if word_that_beat_best(state, shown) else best


def hidden_progress(current: BoggleView) -> str:
    """Return how many hidden words are left to find, or "" if the board has none."""
    count = current.hidden_count
    found_count = len(current.hidden_found)
    if not count:
        return ""
    if not found_count:
        return "A hidden word to find" if count == 1 else f"{count} hidden words to find"
    return "Hidden word found" if count == 1 else f"{found_count} of {count} hidden found"


def practice_progress(current: BoggleView) -> str:
    """Return how many of a practice board's words are found, or "" for any other board."""
    if not current.practice_count:
        return ""
    return f"{len(current.practice_found)} of {counted(current.practice_count, 'practice word')}"


def of_results(state: ClientState, finished: BoggleView) -> list[Moment]:
    """Return the moments of a finished round, with the rarest first."""
    results = finished.results
    alphabet = finished.alphabet
    hidden = results.get("hidden", [])
    if finished.is_watching:
        text = f"The board hid {_named(hidden, alphabet)}."
        return [Moment(text, is_cheer=False)] if hidden else []

    moments = []
    best = _best_to_beat(state, finished)
    if best is not None and results["score"] > best:
        moments.append(Moment(f"{PERSONAL_BEST} It was {best:,}."))
    found = set(results["found"])
    if hidden_found := [word for word in hidden if word in found]:
        moments.append(Moment(f"You found the {_hidden_words(hidden_found, alphabet)}!"))
    longest = max(results["found"], key=len, default="")
    if is_long(finished, longest) and longest not in hidden_found:
        cheer = _long_word_cheer(finished, longest)
        moments.append(Moment(f"{alphabet.upper(longest)}: {cheer}"))
    # A handicap can make a hidden word too short for the player, who then cannot miss it.
    allowed = [word for word in hidden if len(word) >= finished.min_length]
    if hidden_missed := [word for word in allowed if word not in found]:
        text = f"You missed the {_hidden_words(hidden_missed, alphabet)}."
        moments.append(Moment(text, is_cheer=False))
    return moments


def _best_to_beat(state: ClientState, shown: BoggleView) -> int | None:
    # The state knows the best only for its own round, and not for one opened from the history.
    return state.best_to_beat if shown is state.round else None


def _long_word_cheer(current: BoggleView, word: str) -> str:
    letters = counted(len(word), "letter")
    return f"{letters}, none longer!" if len(word) == current.longest_length else f"{letters}!"


def _hidden_words(words: list[str], alphabet: Alphabet) -> str:
    return f"hidden {'word' if len(words) == 1 else 'words'} {_named(words, alphabet)}"


def _named(words: list[str], alphabet: Alphabet) -> str:
    return listing([alphabet.upper(word) for word in words], _MAX_HIDDEN_NAMED)

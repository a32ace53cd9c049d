"""The three solo clocks, which decide when a round ends in place of a fixed time.

What a guess does to the clock is part of its fact: `gain` is the seconds that it added to a sprint,
and `spent` marks a strike or one of an allotment's guesses. A refused guess that is spent is a fact
too, with the key `refused`.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from typing import Literal

from ....protocol.boggle.messages import Reason, Verdict
from ....protocol.history import SoloKind
from ....protocol.messages import Id
from ...setting_values import MAX_SECONDS
from ...store.records import Event, Fact

# This much of a refused guess is stored. With its id, that tells it from any other guess.
_LETTERS_STORED = 40
_SHORTEST_RACE_SECONDS = 30
_SECONDS_AFTER_LAST_GUESS = 5


@dataclass(frozen=True)
class Terms:
    """How one of the clocks runs."""

    par_words: int  # How many words a very strong player finds. The levels come from this.
    seconds: float | None = None  # The time at the start, to which words add. None is untimed.
    # What the player has only so many of, by its name in messages, and how many.
    counter: Literal["strikes_left", "guesses_left"] | None = None
    limit: int = 0


TERMS: dict[str, Terms] = {
    SoloKind.SPRINT: Terms(par_words=30, seconds=30),
    SoloKind.STRIKEOUT: Terms(par_words=66, counter="strikes_left", limit=3),
    # Its highest level takes more than thirty short words.
    SoloKind.ALLOTMENT: Terms(par_words=38, counter="guesses_left", limit=30),
}


def sprint_gain(word: str, seconds_so_far: float) -> int:
    """Return the seconds that a word adds to a sprint which has this length so far.

    A letter adds a second until the length reaches a minute, then half a second until it reaches
    two, then a third, and so on. So a beginner gains a lot, and yet an expert's sprint ends.
    """
    minute = 1 + seconds_so_far // 60
    return ceil(len(word) / minute)


def race_seconds(terms: Terms, events: Sequence[Event]) -> float:
    """Return the fixed time of a ghost race against a past round: as long as the ghost had."""
    if terms.seconds:
        seconds = terms.seconds + sum(event.get("gain", 0) for event in events)
    else:
        seconds = ceil(max(event["at"] for event in events)) + _SECONDS_AFTER_LAST_GUESS
    return float(min(max(seconds, _SHORTEST_RACE_SECONDS), MAX_SECONDS))


class SoloClock:
    """The clock of the one person in a round. Only `apply` changes it."""

    def __init__(self, terms: Terms) -> None:
        self.terms = terms
        self.seconds = terms.seconds  # The round's whole length, so far.
        self.left = terms.limit
        self._spent_refusals: set[tuple[Id, str]] = set()

    @property
    def has_run_out(self) -> bool:
        """Whether the strikes or the guesses are used up. The room watches the time."""
        return self.terms.counter is not None and self.left <= 0

    def fact_for(self, verdict: Verdict, find: Fact | None) -> Fact | None:
        """Return the fact to record for a judged guess. `find` is the fact of a new word."""
        counts_every_guess = self.terms.counter == "guesses_left"
        if find and self.seconds:
            return {**find, "gain": sprint_gain(verdict["word"], self.seconds)}
        if find:
            return {**find, "spent": True} if counts_every_guess else find
        if verdict["valid"] or self.has_spent(verdict["id"], verdict["word"]):
            return None  # The guess has been sent again.
        is_wrong = verdict["reason"] in (Reason.NOT_A_WORD, Reason.NOT_ON_BOARD)
        if counts_every_guess or (is_wrong and self.terms.counter):
            word = verdict["word"][:_LETTERS_STORED]
            return {"refused": word, "id": verdict["id"], "spent": True}
        return None

    def has_spent(self, guess_id: Id | None, word: str) -> bool:
        """Return whether this same guess has been refused and counted before."""
        return (guess_id, word[:_LETTERS_STORED]) in self._spent_refusals

    def apply(self, fact: Fact) -> None:
        if self.seconds:
            self.seconds += fact.get("gain", 0)
        if "spent" in fact:
            self.left -= 1
        if "refused" in fact and fact["id"] is not None:
            self._spent_refusals.add((fact["id"], fact["refused"]))

    def mark_verdict(self, verdict: Verdict, fact: Fact | None) -> None:
        """Add to a verdict how the clock will stand once its fact, if any, has been applied."""
        fact = fact or {}
        if self.seconds:
            verdict["seconds"] = self.seconds + fact.get("gain", 0)
        if self.terms.counter:
            verdict[self.terms.counter] = self.left - 1 if "spent" in fact else self.left

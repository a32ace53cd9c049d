"""The words that a player came close to: those a small step from one that they found."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from string import ascii_lowercase

from ....protocol.boggle.board import WILDCARD
from .deal import Deal

_MOST_LETTERS_ADDED = 4
_MOST_EXTENSIONS = 40
_PREFIXES = ("be", "de", "dis", "en", "in", "mis", "out", "over", "pre", "re", "un")


@dataclass(frozen=True)
class Step:
    word: str
    distance: float  # Letters added at the end count 1 each. Other changes are harder to see.
    how: str


def steps_from(word: str, deal: Deal) -> list[Step]:
    """To each of the board's words that is near `word`. One may be reached in several ways."""
    yours, goal, supply = f"your {word.upper()}", deal.solution.goal, deal.board.letter_counts
    letters = ascii_lowercase if WILDCARD in supply else "".join(sorted(supply))
    return [
        Step(other, distance, how.format(yours=yours, old=old.upper(), new=new.upper()))
        for other, distance, how, old, new in _changes(word, goal.words, letters)
        if goal.has(other) and other != word
    ]


def _changes(
    word: str, words: Sequence[str], letters: str
) -> Iterator[tuple[str, float, str, str, str]]:
    start = bisect_left(words, word)
    for longer in words[start : start + _MOST_EXTENSIONS]:
        if longer.startswith(word) and len(longer) - len(word) <= _MOST_LETTERS_ADDED:
            yield longer, len(longer) - len(word), "{yours} + {new}", "", longer[len(word) :]
    for front in (*letters, *_PREFIXES):
        yield front + word, len(front) + 0.25, "{new} + {yours}", "", front
    for cut in range(1, min(len(word), _MOST_LETTERS_ADDED + 1)):
        yield word[:-cut], cut + 0.25, "{yours} without {old}", word[-cut:], ""
        yield word[cut:], cut + 0.5, "{yours} without {old}", word[:cut], ""
    yield word[::-1], 2, "{yours} backward", "", ""
    for index, old in enumerate(word):
        head, tail = word[:index], word[index + 1 :]
        yield head + tail, 2.25, "{yours} without {old}", old, ""
        yield (
            head + tail[:1] + old + tail[1:],
            2.5,
            "{yours}, {old} and {new} swapped",
            old,
            tail[:1],
        )
        for new in letters:
            yield head + new + tail, 2.5, "{yours} with {new} for {old}", old, new
            yield head + new + old + tail, 2.25, "{yours} with {new} put in", "", new

"""Chooses the words that the scoreboard shows once a round of Boggle is over."""

from collections import defaultdict
from typing import NamedTuple

from ...protocol.text import listing
from ..boggle.view import BoggleView

_MAX_NAMED = 2


class ShownWord(NamedTuple):
    word: str  # In capitals.
    finders: list[str]  # In a crowd, only the first few.
    finder_count: int
    meaning: str = ""

    @property
    def who(self) -> str:
        """Return the finders' names if they are few, or else how many they are."""
        if 0 < self.finder_count <= min(_MAX_NAMED, len(self.finders)):
            return listing(self.finders)
        return self.how_many

    @property
    def how_many(self) -> str:
        return f"found by {self.finder_count:,}" if self.finder_count else "missed"


def lesson_words(finished: BoggleView) -> list[ShownWord]:
    """Return the lesson's words on this board, with those that the class missed first."""
    words = [
        ShownWord(
            finished.alphabet.upper(each["word"]),
            each["players"],
            each.get("count", len(each["players"])),
            each["meaning"],
        )
        for each in finished.results.get("lesson", ())
    ]
    return sorted(words, key=lambda word: word.finder_count)


def lesson_title(words: list[ShownWord]) -> str:
    found_count = sum(1 for word in words if word.finder_count)
    return f"Lesson words: {found_count} of {len(words)} found"


def best_finds(finished: BoggleView) -> list[ShownWord]:
    """Return the words that were found, other than the lesson's: the longest, then the rarest.

    A client cannot tell which words are sensitive. So this gives only the common ones, which never
    are, and those that the host accepted.
    """
    results = finished.results
    alphabet = finished.alphabet
    safe = {*results.get("common", ()), *results.get("accepted", ())}
    safe -= {each["word"] for each in results.get("lesson", ())}
    # In a room with teams, a word that only one team found is unique to each of its finders.
    finders: defaultdict[str, list[str]] = defaultdict(list)
    for standing in results.get("standings", ()):
        for word in safe.intersection(standing.get("unique", ())):
            finders[word].append(standing["name"])
    finds = {
        word: ShownWord(alphabet.upper(word), names, len(names)) for word, names in finders.items()
    }
    for shared in results.get("shared", ()):
        if shared["word"] in safe:
            count = shared.get("count", len(shared["players"]))
            finds[shared["word"]] = ShownWord(
                alphabet.upper(shared["word"]), shared["players"], count
            )
    in_order = [finds[word] for word in alphabet.sorted(finds)]
    return sorted(in_order, key=lambda find: (-len(find.word), find.finder_count))

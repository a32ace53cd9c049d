"""Sorts a finished round's words into the lists that a player can read."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property

from ...protocol.boggle.messages import SharedWord, Sharing
from ...protocol.text import counted, listing
from . import wording
from .view import BoggleView

_MAX_COUNTED_FINDERS = 100_000  # So that an absurd count from a server cannot fill the memory.
_MAX_NAMES_IN_NOTE = 3


@dataclass(frozen=True, slots=True)
class Entry:
    word: str
    note: str = ""
    start: tuple[int, ...] = ()  # The cell to trace it from, as the server names it.
    stands_out: bool = False  # Whether the note is one to notice.
    all_names: str = ""  # The players, if they are too many for the note.
    stop: int = 0  # The number of the route's stop that it belongs to, from 1.


class WordLists:
    def __init__(self, finished: BoggleView, my_name: str) -> None:
        self._round = finished
        self._results = finished.results
        self._my_name = my_name
        self.alphabet = finished.alphabet
        self.words = self.alphabet.sorted(self._results["words"])
        self.found = set(self._results["found"])
        self.common = set(self._results.get("common", ()))
        self.hinted = set(self._results.get("hinted", ()))
        self.accepted = set(self._results.get("accepted", ()))
        self.hidden = set(self._results.get("hidden", ()))
        self.lesson = {word["word"]: word for word in self._results.get("lesson", ())}
        self._shared_words = {shared["word"] for shared in self._results.get("shared", ())}
        self._in_dispute = {tried["word"] for tried in self._results.get("disputed", ())}

    @cached_property
    def points(self) -> dict[str, int]:
        results = self._results
        return dict(zip(results["words"], results.get("word_points", ()), strict=False))

    @cached_property
    def best_missed(self) -> str:
        """Return the best common word that was missed, or "". No common word is a sensitive one."""
        has_no_words_of_own = self._round.is_cooperative or self._round.is_watching
        found = self._finders if has_no_words_of_own else self.found
        return self._best_of(word for word in self.common if word not in found)

    @cached_property
    def first_choice(self) -> str:
        """Return the word to show first: the best missed, or else the best found, or else ""."""
        return self.best_missed or self._best_of(self.common) or self._best_of(self.found)

    def _best_of(self, words: Iterable[str]) -> str:
        """Return the word with the most points. Ties go to the longest, and then to the first."""

        def rank(word: str) -> tuple[int, int, str]:
            return -self.points.get(word, 0), -len(word), self.alphabet.sort_key(word)

        return min(words, key=rank, default="")

    @cached_property
    def _finders(self) -> dict[str, list[str]]:
        """Return who found each word. In a crowd, each player after the first few is ""."""
        finders: dict[str, list[str]] = {}
        for standing in wording.standings(self._results):
            for word in standing.get("unique", ()):
                finders.setdefault(word, []).append(standing["name"])
        for shared in self._results.get("shared", ()):
            finders[shared["word"]] = _players_of(shared)
        return finders

    def names(self) -> list[str]:
        """Return the names of the lists that are useful for this round."""
        results = self._results
        has_opponents = len(results.get("standings", ())) > 1
        is_useful = {
            "lesson": bool(self.lesson),
            "practice": bool(self._practice()),
            "disputed": bool(self._round.disputed),
            "close": bool(results.get("so_close")),
            "shared": has_opponents,
            "unique": has_opponents,
            "route": bool(results.get("route")),
        }
        return [name for name in LIST_NAMES if is_useful.get(name, True)]

    def entries(self, list_name: str) -> list[Entry]:
        return _LISTS[list_name](self)

    def is_cancelled(self, word: str) -> bool:
        # A word that only teammates found is not among the shared words.
        return self._round.sharing == Sharing.CANCELS and word in self._shared_words

    def is_obscure(self, word: str) -> bool:
        special = (self.lesson, self.hidden, self.accepted, self._in_dispute)
        is_special = any(word in words for words in special)
        return bool(self.common) and word not in self.common and not is_special

    def is_in_dispute(self, word: str) -> bool:
        return word in self._in_dispute

    def who_tried(self, word: str) -> str:
        return f"tried by {listing(self._names_of(self._round.disputed[word]))}"

    def who_found(self, word: str) -> str:
        finders = self._finders.get(word, [])
        names = [name for name in finders if name != self._my_name]
        if word in self.found:
            names.insert(0, "you")
        if finders:  # The player may be one of the unnamed finders, and must not count twice.
            names = names[: len(finders)]
        if self.is_cancelled(word):
            return f"cancelled: {listing(names)}"
        return f"{listing(names)} found it" if names else "missed"

    def _names_of(self, word: SharedWord) -> list[str]:
        """Return a word's players, with "you" first."""
        players = _players_of(word)
        others = [name for name in players if name != self._my_name]
        return others if len(others) == len(players) else ["you", *others]

    def _all_names(self, word: SharedWord) -> str:
        """Return every player that the server named, or "" if a note has room for them all."""
        names = self._names_of(word)
        if len(names) <= _MAX_NAMES_IN_NOTE:
            return ""
        named = [name for name in names if name]
        if len(named) < len(names):
            named.append(counted(len(names) - len(named), "other"))
        return listing(named, len(named))

    def _lesson(self) -> list[Entry]:
        """List the lesson's words, with those that the fewest players found first."""
        entries = []
        for word in sorted(self.lesson.values(), key=lambda word: len(_players_of(word))):
            if names := self._names_of(word):
                note = f"found by {listing(names, _MAX_NAMES_IN_NOTE)}"
                entries.append(Entry(word["word"], note, all_names=self._all_names(word)))
            else:
                entries.append(Entry(word["word"], "nobody found it", stands_out=True))
        return entries

    def _disputed(self) -> list[Entry]:
        entries = []
        for word, tried in self._round.disputed.items():
            names = listing(self._names_of(tried), _MAX_NAMES_IN_NOTE)
            is_accepted = word in self.accepted
            note = f"accepted: {names}" if is_accepted else f"tried by {names}"
            entries.append(
                Entry(word, note, stands_out=is_accepted, all_names=self._all_names(tried))
            )
        return entries

    def _practice(self) -> list[Entry]:
        return [
            Entry(word, "found at last" if word in self.found else "missed again")
            for word in self._results.get("planted", ())
            if word not in self.lesson
        ]

    def _all(self) -> list[Entry]:
        return [Entry(word) for word in self.words]

    def _mine(self) -> list[Entry]:
        return [Entry(word) for word in self._results["found"]]

    def _missed(self) -> list[Entry]:
        """List the words that the player or their team missed, with the common ones first."""
        found = self._finders if self._round.is_cooperative else self.found
        missed = [word for word in self.words if word not in found]
        missed.sort(key=lambda word: word not in self.common)
        return [Entry(word) for word in missed]

    def _close(self) -> list[Entry]:
        entries = []
        for miss in self._results.get("so_close", ()):
            note = f"{miss['how']}; would have won" if miss["would_win"] else miss["how"]
            entries.append(Entry(miss["word"], note, stands_out=miss["would_win"]))
        return entries

    def _shared(self) -> list[Entry]:
        """List the words that several players found, with the player's own first."""
        words = [shared["word"] for shared in self._results.get("shared", ())]
        words.sort(key=lambda word: word not in self.found)
        return [Entry(word, self.who_found(word)) for word in words]

    def _unique(self) -> list[Entry]:
        """List the words that only one player or team found, with the player's own first."""
        standings = list(self._results.get("standings", ()))
        standings.sort(key=lambda standing: standing["name"] != self._my_name)
        finders: dict[str, list[str]] = {}
        for standing in standings:
            finder = "you" if standing["name"] == self._my_name else standing["name"]
            for word in standing.get("unique", ()):
                finders.setdefault(word, []).append(finder)
        return [Entry(word, f"only {listing(names)}") for word, names in finders.items()]

    def _longest(self) -> list[Entry]:
        return [Entry(word) for word in sorted(self.words, key=len, reverse=True)]

    def _route(self) -> list[Entry]:
        entries = []
        for number, stop in enumerate(self._results.get("route", ()), start=1):
            cell = tuple(stop["cell"])
            entries += [Entry(word, start=cell, stop=number) for word in stop["words"]]
        return entries


def _players_of(word: SharedWord) -> list[str]:
    """Return the word's players. In a crowd, each player after the first few is ""."""
    count = min(word.get("count", 0), _MAX_COUNTED_FINDERS)
    return word["players"] + [""] * (count - len(word["players"]))


_LISTS: dict[str, Callable[[WordLists], list[Entry]]] = {
    "lesson": WordLists._lesson,
    "practice": WordLists._practice,
    "all": WordLists._all,
    "mine": WordLists._mine,
    "missed": WordLists._missed,
    "disputed": WordLists._disputed,
    "close": WordLists._close,
    "shared": WordLists._shared,
    "unique": WordLists._unique,
    "longest": WordLists._longest,
    "route": WordLists._route,
}
LIST_NAMES = tuple(_LISTS)

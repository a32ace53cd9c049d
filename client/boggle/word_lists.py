"""Sorts a finished round's words into the lists that a player can read."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from ...protocol.boggle.messages import Sharing
from ...protocol.text import listing
from . import wording
from .view import BoggleView

_MAX_COUNTED_FINDERS = 100_000  # So that an absurd count from a server cannot fill the memory.


@dataclass(frozen=True, slots=True)
class Entry:
    word: str
    note: str = ""
    start: tuple[int, ...] = ()  # The cell to trace it from, as the server names it.


class WordLists:
    def __init__(self, finished: BoggleView, my_name: str) -> None:
        self._sharing = finished.sharing
        self._results = finished.results
        self._my_name = my_name
        self.found = set(self._results["found"])
        self.common = set(self._results.get("common", ()))
        self.hinted = set(self._results.get("hinted", ()))

    @cached_property
    def points(self) -> dict[str, int]:
        results = self._results
        return dict(zip(results["words"], results.get("word_points", ()), strict=False))

    @cached_property
    def _finders(self) -> dict[str, list[str]]:
        """Return who found each word. In a crowd, each player after the first few is ""."""
        finders = {}
        for standing in wording.standings(self._results):
            for word in standing.get("unique", ()):
                finders[word] = [standing["name"]]
        for shared in self._results.get("shared", ()):
            count = min(shared.get("count", 0), _MAX_COUNTED_FINDERS)
            unnamed_count = count - len(shared["players"])
            finders[shared["word"]] = shared["players"] + [""] * unnamed_count
        return finders

    def names(self) -> list[str]:
        """Return the names of the lists that are useful for this round."""
        results = self._results
        has_opponents = len(results.get("standings", ())) > 1
        is_useful = {
            "practice": bool(results.get("planted")),
            "close": bool(results.get("so_close")),
            "shared": has_opponents,
            "unique": has_opponents,
            "route": bool(results.get("route")),
        }
        return [name for name in LIST_NAMES if is_useful.get(name, True)]

    def entries(self, list_name: str) -> list[Entry]:
        return _LISTS[list_name](self)

    def is_cancelled(self, word: str) -> bool:
        return self._sharing == Sharing.CANCELS and len(self._finders.get(word, ())) > 1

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

    def _practice(self) -> list[Entry]:
        return [
            Entry(word, "found at last" if word in self.found else "missed again")
            for word in self._results.get("planted", ())
        ]

    def _all(self) -> list[Entry]:
        return [Entry(word) for word in self._results["words"]]

    def _mine(self) -> list[Entry]:
        return [Entry(word) for word in self._results["found"]]

    def _missed(self) -> list[Entry]:
        """List the words that the player or their team missed, with the common ones first."""
        found = self._finders if self._sharing == Sharing.TEAM else self.found
        missed = [word for word in self._results["words"] if word not in found]
        missed.sort(key=lambda word: word not in self.common)
        return [Entry(word) for word in missed]

    def _close(self) -> list[Entry]:
        entries = []
        for miss in self._results.get("so_close", ()):
            note = f"{miss['how']}; would have won" if miss["would_win"] else miss["how"]
            entries.append(Entry(miss["word"], note))
        return entries

    def _shared(self) -> list[Entry]:
        """List the words that several players found, with the player's own first."""
        words = [shared["word"] for shared in self._results.get("shared", ())]
        words.sort(key=lambda word: word not in self.found)
        return [Entry(word, self.who_found(word)) for word in words]

    def _unique(self) -> list[Entry]:
        """List the words that only one player found, with the player's own first."""
        standings = list(self._results.get("standings", ()))
        standings.sort(key=lambda standing: standing["name"] != self._my_name)
        entries = []
        for standing in standings:
            finder = "you" if standing["name"] == self._my_name else standing["name"]
            entries += [Entry(word, f"only {finder}") for word in standing.get("unique", ())]
        return entries

    def _longest(self) -> list[Entry]:
        return [Entry(word) for word in sorted(self._results["words"], key=len, reverse=True)]

    def _route(self) -> list[Entry]:
        entries = []
        for number, stop in enumerate(self._results.get("route", ()), start=1):
            note = f"stop {number} of the route"
            entries += [Entry(word, note, tuple(stop["cell"])) for word in stop["words"]]
        return entries


_LISTS: dict[str, Callable[[WordLists], list[Entry]]] = {
    "practice": WordLists._practice,
    "all": WordLists._all,
    "mine": WordLists._mine,
    "missed": WordLists._missed,
    "close": WordLists._close,
    "shared": WordLists._shared,
    "unique": WordLists._unique,
    "longest": WordLists._longest,
    "route": WordLists._route,
}
LIST_NAMES = tuple(_LISTS)

"""The lists into which a round's words are sorted, for reading afterwards."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from ...protocol.boggle.messages import Results, Sharing
from ...protocol.text import listing
from . import wording
from .view import BoggleView


@dataclass(frozen=True, slots=True)
class Entry:
    word: str
    note: str = ""
    start: tuple[int, ...] = ()  # The cell to trace it from, as the server names it.


class WordLists:
    def __init__(self, finished: BoggleView, results: Results, me: str) -> None:
        self._round, self._results, self._me = finished, results, me
        self.found = set(results["found"])
        self.common = set(results.get("common", ()))
        self.hinted = set(results.get("hinted", ()))

    @cached_property
    def points(self) -> dict[str, int]:
        results = self._results
        return dict(zip(results["words"], results.get("word_points", ()), strict=False))

    @cached_property
    def finders(self) -> dict[str, list[str]]:
        """Of a crowd only the first are named, and the rest are empty strings."""
        standings = wording.standings(self._results)
        finders = {word: [row["name"]] for row in standings for word in row.get("unique", ())}
        for each in self._results.get("shared", ()):
            unnamed = min(each.get("count", 0), 10**5) - len(each["players"])
            finders[each["word"]] = each["players"] + [""] * unnamed
        return finders

    def names(self) -> list[str]:
        """Those that have a point in this round."""
        results = self._results
        several = len(results.get("standings", ())) > 1
        absent = {
            "practice": not results.get("planted"),
            "close": not results.get("so_close"),
            "shared": not several,
            "unique": not several,
            "route": not results.get("route"),
        }
        return [name for name in LIST_NAMES if not absent.get(name)]

    def entries(self, name: str) -> list[Entry]:
        return _LISTS[name](self)

    def is_cancelled(self, word: str) -> bool:
        return self._round.sharing == Sharing.CANCELS and len(self.finders.get(word, ())) > 1

    def who_found(self, word: str) -> str:
        finders = self.finders.get(word, [])
        names = ["you"] * (word in self.found) + [name for name in finders if name != self._me]
        names = names[: len(finders) or 1]
        if self.is_cancelled(word):
            return f"cancelled: {listing(names)}"
        return f"{listing(names)} found it" if names else "missed"

    def _practised(self) -> list[Entry]:
        planted = self._results.get("planted", ())
        return [
            Entry(word, "found at last" if word in self.found else "missed again")
            for word in planted
        ]

    def _all(self) -> list[Entry]:
        return list(map(Entry, self._results["words"]))

    def _mine(self) -> list[Entry]:
        return list(map(Entry, self._results["found"]))

    def _missed(self) -> list[Entry]:
        taken = self.finders if self._round.sharing == Sharing.TEAM else self.found
        missed = [word for word in self._results["words"] if word not in taken]
        return list(map(Entry, sorted(missed, key=lambda word: word not in self.common)))

    def _so_close(self) -> list[Entry]:
        return [
            Entry(miss["word"], miss["how"] + "; would have won" * miss["would_win"])
            for miss in self._results.get("so_close", ())
        ]

    def _shared(self) -> list[Entry]:
        shared = [each["word"] for each in self._results.get("shared", ())]
        shared.sort(key=lambda word: word not in self.found)
        return [Entry(word, self.who_found(word)) for word in shared]

    def _unique(self) -> list[Entry]:
        standings = sorted(self._results.get("standings", ()), key=lambda r: r["name"] != self._me)
        return [
            Entry(word, "only you" if row["name"] == self._me else f"only {row['name']}")
            for row in standings
            for word in row.get("unique", ())
        ]

    def _longest(self) -> list[Entry]:
        return list(map(Entry, sorted(self._results["words"], key=len, reverse=True)))

    def _route(self) -> list[Entry]:
        return [
            Entry(word, f"stop {number} of the route", tuple(stop["cell"]))
            for number, stop in enumerate(self._results.get("route", ()), start=1)
            for word in stop["words"]
        ]


_LISTS: dict[str, Callable[[WordLists], list[Entry]]] = {
    "practice": WordLists._practised,
    "all": WordLists._all,
    "mine": WordLists._mine,
    "missed": WordLists._missed,
    "close": WordLists._so_close,
    "shared": WordLists._shared,
    "unique": WordLists._unique,
    "longest": WordLists._longest,
    "route": WordLists._route,
}
LIST_NAMES = tuple(_LISTS)

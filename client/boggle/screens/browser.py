"""Leafing through a finished round's lists of words, and filtering them."""

from ....protocol.boggle.board import Cell, Path, splits_around
from ...screens.chooser import Chooser
from ..view import BoggleView
from ..word_lists import Entry, WordLists

PLAYERS = "players"  # A tab that lists them, and no words.


class Browser:
    def __init__(self, finished: BoggleView, lists: WordLists, player_count: int) -> None:
        """With a `player_count`, the players get a tab."""
        self._round, self._lists, self._player_count = finished, lists, player_count
        self.tabs = lists.names() + [PLAYERS] * bool(player_count)
        self.tab = self.tabs[0]
        self.tile: Cell | None = None
        self._text = ""
        self._shown: dict[str, tuple[list[Entry], Chooser]] = {}

    @property
    def entries(self) -> list[Entry]:
        return self._list(self.tab)[0]

    @property
    def chooser(self) -> Chooser:
        return self._list(self.tab)[1]

    @property
    def entry(self) -> Entry | None:
        return self.entries[self.chooser.index] if self.entries else None

    def count(self, tab: str) -> int:
        return self._list(tab)[1].count

    def next_tab(self, step: int) -> None:
        self.tab = self.tabs[(self.tabs.index(self.tab) + step) % len(self.tabs)]

    def filter(self, text: str, tile: Cell | None) -> None:
        """Keep the words that have `text` in them, and that can use `tile`."""
        if (text, tile) != (self._text, self.tile):
            self._text, self.tile = text, tile
            self._shown.clear()

    def next_tile(self) -> None:
        cells = [None, *self._round.board.tiles]
        self.filter(self._text, cells[(cells.index(self.tile) + 1) % len(cells)])

    def path(self, entry: Entry) -> Path:
        cell = self._round.turned(list(entry.start)) if entry.start else self.tile
        return (cell and self._path_through(entry.word, cell)) or self._round.board.trace(
            entry.word
        ).path

    def _path_through(self, word: str, cell: Cell) -> Path:
        board = self._round.board
        ways = splits_around(word, board.tiles[cell]) if cell in board.tiles else ()
        return next((path for way in ways for path in board.paths_through(cell, *way)), ())

    def _list(self, tab: str) -> tuple[list[Entry], Chooser]:
        if tab == PLAYERS:
            return self._shown.setdefault(tab, ([], Chooser(self._player_count)))
        if tab not in self._shown:
            entries = [entry for entry in self._lists.entries(tab) if self._text in entry.word]
            if tile := self.tile:
                entries = [entry for entry in entries if self._path_through(entry.word, tile)]
            self._shown[tab] = entries, Chooser(len(entries))
        return self._shown[tab]

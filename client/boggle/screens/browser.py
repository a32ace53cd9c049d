"""Keeps the player's place in a finished round's lists of words, and filters those lists."""

from typing import NamedTuple

from ....protocol.boggle.board import Cell, Path, splits_around
from ...screens.chooser import Chooser
from ..view import BoggleView
from ..word_lists import Entry, WordLists

PLAYERS_TAB = "players"  # This tab lists the players, and has no words.


class _TabContents(NamedTuple):
    entries: list[Entry]
    chooser: Chooser


class WordBrowser:
    """Has a tab for each list of words. Unless `player_count` is 0, the players get one too."""

    def __init__(self, finished: BoggleView, lists: WordLists, player_count: int) -> None:
        self._round = finished
        self._lists = lists
        self._player_count = player_count
        self.tabs = lists.names()
        if player_count:
            self.tabs.append(PLAYERS_TAB)
        self.tab = self.tabs[0]
        self.filter_cell: Cell | None = None
        self._filter_text = ""
        self._contents_by_tab: dict[str, _TabContents] = {}  # Emptied when the filter changes.

    @property
    def entries(self) -> list[Entry]:
        return self._contents(self.tab).entries

    @property
    def chooser(self) -> Chooser:
        return self._contents(self.tab).chooser

    @property
    def chosen_entry(self) -> Entry | None:
        return self.entries[self.chooser.index] if self.entries else None

    def count(self, tab: str) -> int:
        return self._contents(tab).chooser.count

    def step_tab(self, step: int) -> None:
        self.tab = self.tabs[(self.tabs.index(self.tab) + step) % len(self.tabs)]

    def set_filter(self, text: str, cell: Cell | None) -> None:
        """Show only the words that have `text` in them, and that can use the tile at `cell`."""
        if text != self._filter_text or cell != self.filter_cell:
            self._filter_text = text
            self.filter_cell = cell
            self._contents_by_tab.clear()

    def filter_by_next_cell(self) -> None:
        """Move the filter to the next tile. After the last tile, no tile is required."""
        cells = [None, *self._round.board.tiles]
        next_index = (cells.index(self.filter_cell) + 1) % len(cells)
        self.set_filter(self._filter_text, cells[next_index])

    def path_of(self, entry: Entry) -> Path:
        """Return a path for the word, through the entry's cell or the filter's if possible."""
        cell = self._round.rotated_cell(entry.start) if entry.start else self.filter_cell
        path = self._path_through(entry.word, cell) if cell else ()
        return path or self._round.board.trace(entry.word).path

    def _path_through(self, word: str, cell: Cell) -> Path:
        """Return a path for the word that uses the cell, or () if there is none."""
        board = self._round.board
        if cell not in board.tiles:
            return ()
        for split in splits_around(word, board.tiles[cell]):
            for path in board.paths_through(cell, *split):
                return path
        return ()

    def _contents(self, tab: str) -> _TabContents:
        if tab not in self._contents_by_tab:
            if tab == PLAYERS_TAB:
                contents = _TabContents([], Chooser(self._player_count))
            else:
                entries = [entry for entry in self._lists.entries(tab) if self._matches(entry.word)]
                contents = _TabContents(entries, Chooser(len(entries)))
            self._contents_by_tab[tab] = contents
        return self._contents_by_tab[tab]

    def _matches(self, word: str) -> bool:
        if self._filter_text not in word:
            return False
        return self.filter_cell is None or bool(self._path_through(word, self.filter_cell))

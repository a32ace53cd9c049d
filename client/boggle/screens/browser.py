"""Keeps the player's place in a finished round's lists of words, and filters those lists."""

from typing import NamedTuple

from ....protocol.boggle.board import Cell, Path, splits_around
from ...screens.drawing.text import widest
from ...screens.panes.chooser import Chooser
from ..view import BoggleView
from ..word_lists import Entry, WordLists

ALL_TAB = "all"
# These tabs are tables, and have no words.
PLAYERS_TAB = "players"
TEAMS_TAB = "teams"


class _TabContents(NamedTuple):
    entries: list[Entry]
    chooser: Chooser
    word_width: int = 0


class WordBrowser:
    """Has a tab for each list of words, and for each table."""

    def __init__(self, finished: BoggleView, lists: WordLists, tabs: list[str]) -> None:
        self._round = finished
        self._lists = lists
        self.tabs = tabs
        self.tab = tabs[0]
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

    @property
    def word_width(self) -> int:
        """Return the width of the widest word in the open list."""
        return self._contents(self.tab).word_width

    @property
    def is_filtered(self) -> bool:
        return bool(self._filter_text or self.filter_cell)

    def count(self, tab: str) -> int:
        return self._contents(tab).chooser.count

    def step_tab(self, step: int) -> None:
        self.tab = self.tabs[(self.tabs.index(self.tab) + step) % len(self.tabs)]

    def replace_lists(self, lists: WordLists, tabs: list[str]) -> None:
        """Show amended results. Each tab keeps its chosen word, or else its place."""
        old_contents = self._contents_by_tab
        self._contents_by_tab = {}
        self._lists = lists
        self.tabs = tabs
        if self.tab not in tabs:
            self.tab = tabs[0]
        for tab, (old_entries, old_chooser, _) in old_contents.items():
            entries, chooser, _ = self._contents(tab)
            words = [entry.word for entry in entries]
            if not old_entries:
                chooser.index = old_chooser.index
            elif (chosen_word := old_entries[old_chooser.index].word) in words:
                chooser.index = words.index(chosen_word)
            else:
                chooser.index = max(0, min(old_chooser.index, len(words) - 1))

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
            if tab in (PLAYERS_TAB, TEAMS_TAB):
                contents = _TabContents([], Chooser(0))  # Its rows are counted as it is drawn.
            else:
                contents = self._list_contents(tab)
            self._contents_by_tab[tab] = contents
        return self._contents_by_tab[tab]

    def _list_contents(self, tab: str) -> _TabContents:
        entries = [entry for entry in self._lists.entries(tab) if self._matches(entry.word)]
        words = [entry.word for entry in entries]
        chooser = Chooser(len(entries))
        if tab == ALL_TAB and not self.is_filtered and self._lists.first_choice in words:
            chooser.index = words.index(self._lists.first_choice)
        return _TabContents(entries, chooser, widest(words))

    def _matches(self, word: str) -> bool:
        if self._filter_text not in word:
            return False
        return self.filter_cell is None or bool(self._path_through(word, self.filter_cell))

"""The screen after a round of Boggle: the standings, and every word with its path and meaning."""

from ....protocol.history import SoloKind
from ....protocol.text import counted, fold
from ... import phrases
from ...commands import solo_request
from ...net.client import Client
from ...screens import chooser
from ...screens.definition import draw_definition
from ...screens.players import top_rows_with_mine
from ...screens.results import NEXT_ROUND_KEYS, ResultsScreen
from ...screens.screen import Mouse
from ...screens.text import (
    DOT,
    Line,
    Page,
    Size,
    beside,
    fit,
    joined,
    key_hints,
    plain,
    spread,
    tab_bar,
    to_height,
    width_of,
)
from ...view import View
from .. import wording
from ..view import BoggleView
from ..word_lists import Entry, WordLists
from . import standings
from .board import BoardDrawing, draw_board, suits_large_tiles
from .browser import PLAYERS_TAB, WordBrowser

_MIN_SIZE_FOR_FULL_LAYOUT = Size(48, 16)

# The table of standings.
_USUAL_TABLE_ROWS = 4
_MAX_PLAYERS_WITHOUT_TAB = 3  # More players than this get a tab of their own.
_TALL_BOARD_ROWS = 6  # Such a board needs one of the table's lines, or it would lose its boxes.
_HEIGHT_BEFORE_TABLE_GROWS = 32

# The list of words, which gets the width that the board does not take.
_USUAL_BOARD_WIDTH = 38
_COMPACT_LIST_WIDTH = 10
_MIN_LIST_WIDTH = 18
_LIST_WIDTH_WITH_NOTES = 40
_MARKS_WIDTH = 3  # Each word has two marks before it, and one after.
_MAX_WORD_WIDTH = 20
_MAX_WORD_WIDTH_WITH_NOTE = 11

_MEANING_LINES = 2
_TAB_TITLES = {"close": "So close"}  # Any other tab's title is its name.
_COUNTED_TABS = ("all", "mine", "missed")


class BoggleResultsScreen(ResultsScreen):
    """The input line holds the text by which the lists are filtered."""

    uses_mouse = True

    def __init__(self, view: View, client: Client, finished: BoggleView) -> None:
        super().__init__(view, client)
        self._round = finished
        self._standings = wording.standings(finished.results)
        self._lists = WordLists(finished, view.name)
        has_players_tab = len(self._standings) > _MAX_PLAYERS_WITHOUT_TAB
        player_count = len(self._standings) if has_players_tab else 0
        self._browser = WordBrowser(finished, self._lists, player_count)
        longest_word = max(map(len, finished.results["words"]), default=0)
        self._word_width = min(_MAX_WORD_WIDTH, longest_word + _MARKS_WIDTH)
        self._requested_definitions: set[str] = set()
        # The mouse is read against the board as it was last drawn, starting on line `_board_y`.
        self._drawing: BoardDrawing | None = None
        self._board_y = 0

    # Input.

    def wanted_keys(self) -> set[str]:
        return {*NEXT_ROUND_KEYS, "tab", "s-tab", "c-r", "c-t", *chooser.KEYS}

    def press(self, key: str, typed: str) -> str:
        browser = self._browser
        if key == "enter" and (typed or browser.filter_cell):
            # People end a filter with Enter out of habit, and do not mean to play again.
            browser.set_filter("", None)
            return ""
        if key == "enter" and self._round.solo_kind == SoloKind.PRACTICE:
            self.client.send(solo_request(SoloKind.PRACTICE))
        elif key in NEXT_ROUND_KEYS:
            self.press_next_round_key(key)
        elif key == "c-r":
            self._round.rotate()
            browser.set_filter(_filter_text(typed), None)
        elif key == "c-t":
            browser.filter_by_next_cell()
        elif key in chooser.KEYS:
            browser.chooser.press(key)
        else:
            browser.step_tab(1 if key == "tab" else -1)
        return typed

    def point(self, action: Mouse, x: int, y: int, typed: str) -> str:
        if action is Mouse.PRESS and self._drawing:
            cell = self._drawing.cell_at(x, y - self._board_y)
            if cell in self._round.board.tiles:
                is_second_click = cell == self._browser.filter_cell
                self._browser.set_filter(_filter_text(typed), None if is_second_click else cell)
        return typed

    # Drawing.

    def draw(self, size: Size, typed: str, now: float) -> Page:
        self._browser.set_filter(_filter_text(typed), self._browser.filter_cell)
        if size.is_at_least(_MIN_SIZE_FOR_FULL_LAYOUT):
            lines = self._draw_full(size, has_prompt=bool(typed))
        else:
            lines = self._draw_compact(size)
        page = Page(lines, [self._draw_footer(size.width, typed)])
        return page.with_prompt(plain("Filter: ", "key")) if typed else page

    def _draw_full(self, size: Size, *, has_prompt: bool) -> list[Line]:
        """Draw the title, the standings, the tabs, the board and list, and the chosen word."""
        header = [self._draw_title(size.width), self._draw_tally(size.width)]
        table = self._draw_table(size)
        details = self._draw_details(size.width, has_prompt=has_prompt)
        # The tab bar and the footer have a line each.
        max_height = size.height - len(header) - len(table) - len(details) - 2

        # The lines that the board does not need become gaps around the table.
        board = self._draw_board(Size(size.width - _MIN_LIST_WIDTH, max_height), size)
        spare_lines = max_height - len(board.lines)
        if spare_lines >= 2:
            header.append([])
        header += table
        if spare_lines >= 1:
            header.append([])
        header.append(self._draw_tab_bar(size.width))

        self._board_y = len(header)
        height = size.height - len(header) - len(details) - 1
        body = self._draw_body(Size(size.width, height), size)
        return header + to_height(body, height) + details

    def _draw_compact(self, size: Size) -> list[Line]:
        results = self._round.results
        tally = f"{results['found_count']}/{results['possible_count']}"
        score = f"{phrases.percent(results['percent'])} {counted(results['score'], 'pt')}"
        header = [plain(f"{tally} {score}", "heading")]
        if size.height > self._round.board.height + 2:
            header.append(self._draw_tab_bar(size.width))
        self._board_y = len(header)
        height = size.height - len(header) - 1
        return header + to_height(self._draw_body(Size(size.width, height), size), height)

    def _draw_footer(self, width: int, typed: str) -> Line:
        if typed or self._browser.filter_cell:
            hints = [("Enter", "end filter"), ("Ctrl-T", "next tile"), ("Tab", "next list")]
            return key_hints([*hints, ("Ctrl-C", "leave")], width)
        if self._round.solo_kind == SoloKind.PRACTICE:
            enter_label = "practise more"
        elif self._round.solo_kind:
            enter_label = "new board"
        else:
            enter_label = "play again"
        return self.footer(enter_label, [("Tab", "lists"), ("a-z", "filter")], width)

    def _draw_title(self, width: int) -> Line:
        finished = self._round
        parts = [plain("BOGGLE", "brand"), plain(phrases.round_name(finished))]
        if winner := wording.winner(finished, self.view.name):
            parts.append(plain(winner, "good heading"))
        title = joined(parts, DOT)
        if not finished.code:
            return title
        code = plain(f"code {finished.code}", "faint")
        if width_of(title) + width_of(code) >= width:
            code = plain("/code replays it", "faint")
        return spread(title, code, width)

    def _draw_tally(self, width: int) -> Line:
        tally = plain(f"{wording.tally(self._round)}.", "heading")
        common_tally = wording.common_tally(self._round)
        if not common_tally:
            return tally
        share = common_tally.split()[0]
        for ending in (f" {common_tally}.", f" {share} of common words."):
            if width_of(tally) + len(ending) <= width:
                return tally + plain(ending)
        return tally + plain(f" {share} of common.")

    def _draw_table(self, size: Size) -> list[Line]:
        row_count = _USUAL_TABLE_ROWS
        if self._round.board.height >= _TALL_BOARD_ROWS:
            row_count -= 1
        row_count = max(row_count, size.height - _HEIGHT_BEFORE_TABLE_GROWS)
        row_count = min(row_count, size.height // 5)  # The rows take at most a fifth of the screen.
        shown = top_rows_with_mine(self._standings, self.view.name, row_count)
        rows = [standings.draw_row(standing, self.view, size.width) for standing in shown]
        return [standings.draw_heading(size.width), *rows]

    def _draw_tab_bar(self, width: int) -> Line:
        browser = self._browser
        titles = [_TAB_TITLES.get(tab, tab.capitalize()) for tab in browser.tabs]
        counted_titles = [
            f"{title} {browser.count(tab):,}" if tab in _COUNTED_TABS else title
            for tab, title in zip(browser.tabs, titles, strict=True)
        ]
        if sum(len(f"[{title}]") for title in counted_titles) <= width:
            titles = counted_titles
        return tab_bar(titles, browser.tabs.index(browser.tab), width)

    def _draw_board(self, space: Size, terminal: Size) -> BoardDrawing:
        entry = self._browser.chosen_entry
        # Tiles grow later than in a round, because the list's notes need some of the width.
        usable = Size(terminal.width - _LIST_WIDTH_WITH_NOTES // 2, terminal.height)
        return draw_board(
            self._round.board,
            space,
            path=self._browser.path_of(entry) if entry else (),
            word=entry.word if entry else "",
            numbered=True,
            mark=self._browser.filter_cell,
            enlarge=suits_large_tiles(usable),
        )

    def _draw_body(self, space: Size, terminal: Size) -> list[Line]:
        """Draw the open tab: either the players, or the board beside a list of words."""
        self._drawing = None
        if self._browser.tab == PLAYERS_TAB:
            return self._browser.chooser.draw(
                space, space.width, lambda index: self._draw_player(index, space.width)
            )

        is_narrow = space.width < _MIN_SIZE_FOR_FULL_LAYOUT.width
        if is_narrow:
            list_width = _COMPACT_LIST_WIDTH
        else:
            list_width = min(_LIST_WIDTH_WITH_NOTES, space.width - _USUAL_BOARD_WIDTH)
            list_width = max(_MIN_LIST_WIDTH, list_width)
        board = self._draw_board(Size(space.width - list_width - 1, space.height), terminal)
        if board.corner and is_narrow:
            list_x = 0  # In a tiny terminal, a corner of the board is worth less than the words.
        else:
            list_x = board.width + 1
            self._drawing = board
        list_space = Size(space.width - list_x, space.height)
        return beside((board.lines, list_x), (self._draw_list(list_space), list_space.width))

    def _draw_player(self, index: int, width: int) -> Line:
        line = standings.draw_row(self._standings[index], self.view, width)
        if index == self._browser.chooser.index:
            return [("chosen", text) for _, text in line]
        return line

    def _draw_list(self, space: Size) -> list[Line]:
        entries = self._browser.entries
        has_notes = bool(entries and entries[0].note)
        item_width = space.width if has_notes else self._word_width
        lines = self._browser.chooser.draw(
            space, item_width, lambda index: self._draw_entry(entries[index])
        )
        return lines or [plain(" No words.")]

    def _draw_entry(self, entry: Entry) -> Line:
        word = entry.word
        mark, style = self._mark_and_style(word)
        if entry is self._browser.chosen_entry:
            line = [("key", ">"), (style, mark), ("chosen", word)]
        else:
            line = plain(f" {mark}{word}", style)
        if word in self._lists.hinted:
            line += plain("?", "mark")
        if not entry.note:
            return line
        # The notes start early, because it matters more that they fit than that they line up.
        note_x = max(width_of(line) + 1, min(self._word_width, _MAX_WORD_WIDTH_WITH_NOTE))
        return fit(line, note_x) + plain(entry.note, "heading" if "won" in entry.note else "faint")

    def _mark_and_style(self, word: str) -> tuple[str, str]:
        lists = self._lists
        if word in lists.found:
            return ("✗", "bad") if lists.is_cancelled(word) else ("✓", "good heading")
        if lists.common and word not in lists.common:
            return " ", "faint"
        return " ", ""

    def _draw_details(self, width: int, *, has_prompt: bool) -> list[Line]:
        """Draw the facts about the chosen word, its meaning, and any recent chat."""
        browser = self._browser
        parts: list[Line] = []
        # The prompt is drawn over the last line, which may otherwise show chat.
        last_lines: list[Line] = [[]] if has_prompt else self.latest_chat(width, 1)
        meaning_space = Size(width, _MEANING_LINES - len(last_lines))
        meaning: list[Line] = []
        if entry := browser.chosen_entry:
            parts.append(plain(entry.word.upper(), "heading"))
            parts += [plain(fact) for fact in self._facts_about(entry.word)]
            meaning = self._draw_meaning(entry.word, meaning_space)
        if browser.filter_cell:
            tile = self._round.board.tiles[browser.filter_cell]
            parts.append(plain(f"using {tile.capitalize()}", "mark"))
        heading = spread(joined(parts, DOT), plain(browser.chooser.page_label(), "faint"), width)
        return [heading, *to_height(meaning, meaning_space.height), *last_lines]

    def _facts_about(self, word: str) -> list[str]:
        lists = self._lists
        facts = []
        if word in lists.points:
            facts.append(counted(lists.points[word], "point"))
        facts.append(lists.who_found(word))
        if word in lists.hinted:
            facts.append("hinted")
        if lists.common:
            facts.append("common" if word in lists.common else "obscure")
        return facts

    def _draw_meaning(self, word: str, space: Size) -> list[Line]:
        """Draw the word's meaning. If it has not come yet, ask the server once and draw nothing."""
        senses = self.view.definitions.get(word)
        if senses is None:
            if word not in self._requested_definitions:
                self._requested_definitions.add(word)
                self.client.send({"type": "define", "word": word})
            return []
        return draw_definition(word, senses, space)


def _filter_text(typed: str) -> str:
    return fold(typed.strip())

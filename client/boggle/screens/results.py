"""The screen after a round of Boggle: the standings, and every word with its path and meaning."""

from ....protocol.history import SoloKind
from ....protocol.text import counted, listing
from ... import phrases
from ...commands import solo_request
from ...net.client import Client
from ...screens.drawing.text import (
    DOT,
    Line,
    Page,
    Size,
    beside,
    joined,
    key_hints,
    plain,
    spread,
    tab_bar,
    to_height,
    width_of,
)
from ...screens.panes import chooser
from ...screens.panes.players import top_rows_with_mine
from ...screens.results import NEXT_ROUND_KEYS, ResultsScreen
from ...screens.screen import Mouse
from ...view import View
from .. import daily, moments, wording
from ..moments import Moment
from ..teams import ranked_teams
from ..view import BoggleView
from ..word_lists import WordLists
from . import achievements, standings, teams
from .board import BoardDrawing, draw_board, suits_large_tiles
from .browser import PLAYERS_TAB, TEAMS_TAB, WordBrowser
from .list_pane import draw_list_pane
from .word_details import Meanings, draw_facts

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

_MEANING_LINES = 2
_DETAILS_HEIGHT = 1 + _MEANING_LINES
_TAB_TITLES = {"close": "So close"}  # Any other tab's title is its name.
_COUNTED_TABS = ("all", "mine", "missed")
_DISPUTED_TAB = "disputed"
_KEEP_OFFER: Line = [("key", "/keep"), ("", " saves all this as a file")]


class BoggleResultsScreen(ResultsScreen):
    """The input line holds the text by which the lists are filtered."""

    uses_mouse = True

    def __init__(self, view: View, client: Client, finished: BoggleView) -> None:
        super().__init__(view, client)
        self._round = finished
        self._read_results()
        self._browser = WordBrowser(finished, self._lists, self._tabs())
        self._meanings = Meanings(view, client)
        # The mouse is read against the board as it was last drawn, starting on line `_board_y`.
        self._drawing: BoardDrawing | None = None
        self._board_y = 0

    # The results, which change when the host accepts a word.

    def _read_results(self) -> None:
        self._results = self._round.results
        self._standings = wording.standings(self._results)
        self._teams = ranked_teams(self._results, self._standings)
        self._lists = WordLists(self._round, self.view.name_in_round)

    def _follow_amendments(self) -> None:
        if self._results is not self._round.results:
            self._read_results()
            self._browser.replace_lists(self._lists, self._tabs())

    def _tabs(self) -> list[str]:
        tabs = self._lists.names()
        row_count = self._usual_row_count()
        if len(self._teams) > row_count:
            # The table at the top leaves some teams out, so only the lesson comes before them.
            tabs.insert(1 if self._lists.lesson else 0, TEAMS_TAB)
        elif self._teams:
            tabs.append(TEAMS_TAB)
        if self._teams or len(self._standings) > min(row_count, _MAX_PLAYERS_WITHOUT_TAB):
            tabs.append(PLAYERS_TAB)
        return tabs

    def _usual_row_count(self) -> int:
        """Return how many rows the table at the top has on a screen of 24 lines."""
        row_count = _USUAL_TABLE_ROWS
        if self._round.board.height >= _TALL_BOARD_ROWS:
            row_count -= 1
        if self._lists.lesson or self._round.disputed:
            row_count -= 1  # The news about those takes a line.
        return row_count

    # Input.

    def wanted_keys(self) -> set[str]:
        keys = {*NEXT_ROUND_KEYS, "tab", "s-tab", "c-r", "c-t", *chooser.KEYS}
        if self._round.disputed:
            keys.update(("f2", "c-y"))
        return keys

    def intercept_text(self, text: str, typed: str) -> str | None:
        # A word has only letters, so text with a space or punctuation is meant for the others.
        word = self._filter_text(typed + text)
        if word.isalpha() or self._round.alphabet.can_spell(word):
            return None
        return f"/ {(typed + text).lstrip()}"

    def press(self, key: str, typed: str) -> str:
        self._follow_amendments()
        browser = self._browser
        if key == "enter" and (typed or browser.filter_cell):
            # People end a filter with Enter out of habit, and do not mean to play again.
            browser.set_filter("", None)
            return ""
        if key == "enter" and self.view.is_past:
            return typed
        if key == "enter" and self._round.solo_kind == SoloKind.PRACTICE:
            self.client.send(solo_request(SoloKind.PRACTICE))
        elif key == "enter" and (kind := self._round.solo_to_repeat):
            self.client.send(solo_request(kind))
        elif key in NEXT_ROUND_KEYS:
            self.press_next_round_key(key)
        elif key == "c-r":
            self._round.rotate()
            browser.set_filter(self._filter_text(typed), None)
        elif key == "c-t":
            browser.filter_by_next_cell()
        elif key == "f2":
            browser.tab = _DISPUTED_TAB
        elif key == "c-y":
            self._accept_chosen_word()
        elif key in chooser.KEYS:
            browser.chooser.press(key)
        else:
            browser.step_tab(1 if key == "tab" else -1)
        return typed

    def _filter_text(self, typed: str) -> str:
        # The line itself keeps the keys as they were typed, since it may yet become chat.
        return self._round.letter_keys.read(typed)

    def _accept_chosen_word(self) -> None:
        if word := self._word_to_accept():
            self.client.send({"type": "accept", "word": word})

    def _word_to_accept(self) -> str:
        """Return the chosen word if this player can accept it, or else ""."""
        entry = self._browser.chosen_entry
        if entry is None or not self.view.is_host or self.view.round_is_running:
            return ""
        return entry.word if self._lists.is_in_dispute(entry.word) else ""

    def point(self, action: Mouse, x: int, y: int, typed: str) -> str:
        if action is Mouse.PRESS and self._drawing:
            cell = self._drawing.cell_at(x, y - self._board_y)
            if cell in self._round.board.tiles:
                is_second_click = cell == self._browser.filter_cell
                self._browser.set_filter(
                    self._filter_text(typed), None if is_second_click else cell
                )
        return typed

    # Drawing.

    def draw(self, size: Size, typed: str, now: float) -> Page:
        self._follow_amendments()
        self._browser.set_filter(self._filter_text(typed), self._browser.filter_cell)
        if size.is_at_least(_MIN_SIZE_FOR_FULL_LAYOUT):
            lines = self._draw_full(size, has_prompt=bool(typed))
        else:
            lines = self._draw_compact(size)
        page = Page(lines, [self._draw_footer(size.width, typed)])
        if not typed:
            return page
        letters = self._round.letter_keys.convert(typed)
        label = "Filter: " if letters == typed else f"Filter ({letters}): "
        return page.with_prompt(plain(label, "key"))

    def _draw_full(self, size: Size, *, has_prompt: bool) -> list[Line]:
        """Draw the title, level, standings and tabs, the board and list, and the chosen word."""
        header = [self._draw_title(size.width)]
        if self._round.level:
            header.append(achievements.draw_level_result(self._round.level, size.width))
        header += [self._draw_tally(size.width), *self._draw_news(size.width)]
        table = self._draw_table(size, has_heading=False)
        self._add_unbeaten_best(header, size.width)
        # The tab bar and the footer have a line each.
        max_height = size.height - len(header) - len(table) - _DETAILS_HEIGHT - 2

        moments_left = moments.of_results(self.view, self._round)
        moment_lines = achievements.draw_moments(moments_left, size.width)
        # On a tall screen, the tiles must not grow into the lines of the heading and the moments.
        kept_lines = 1 + len(moment_lines) if size.height >= _HEIGHT_BEFORE_TABLE_GROWS else 0
        board = self._draw_board(Size(size.width - _MIN_LIST_WIDTH, max_height - kept_lines), size)

        # The lines that the board does not need go to the table's heading, the moments, and gaps.
        spare_lines = max_height - len(board.lines)
        if spare_lines >= 1:
            table = self._draw_table(size, has_heading=True)
            spare_lines -= 1
        if len(moment_lines) <= spare_lines:
            header += moment_lines
            spare_lines -= len(moment_lines)
            moments_left = []
        if spare_lines >= 2:
            header.append([])
        header += table
        if spare_lines >= 1:
            header.append([])
        header.append(self._draw_tab_bar(size.width))

        self._board_y = len(header)
        height = size.height - len(header) - _DETAILS_HEIGHT - 1
        body = self._draw_body(Size(size.width, height), size, moments_left)
        # The details are drawn last, because their page number depends on the list's layout.
        details = self._draw_details(size.width, has_prompt=has_prompt)
        return header + to_height(body, height) + details

    def _add_unbeaten_best(self, header: list[Line], width: int) -> None:
        """Put the best to beat at the end of the first line under the title that has room."""
        best = moments.unbeaten_best(self.view, self._round)
        if best is None:
            return
        ending = achievements.draw_best(best)
        for index in range(1, len(header)):
            if width_of(header[index]) + width_of(ending) + 2 <= width:
                header[index] = spread(header[index], ending, width)
                return

    def _draw_compact(self, size: Size) -> list[Line]:
        results = self._round.results
        tally = f"{results['found_count']}/{results['possible_count']}"
        score = f"{phrases.percent(results['percent'])} {counted(results['score'], 'pt')}"
        header = [plain(f"{tally} {score}", "heading")]
        if level := self._round.level:
            with_level = achievements.draw_badge(level) + plain(" ") + header[0]
            if width_of(with_level) <= size.width:
                header = [with_level]
        if size.height > self._round.board.height + 2:
            header.append(self._draw_tab_bar(size.width))
        self._board_y = len(header)
        height = size.height - len(header) - 1
        return header + to_height(self._draw_body(Size(size.width, height), size, []), height)

    def _draw_footer(self, width: int, typed: str) -> Line:
        if typed or self._browser.filter_cell:
            hints = [("Enter", "end filter"), ("Ctrl-T", "next tile"), ("Tab", "next list")]
            if typed and self.view.has_company:
                hints.insert(1, ("Space", "make it chat"))
            return key_hints([*hints, ("Ctrl-C", "leave")], width)
        if self._round.solo_kind == SoloKind.PRACTICE:
            enter_label = "practise more"
        elif self._round.clock:
            enter_label = f"another {self._round.clock.kind}"
        elif self._round.solo_kind:
            enter_label = "new board"
        else:
            enter_label = "play again"
        letters = self._round.alphabet.letters
        hints = [("Tab", "lists"), (f"{letters[:1]}-{letters[-1:]}", "filter")]
        if self._round is self.view.daily_round:
            hints.insert(0, ("/brag", "tell friends"))
        if self._word_to_accept():
            hints.insert(0, ("Ctrl-Y", "accept"))
        return self.footer(enter_label, hints, width)

    def _draw_title(self, width: int) -> Line:
        finished = self._round
        parts = [plain("BOGGLE", "brand"), plain(phrases.round_name(finished))]
        if language := wording.language_name(finished):
            parts.append(plain(language))
        if winner := wording.winner(finished, finished.results, self.view.name_in_round):
            parts.append(plain(winner, "good heading"))
        if finished is self.view.daily_round and self.view.daily_streak:
            parts.append(plain(daily.streak_text(self.view.daily_streak), "good"))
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

    def _draw_news(self, width: int) -> list[Line]:
        """Draw a line about the lesson and the disputed words, if there are any."""
        lesson = wording.lesson_result(self._round)
        parts = [plain("Lesson: ", "mark") + plain(lesson)] if lesson else []
        if not self._round.disputed:
            return parts

        open_count = len(self._round.results.get("disputed", ()))
        upper = self._round.alphabet.upper
        accepted = [upper(word) for word in self._round.disputed if word in self._lists.accepted]
        count = counted(open_count, "disputed word") if open_count else "disputed words"
        parts.append([("mark", count), ("key", " (F2)")])
        line = joined(parts, DOT)
        if accepted:
            ending = plain(f": {listing(accepted)} accepted", "good")
        elif self.view.is_past:
            ending = []
        else:
            who = "you" if self.view.is_host else "the host"
            ending = plain(f", which {who} can accept")
        return [line + ending if width_of(line + ending) <= width else line]

    def _draw_table(self, size: Size, *, has_heading: bool) -> list[Line]:
        row_count = max(self._usual_row_count(), size.height - _HEIGHT_BEFORE_TABLE_GROWS)
        row_count = min(row_count, size.height // 5)  # The rows take at most a fifth of the screen.
        name = self.view.name_in_round
        if self._teams:
            space = Size(size.width, row_count)
            rows = teams.draw_top_rows(
                self._teams, self._round, name, space, is_labelled=not has_heading
            )
            return [teams.draw_heading(), *rows] if has_heading else rows
        shown = top_rows_with_mine(self._standings, name, row_count)
        rows = [
            standings.draw_row(standing, self.view, size.width, is_labelled=not has_heading)
            for standing in shown
        ]
        return [standings.draw_heading(size.width), *rows] if has_heading else rows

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

    def _draw_body(self, space: Size, terminal: Size, moments_left: list[Moment]) -> list[Line]:
        """Draw the open tab: either a table, or the board beside a list of words."""
        self._drawing = None
        if self._browser.tab == PLAYERS_TAB:
            rows = [standings.draw_row(row, self.view, space.width) for row in self._standings]
            return self._draw_rows(rows, space)
        if self._browser.tab == TEAMS_TAB:
            rows = teams.draw_all_rows(
                self._teams, self._round, self.view.name_in_round, space.width
            )
            return self._draw_rows(rows, space)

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
        words = draw_list_pane(self._round, self._browser, self._lists, list_space, moments_left)
        return beside((board.lines, list_x), (words, list_space.width))

    def _draw_rows(self, rows: list[Line], space: Size) -> list[Line]:
        """Draw a page of a table that has a tab of its own."""
        place = self._browser.chooser
        place.count = len(rows)
        place.index = max(0, min(place.index, len(rows) - 1))

        def draw_row(index: int) -> Line:
            if index == place.index:
                return [("chosen", text) for _, text in rows[index]]
            return rows[index]

        return place.draw(space, space.width, draw_row)

    def _draw_details(self, width: int, *, has_prompt: bool) -> list[Line]:
        """Draw the facts about the chosen word, its meaning, and any recent chat."""
        browser = self._browser
        parts: list[Line] = []
        # The prompt is drawn over the last line, which may otherwise show chat.
        last_lines: list[Line] = [[]] if has_prompt else self.latest_chat(width, 1)
        meaning_space = Size(width, _MEANING_LINES - len(last_lines))
        meaning: list[Line] = []
        if entry := browser.chosen_entry:
            parts += draw_facts(entry.word, self._lists)
            meaning = self._meanings.draw(entry.word, self._lists, meaning_space)
        if browser.filter_cell:
            tile = self._round.board.tiles[browser.filter_cell]
            parts.append(plain(f"using {self._round.alphabet.capitalize(tile)}", "mark"))
        heading = spread(joined(parts, DOT), plain(browser.chooser.page_label(), "faint"), width)
        lines = [heading, *to_height(meaning, meaning_space.height), *last_lines]
        # The footer has no room for this offer, so it takes the lowest line that has.
        for index in reversed(range(len(lines))):
            if not has_prompt and width_of(lines[index]) + width_of(_KEEP_OFFER) + 2 < width:
                lines[index] = spread(lines[index], _KEEP_OFFER, width)
                break
        return lines

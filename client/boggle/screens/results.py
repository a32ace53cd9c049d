"""The screen after a round: the standings, and every word with its path and meaning."""

from ....protocol.history import SoloKind
from ....protocol.text import counted, fold
from ... import commands, phrases
from ...net.client import Client
from ...screens import chooser
from ...screens.after_round import KEYS, AfterRound
from ...screens.players import with_mine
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
    wrapped,
)
from ...view import View
from .. import wording
from ..view import BoggleView
from ..word_lists import Entry, WordLists
from . import standings
from .board import Drawing, draw_board, is_large
from .browser import PLAYERS, Browser

_ROOMY = Size(48, 16)
_MIN_LIST_WIDTH = 18
_NOTES_WIDTH = 40
_STANDINGS_SHOWN = 4
_ALWAYS_IN_TABLE = 3  # More players than this get a tab of their own.
_WIDEST_WORD_COLUMN = 20
_TITLES = {"close": "So close"}
_COUNTED_TABS = ("all", "mine", "missed")


class ResultsScreen(AfterRound):
    uses_mouse = True

    def __init__(self, view: View, client: Client, finished: BoggleView) -> None:
        super().__init__(view, client)
        results = finished.results
        self._round, self._results = finished, results
        self._standings = wording.standings(results)
        self._lists = WordLists(finished, results, view.name)
        crowd = len(self._standings) * (len(self._standings) > _ALWAYS_IN_TABLE)
        self._browser = Browser(finished, self._lists, crowd)
        self._word_width = min(_WIDEST_WORD_COLUMN, max(map(len, results["words"]), default=0) + 3)
        self._asked: set[str] = set()
        self._drawn: tuple[Drawing, int] | None = None  # The board, and the line that it starts on.

    def wanted_keys(self) -> set[str]:
        return {*KEYS, "tab", "s-tab", "c-r", "c-t", *chooser.KEYS}

    def press(self, key: str, typed: str) -> str:
        browser = self._browser
        if key == "enter":
            # The Enter that ends a filter is a habit, not a wish to play again.
            if typed or browser.tile:
                browser.filter("", None)
                return ""
            if self._round.kind == SoloKind.PRACTICE:
                self.client.send(commands.solo(SoloKind.PRACTICE))
            else:
                self.go_on(key)
        elif key == "c-r":
            self._round.rotate()
            browser.filter(_filter_text(typed), None)
        elif key == "c-s":
            self.go_on(key)
        elif key == "c-t":
            browser.next_tile()
        elif key in chooser.KEYS:
            browser.chooser.press(key)
        else:
            browser.next_tab(1 if key == "tab" else -1)
        return typed

    def point(self, action: Mouse, x: int, y: int, typed: str) -> str:
        if action is Mouse.PRESS and self._drawn:
            cell = self._drawn[0].cell_at(x, y - self._drawn[1])
            if cell in self._round.board.tiles:
                self._browser.filter(
                    _filter_text(typed), None if cell == self._browser.tile else cell
                )
        return typed

    def draw(self, size: Size, typed: str, now: float) -> Page:
        self._browser.filter(_filter_text(typed), self._browser.tile)
        roomy = size.width >= _ROOMY.width and size.height >= _ROOMY.height
        lines = self._draw_roomy(size) if roomy else self._draw_cramped(size)
        page = Page(lines, [self._footer(size.width, typed)])
        return page.with_prompt(plain("Filter: ", "key")) if typed else page

    def _draw_roomy(self, size: Size) -> list[Line]:
        width, me = size.width, self.view.name
        most = _STANDINGS_SHOWN - (self._round.board.height > 5)  # Or a 6x6 would lose its boxes.
        rows = min(len(self._standings), max(most, size.height - 32), size.height // 5)
        shown = with_mine(self._standings, lambda row: row["name"] == me, rows)
        table = [
            standings.heading(width),
            *(standings.standing_row(row, self.view, width) for row in shown),
        ]
        foot = self._detail(width)
        height = size.height - len(table) - len(foot) - 4
        # What the board has no use for goes to space between the parts.
        spare = height - len(self._board(Size(width - _MIN_LIST_WIDTH, height), size).lines)
        head = [
            self._title(width),
            self._tally(width),
            *[[]] * (spare >= 2),
            *table,
            *[[]] * (spare >= 1),
        ]
        head.append(self._tab_bar(width))
        height = size.height - len(head) - len(foot) - 1
        body = self._body(Size(width, height), size, top=len(head))
        return [*head, *to_height(body, height), *foot]

    def _draw_cramped(self, size: Size) -> list[Line]:
        results = self._results
        tally = f"{results['found_count']}/{results['possible_count']}"
        score = f"{phrases.percent(results['percent'])} {counted(results['score'], 'pt')}"
        head = [plain(f"{tally} {score}", "heading")]
        if size.height > self._round.board.height + 2:
            head.append(self._tab_bar(size.width))
        height = size.height - 1 - len(head)
        return head + to_height(self._body(Size(size.width, height), size, top=len(head)), height)

    def _footer(self, width: int, typed: str) -> Line:
        if typed or self._browser.tile:
            hints = [("Enter", "end filter"), ("Ctrl-T", "next tile"), ("Tab", "next list")]
            return key_hints([*hints, ("Ctrl-C", "leave")], width)
        again = "play again"
        if self._round.kind:
            again = "practise more" if self._round.kind == SoloKind.PRACTICE else "new board"
        return self.footer(again, [("Tab", "lists"), ("a-z", "filter")], width)

    def _title(self, width: int) -> Line:
        finished = self._round
        parts = [plain("BOGGLE", "brand"), plain(phrases.round_name(finished))]
        if won := wording.winner(finished, self._results, self.view.name):
            parts.append(plain(won, "good heading"))
        title, code = joined(parts, DOT), plain(f"code {finished.code}", "faint")
        fits = finished.code and width_of(title) + width_of(code) < width
        return spread(title, code if fits else plain("/code replays it", "faint"), width)

    def _tally(self, width: int) -> Line:
        tally = plain(f"{wording.tally(self._round, self._results)}.", "heading")
        common = wording.common_tally(self._round, self._results)
        if not common:
            return tally
        share = common.split()[0]
        wordings = (common, f"{share} of common words", f"{share} of common")
        fitting = (text for text in wordings if width_of(tally) + len(text) + 2 <= width)
        return tally + plain(f" {next(fitting, wordings[-1])}.")

    def _tab_bar(self, width: int) -> Line:
        browser = self._browser
        titles = [_TITLES.get(tab, tab.capitalize()) for tab in browser.tabs]
        with_counts = [
            f"{title} {browser.count(tab):,}" if tab in _COUNTED_TABS else title
            for tab, title in zip(browser.tabs, titles, strict=True)
        ]
        fits = len("  ".join(with_counts)) + 2 <= width
        return tab_bar(with_counts if fits else titles, browser.tabs.index(browser.tab), width)

    def _board(self, room: Size, screen: Size) -> Drawing:
        browser, entry = self._browser, self._browser.entry
        return draw_board(
            self._round.board,
            room,
            path=browser.path(entry) if entry else (),
            word=entry.word if entry else "",
            numbered=True,
            mark=browser.tile,
            enlarge=is_large(Size(screen.width - _NOTES_WIDTH // 2, screen.height)),
        )

    def _body(self, room: Size, screen: Size, top: int) -> list[Line]:
        browser, self._drawn = self._browser, None
        if browser.tab == PLAYERS:
            return browser.chooser.draw(room, room.width, lambda i: self._player(i, room.width))
        cramped = room.width < _ROOMY.width
        least_list = 10 if cramped else max(_MIN_LIST_WIDTH, min(_NOTES_WIDTH, room.width - 38))
        drawing = self._board(Size(room.width - least_list - 1, room.height), screen)
        # In a tiny terminal, a corner of the board is worth less than the words.
        left = 0 if drawing.corner and cramped else drawing.width + 1
        self._drawn = (drawing, top) if left else None
        entries, list_room = browser.entries, Size(room.width - left, room.height)
        width = list_room.width if entries and entries[0].note else self._word_width
        items = browser.chooser.draw(list_room, width, lambda index: self._item(entries[index]))
        return beside((drawing.lines, left), (items or [plain(" No words.")], list_room.width))

    def _player(self, index: int, width: int) -> Line:
        line = standings.standing_row(self._standings[index], self.view, width)
        chosen = index == self._browser.chooser.index
        return [("chosen", text) for _, text in line] if chosen else line

    def _item(self, entry: Entry) -> Line:
        word, lists = entry.word, self._lists
        mark, style = " ", "" if word in lists.common or not lists.common else "faint"
        if word in lists.found:
            mark, style = ("✗", "bad") if lists.is_cancelled(word) else ("✓", "good heading")
        if entry is self._browser.entry:
            line = [("key", ">"), (style, mark), ("chosen", word)]
        else:
            line = plain(f" {mark}{word}", style)
        line += plain("?" * (word in lists.hinted), "mark")
        if not entry.note:
            return line
        # A note matters more than the columns do.
        width = max(width_of(line) + 1, min(self._word_width, 11))
        return fit(line, width) + plain(entry.note, "heading" if "won" in entry.note else "faint")

    def _detail(self, width: int) -> list[Line]:
        """The chosen word, its meaning, and the latest chat if there is any."""
        entry, lists, lines = self._browser.entry, self._lists, list[Line]()
        parts: list[Line] = []
        if entry:
            word = entry.word
            facts = [counted(lists.points[word], "point")] if word in lists.points else []
            facts.append(lists.who_found(word))
            facts += ["hinted"] * (word in lists.hinted)
            facts += ["common" if word in lists.common else "obscure"] * bool(lists.common)
            parts = [plain(word.upper(), "heading"), *map(plain, facts)]
            lines = wrapped(self._meaning(word), width)
        if tile := self._browser.tile:
            parts.append(plain(f"using {self._round.board.tiles[tile].capitalize()}", "mark"))
        head = spread(joined(parts, DOT), plain(self._browser.chooser.page_label(), "faint"), width)
        chat = self.latest_chat(width, 1)
        return [head, *to_height(lines, 2 - len(chat)), *chat]

    def _meaning(self, word: str) -> str:
        senses = self._round.definitions.get(word)
        if senses is None:
            if word not in self._asked:
                self._asked.add(word)
                self.client.send({"type": "define", "word": word})
            return ""
        return "  ".join(wording.sense_line(word, sense) for sense in senses) or "No definition."


def _filter_text(typed: str) -> str:
    return fold(typed.strip())

"""The screen after a round: the standings, and every word with its path."""

from dataclasses import dataclass

from ....protocol.boggle.messages import Results, Standing
from ....protocol.text import counted
from ... import phrases
from ...connection import Client
from ...view import RoundView, View
from .. import chooser
from ..chooser import Chooser
from ..players import name_cell, with_mine
from ..screen import Screen
from ..text import DOT, Line, Page, Size, beside, fit, joined, key_hints, plain, spread, to_height
from .board import draw_board

_ROOMY = Size(48, 16)
_MIN_LIST_WIDTH = 18
_STANDINGS_SHOWN = 4
_ALWAYS_IN_TABLE = 3  # More players than this get a tab of their own.
_WIDEST_WORD_COLUMN = 20


@dataclass(frozen=True)
class _Tab:
    title: str
    words: list[str] | None  # None lists the players instead.
    chooser: Chooser

    @property
    def word(self) -> str:
        return self.words[self.chooser.index] if self.words else ""


class ResultsScreen(Screen):
    def __init__(self, view: View, client: Client, finished: RoundView, results: Results) -> None:
        super().__init__(view, client)
        self._round = finished
        self._results = results
        self._standings = results.get("standings", [])
        self._found = set(results["found"])
        words = results["words"]
        self._points = dict(zip(words, results.get("word_points", []), strict=False))
        self._word_width = min(_WIDEST_WORD_COLUMN, max(map(len, words), default=0) + 3)
        missed = [word for word in words if word not in self._found]
        lists = {"All": words, "Mine": results["found"], "Missed": missed}
        lists["Longest"] = sorted(words, key=len, reverse=True)
        self._tabs = [_Tab(title, items, Chooser(len(items))) for title, items in lists.items()]
        if len(self._standings) > _ALWAYS_IN_TABLE:
            self._tabs.append(_Tab("Players", None, Chooser(len(self._standings))))
        self._tab = self._tabs[0]

    def wanted_keys(self) -> set[str]:
        return {"enter", "tab", "s-tab", *chooser.KEYS}

    def press(self, key: str) -> None:
        if key == "enter":
            self.get_ready()
        elif key in chooser.KEYS:
            self._tab.chooser.press(key)
        else:
            index = self._tabs.index(self._tab) + (1 if key == "tab" else -1)
            self._tab = self._tabs[index % len(self._tabs)]

    def draw(self, size: Size, typed: str, now: float) -> Page:
        hints = [("Tab", "next list"), ("Arrows", "choose"), ("Ctrl-C", "leave")]
        if self.view.waiting_for_others:
            holdup = plain(phrases.holdup(self.view), "good")
            footer = spread(holdup, key_hints(hints[-1:], size.width), size.width)
        else:
            footer = key_hints([("Enter", "play again"), *hints], size.width)
        if size.width < _ROOMY.width or size.height < _ROOMY.height:
            return Page(self._draw_cramped(size), [footer])

        head = [self._title(size.width), plain(f"{phrases.tally(self._results)}.", "heading")]
        # The standings get what a board of dice can spare.
        rows = min(len(self._standings), max(_STANDINGS_SHOWN, size.height - 22), size.height // 5)
        spare = size.height - len(head) - rows - 16
        shown = with_mine(self._standings, lambda row: row["name"] == self.view.name, rows)
        head += [[]] * (spare >= 2)
        head += [_columns(size.width), *(self._standing(row, size.width) for row in shown)]
        head += [[]] * (spare >= 1)
        height = size.height - len(head) - 3
        body = self._body(Size(size.width, height), _MIN_LIST_WIDTH)
        top = [*head, self._tab_bar(size.width), *to_height(body, height)]
        return Page(top, [self._detail(), footer])

    def _draw_cramped(self, size: Size) -> list[Line]:
        results = self._results
        tally = f"{results['found_count']}/{results['possible_count']}"
        score = f"{phrases.percent(results['percent'])} {counted(results['score'], 'pt')}"
        head = [plain(f"{tally} {score}", "heading")]
        if size.height > self._round.board.height + 2:
            head.append(plain(self._tab.title, "key"))
        height = size.height - 1 - len(head)
        return head + to_height(self._body(Size(size.width, height), 10), height)

    def _title(self, width: int) -> Line:
        parts = [plain("BOGGLE", "brand"), plain(f"round {self._round.number}")]
        if won := phrases.winner(self._results, self.view.name):
            parts.append(plain(won, "good heading"))
        return spread(joined(parts, DOT), plain(self.view.name, "me"), width)

    def _standing(self, standing: Standing, width: int) -> Line:
        name = standing["name"]
        statuses = {player["name"]: player["status"] for player in self.view.players}
        note = {"ready": "(ready)", "offline": "(offline)", "left": "(left)"}.get(
            statuses.get(name, "left"), ""
        )
        cell = name_cell(name, self.view.name, _name_width(width), note)
        figures = (standing["score"], standing["total"], standing["found_count"])
        best = (standing["best_word"] or "").upper()
        style = "me" if name == self.view.name else ""
        return _table_row(str(standing["rank"]), cell, figures, best, style, width)

    def _tab_bar(self, width: int) -> Line:
        labels = []
        for tab in self._tabs:
            counts = width >= 70 and tab.title in ("All", "Mine", "Missed")
            text = f"{tab.title} {tab.chooser.count:,}" if counts else tab.title
            labels.append(plain(f"[{text}]", "key") if tab is self._tab else plain(f" {text} "))
        return spread(joined(labels, plain(" ")), plain(self._tab.chooser.page_label()), width)

    def _body(self, room: Size, list_width: int) -> list[Line]:
        tab, board = self._tab, self._round.board
        if tab.words is None:
            return tab.chooser.draw(room, room.width, lambda index: self._player(index, room.width))
        board_room = Size(room.width - list_width - 1, room.height)
        path = board.trace(tab.word).path
        drawing = draw_board(board, board_room, path=path, word=tab.word, numbered=True)
        # In a tiny terminal, a corner of the board is worth less than the words.
        left = 0 if drawing.corner and room.width < _ROOMY.width else drawing.width + 1
        words = tab.words
        list_room = Size(room.width - left, room.height)
        items = tab.chooser.draw(list_room, self._word_width, lambda i: self._word(words[i]))
        return beside((drawing.lines, left), (items or [plain(" No words.")], list_room.width))

    def _player(self, index: int, width: int) -> Line:
        line = self._standing(self._standings[index], width)
        chosen = index == self._tab.chooser.index
        return [("chosen", text) for _, text in line] if chosen else line

    def _word(self, word: str) -> Line:
        found = word in self._found
        if word == self._tab.word:
            return [("key", ">"), ("good", "✓" if found else " "), ("chosen", word)]
        return plain(f" ✓{word}", "good heading") if found else plain(f"  {word}")

    def _detail(self) -> Line:
        word = self._tab.word
        if not word:
            return []
        parts = [plain(word.upper(), "heading")]
        if word in self._points:
            parts.append(plain(counted(self._points[word], "point")))
        parts.append(plain("you found it", "good") if word in self._found else plain("missed"))
        return joined(parts, DOT)


def _name_width(width: int) -> int:
    return max(12, min(30, width - 42))


def _columns(width: int) -> Line:
    name = plain("  Player", "faint")
    return _table_row("#", name, ("Round", "Total", "Words"), "Best word", "faint", width)


def _table_row(
    rank: str, name: Line, figures: tuple[object, ...], best: str, style: str, width: int
) -> Line:
    rest = "".join(f"{figure:>7}" for figure in figures) + f"   {best}"
    return plain(f"{rank:>2} ", style) + fit(name, _name_width(width)) + plain(rest, style)

"""The screen after a race: the standings, beside a replay of the best solution."""

from ....protocol.blocks.messages import Standing
from ....protocol.blocks.puzzle import Block
from ... import phrases
from ...net.client import Client
from ...screens.after_round import KEYS, AfterRound
from ...screens.players import name_cell, with_mine
from ...screens.text import (
    Line,
    Page,
    Size,
    fit,
    plain,
    spread,
    tab_bar,
    title_line,
    to_height,
    with_pane,
)
from ...view import View
from .. import wording
from ..view import RaceView
from . import animation
from .tray import draw_tray

_NARROWEST_PANE = 24
_STEP_SECONDS = 0.25  # The screen's own pace.
_PAUSE_STEPS = 6  # At either end.


class Replay:
    def __init__(self, title: str, finished: RaceView, shifts: list[list[int]]) -> None:
        self.title, self._start = title, finished.puzzle.blocks
        self.steps = list(animation.steps(self._start, shifts))

    def at(self, count: int) -> tuple[list[Block], int, int | None]:
        """After so many steps: the blocks, the moves made, and which block has just moved."""
        blocks, moves, number = list(self._start), 0, None
        for moves, number, block in self.steps[:count]:  # noqa: B007
            blocks[number] = block
        return blocks, moves, number


class ResultsScreen(AfterRound):
    def __init__(self, view: View, client: Client, finished: RaceView) -> None:
        super().__init__(view, client)
        self._round, results = finished, finished.results
        self._replays = [Replay("Shortest", finished, results["shortest"])]
        if (winning := results["winning"]) and results["standings"]:
            self._replays.insert(0, Replay(results["standings"][0]["name"], finished, winning))
        self._shown, self._step = 0, 0
        self._began: float | None = None
        self._is_paused = False

    def wanted_keys(self) -> set[str]:
        return {*KEYS, "tab", "left", "right"}

    def takes_text(self) -> bool:
        return False

    def press(self, key: str, typed: str) -> str:
        if key in KEYS:
            self.go_on(key)
        elif key == "tab":
            self._shown = (self._shown + 1) % len(self._replays)
            self._began, self._is_paused = None, False
        else:
            last = len(self._replays[self._shown].steps)
            self._step = max(0, min(last, self._step + (1 if key == "right" else -1)))
            self._is_paused = True
        return ""

    def draw(self, size: Size, typed: str, now: float) -> Page:
        finished, view, replay = self._round, self.view, self._replays[self._shown]
        if not self._is_paused:
            self._began = now if self._began is None else self._began
            tick = int((now - self._began) / _STEP_SECONDS) % (len(replay.steps) + 2 * _PAUSE_STEPS)
            self._step = max(0, min(len(replay.steps), tick - _PAUSE_STEPS))
        blocks, moves, number = replay.at(self._step)
        won = plain(wording.winner(finished, view.name), "good heading")
        parts = [plain(phrases.round_name(finished)), plain(finished.name), won]
        head = [title_line(finished.game, parts, plain(view.name, "me"), size.width)]
        if size.height > 12:
            tabs = tab_bar([each.title for each in self._replays], self._shown, size.width)
            head += [*[[]] * (size.height > 22), tabs + plain(f"  move {moves}", "faint")]
        room = Size(size.width, size.height - len(head) - 1)
        drawn = draw_tray(finished.puzzle, blocks, Size(room.width // 2, room.height), number)
        body = with_pane(drawn.lines, room, self._pane, _NARROWEST_PANE) or self._pane(room)
        hints = [("Tab", "replay"), ("←→", "step")]
        footer = self.footer("next puzzle", hints, size.width)
        return Page(head + to_height(body, room.height), [footer])

    def _pane(self, room: Size) -> list[Line]:
        me, rows = self.view.name, phrases.all_standings(self._round.results)
        shown = with_mine(rows, lambda row: row["name"] == me, max(2, room.height * 2 // 3 - 3))
        lines = [spread(plain("#    PLAYER", "heading"), plain("pts total", "faint"), room.width)]
        lines += [self._standing(row, room.width) for row in shown]
        lines += [[], plain(f"  It can be done in {self._round.shortest} moves.", "faint"), []]
        return lines + self.latest_chat(room.width, room.height - len(lines))

    def _standing(self, row: Standing, width: int) -> Line:
        name_width = max(8, width - 40)
        name = fit(name_cell(row["name"], self.view.name, name_width), name_width)
        left = [("", f"{row['rank']:<3}"), *name, ("", f" {wording.performance(row)}")]
        return spread(left, plain(f"{row['score']} {row['total']:5}"), width)

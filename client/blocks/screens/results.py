"""The screen after a race: the standings, beside a replay of the best solution."""

from collections.abc import Sequence
from typing import NamedTuple

from ....protocol.blocks.messages import Standing
from ....protocol.blocks.puzzle import Block
from ... import phrases
from ...net.client import Client
from ...screens.drawing.text import (
    Line,
    Page,
    Size,
    fit,
    plain,
    spread,
    tab_bar,
    title_line,
    to_height,
    width_of,
    with_pane,
    wrapped,
)
from ...screens.panes.players import name_cell, top_rows_with_mine
from ...screens.results import NEXT_ROUND_KEYS, ResultsScreen
from ...view import View
from .. import wording
from ..view import RaceView
from . import animation
from .tray import draw_tray

_MIN_PANE_WIDTH = 24
_MIN_NAME_WIDTH = 8
_OTHER_COLUMNS_WIDTH = 40
_MIN_HEIGHT_FOR_TABS = 13
_MIN_HEIGHT_FOR_GAP = 23
_STEP_SECONDS = 0.25
_PAUSE_STEPS = 6  # A replay waits this long at its start and at its end.


class _Frame(NamedTuple):
    blocks: list[Block]
    move_count: int
    moving_block: int | None  # The number of the block that has just moved.


class _Replay:
    def __init__(self, title: str, start: Sequence[Block], shifts: list[list[int]]) -> None:
        self.title = title
        self._start = start
        self._steps = list(animation.steps(start, shifts))
        self.step_count = len(self._steps)

    def frame(self, steps_made: int) -> _Frame:
        blocks = list(self._start)
        steps = self._steps[:steps_made]
        if not steps:
            return _Frame(blocks, 0, None)
        for step in steps:
            blocks[step.number] = step.block
        return _Frame(blocks, steps[-1].move_count, steps[-1].number)


class RaceResultsScreen(ResultsScreen):
    allows_slashes = True

    def __init__(self, view: View, client: Client, finished: RaceView) -> None:
        super().__init__(view, client)
        self._round = finished
        results = finished.results
        start = finished.puzzle.blocks
        self._replays = []
        if results["winning"] and results["standings"]:
            winner_name = results["standings"][0]["name"]
            self._replays.append(_Replay(winner_name, start, results["winning"]))
        if results["shortest"]:
            title = "Shortest" if finished.is_shortest_known else "The solver's"
            self._replays.append(_Replay(title, start, results["shortest"]))
        if not self._replays:
            self._replays.append(_Replay("The start", start, []))

        self._replay_index = 0
        self._steps_made = 0
        self._started_at: float | None = None  # None until the replay is first drawn.
        self._is_paused = False

    @property
    def _replay(self) -> _Replay:
        return self._replays[self._replay_index]

    def wanted_keys(self) -> set[str]:
        return {*NEXT_ROUND_KEYS, "tab", "left", "right", "c-l"}

    def press(self, key: str, typed: str) -> str:
        if key == "enter" and typed:
            return self.send_chat(typed)
        if key == "c-l":
            return "/puzzles\n"
        if key in NEXT_ROUND_KEYS:
            self.press_next_round_key(key)
        elif key == "tab":
            self._replay_index = (self._replay_index + 1) % len(self._replays)
            self._started_at = None
            self._is_paused = False
        else:
            self._go_to_step(self._steps_made + (1 if key == "right" else -1))
            self._is_paused = True
        return typed

    def _go_to_step(self, steps_made: int) -> None:
        self._steps_made = max(0, min(self._replay.step_count, steps_made))

    def _advance_replay(self, now: float) -> None:
        """Go to the step that is due. The replay repeats for as long as it is shown."""
        if self._started_at is None:
            self._started_at = now
        ticks = int((now - self._started_at) / _STEP_SECONDS)
        ticks_per_loop = self._replay.step_count + 2 * _PAUSE_STEPS
        self._go_to_step(ticks % ticks_per_loop - _PAUSE_STEPS)

    def seconds_until_change(self, now: float) -> float | None:
        if self._is_paused or self._started_at is None:
            return None
        return _STEP_SECONDS - (now - self._started_at) % _STEP_SECONDS

    def draw(self, size: Size, typed: str, now: float) -> Page:
        if not self._is_paused:
            self._advance_replay(now)
        frame = self._replay.frame(self._steps_made)

        header = [self._draw_title(size.width)]
        if size.height >= _MIN_HEIGHT_FOR_GAP:
            header.append([])
        if size.height >= _MIN_HEIGHT_FOR_TABS:
            titles = [replay.title for replay in self._replays]
            tabs = tab_bar(titles, self._replay_index, size.width)
            header.append(tabs + plain(f"  move {frame.move_count}", "faint"))

        space = Size(size.width, size.height - len(header) - 1)
        tray_space = Size(space.width // 2, space.height)
        tray = draw_tray(self._round.puzzle, frame.blocks, tray_space, frame.moving_block).lines
        body = with_pane(tray, space, self._draw_pane, _MIN_PANE_WIDTH) or self._draw_pane(space)
        hints = [("Tab", "replay"), ("←→", "step")]
        if "puzzles" in self.view.features:
            hints.insert(0, ("^L", "list"))
        footer = self.footer("next puzzle", hints, size.width)
        page = Page(header + to_height(body, space.height), [footer])
        return self.with_chat_line(page, typed, size.width)

    def _draw_title(self, width: int) -> Line:
        finished = self._round
        winner = plain(wording.winner(finished, self.view.name_in_round), "good heading")
        parts = [plain(phrases.round_name(finished)), plain(finished.puzzle_name), winner]
        return title_line(finished.game, parts, plain(self.view.name, "me"), width)

    def _draw_pane(self, space: Size) -> list[Line]:
        heading = spread(plain("#    PLAYER", "heading"), plain("pts total", "faint"), space.width)
        notes = [
            wording.fewest_line(self._round, with_unit=True),
            *wording.hint_notes(self._round, self.view.name_in_round),
        ]
        note_lines = wrapped(" ".join(notes), space.width - 2, "faint")
        ending = [[], *(plain("  ") + line for line in note_lines), []]
        # About a third of the pane is left for the chat.
        max_rows = max(2, space.height * 2 // 3 - len(ending))
        standings = phrases.all_standings(self._round.results)
        shown = top_rows_with_mine(standings, self.view.name_in_round, max_rows)
        lines = [heading, *(self._draw_standing(row, space.width) for row in shown), *ending]
        return lines + self.latest_chat(space.width, space.height - len(lines))

    def _draw_standing(self, row: Standing, width: int) -> Line:
        name_width = max(_MIN_NAME_WIDTH, width - _OTHER_COLUMNS_WIDTH)
        name = fit(name_cell(row["name"], self.view.name_in_round, name_width), name_width)
        left = plain(f"{row['rank']:<3}") + name
        scores = plain(f"{row['score']} {row['total']:5}")
        performance = plain(f" {wording.performance(row)}")
        if width_of(left + performance + scores) >= width:
            # The moves and the hints make the score, so the time gives way.
            performance = plain(f" {wording.performance(row, with_time=False)}")
        return spread(left + performance, scores, width)

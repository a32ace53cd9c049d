"""The Stats, History, Leaders, Daily and Saves tabs."""

import textwrap

from ....protocol.history import CLOCKS, Leader, PastRound, PersonalBest, SoloKind, Stats
from ....protocol.messages import Id
from ....protocol.saves import SaveListing
from ....protocol.text import counted
from ... import phrases, reports
from ...commands import solo_request
from ...interface import ClientGame
from ...net.client import Client
from ...view import View
from ..drawing.text import Line, Size, beside, plain, width_of
from .menu import Confirmation, MenuRow

_MAX_COLUMN_WIDTH = 20
_COLUMN_GAP = 2
_MIN_BEST_WIDTH = 20
_BEST_INDENT = " " * 10  # A wrapped line starts a little to the right of the category.
_MAX_CHART_HEIGHT = 5
_MIN_HEIGHT_FOR_HABITS = 8
_MIN_WIDTH_FOR_LISTS = 60  # In less, the personal bests take the place of the game's own lists.


class RecordTabs:
    """Builds the tabs that show past rounds and saved games."""

    def __init__(self, view: View, client: Client) -> None:
        self._view = view
        self._client = client
        self._chart_index = 0  # Which kind of round the Stats tab has a chart of.

    @property
    def can_play_solo(self) -> bool:
        view = self._view
        # A stray Enter must not take a player out of a round in which they have scored.
        if view.can_move and view.round and view.round.has_progress:
            return False
        return view.game.has_solo_rounds

    def play_solo(self, kind: SoloKind, opponent: Id | None = None) -> None:
        if self.can_play_solo:
            self._client.send(solo_request(kind, opponent))

    def draw_stats(self, space: Size) -> list[Line]:
        stats = self._view.stats
        game = self._view.game
        if stats is None or stats["game"] != game.name:
            return []
        lines = [plain(reports.headline(stats, game), "heading")]
        if stats["history"]:
            if (habits := reports.habits(stats)) and space.height >= _MIN_HEIGHT_FOR_HABITS:
                lines += [plain(habits), []]
            lines += self._draw_chart(stats, space)
            lines.append([])
            lines += _draw_highlights(stats, game, Size(space.width, space.height - len(lines)))
        return lines

    @property
    def has_several_charts(self) -> bool:
        stats = self._view.stats
        return stats is not None and len(reports.by_kind(stats["history"])) > 1

    def step_chart(self, step: int) -> None:
        self._chart_index += step

    def _draw_chart(self, stats: Stats, space: Size) -> list[Line]:
        """Draw the chart of the chosen kind of round, under its name."""
        groups = list(reports.by_kind(stats["history"]).items())
        index = self._chart_index % len(groups)
        kind, rounds = groups[index]
        lines = []
        if kind:
            name = f"← {kind} {index + 1}/{len(groups)} →" if len(groups) > 1 else kind
            figures = reports.kind_figures(rounds, self._view.game)
            lines.append(plain(name, "key") + plain(f"  {figures}"))
        height = max(1, min(_MAX_CHART_HEIGHT, space.height // 4))
        return lines + [plain(line, "clock") for line in reports.chart(rounds, space.width, height)]

    def draw_daily_result(self) -> list[Line]:
        """Draw the lines to paste, if the player has just finished a daily board."""
        lines = self._view.game.daily_lines(self._view)
        if not lines:
            return []
        advice = "Copy these lines for your friends. They stay in the terminal when you leave."
        return [plain(advice, "faint"), *map(plain, lines), []]

    def history_rows(self) -> list[MenuRow]:
        stats = self._view.stats
        if not stats or not stats["history"]:
            return [MenuRow("No rounds yet.")]
        return [self._history_row(past) for past in stats["history"]]

    def leader_rows(self) -> list[MenuRow]:
        leaderboard = self._view.leaderboard
        if not leaderboard or not leaderboard["leaders"]:
            return [MenuRow("Nobody yet.")]
        return [self._leader_row(leader) for leader in leaderboard["leaders"]]

    def daily_rows(self) -> list[MenuRow]:
        leaderboard = self._view.leaderboard
        note = leaderboard["day"] if leaderboard else ""
        if leaderboard and (streak := leaderboard.get("streak")):
            note += f"; your streak is {counted(streak, 'day')}"
        play = MenuRow(
            "Play today's board",
            help="Three minutes, on the same board as everyone here. Only your first try counts.",
            note=note,
            on_enter=lambda _: self.play_solo(SoloKind.DAILY),
            enter_label="play" if self.can_play_solo else "",
        )
        scores = leaderboard["daily"] if leaderboard else []
        rows = [MenuRow(f"{row['rank']}. {row['name']}", reports.daily_line(row)) for row in scores]
        if rows:
            rows.insert(0, MenuRow("TODAY'S SCORES", is_heading=True))
        return [play, *self._clock_rows(), *rows]

    def _clock_rows(self) -> list[MenuRow]:
        return [self._clock_row(kind) for kind in CLOCKS if "clocks" in self._view.features]

    def _clock_row(self, kind: SoloKind) -> MenuRow:
        note = phrases.CLOCK_SUMMARIES[kind]
        bests = self._view.stats.get("bests", []) if self._view.stats else []
        # A clock has a best for each size of board. The one that was played last comes first.
        if best := next((best for best in bests if best["rules"] == kind), None):
            note += f"; your best is {best['score']:,} ({reports.best_conditions(best)})"
        return MenuRow(
            kind.capitalize(),
            help=phrases.CLOCK_EXPLANATIONS[kind],
            note=note,
            on_enter=lambda _: self.play_solo(kind),
            enter_label="play" if self.can_play_solo else "",
        )

    def save_rows(self) -> list[MenuRow]:
        if not self._view.saves:
            return [MenuRow("No saved games.", help="In a game, Ctrl-S saves it.")]
        return [self._save_row(save) for save in self._view.saves]

    def _history_row(self, past: PastRound) -> MenuRow:
        label = f"#{past['number']}"
        value = reports.round_line(past)
        number = past["number"]
        has_ghost = bool(past["best"]) or past["player_count"] > 1
        if "review" not in self._view.features:
            if has_ghost:
                return self._ghost_row(label, value, number, "this round's players")
            return MenuRow(label, value)
        can_race = has_ghost and self.can_play_solo
        help_text = "See this round's results again."
        if "words_per_minute" in past:
            help_text += f" You found {past['words_per_minute']:.1f} words a minute."
        return MenuRow(
            label,
            value,
            help=help_text,
            extra=reports.pace(past),
            on_enter=lambda _: self._client.send(self._view.ask_for_past(number)),
            enter_label="open",
            on_race=(lambda: self.play_solo(SoloKind.GHOST, number)) if can_race else None,
        )

    def _leader_row(self, leader: Leader) -> MenuRow:
        name = leader["name"]
        value = reports.leader_line(leader, self._view.game)
        return self._ghost_row(f"{leader['rank']}. {name}", value, name, f"{name}'s latest round")

    def _ghost_row(self, label: str, value: str, opponent: Id, description: str) -> MenuRow:
        """Return a row on which Enter starts a race against a replay, if the game has those."""
        if not self._view.game.has_solo_rounds:
            return MenuRow(label, value)
        return MenuRow(
            label,
            value,
            help=f"Race the replay of {description}.",
            on_enter=lambda _: self.play_solo(SoloKind.GHOST, opponent),
            enter_label="race" if self.can_play_solo else "",
        )

    def _save_row(self, save: SaveListing) -> MenuRow:
        number = save["number"]
        forget = Confirmation(
            f"Delete the saved game {save['name']}?",
            "delete",
            lambda: self._client.send({"type": "forget", "save": number}),
        )
        return MenuRow(
            f"{number}. {save['name']}",
            phrases.save_line(save),
            help="Its people must all be in this room. A game in play is saved first.",
            on_enter=lambda _: self._client.send({"type": "load", "save": number}),
            enter_label="load",
            on_remove=lambda: forget,
        )


def _draw_highlights(stats: Stats, game: ClientGame, space: Size) -> list[Line]:
    """Draw the game's own lists side by side. Beside them go the bests and the rivals."""
    width = space.width

    def draw_list(title: str, items: list[str]) -> list[Line]:
        return [plain(title, "heading"), *map(plain, items)]

    columns = []
    for title, items in game.highlights(stats).items():
        lines = draw_list(title.upper(), items)
        needed_width = max(map(width_of, lines)) + _COLUMN_GAP
        columns.append((lines, min(needed_width, _MAX_COLUMN_WIDTH, width // 2)))
    bests = stats.get("bests", [])
    if bests and width < _MIN_WIDTH_FOR_LISTS:
        columns = []
    records_width = width - sum(column_width for _, column_width in columns)

    rivals = [reports.rivalry_line(rival) for rival in stats["head_to_head"]]
    height = space.height // 2 if rivals else space.height - 1
    records = _draw_bests(bests, Size(records_width, height))
    if rivals:
        records += draw_list("HEAD TO HEAD", rivals)
    return beside(*columns, (records, records_width))


def _draw_bests(bests: list[PersonalBest], space: Size) -> list[Line]:
    """Draw a heading and the bests that were played for last, with the highest score first."""

    def draw_best(best: PersonalBest) -> list[Line]:
        text = reports.best_line(best)
        width = max(space.width, _MIN_BEST_WIDTH)
        return [plain(line) for line in textwrap.wrap(text, width, subsequent_indent=_BEST_INDENT)]

    shown: list[PersonalBest] = []
    height = 0
    for best in bests:
        height += len(draw_best(best))
        if shown and height > space.height:
            break
        shown.append(best)
    lines = [line for best in reports.highest_first(shown) for line in draw_best(best)]
    return [plain("PERSONAL BESTS", "heading"), *lines] if lines else []

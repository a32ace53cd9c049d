"""The Stats, History, Leaders, Daily and Saves tabs."""

from ....protocol.history import Leader, PastRound, SoloKind, Stats
from ....protocol.messages import Id
from ....protocol.saves import SaveListing
from ... import phrases, reports
from ...commands import solo_request
from ...interface import ClientGame
from ...net.client import Client
from ...view import View
from ..text import Line, Size, beside, plain
from .menu import MenuRow

_MAX_COLUMN_WIDTH = 20
_MAX_CHART_HEIGHT = 5


class RecordTabs:
    """Builds the tabs that show past rounds and saved games."""

    def __init__(self, view: View, client: Client) -> None:
        self._view = view
        self._client = client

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
            chart_height = max(1, min(_MAX_CHART_HEIGHT, space.height // 3))
            chart = reports.chart(stats["history"], space.width, chart_height)
            lines += [plain(line, "clock") for line in chart]
            lines.append([])
            lines += _draw_highlights(stats, game, space.width)
        return lines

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
        play = MenuRow(
            "Play today's board",
            help="Three minutes, on the same board as everyone here. Only your first try counts.",
            note=leaderboard["day"] if leaderboard else "",
            on_enter=lambda _: self.play_solo(SoloKind.DAILY),
            enter_label="play" if self.can_play_solo else "",
        )
        scores = leaderboard["daily"] if leaderboard else []
        rows = [MenuRow(f"{row['rank']}. {row['name']}", reports.daily_line(row)) for row in scores]
        return [play, *rows]

    def save_rows(self) -> list[MenuRow]:
        if not self._view.saves:
            return [MenuRow("No saved games.", help="In a game, Ctrl-S saves it.")]
        return [self._save_row(save) for save in self._view.saves]

    def _history_row(self, past: PastRound) -> MenuRow:
        label = f"#{past['number']}"
        value = reports.round_line(past)
        if not past["best"] and past["player_count"] == 1:  # There is nothing to race against.
            return MenuRow(label, value)
        return self._ghost_row(label, value, past["number"], "this round's players")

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
        return MenuRow(
            f"{number}. {save['name']}",
            phrases.save_line(save),
            help="Its people must all be in this room. A game in play is saved first.",
            on_enter=lambda _: self._client.send({"type": "load", "save": number}),
            enter_label="load",
            on_remove=lambda: self._client.send({"type": "forget", "save": number}),
        )


def _draw_highlights(stats: Stats, game: ClientGame, width: int) -> list[Line]:
    """Draw the game's own lists side by side, and then the records against other players."""

    def draw_list(title: str, items: list[str]) -> list[Line]:
        return [plain(title, "heading"), *map(plain, items)]

    column_width = min(_MAX_COLUMN_WIDTH, width // 2)
    columns = [
        (draw_list(title.upper(), items), column_width)
        for title, items in game.highlights(stats).items()
    ]
    rivals = [reports.rivalry_line(rival) for rival in stats["head_to_head"]]
    head_to_head = draw_list("HEAD TO HEAD", rivals) if rivals else []
    return beside(*columns, (head_to_head, width - len(columns) * column_width))

"""The Stats, History, Leaders, Daily and Saves tabs."""

from functools import partial

from ....protocol.history import PastRound, SoloKind, Stats
from ....protocol.messages import Id
from ....protocol.saves import SaveListing
from ... import commands, phrases, reports
from ...interface import ClientGame
from ...net.client import Client
from ...view import View
from ..text import Line, Size, beside, plain
from .menu import Row

_COLUMN_WIDTH = 20
_CHART_HEIGHT = 5


class Records:
    def __init__(self, view: View, client: Client) -> None:
        self._view, self._client = view, client

    @property
    def may_play_alone(self) -> bool:
        """A stray Enter must not take a player out of a round that they have scored in."""
        view = self._view
        return view.game.has_solo_rounds and not (
            view.can_move and view.round and view.round.is_under_way
        )

    def practise(self) -> None:
        self._play(SoloKind.PRACTICE, None)

    def history(self) -> list[Row]:
        def row(past: PastRound) -> Row:
            label, line = f"#{past['number']}", reports.round_line(past)
            if not past["best"] and past["player_count"] == 1:
                return Row(label, line)
            return self._race(label, line, past["number"], "this round's players")

        history = self._view.stats["history"] if self._view.stats else []
        return list(map(row, history)) or [Row("No rounds yet.")]

    def leaders(self) -> list[Row]:
        return [
            self._race(
                f"{row['rank']}. {row['name']}",
                reports.leader_line(row, self._view.game),
                row["name"],
                f"{row['name']}'s latest round",
            )
            for row in (self._view.leaderboard["leaders"] if self._view.leaderboard else ())
        ] or [Row("Nobody yet.")]

    def daily(self) -> list[Row]:
        board = self._view.leaderboard
        play = Row(
            "Play today's board",
            help="Three minutes, on the same board as everyone here. Only your first try counts.",
            note=board["day"] if board else "",
            enter=lambda _: self._play(SoloKind.DAILY, None),
            enter_does="play" * self.may_play_alone,
        )
        rows = board["daily"] if board else []
        return [play, *(Row(f"{r['rank']}. {r['name']}", reports.daily_line(r)) for r in rows)]

    def saves(self) -> list[Row]:
        def row(save: SaveListing) -> Row:
            def send(kind: str) -> None:
                self._client.send({"type": kind, "save": save["number"]})

            return Row(
                f"{save['number']}. {save['name']}",
                phrases.save_line(save),
                "Its people must all be in this room. A game in play is saved first.",
                enter=lambda _: send("load"),
                enter_does="load",
                remove=partial(send, "forget"),
            )

        nothing = Row("No saved games.", help="In a game, Ctrl-S saves it.")
        return list(map(row, self._view.saves or ())) or [nothing]

    def stats_page(self, room: Size) -> list[Line]:
        stats, game = self._view.stats, self._view.game
        if stats is None or stats["game"] != game.name:
            return []
        lines = [plain(reports.headline(stats, game), "heading")]
        if stats["history"]:
            height = max(1, min(_CHART_HEIGHT, room.height // 3))
            bars = reports.chart(stats["history"], room.width, height)
            lines += [
                *(plain(line, "clock") for line in bars),
                [],
                *_lists(stats, game, room.width),
            ]
        return lines

    def _race(self, label: str, line: str, of: Id, whom: str) -> Row:
        if not self._view.game.has_solo_rounds:
            return Row(label, line)
        play = partial(self._play, SoloKind.GHOST, of)
        return Row(
            label,
            line,
            f"Race the replay of {whom}.",
            enter=lambda _: play(),
            enter_does="race" * self.may_play_alone,
        )

    def _play(self, kind: SoloKind, of: Id | None) -> None:
        if self.may_play_alone:
            self._client.send(commands.solo(kind, of))


def _lists(stats: Stats, game: ClientGame, width: int) -> list[Line]:
    def column(title: str, items: list[str]) -> list[Line]:
        return [plain(title, "heading"), *map(plain, items)]

    rivals = [f"{r['name']}: {reports.rivalry_line(r)}" for r in stats["head_to_head"]]
    each = min(_COLUMN_WIDTH, width // 2)
    own = [(column(title.upper(), items), each) for title, items in game.highlights(stats).items()]
    return beside(*own, (column("HEAD TO HEAD", rivals) if rivals else [], width - len(own) * each))

"""The Stats, History, Leaders and Daily tabs."""

from functools import partial

from ....protocol.history import PastRound, SoloKind, Stats
from ....protocol.messages import Id
from ... import commands, reports
from ...connection import Client
from ...view import View
from ..text import Line, Size, beside, plain
from .menu import Row

_COLUMN_WIDTH = 20
_CHART_HEIGHT = 5


class Records:
    def __init__(self, view: View, client: Client) -> None:
        self._view, self._client = view, client

    @property
    def may_leave(self) -> bool:
        """A stray Enter must not take a player out of a round that they have scored in."""
        return not (self._view.can_guess and self._view.round and self._view.round.found)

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
                reports.leader_line(row),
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
            enter_does="play" * self.may_leave,
        )
        rows = board["daily"] if board else []
        return [play, *(Row(f"{r['rank']}. {r['name']}", reports.daily_line(r)) for r in rows)]

    def stats_page(self, room: Size) -> list[Line]:
        stats = self._view.stats
        if stats is None:
            return []
        lines = [plain(reports.headline(stats), "heading")]
        if stats["history"]:
            height = max(1, min(_CHART_HEIGHT, room.height // 3))
            bars = reports.chart(stats["history"], room.width, height)
            lines += [*(plain(line, "clock") for line in bars), [], *_lists(stats, room.width)]
        return lines

    def _race(self, label: str, line: str, of: Id, whom: str) -> Row:
        play = partial(self._play, SoloKind.GHOST, of)
        return Row(
            label,
            line,
            f"Race the replay of {whom}.",
            enter=lambda _: play(),
            enter_does="race" * self.may_leave,
        )

    def _play(self, kind: SoloKind, of: Id | None) -> None:
        if self.may_leave:
            self._client.send(commands.solo(kind, of))


def _lists(stats: Stats, width: int) -> list[Line]:
    def column(title: str, items: list[str]) -> list[Line]:
        return [plain(title, "heading"), *map(plain, items)]

    rivals = [f"{r['name']}: {reports.rivalry_line(r)}" for r in stats["head_to_head"]]
    each = min(_COLUMN_WIDTH, width // 2)
    return beside(
        (column("BEST WORDS", reports.best_words(stats)), each),
        (column("MOST MISSED", reports.missed_words(stats)), each),
        (column("HEAD TO HEAD", rivals) if rivals else [], width - 2 * each),
    )

"""Statistics and leaderboards as text, for the screens, line mode and `boggle stats`."""

import math
from collections.abc import Sequence

from ..protocol.history import DailyScore, Leader, Leaderboard, PastRound, Rivalry, Stats
from ..protocol.text import counted
from .interface import ClientGame
from .phrases import WIDTH, comma_lines, percent, when

BARS = " ▁▂▃▄▅▆▇█"
_ROWS_TOLD = 10
_AXIS_WIDTH = 6


def headline(stats: Stats, game: ClientGame) -> str:
    if not stats["rounds"]:
        return f"{stats['name']} has not finished a round of {game.name.title()} yet."
    rounds, wins = counted(stats["rounds"], "round"), counted(stats["wins"], "win")
    share = f"{percent(stats['mean_percent'])} of {game.percent_of}"
    return f"{stats['name']}: {rounds}, {wins} against people, {share} on average."


def chart(history: Sequence[PastRound], width: int, height: int) -> list[str]:
    """A bar for each of the latest rounds, the oldest on the left."""
    room = max(1, width - _AXIS_WIDTH)
    values = [min(100.0, max(0.0, past["percent"])) for past in history[:room]][::-1]
    top, steps = max(1, math.ceil(max(values, default=0))), len(BARS) - 1
    thickness = min(3, room // max(1, len(values)))
    # Even nothing has a sliver, so that every round shows.
    levels = [max(1, round(value / top * height * steps)) for value in values]

    def bars(row: int) -> str:
        cells = (BARS[min(steps, max(0, level - row * steps))] for level in levels)
        return "".join((cell * max(1, thickness - 1)).ljust(thickness) for cell in cells).rstrip()

    labels = {0: "0%", height - 1: f"{top}%"}
    return [f"{labels.get(row, ''):>4} │{bars(row)}" for row in reversed(range(height))]


def round_line(past: PastRound) -> str:
    place = f"{past['place']}/{past['player_count']}" if past["place"] else ""
    return (
        f"{when(past['ended'])} {past['score']:>5} pt {percent(past['percent']):>6} {place:>5}  "
        f"{past['summary']}"
    )


def rivalry_line(rival: Rivalry) -> str:
    return f"won {rival['wins']}, lost {rival['losses']}, drew {rival['draws']}"


def leader_line(leader: Leader, game: ClientGame) -> str:
    wins, rounds = counted(leader["wins"], "win"), counted(leader["rounds"], "round")
    return f"{wins:>9} {rounds:>12} {percent(leader['mean_percent']):>6} of {game.percent_of}"


def daily_line(row: DailyScore) -> str:
    return f"{counted(row['score'], 'point'):>11} {percent(row['percent']):>6} of the words"


def stats_report(stats: Stats, game: ClientGame) -> list[str]:
    lines = [headline(stats, game)]
    if history := stats["history"]:
        lines += ["", f"Share of {game.percent_of}, round by round:", *chart(history, WIDTH, 4), ""]
        for title, items in game.highlights(stats).items():
            lines += comma_lines(f"{title}: ", items[:_ROWS_TOLD] or ["none"])
        lines += ["", "Latest rounds:"]
        lines += [f"{past['number']:>6}  {round_line(past)}" for past in history[:_ROWS_TOLD]]
    if rivals := stats["head_to_head"][:_ROWS_TOLD]:
        lines += ["", "Head to head:", *(f"  {r['name']}: {rivalry_line(r)}" for r in rivals)]
    return lines


def leaderboard_report(board: Leaderboard, game: ClientGame) -> list[str]:
    leaders = [f"{r['rank']:>3}. {r['name']:20} {leader_line(r, game)}" for r in board["leaders"]]
    today = [f"{r['rank']:>3}. {r['name']:20} {daily_line(r)}" for r in board["daily"]]
    nobody = ["  Nobody yet."]
    daily = ["", f"The daily board of {board['day']}:", *(today or nobody)]
    return ["Leaders, by wins against people:", *(leaders or nobody), *daily * game.has_solo_rounds]

"""Statistics and leaderboards as text, for the screens, line mode and `boggle stats`."""

import math
from collections.abc import Sequence

from ..protocol.history import DailyScore, Leader, Leaderboard, PastRound, Rivalry, Stats
from ..protocol.text import counted
from .interface import ClientGame
from .phrases import LINE_WIDTH, comma_lines, percent, when

BARS = " ▁▂▃▄▅▆▇█"
_LEVELS_PER_ROW = len(BARS) - 1
_MAX_BAR_WIDTH = 3  # Including the gap after the bar.
_AXIS_WIDTH = 6
_REPORT_CHART_HEIGHT = 4
_MAX_REPORT_ROWS = 10


def headline(stats: Stats, game: ClientGame) -> str:
    if not stats["rounds"]:
        return f"{stats['name']} has not finished a round of {game.name.title()} yet."
    rounds = counted(stats["rounds"], "round")
    wins = counted(stats["wins"], "win")
    share = f"{percent(stats['mean_percent'])} of {game.percent_of}"
    return f"{stats['name']}: {rounds}, {wins} against people, {share} on average."


def chart(history: Sequence[PastRound], width: int, height: int) -> list[str]:
    """Draw a bar for each of the latest rounds, with the oldest on the left."""
    plot_width = max(1, width - _AXIS_WIDTH)
    values = [min(100.0, max(0.0, past["percent"])) for past in reversed(history[:plot_width])]
    top_value = max(1, math.ceil(max(values, default=0)))
    bar_width = min(_MAX_BAR_WIDTH, plot_width // max(1, len(values)))
    # Even 0% has the lowest level, so that every round shows.
    levels = [max(1, round(value / top_value * height * _LEVELS_PER_ROW)) for value in values]

    labels = {0: "0%", height - 1: f"{top_value}%"}
    return [
        f"{labels.get(row, ''):>4} │{_chart_row(levels, row, bar_width)}"
        for row in reversed(range(height))
    ]


def _chart_row(levels: list[int], row: int, bar_width: int) -> str:
    """Draw the part of each bar that lies in this row. Row 0 is at the bottom."""
    text = ""
    for level in levels:
        level_in_row = min(_LEVELS_PER_ROW, max(0, level - row * _LEVELS_PER_ROW))
        bar = BARS[level_in_row] * max(1, bar_width - 1)
        text += bar.ljust(bar_width)
    return text.rstrip()


def round_line(past: PastRound) -> str:
    place = f"{past['place']}/{past['player_count']}" if past["place"] else ""
    return (
        f"{when(past['ended'])} {past['score']:>5} pt {percent(past['percent']):>6} {place:>5}  "
        f"{past['summary']}"
    )


def rivalry_line(rival: Rivalry) -> str:
    return f"{rival['name']}: won {rival['wins']}, lost {rival['losses']}, drew {rival['draws']}"


def leader_line(leader: Leader, game: ClientGame) -> str:
    wins = counted(leader["wins"], "win")
    rounds = counted(leader["rounds"], "round")
    return f"{wins:>9} {rounds:>12} {percent(leader['mean_percent']):>6} of {game.percent_of}"


def daily_line(row: DailyScore) -> str:
    return f"{counted(row['score'], 'point'):>11} {percent(row['percent']):>6} of the words"


def stats_report(stats: Stats, game: ClientGame) -> list[str]:
    lines = [headline(stats, game)]
    history = stats["history"]
    if history:
        lines += ["", f"Share of {game.percent_of}, round by round:"]
        lines += chart(history, LINE_WIDTH, _REPORT_CHART_HEIGHT)
        lines.append("")
        for title, items in game.highlights(stats).items():
            lines += comma_lines(f"{title}: ", items[:_MAX_REPORT_ROWS] or ["none"])
        lines += ["", "Latest rounds:"]
        lines += [f"{past['number']:>6}  {round_line(past)}" for past in history[:_MAX_REPORT_ROWS]]
    rivals = stats["head_to_head"][:_MAX_REPORT_ROWS]
    if rivals:
        lines += ["", "Head to head:"]
        lines += [f"  {rivalry_line(rival)}" for rival in rivals]
    return lines


def leaderboard_report(board: Leaderboard, game: ClientGame) -> list[str]:
    nobody = ["  Nobody yet."]
    leaders = [f"{_rank_and_name(row)} {leader_line(row, game)}" for row in board["leaders"]]
    lines = ["Leaders, by wins against people:"]
    lines += leaders or nobody
    if game.has_solo_rounds:
        daily = [f"{_rank_and_name(row)} {daily_line(row)}" for row in board["daily"]]
        lines += ["", f"The daily board of {board['day']}:"]
        lines += daily or nobody
    return lines


def _rank_and_name(row: Leader | DailyScore) -> str:
    # This is imported late, because it loads slowly and every command imports this file.
    from wcwidth import ljust

    return f"{row['rank']:>3}. {ljust(row['name'], 20)}"

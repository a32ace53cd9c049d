"""Statistics and leaderboards as text, for the screens, line mode and `boggle stats`."""

import math
from collections.abc import Sequence

from ..protocol.history import (
    DailyScore,
    Leader,
    Leaderboard,
    PastRound,
    PersonalBest,
    Rivalry,
    Stats,
    words_per_minute,
)
from ..protocol.text import clock, counted
from .interface import ClientGame
from .phrases import LINE_WIDTH, comma_lines, in_language, percent, when

BARS = " ▁▂▃▄▅▆▇█"
_LEVELS_PER_ROW = len(BARS) - 1
_MAX_BAR_WIDTH = 3  # Including the gap after the bar.
_AXIS_WIDTH = 6
_REPORT_CHART_HEIGHT = 4
_MAX_REPORT_ROWS = 10
_USUAL_SHORTEST = 3


def headline(stats: Stats, game: ClientGame) -> str:
    if not stats["rounds"]:
        what = game.name.title() + in_language(stats)
        return f"{stats['name']} has not finished a round of {what} yet."
    rounds = counted(stats["rounds"], "round") + in_language(stats)
    wins = counted(stats["wins"], "win")
    share = f"{percent(stats['mean_percent'])} of {game.percent_of}"
    return f"{stats['name']}: {rounds}, {wins} against people, {share} on average."


def habits(stats: Stats) -> str:
    """Return the player's pace and their daily streak, or "" if neither is known."""
    parts = []
    if "words_per_minute" in stats:
        parts.append(f"{stats['words_per_minute']:.1f} words a minute.")
    if streak := stats.get("streak"):
        parts.append(f"Daily streak: {counted(streak, 'day')}.")
    return " ".join(parts)


def by_kind(history: Sequence[PastRound]) -> dict[str, list[PastRound]]:
    """Group the rounds that belong in one chart. The kind that was played last comes first.

    If the game or the server has no kinds, there is one group, whose name is empty.
    """
    groups: dict[str, list[PastRound]] = {}
    for past in history:
        groups.setdefault(past.get("kind", ""), []).append(past)
    return groups


def kind_figures(rounds: Sequence[PastRound], game: ClientGame) -> str:
    """Sum up the rounds of one kind."""
    mean = sum(past["percent"] for past in rounds) / len(rounds)
    text = f"{counted(len(rounds), 'round')}, {percent(mean)} of {game.percent_of}"
    if timed := [past for past in rounds if "seconds" in past]:
        count = sum(past.get("found_count", 0) for past in timed)
        rate = words_per_minute(count, sum(past["seconds"] for past in timed))
        text += f", {rate:.1f} words a minute"
    return text


def highest_first(bests: Sequence[PersonalBest]) -> list[PersonalBest]:
    return sorted(bests, key=lambda best: best["score"], reverse=True)


def best_line(best: PersonalBest) -> str:
    return f"{best['score']:>6,}  {best['rules']}, {best_conditions(best)}"


def best_conditions(best: PersonalBest) -> str:
    """Return a best's category, without the name of its rules or its clock."""
    parts = [best["size"]]
    if "seconds" in best:
        parts.append(clock(best["seconds"]) if best["seconds"] else "untimed")
    if best.get("scoring", "standard") != "standard":
        parts.append(best["scoring"])
    if best.get("shortest", _USUAL_SHORTEST) != _USUAL_SHORTEST:
        parts.append(f"{best['shortest']}+ letters")
    if "wildcards" in best:
        parts.append(counted(best["wildcards"], "wildcard"))
    return ", ".join(parts)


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
    """Describe a past round, apart from its pace."""
    place = f"{past['place']}/{past['player_count']}" if past["place"] else ""
    return (
        f"{when(past['ended'])} {past['score']:>5} pt {percent(past['percent']):>6} {place:>5}  "
        f"{past['summary']}"
    )


def pace(past: PastRound) -> str:
    return f"{past['words_per_minute']:.1f} wpm" if "words_per_minute" in past else ""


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
        if text := habits(stats):
            lines.append(text)
        if bests := stats.get("bests"):
            lines += ["", "Personal bests:", *map(best_line, highest_first(bests))]
        lines += ["", f"Share of {game.percent_of}, round by round:"]
        for kind, rounds in by_kind(history).items():
            if kind:
                lines.append(f"{kind}: {kind_figures(rounds, game)}")
            lines += chart(rounds, LINE_WIDTH, _REPORT_CHART_HEIGHT)
        lines.append("")
        for title, items in game.highlights(stats).items():
            lines += comma_lines(f"{title}: ", items[:_MAX_REPORT_ROWS] or ["none"])
        lines += ["", "Latest rounds:"]
        for past in history[:_MAX_REPORT_ROWS]:
            line = f"{past['number']:>6}  {round_line(past)}"
            lines.append(f"{line}, {pace(past)}" if pace(past) else line)
    rivals = stats["head_to_head"][:_MAX_REPORT_ROWS]
    if rivals:
        lines += ["", "Head to head:"]
        lines += [f"  {rivalry_line(rival)}" for rival in rivals]
    return lines


def leaderboard_report(board: Leaderboard, game: ClientGame) -> list[str]:
    nobody = ["  Nobody yet."]
    leaders = [f"{_rank_and_name(row)} {leader_line(row, game)}" for row in board["leaders"]]
    lines = [f"Leaders{in_language(board)}, by wins against people:"]
    lines += leaders or nobody
    if game.has_solo_rounds:
        daily = [f"{_rank_and_name(row)} {daily_line(row)}" for row in board["daily"]]
        lines += ["", f"The daily board of {board['day']}{in_language(board)}:"]
        lines += daily or nobody
    return lines


def _rank_and_name(row: Leader | DailyScore) -> str:
    # This is imported late, because it loads slowly and every command imports this file.
    from wcwidth import ljust

    return f"{row['rank']:>3}. {ljust(row['name'], 20)}"

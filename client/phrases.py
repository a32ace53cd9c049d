"""The wording that line mode and the screens share, and the splitting of typed text."""

import math
import re
from collections.abc import Collection

from ..protocol.boggle.messages import Results, Standing, Verdict
from ..protocol.text import counted
from .view import Phase, RoundView, View

# Longer than any word, and far shorter than a frame.
_MAX_GUESS_LENGTH = 200
# What a list puts around its words: numbers, bullets, quotes and full stops.
_DECORATION = "0123456789.:!?()[]\"'\u2018\u2019\u201c\u201d\u2022-"


def split_guesses(text: str) -> list[str]:
    parts = [part for part in re.split(r"[\s,;]+", text) if part]
    words = [word for part in parts if (word := part.strip(_DECORATION))]
    return [word[:_MAX_GUESS_LENGTH] for word in words or parts]


def clock(seconds: float) -> str:
    minutes, rest = divmod(math.ceil(seconds), 60)
    return f"{minutes}:{rest:02}"


def listing(names: list[str], most: int = 3) -> str:
    """For example "ana, bo and cy", or "ana, bo and 5 others"."""
    if len(names) > most:
        names = [*names[: most - 1], f"{len(names) - most + 1} others"]
    return " and ".join([", ".join(names[:-1]), names[-1]] if len(names) > 1 else names)


def refusal(verdict: Verdict) -> str:
    word, message = verdict["word"].upper(), verdict["message"]
    return message if message.startswith(f"{word} ") else f"{word}: {message}"


def percent(value: float) -> str:
    """To a tenth, but never rounded up to everything or down to nothing."""
    if value in (0, 100):
        return f"{value:.0f}%"
    return "<0.1%" if value < 0.05 else f"{min(value, 99.9):.1f}%"


def tally(results: Results) -> str:
    if not results["possible_count"]:
        return "This board had no words"
    return (
        f"You found {results['found_count']:,} of {counted(results['possible_count'], 'word')} "
        f"({percent(results['percent'])}) for {counted(results['score'], 'point')}"
    )


def winner(results: Results, me: str) -> str | None:
    """Who won, if there was anyone to beat."""
    standings = results.get("standings", [])
    if len(standings) < 2:
        return None
    if not any(standing["score"] for standing in standings):
        return "nobody scored"
    best = [standing["name"] for standing in standings if standing["rank"] == 1]
    if len(best) > 1:
        return f"{listing(best)} tie"
    return "you win!" if best == [me] else f"{listing(best)} wins"


def standing_line(standing: Standing) -> str:
    best = f", best {standing['best_word'].upper()}" if standing["best_word"] else ""
    return (
        f"{standing['rank']}. {standing['name']}: {counted(standing['score'], 'point')}, "
        f"{counted(standing['found_count'], 'word')}{best}; {standing['total']:,} in total"
    )


def holdup(view: View) -> str:
    """Whom a player who is ready, or done, is waiting for."""
    if view.phase is Phase.PLAYING:
        others = view.others("playing")
        return f"Done. Waiting for {listing(others)}." if others else "Done."
    missing = view.players_needed - sum(player["status"] != "offline" for player in view.players)
    if view.players and missing > 0:
        return f"Ready. Waiting for {counted(missing, 'more player')} to join."
    others = view.others("waiting")
    return f"Ready. Waiting for {listing(others)}." if others else "Ready."


def summary(view: View) -> list[str]:
    """How the player did, to stay in the terminal after the screen has gone."""
    lines = []
    if view.last_finished:
        number, results = view.last_finished
        lines += [f"Round {number}. {tally(results)}.", *_your_words(results["found"])]
        lines += map(standing_line, results.get("standings", []))
    if view.phase is Phase.PLAYING and view.round and (view.round.found or not lines):
        lines += unfinished(view.round)
    return lines


def unfinished(current: RoundView) -> list[str]:
    so_far = f"{counted(len(current.found), 'word')} for {counted(current.score, 'point')}"
    return [f"Round {current.number}, unfinished: you found {so_far}.", *_your_words(current.found)]


def _your_words(words: Collection[str]) -> list[str]:
    return [f"Your words: {' '.join(sorted(words))}"] if words else []

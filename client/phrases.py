"""The wording that line mode and the screens share, and the splitting of typed text."""

import math
import re

from ..protocol.boggle.messages import Results, Standing, Verdict
from ..protocol.text import counted
from .view import Phase, View

# Longer than any word, and far shorter than a frame.
_MAX_GUESS_LENGTH = 200


def split_guesses(text: str) -> list[str]:
    return [word[:_MAX_GUESS_LENGTH] for word in re.split(r"[\s,;]+", text) if word]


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
    if not view.round:
        return []
    found = sorted(view.round.found)
    words = [f"Your words: {' '.join(found)}"] if found else []
    if not view.results:
        so_far = f"{counted(len(found), 'word')} for {counted(view.round.score, 'point')}"
        return [f"Round {view.round.number}, unfinished: you found {so_far}.", *words]
    standings = map(standing_line, view.results.get("standings", []))
    return [f"Round {view.round.number}. {tally(view.results)}.", *words, *standings]

"""The wording that line mode and the screens share, and the splitting of typed text."""

import re
from collections.abc import Collection

from ...protocol.boggle.messages import Results, Sense, Sharing, Standing, Verdict
from ...protocol.text import counted
from ..phrases import all_standings, heading, match_winner, percent, verdict_on
from .view import BoggleView

# Longer than any word, and far shorter than a frame.
_MAX_GUESS_LENGTH = 200
# What a list puts around its words: numbers, bullets, quotes and full stops.
_DECORATION = "0123456789.:!?()[]\"'\u2018\u2019\u201c\u201d\u2022-"


def split_guesses(text: str) -> list[str]:
    parts = [part for part in re.split(r"[\s,;]+", text) if part]
    words = [word for part in parts if (word := part.strip(_DECORATION))]
    return [word[:_MAX_GUESS_LENGTH] for word in words or parts]


def refusal(verdict: Verdict) -> str:
    word, message = verdict["word"].upper(), verdict["message"]
    return message if message.startswith(f"{word} ") else f"{word}: {message}"


def rules_line(current: BoggleView) -> str:
    """What a player needs to know of the rules, unless they are the usual ones."""
    notes: dict[str, str] = {Sharing.CANCELS: "shared words cancel", Sharing.TEAM: "one team"}
    if note := notes.get(current.sharing):
        return f"{current.rules}: {note}"
    return "" if current.rules == "standard" else current.rules


def sense_line(word: str, sense: Sense) -> str:
    base = "" if sense["base"] == word else f"{sense['base'].upper()}, "
    return f"({base}{sense['part']}) {sense['text']}"


def tally(finished: BoggleView, results: Results) -> str:
    if not results["possible_count"]:
        return "This board had no words"
    if finished.watched:
        return f"This board had {counted(results['possible_count'], 'word')}"
    team = finished.sharing == Sharing.TEAM
    return (
        f"You found {results['found_count']:,} of {counted(results['possible_count'], 'word')} "
        f"({percent(results['percent'])}){'; the team scored' if team else ' for'} "
        f"{counted(results['score'], 'point')}"
    )


def common_tally(finished: BoggleView, results: Results) -> str:
    if finished.watched or not results.get("common"):
        return ""
    share = percent(results.get("common_percent", 0))
    return f"{share} of the {len(results['common']):,} common words"


def winner(finished: BoggleView, results: Results, me: str) -> str | None:
    """Who won, if there was anyone to beat. At the end of a match, that is who won the match."""
    rows, match = results.get("standings", []), results.get("match")
    match_is_over = match and match["over"]
    if len(rows) < 2 or finished.sharing == Sharing.TEAM:
        return "the match is over" if match_is_over else None
    if match_is_over:
        return match_winner(results, me)
    if not any(standing["score"] for standing in rows):
        return "nobody scored"
    return verdict_on([standing["name"] for standing in rows if standing["rank"] == 1], me)


def standings(results: Results) -> list[Standing]:
    """By the round's score, or when a match is over, by the total."""
    rows: list[Standing] = all_standings(results)
    match = results.get("match")
    if not (match and match["over"]) or results.get("player_count", 0) > len(rows):
        return rows
    ranks: dict[int, int] = {}
    by_total = enumerate(sorted(rows, key=lambda row: -row["total"]), start=1)
    return [row | {"rank": ranks.setdefault(row["total"], place)} for place, row in by_total]


def standing_notes(standing: Standing) -> list[str]:
    hints, handicap = standing.get("hints"), standing.get("handicap")
    return [*([handicap] if handicap else []), *([counted(hints, "hint")] if hints else [])]


def standing_line(standing: Standing) -> str:
    best = f", best {standing['best_word'].upper()}" if standing["best_word"] else ""
    notes = "".join(f" ({note})" for note in standing_notes(standing))
    return (
        f"{standing['rank']}. {standing['name']}{notes}: {counted(standing['score'], 'point')}, "
        f"{counted(standing['found_count'], 'word')}{best}; {standing['total']:,} in total"
    )


def summary(shown: BoggleView) -> list[str]:
    if shown.outcome is None:
        so_far = f"{counted(len(shown.found), 'word')} for {counted(shown.score, 'point')}"
        lines = [f"{heading(shown)}, unfinished: you found {so_far}.", *_your_words(shown.found)]
        return [] if shown.watched else lines
    return [
        f"{heading(shown)}. {tally(shown, shown.results)}.",
        *_your_words(shown.results["found"]),
        *map(standing_line, standings(shown.results)),
        *[code_line(shown)] * bool(shown.code),
    ]


def code_line(current: BoggleView) -> str:
    return f"To play this round again: boggle --code {current.code}"


def _your_words(words: Collection[str]) -> list[str]:
    return [f"Your words: {' '.join(sorted(words))}"] if words else []

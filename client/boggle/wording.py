"""Boggle's wording that line mode and the screens share, and the splitting of typed text."""

import re
from collections.abc import Collection

from ...protocol.boggle.messages import Results, Sharing, Standing, Verdict
from ...protocol.text import counted
from .. import phrases
from .view import BoggleView

# This is longer than any word, and far shorter than a frame.
_MAX_GUESS_LENGTH = 200
# A pasted list may have these around its words: numbers, bullets, quotes and full stops.
_DECORATION = "0123456789.:!?()[]\"'\u2018\u2019\u201c\u201d\u2022-"


def split_guesses(text: str) -> list[str]:
    """Return the words in typed or pasted text."""
    parts = [part for part in re.split(r"[\s,;]+", text) if part]
    stripped_parts = [part.strip(_DECORATION) for part in parts]
    # Text that is all decoration is guessed as it is, so that the player gets a verdict.
    words = [part for part in stripped_parts if part] or parts
    return [word[:_MAX_GUESS_LENGTH] for word in words]


def refusal(verdict: Verdict) -> str:
    """Return why a guess was refused, starting with the word."""
    word = verdict["word"].upper()
    reason = verdict["message"]
    return reason if reason.startswith(f"{word} ") else f"{word}: {reason}"


def rules_line(current: BoggleView) -> str:
    """Return what a player needs to know about the rules, or "" for the usual rules."""
    if current.sharing == Sharing.CANCELS:
        return f"{current.rules}: shared words cancel"
    if current.sharing == Sharing.TEAM:
        return f"{current.rules}: one team"
    return "" if current.rules == "standard" else current.rules


def code_line(current: BoggleView) -> str:
    return f"To play this round again: boggle --code {current.code}"


def tally(finished: BoggleView) -> str:
    """Return how many words the player found, and their score."""
    results = finished.results
    if not results["possible_count"]:
        return "This board had no words"
    possible = counted(results["possible_count"], "word")
    if finished.is_watching:
        return f"This board had {possible}"
    percent = phrases.percent(results["percent"])
    found = f"You found {results['found_count']:,} of {possible} ({percent})"
    points = counted(results["score"], "point")
    if finished.sharing == Sharing.TEAM:
        return f"{found}; the team scored {points}"
    return f"{found} for {points}"


def common_tally(finished: BoggleView) -> str:
    """Return the share of the common words that the player found, or "" if that does not apply."""
    results = finished.results
    if finished.is_watching or not results.get("common"):
        return ""
    share = phrases.percent(results.get("common_percent", 0))
    return f"{share} of the {counted(len(results['common']), 'common word')}"


def winner(finished: BoggleView, my_name: str) -> str:
    """Return who won the round or, at its end, the match. Return "" if there was no contest."""
    results = finished.results
    rows = results.get("standings", [])
    is_match_over = phrases.is_match_over(results)
    if len(rows) < 2 or finished.sharing == Sharing.TEAM:
        return "the match is over" if is_match_over else ""
    if is_match_over:
        return phrases.who_wins_match(results, my_name)
    if not any(row["score"] for row in rows):
        return "nobody scored"
    return phrases.who_wins([row["name"] for row in rows if row["rank"] == 1], my_name)


def standings(results: Results) -> list[Standing]:
    """Return the rows, ranked by the round's score or, when a match is over, by the total."""
    rows: list[Standing] = phrases.all_standings(results)
    has_every_player = len(rows) >= results.get("player_count", 0)
    if not phrases.is_match_over(results) or not has_every_player:
        return rows

    rows.sort(key=lambda row: row["total"], reverse=True)
    rank_by_total: dict[int, int] = {}  # Equal totals share the best of their places.
    for place, row in enumerate(rows, start=1):
        rank_by_total.setdefault(row["total"], place)
    return [row | {"rank": rank_by_total[row["total"]]} for row in rows]


def standing_notes(standing: Standing) -> list[str]:
    notes = []
    if standing.get("handicap"):
        notes.append(standing["handicap"])
    if standing.get("hints"):
        notes.append(counted(standing["hints"], "hint"))
    return notes


def standing_line(standing: Standing) -> str:
    best = f", best {standing['best_word'].upper()}" if standing["best_word"] else ""
    notes = "".join(f" ({note})" for note in standing_notes(standing))
    return (
        f"{standing['rank']}. {standing['name']}{notes}: {counted(standing['score'], 'point')}, "
        f"{counted(standing['found_count'], 'word')}{best}; {standing['total']:,} in total"
    )


def summary(round_view: BoggleView) -> list[str]:
    heading = phrases.round_heading(round_view)
    if round_view.results_message is None:
        if round_view.is_watching:
            return []
        words = counted(len(round_view.found), "word")
        points = counted(round_view.score, "point")
        return [
            f"{heading}, unfinished: you found {words} for {points}.",
            *_your_words(round_view.found),
        ]

    lines = [f"{heading}. {tally(round_view)}."]
    lines += _your_words(round_view.results["found"])
    lines += [standing_line(standing) for standing in standings(round_view.results)]
    if round_view.code:
        lines.append(code_line(round_view))
    return lines


def _your_words(words: Collection[str]) -> list[str]:
    return [f"Your words: {' '.join(sorted(words))}"] if words else []

"""Boggle's wording that line mode and the screens share, and the splitting of typed text."""

import re
from collections.abc import Collection

from ...protocol.alphabet import Alphabet
from ...protocol.boggle.messages import Results, Sharing, Standing, Verdict
from ...protocol.text import counted, listing
from .. import phrases
from ..letter_keys import LetterKeys
from ..state import ClientState
from . import levels, moments, teams
from .view import BoggleView

# This is longer than any word, and far shorter than a frame.
_MAX_GUESS_LENGTH = 200
_MAX_ACCEPTED_NAMED = 10
# A pasted list may have these around its words: numbers, bullets, quotes and full stops.
_DECORATION = "0123456789.:!?()[]\"'\u2018\u2019\u201c\u201d\u2022-"
_DECORATION_IN_OTHER_LANGUAGES = _DECORATION + "«»„¡¿"
_LATIN_LETTER = re.compile("[A-Za-z]")
_QUOTED = re.compile(r"'(?P<word>.+)'\W*")


def split_guesses(text: str, keys: LetterKeys) -> list[str]:
    """Return the words in typed or pasted text, with letters in place of their keys."""
    parts = [_with_letters(part, keys) for part in re.split(r"[\s,;]+", text) if part]
    decoration = _DECORATION if keys.alphabet.is_english else _DECORATION_IN_OTHER_LANGUAGES
    stripped_parts = [part.strip(decoration) for part in parts]
    # Text that is all decoration is guessed as it is, so that the player gets a verdict.
    words = [part for part in stripped_parts if part] or parts
    return [word[:_MAX_GUESS_LENGTH] for word in words]


def _with_letters(part: str, keys: LetterKeys) -> str:
    """Convert the keys in a part of a line, unless they are a list's numbers or a word's quotes."""
    if not keys.by_letter or not _LATIN_LETTER.search(part):
        return part
    if quoted := _QUOTED.fullmatch(part):
        part = quoted["word"]
    return keys.convert(part)


def refusal(verdict: Verdict, alphabet: Alphabet) -> str:
    """Return why a guess was refused, starting with the word."""
    word = alphabet.upper(verdict["word"])
    reason = verdict["message"]
    return reason if reason.startswith(f"{word} ") else f"{word}: {reason}"


def rules_line(current: BoggleView) -> str:
    """Return what a player needs to know about the rules, or "" for the usual rules."""
    if current.sharing == Sharing.CANCELS:
        return f"{current.rules}: shared words cancel"
    if current.is_cooperative:
        return f"{current.rules}: one team"
    return "" if current.rules == "standard" else current.rules


def language_name(current: BoggleView) -> str:
    """Return the round's language, or "" for English."""
    return "" if current.alphabet.is_english else current.alphabet.name


def lesson_tally(current: BoggleView) -> str:
    """Return how many of the board's lesson words the player has found so far."""
    count = current.lesson["count"] if current.lesson else 0
    found = f"{len(current.lesson_found)} of {counted(count, 'word')} found"
    return f"{found}, well done" if current.has_all_lesson_words else found


def lesson_cheer(current: BoggleView, word: str) -> str:
    """Return the praise for a lesson word that the player has found."""
    if current.lesson is None or word not in current.lesson_found:
        return "A lesson word!"
    number = current.lesson_found.index(word) + 1
    if number >= current.lesson["count"]:
        return "A lesson word! Now you have them all!"
    return f"A lesson word! That is {number} of {current.lesson['count']}."


def lesson_result(finished: BoggleView) -> str:
    """Return how the player and the class did with the lesson's words, or "" if no lesson."""
    results = finished.results
    words = results.get("lesson")
    if not words:
        return ""
    missed_count = sum(not word["players"] for word in words)
    by_all = f"the class missed {missed_count or 'none'}"
    if finished.is_watching:
        return f"{counted(len(words), 'word')}; {by_all}"
    found = set(results["found"])
    found_count = sum(word["word"] in found for word in words)
    mine = f"you found {found_count} of {len(words)}"
    return f"{mine}; {by_all}" if len(results.get("standings", ())) > 1 else mine


def the_host(state: ClientState) -> str:
    return f"The host, {state.host}," if state.host else "The host"


def code_line(current: BoggleView) -> str:
    if current.clock:
        return f"To play this board with the usual clock: boggle --code {current.code}"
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
    if finished.is_cooperative:
        return f"{found}; the team scored {points}"
    return f"{found} for {points}"


def common_tally(finished: BoggleView) -> str:
    """Return the share of the common words that the player found, or "" if that does not apply."""
    results = finished.results
    if finished.is_watching or not results.get("common"):
        return ""
    share = phrases.percent(results.get("common_percent", 0))
    return f"{share} of the {counted(len(results['common']), 'common word')}"


def winner(finished: BoggleView, results: Results, my_name: str) -> str:
    """Return who won the round or, at its end, the match. Return "" if there was no contest.

    For a solo clock, it returns how the round ended.
    """
    if finished.clock:
        return finished.clock.ending(finished.seconds_left_at_end)
    if results.get("teams"):
        return teams.winning_team(results, finished.team)
    rows = results.get("standings", [])
    is_match_over = phrases.is_match_over(results)
    if len(rows) < 2 or finished.is_cooperative:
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


def standing_lines(results: Results) -> list[str]:
    """Return a line for each player. If there are teams, each comes before its players."""
    rows = standings(results)
    alphabet = Alphabet.from_info(results.get("language"))
    lines = []
    for team in teams.ranked_teams(results, rows):
        lines.append(teams.team_line(team))
        lines += [f"  {_player_line(row, alphabet)}" for row in team.players]
    numbers = {team["team"] for team in results.get("teams", ())}
    lines += [
        f"{row['rank']}. {_player_line(row, alphabet)}"
        for row in rows
        if row.get("team") not in numbers
    ]
    return lines


def _player_line(standing: Standing, alphabet: Alphabet) -> str:
    best = f", best {alphabet.upper(standing['best_word'])}" if standing["best_word"] else ""
    notes = "".join(f" ({note})" for note in standing_notes(standing))
    return (
        f"{standing['name']}{notes}: {counted(standing['score'], 'point')}, "
        f"{counted(standing['found_count'], 'word')}{best}; {standing['total']:,} in total"
    )


def achievement_lines(state: ClientState, finished: BoggleView) -> list[str]:
    """Return the level that the player reached, and a line for each of the round's moments."""
    lines = [f"You reached {levels.sentence(finished.level)}"] if finished.level else []
    if best := moments.unbeaten_best(state, finished):
        lines.append(f"Best to beat: {best:,}.")
    return lines + [moment.text for moment in moments.of_results(state, finished)]


def summary(state: ClientState, round_view: BoggleView) -> list[str]:
    heading = phrases.round_heading(round_view)
    if round_view.results_message is None:
        if round_view.is_watching:
            return []
        words = counted(len(round_view.found), "word")
        points = counted(round_view.score, "point")
        return [
            f"{heading}, unfinished: you found {words} for {points}.",
            *_your_words(round_view.found, round_view.alphabet),
        ]

    lines = [f"{heading}. {tally(round_view)}."]
    lines += achievement_lines(state, round_view)
    lines += _your_words(round_view.results["found"], round_view.alphabet)
    if lesson := lesson_result(round_view):
        lines.append(f"Lesson: {lesson}.")
    if accepted := round_view.results.get("accepted"):
        words = listing([round_view.alphabet.upper(word) for word in accepted], _MAX_ACCEPTED_NAMED)
        lines.append(f"The host accepted {words}.")
    lines += standing_lines(round_view.results)
    if round_view.code:
        lines.append(code_line(round_view))
    return lines


def _your_words(words: Collection[str], alphabet: Alphabet) -> list[str]:
    return [f"Your words: {' '.join(alphabet.sorted(words))}"] if words else []

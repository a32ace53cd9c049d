"""The daily board's streak, and the lines about it that a player can paste to friends."""

from collections import Counter

from ...protocol.text import counted
from ..errors import UsageError
from ..phrases import in_language
from ..state import ClientState
from .view import BoggleView

_LONGEST_LENGTH = 6  # Its line counts all longer words too.
_MAX_BAR_LENGTH = 20


def streak_text(days: int) -> str:
    return f"{days}-day streak"


def lines_to_paste(state: ClientState) -> list[str]:
    """Return the result of the daily board that the player has finished, if there is one.

    The lines say nothing of the board: no word, no letter, no code, and no count of its words.
    """
    stored = state.daily_result
    if stored and "score" in stored:
        title = f"daily {stored['day']}{in_language(stored)}"
        return _lines(
            title,
            stored.get("level"),
            stored["score"],
            stored.get("found", []),
            stored.get("streak"),
        )
    # The server has nothing for a guest, and may not have been asked since this round ended.
    daily = state.daily_round
    if not isinstance(daily, BoggleView) or daily.results_message is None:
        return []
    results = daily.results
    title = daily.title + in_language(results)
    return _lines(
        title, results.get("level"), results["score"], results["found"], state.daily_streak
    )


def brag(state: ClientState, _argument: str) -> list[str]:
    if lines := lines_to_paste(state):
        return lines
    raise UsageError("Finish today's board first: /daily")


def _lines(
    title: str, level: str | None, score: int, found: list[str], streak: int | None
) -> list[str]:
    figures = [counted(score, "point"), counted(len(found), "word")]
    if level:
        figures.insert(0, level)
    if streak:
        figures.append(streak_text(streak))
    counts = Counter(min(len(word), _LONGEST_LENGTH) for word in found)
    bars = [_bar(length, counts[length]) for length in sorted(counts)]
    return [f"Boggle {title}", ", ".join(figures), *bars]


def _bar(length: int, count: int) -> str:
    label = f"{length}+" if length == _LONGEST_LENGTH else str(length)
    # ASCII survives every terminal and chat program.
    return f"{label:2} letters {'#' * min(count, _MAX_BAR_LENGTH)} {count}"

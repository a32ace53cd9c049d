"""Draws a player's progress with the lesson's words during a round."""

from ....protocol.text import counted
from ...screens.drawing.text import DOT, Line, plain, spread
from .. import wording
from ..view import BoggleView

MARK = "*"  # This follows a lesson word in any list.


def draw_progress(current: BoggleView, width: int) -> list[Line]:
    """Draw one line that counts the lesson's words and names those found, or none if no lesson."""
    lesson = current.lesson
    if lesson is None:
        return []
    line = plain("LESSON ", "mark")
    if current.is_watching or not lesson["count"]:
        line += plain(f"{counted(lesson['count'], 'word')} on this board")
    elif current.has_all_lesson_words:
        line += plain(f" {MARK} {wording.lesson_tally(current)} {MARK} ", "good heading lit")
    else:
        line += plain(wording.lesson_tally(current), "heading")
    if current.lesson_found:
        words = " ".join(reversed(current.lesson_found))
        line += DOT + plain(current.alphabet.upper(words), "mark")
    if lesson["boards"] <= 1:
        return [line]
    return [spread(line, plain(f"board {lesson['board']} of {lesson['boards']}", "faint"), width)]


def draw_cheer(current: BoggleView, word: str) -> Line:
    return plain(f" {MARK} {wording.lesson_cheer(current, word)} {MARK} ", "mark lit")

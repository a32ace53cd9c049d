"""What the messages of a round say about its lesson."""

from collections.abc import Iterator

from ....protocol.alphabet import Alphabet
from ....protocol.boggle.messages import LessonProgress, LessonWord, Verdict
from ..play.scorecards import Scorecard, Scorecards
from .part import LessonPart

_MAX_FINDERS_NAMED = 40  # It is enough for a class.


def progress(lesson: LessonPart, scorecard: Scorecard) -> LessonProgress:
    # A handicap may rule out the short words.
    words = [word for word in lesson.words if len(word) >= scorecard.shortest]
    found = [word for word in words if word in scorecard.found]
    return LessonProgress(board=lesson.board, boards=lesson.boards, count=len(words), found=found)


def mark_verdict(lesson: LessonPart, verdict: Verdict) -> None:
    if verdict["valid"] and verdict["word"] in lesson.words:
        verdict["lesson"] = True


def headline(lesson: LessonPart, scorecards: Scorecards) -> str:
    found = [word for word in lesson.words if any(_people_with(word, scorecards))]
    return f"lesson words found: {len(found)} of {len(lesson.words)}"


def finders(lesson: LessonPart, scorecards: Scorecards, alphabet: Alphabet) -> list[LessonWord]:
    """Return each of the board's lesson words, in order, with the people who found it."""
    rows = []
    for word in alphabet.sorted(lesson.words):
        meaning = lesson.words[word]
        people = list(_people_with(word, scorecards))
        named = people[:_MAX_FINDERS_NAMED]
        rows.append(LessonWord(word=word, players=named, count=len(people), meaning=meaning))
    return rows


def _people_with(word: str, scorecards: Scorecards) -> Iterator[str]:
    """Yield who found a word. A word that only a bot found is one that the class missed."""
    return (name for name in scorecards.finders.get(word, []) if not scorecards[name].is_bot)

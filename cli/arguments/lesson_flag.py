"""The `--lesson` flag, and the reading of its file."""

import argparse
from dataclasses import replace
from pathlib import Path

from ...protocol.messages import DEFAULT_GAME
from ...protocol.text import counted
from ...server.boggle.lesson.fit import check_fit
from ...server.boggle.lesson.words import Lesson, read_lesson
from ...server.boggle.settings import UNUSED_CONDITIONS_NOTE, Settings
from ...server.dictionary.censor import Censor
from ...server.dictionary.wordlist import WordList
from ..common.runner import note

_MAX_SHORT_LIST = 50  # With no more words than this, a rolled board seldom has two of them.


def add_lesson_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--lesson",
        type=Path,
        metavar="FILE",
        help="words to spread over the boards, with any meanings: text, CSV or .xlsx",
    )


def lesson_of(flags: argparse.Namespace, word_list: WordList) -> Lesson | None:
    """Return the lesson that the flags name, if any, and print the notes about its file."""
    if flags.lesson is None:
        return None
    language = word_list.language
    unwanted = Censor(word_list.blocked, language.alphabet, not flags.allow_crude)
    lesson, notes = read_lesson(flags.lesson, flags.column or None, unwanted, language)
    for text in notes:
        note(text)
    return lesson


def with_lesson(settings: Settings, flags: argparse.Namespace, word_list: WordList) -> Settings:
    """Return the settings with the flags' lesson, if any, and print what the host should know."""
    lesson = lesson_of(flags, word_list)
    if lesson is None:
        is_rolled = flags.game == DEFAULT_GAME and not settings.given_board
        if is_rolled and flags.words and len(word_list.words) <= _MAX_SHORT_LIST:
            note(
                f"with only {counted(len(word_list.words), 'word')}, a board may hold just one; "
                "to practise a list among ordinary words, use --lesson in place of --words"
            )
        return settings
    settings = replace(settings, lesson=lesson)
    later = settings.without_given_board()
    for text in check_fit(lesson, later.constraints, later.rules):
        note(text)
    if later.has_unused_conditions or flags.difficulty not in (None, "easy"):
        note(UNUSED_CONDITIONS_NOTE)
    return settings

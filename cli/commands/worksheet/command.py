"""Reads the flags of `boggle worksheet`, chooses its boards, and writes the file."""

import argparse
import secrets
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path

from ....protocol.boggle.board import Board
from ....protocol.text import counted, listing
from ....server.boggle.generation.constraints import Difficulty
from ....server.boggle.generation.dice import StableRandom
from ....server.boggle.generation.generator import Generator
from ....server.boggle.lesson.plan import lesson_boards
from ....server.boggle.lesson.words import Lesson
from ....server.boggle.rules import SHORTEST_RANGE
from ....server.boggle.settings import Settings
from ....server.dictionary.lexicon import Lexicon
from ....server.errors import InputError
from ...arguments.board_input import add_board_argument, check_output, given_board
from ...arguments.flag_types import number_from
from ...arguments.flags import add_dictionary_flags, add_rules_flag, word_list_of
from ...arguments.generator_flags import add_generator_flags, read_settings
from ...arguments.lesson_flag import add_lesson_flag, lesson_of
from ...common import runner
from ...common.output_file import check_target, whole_file
from .document import document
from .worksheet import Worksheet, solved

# A board with more rows or columns than this would have letters too small to read.
_MAX_SIDE = 30
_MAX_COUNT = 200
_MAX_SEED = 2**64 - 1
_MAX_CHOSEN_SEED = 10**6  # It is short, so that it can be typed again.
_MAX_WORDS_NAMED = 30
_DOCUMENT_SUFFIXES = (".pdf", ".doc", ".docx", ".odt", ".png", ".jpg")


def main(arguments: list[str]) -> None:
    flags = _parser().parse_intermixed_args(arguments)
    _check_output(flags)
    given = given_board(flags)
    settings = replace(read_settings(flags, Difficulty.NORMAL), shortest=flags.shortest)
    _check_size(Board(settings.constraints.shape.rows))
    if given:
        _check_size(given)
    word_list = word_list_of(flags)
    lesson = lesson_of(flags, word_list)
    lexicon = word_list.lexicon(flags.backend)
    seed = secrets.randbelow(_MAX_CHOSEN_SEED) if flags.seed is None else flags.seed

    boards = _choose_boards(lexicon, settings, lesson, given, flags.count, seed)
    sought = lesson or Lesson(dict.fromkeys(settings.conditions.hidden_words, ""))
    sheet = Worksheet(
        title=flags.title,
        language=lexicon.language,
        rules=settings.rules,
        target_name="lesson word" if lesson else "hidden word",
        puzzles=[solved(lexicon, board, settings.rules, sought) for board in boards],
    )
    if given or flags.count:
        _note_missing_words(sought, sheet)
    with whole_file(flags.output, "utf-8") as file:
        file.write(document(sheet))
    made = f"{counted(len(boards), 'board')} and an answer key"
    if flags.seed is None and boards != [given]:
        made += f", from --seed {seed}"
    runner.note(f"{made}; open {flags.output} in a browser to print it")


def _parser() -> argparse.ArgumentParser:
    parser = runner.Parser("boggle worksheet", "Make boards to print, with an answer key.")
    add_board_argument(parser, without_it="boards are rolled")
    add_lesson_flag(parser)
    add = parser.add_argument
    add(
        "--count",
        type=number_from(1, _MAX_COUNT),
        metavar="N",
        help="how many boards (default: 1, or as many as the lesson takes)",
    )
    add("--seed", type=number_from(0, _MAX_SEED), metavar="N", help="gives the same boards again")
    add("--title", default="Boggle", metavar="TEXT", help="the heading of each page")
    add_rules_flag(parser)
    add("--shortest", type=number_from(*SHORTEST_RANGE), metavar="N", help="the shortest word")
    add("-o", "--output", type=Path, required=True, metavar="FILE.html", help="the file to write")
    add_generator_flags(parser, default_difficulty="normal")
    add_dictionary_flags(parser)
    return parser


def _check_output(flags: argparse.Namespace) -> None:
    if flags.output.suffix.lower() in _DOCUMENT_SUFFIXES:
        raise InputError(
            f"this writes a web page; try {flags.output.stem}.html, "
            "which a browser can print or save as PDF"
        )
    check_output(flags.output, flags)
    if flags.lesson:
        check_target(flags.output, [flags.lesson])


def _check_size(board: Board) -> None:
    if max(board.height, board.width) > _MAX_SIDE:
        raise InputError(
            f"a board must fit on a page, so it can be {_MAX_SIDE}x{_MAX_SIDE} at most"
        )


def _choose_boards(
    lexicon: Lexicon,
    settings: Settings,
    lesson: Lesson | None,
    given: Board | None,
    count: int | None,
    seed: int,
) -> list[Board]:
    """Return the worksheet's boards. A board that was given is the first of them."""
    if lesson is None:
        boards = _rolled(lexicon, settings, seed)
    elif given or count:
        boards = chain.from_iterable(_lesson_plans(lexicon, settings, lesson, seed))
    else:
        return next(_lesson_plans(lexicon, settings, lesson, seed))
    return list(islice(chain([given] if given else [], boards), count or 1))


def _rolled(lexicon: Lexicon, settings: Settings, seed: int) -> Iterator[Board]:
    generator = Generator(lexicon, settings.constraints, settings.rules)
    random = StableRandom(seed)
    while True:
        yield settings.constraints.shape.board(generator.make(random))


def _lesson_plans(
    lexicon: Lexicon, settings: Settings, lesson: Lesson, seed: int
) -> Iterator[list[Board]]:
    """Yield different sets of boards without end. Each set holds the whole lesson."""
    plan, notes = lesson_boards(lexicon, lesson, settings.constraints, settings.rules, seed)
    for text in notes:
        runner.note(text)
    while True:
        yield [each.board for each in plan]
        seed += _MAX_CHOSEN_SEED
        plan, _ = lesson_boards(lexicon, lesson, settings.constraints, settings.rules, seed)


def _note_missing_words(sought: Lesson, sheet: Worksheet) -> None:
    placed = {target.word for puzzle in sheet.puzzles for target in puzzle.targets}
    if missing := [
        sheet.language.alphabet.upper(word) for word in sought.words if word not in placed
    ]:
        runner.note(f"on no board of this worksheet: {listing(missing, _MAX_WORDS_NAMED)}")

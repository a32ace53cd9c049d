"""Plans a lesson: which of its words go on which board, and the boards themselves.

The functions that take a `Lexicon` are slow, so a server runs them in a worker.
"""

from collections.abc import Collection
from dataclasses import dataclass

from ....protocol.boggle.board import Board
from ...dictionary.lexicon import Lexicon
from ..generation.constraints import BoardConstraints
from ..generation.dice import StableRandom
from ..rules import Rules
from .filling import fill
from .fit import check_fit, fitting_words
from .layout import Grid, Layout
from .packing import pack
from .part import LessonPart
from .placement import Placement
from .words import Lesson


@dataclass(frozen=True)
class LessonBoard:
    board: Board
    part: LessonPart


def lesson_boards(
    lexicon: Lexicon, lesson: Lesson, constraints: BoardConstraints, rules: Rules, seed: int | None
) -> tuple[list[LessonBoard], list[str]]:
    """Return boards that together hold the lesson, and notes that name the words that cannot fit.

    Of the constraints, the shape and the wildcards apply. Raise InputError if no word fits.
    """
    notes = check_fit(lesson, constraints, rules)
    random = StableRandom(seed)
    grid = Grid(constraints.shape, constraints.wildcards)
    layouts = pack(fitting_words(lesson, constraints, rules), grid, random)
    boards = []
    for number, layout in enumerate(layouts, 1):
        board = fill(lexicon, layout, rules, random)
        words = words_on(board, lesson, rules, layout.paths)
        boards.append(LessonBoard(board, LessonPart(words, number, len(layouts))))
    return boards, notes


def place_words(
    _lexicon: Lexicon, words: list[str], constraints: BoardConstraints, seed: int
) -> list[Placement]:
    """Return where the words go, on as few boards as can be found. Each word must fit."""
    grid = Grid(constraints.shape, constraints.wildcards)
    return [layout.placement() for layout in pack(words, grid, StableRandom(seed))]


def make_lesson_board(
    lexicon: Lexicon,
    placement: Placement,
    lesson: Lesson,
    constraints: BoardConstraints,
    rules: Rules,
    seed: int,
) -> tuple[Board, dict[str, str]]:
    """Return a board that has the placed words, and all of the lesson's words that it has."""
    layout = Layout.from_placement(placement, Grid(constraints.shape, constraints.wildcards))
    board = fill(lexicon, layout, rules, StableRandom(seed))
    return board, words_on(board, lesson, rules, placement.paths)


def find_words(_lexicon: Lexicon, board: Board, lesson: Lesson, rules: Rules) -> dict[str, str]:
    """Run `words_on` as a worker's job. A board of many wildcards can make it slow."""
    return words_on(board, lesson, rules)


def words_on(
    board: Board, lesson: Lesson, rules: Rules, placed: Collection[str] = ()
) -> dict[str, str]:
    """Return the lesson's words that can be played on a board, with their meanings.

    A board may hold more than those that were `placed` on it, by chance, and they count too.
    """
    return {
        word: meaning
        for word, meaning in lesson.words.items()
        if word in placed or (len(word) >= rules.shortest and board.trace(word).length == len(word))
    }

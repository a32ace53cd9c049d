"""What a worksheet holds: its boards, and their answers."""

from dataclasses import dataclass

from ....protocol.boggle.board import Board, Path
from ....server.boggle.lesson.words import Lesson
from ....server.boggle.rules import Rules
from ....server.boggle.solving.solver import dictionary_for, solve
from ....server.dictionary import BACKENDS, FASTEST
from ....server.dictionary.lexicon import Lexicon
from ....server.language import Language


@dataclass(frozen=True)
class Target:
    """A word that pupils are asked to find."""

    word: str
    meaning: str
    path: Path


@dataclass(frozen=True)
class Puzzle:
    board: Board
    targets: list[Target]  # The shortest first.
    common_words: list[str]  # In alphabetical order, without the targets.
    rare_count: int  # How many more words count.


@dataclass(frozen=True)
class Worksheet:
    title: str
    language: Language
    rules: Rules
    target_name: str  # What a target is called, such as "lesson word".
    puzzles: list[Puzzle]


def solved(lexicon: Lexicon, board: Board, rules: Rules, sought: Lesson) -> Puzzle:
    """Return a board with its answers. The targets are those of the `sought` words that it has."""
    targets = [
        Target(word, meaning, path)
        for word, meaning in sought.words.items()
        if len(word) >= rules.shortest and (path := _path_of(word, board))
    ]
    targets.sort(key=lambda target: len(target.word))
    words = solve(dictionary_for(lexicon, board), board, rules.shortest)
    others = [word for word in words if word not in sought.words]
    common = board.alphabet.sorted(lexicon.common_among(others))
    return Puzzle(board, targets, common, len(others) - len(common))


def _path_of(word: str, board: Board) -> Path | None:
    """Return a path that spells a word, which need not be in the dictionary."""
    # Tracing prefers letters to wildcards, so its path is the easier to see. But it may give up.
    trace = board.trace(word)
    if trace.gave_up and board.alphabet.can_spell(word):
        return solve(BACKENDS[FASTEST]([word], board.alphabet), board, len(word)).get(word)
    return trace.path if trace.length == len(word) else None

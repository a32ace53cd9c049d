"""Loads the puzzles in boards/blocks: Klotski, and the graded set from scripts/make_puzzles.py."""

from functools import cache
from pathlib import Path

from ...protocol.blocks.puzzle import Puzzle
from ..textfile import SHIPPED
from .puzzle_reader import read_puzzle

FOLDER = SHIPPED / "boards" / "blocks"
# A puzzle's grade depends on the number of moves in its shortest solution.
GRADES = {
    "easy": range(6, 15),
    "medium": range(15, 35),
    "hard": range(35, 60),
    "expert": range(60, 140),
}
IN_EACH_GRADE = 3
_GRADED_NAMES = [f"{grade}-{number}" for grade in GRADES for number in range(1, IN_EACH_GRADE + 1)]
NAMES = (*_GRADED_NAMES, "klotski")
CHOICES = (*GRADES, *NAMES)
CHOICES_IN_SHORT = "easy, medium, hard, expert, easy-1 to expert-3, klotski"
# The list of puzzles shows these, and solving them all would take too long. A test checks them.
FEWEST_MOVES = dict(zip(NAMES, (8, 9, 13, 19, 21, 28, 38, 46, 52, 63, 82, 101, 81), strict=True))


def files(name: str) -> tuple[Path, Path]:
    """Return the paths of a puzzle's starting position and of its goal."""
    return FOLDER / f"{name}.txt", FOLDER / f"{name}.goal"


@cache
def puzzle(name: str) -> Puzzle:
    return read_puzzle(*files(name))

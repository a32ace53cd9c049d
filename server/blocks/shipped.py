"""The puzzles in boards/blocks: Klotski, and a graded set that scripts/make_puzzles.py made."""

from pathlib import Path

from ...protocol.blocks.puzzle import Puzzle
from ..textfile import SHIPPED
from .puzzle_reader import read_puzzle

FOLDER = SHIPPED / "boards" / "blocks"
# The fewest moves that each grade takes.
GRADES = {
    "easy": range(6, 15),
    "medium": range(15, 35),
    "hard": range(35, 60),
    "expert": range(60, 140),
}
IN_EACH_GRADE = 3
NAMES = (*(f"{grade}-{n + 1}" for grade in GRADES for n in range(IN_EACH_GRADE)), "klotski")


def files(name: str) -> tuple[Path, Path]:
    return FOLDER / f"{name}.txt", FOLDER / f"{name}.goal"


def puzzle(name: str) -> Puzzle:
    return read_puzzle(*files(name))

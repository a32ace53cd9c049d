"""A player's own puzzle for a race: its limits, and the line of text in which a host sends it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePath

from ..text import printable
from . import drawing, numbers
from .puzzle import Block, Puzzle, PuzzleError

MAX_SIDE = 26  # Every client can show a tray of this size.
MAX_BLOCKS = 26  # Each block needs a letter, by which a player moves it.

_MAX_NAME_LENGTH = 20
_USUAL_NAME = "own puzzle"
_ROW_SEPARATOR = "/"
_LINE = re.compile(r"(?P<tray>[A-Za-z./]+) +(?P<goal>[A-Za-z./]+)(?: +(?P<name>.*))?", re.DOTALL)
_MAX_PICTURE_LENGTH = MAX_SIDE * (MAX_SIDE + 1)
_SIZE_LIMIT = f"a race's tray is {MAX_SIDE}x{MAX_SIDE} at most"


class NeedsGoalError(PuzzleError):
    """A file that was given alone is the first of the solver's two."""


def parse_files(texts: Sequence[str], sources: Sequence[str]) -> Puzzle:
    """Read the text of one file that draws a puzzle, or those of the solver's two files."""
    if len(texts) == 2:
        return numbers.parse_puzzle(texts[0], texts[1], (sources[0], sources[1]))
    if numbers.starts_with_size(texts[0]):
        raise NeedsGoalError(f"{sources[0]} lists a tray's blocks, so it needs a GOAL file too")
    return drawing.parse_drawing(texts[0], sources[0])


@dataclass(frozen=True)
class OwnPuzzle:
    name: str
    puzzle: Puzzle

    @classmethod
    def from_files(cls, texts: Sequence[str], sources: Sequence[str]) -> "OwnPuzzle":
        """Read what `parse_files` does. Raise PuzzleError if nobody could race on it."""
        puzzle = parse_files(texts, sources)
        _check(puzzle, sources[0])
        return cls(_clean_name(PurePath(sources[0]).stem), puzzle)

    @classmethod
    def from_line(cls, line: str) -> "OwnPuzzle | None":
        """Read what `to_line` gives, or raise PuzzleError. Return None for any other text."""
        match = _LINE.fullmatch(line)
        if match is None or not _look_like_pictures(match["tray"], match["goal"]):
            return None
        name = _clean_name(match["name"] or "")
        pictures = match["tray"], match["goal"]
        # This comes before the parsing, which runs on the server's event loop.
        if max(map(len, pictures)) > _MAX_PICTURE_LENGTH:
            raise PuzzleError(f"{name}: {_SIZE_LIMIT}")
        tray, goal = (picture.split(_ROW_SEPARATOR) for picture in pictures)
        puzzle = drawing.parse_rows(tray, goal, name)
        _check(puzzle, name)
        return cls(name, puzzle)

    def to_line(self) -> str:
        """Return the tray, the goal and the name, such as "AB./A.. .A./.A. corner"."""
        puzzle = self.puzzle
        tray, goal = (
            _ROW_SEPARATOR.join(drawing.draw(puzzle.height, puzzle.width, blocks))
            for blocks in (puzzle.lettered(puzzle.blocks), lettered_goal(puzzle))
        )
        return f"{tray} {goal} {self.name}"


def _look_like_pictures(tray: str, goal: str) -> bool:
    """Return whether two words are meant as a drawing, and are not a mistaken name."""
    have_rows = _ROW_SEPARATOR in tray and _ROW_SEPARATOR in goal
    return have_rows or len(tray) == len(goal)


def _check(puzzle: Puzzle, source: str) -> None:
    if max(puzzle.height, puzzle.width) > MAX_SIDE:
        raise PuzzleError(f"{source}: {_SIZE_LIMIT}, and this is {puzzle.height}x{puzzle.width}")
    if len(puzzle.blocks) > MAX_BLOCKS:
        count = len(puzzle.blocks)
        raise PuzzleError(f"{source}: a race has {MAX_BLOCKS} blocks at most, and this has {count}")
    if puzzle.is_solved_by(puzzle.blocks):
        raise PuzzleError(
            f"{source}: it is solved already, since any block of the right shape meets a goal"
        )
    if len(lettered_goal(puzzle)) < len(puzzle.goal):
        raise PuzzleError(f"{source}: it is impossible, since the tray lacks a block of the goal")


def lettered_goal(puzzle: Puzzle) -> list[tuple[str, Block]]:
    """Give each block of the goal the letter of one of its shape, for as long as there are any."""
    unused = dict(puzzle.lettered(puzzle.blocks))
    lettered = []
    for target in puzzle.goal:
        letter = next((each for each, block in unused.items() if block.shape == target.shape), None)
        if letter:
            del unused[letter]
            lettered.append((letter, target))
    return lettered


def _clean_name(text: str) -> str:
    return " ".join(printable(text).split())[:_MAX_NAME_LENGTH].strip() or _USUAL_NAME

"""Reads a puzzle from the files that a command names. `protocol/blocks` parses their text."""

from collections.abc import Sequence
from pathlib import Path

from ...protocol.blocks.numbers import MAX_MEBIBYTES
from ...protocol.blocks.own_puzzle import OwnPuzzle, parse_files
from ...protocol.blocks.puzzle import Puzzle
from ..textfile import read_text


def read_puzzle(*paths: Path) -> Puzzle:
    """Read one file that draws a puzzle, or the solver's two files.

    Raise InputError if a file cannot be read as text, or PuzzleError if the text is bad.
    """
    return parse_files(_read_texts(paths), [str(path) for path in paths])


def read_own_puzzle(*paths: Path) -> OwnPuzzle:
    """Read the same files for a race."""
    return OwnPuzzle.from_files(_read_texts(paths), [str(path) for path in paths])


def _read_texts(paths: Sequence[Path]) -> list[str]:
    kinds = ("puzzle", "goal")
    return [read_text(path, kind, MAX_MEBIBYTES) for path, kind in zip(paths, kinds, strict=False)]

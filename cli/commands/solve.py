"""The `boggle solve` command, which lists every word on a board."""

import json
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from ...protocol.boggle import board as geometry
from ...protocol.boggle.board import WILDCARD, Board
from ...protocol.text import counted
from ...server.boggle.solving.solver import dictionary_for, solve
from ..arguments.board_input import add_board_argument, board_and_lexicon, check_output
from ..arguments.flag_types import choice_from
from ..arguments.flags import add_dictionary_flags, add_rules_flag
from ..common import runner
from ..common.output_file import write_error

# Past this many rows or columns, --steps shows only the part of the board that a word covers.
_WHOLE_BOARD_UP_TO = 10


@dataclass(frozen=True)
class _Entry:
    word: str
    points: int
    path: geometry.Path


# The words start in alphabetical order, and sorting keeps that order among equals.
_SORT_KEYS: dict[str, Callable[[_Entry], int]] = {
    "alpha": lambda entry: 0,
    "length": lambda entry: -len(entry.word),
    "points": lambda entry: -entry.points,
}


def main(arguments: list[str]) -> None:
    flags = _parser().parse_intermixed_args(arguments)
    if flags.output:
        check_output(flags.output, flags)
    board, lexicon = board_and_lexicon(flags)
    paths = solve(dictionary_for(lexicon, board), board, flags.rules.shortest)
    in_order = board.alphabet.sorted(paths)
    entries = [_Entry(word, flags.rules.points(word), paths[word]) for word in in_order]
    entries.sort(key=_SORT_KEYS[flags.sort])
    points = sum(entry.points for entry in entries)
    total = f"{counted(len(entries), 'word')}, {counted(points, 'point')}"

    if flags.json:
        words = [
            {"word": entry.word, "points": entry.points, "path": entry.path} for entry in entries
        ]
        text = json.dumps({"count": len(entries), "points": points, "words": words})
    else:
        lines = _steps(board, entries) if flags.steps else _table(entries)
        text = "\n".join([*lines, total])
    if flags.output:
        _write(flags.output, text)
        runner.note(f"{total}; written to {flags.output}")
    else:
        sys.stdout.write(text + "\n")


def _parser() -> runner.Parser:
    parser = runner.Parser("boggle solve", "List every word on a board, with its points.")
    add_board_argument(parser)
    add_rules_flag(parser)
    parser.add_argument("--steps", action="store_true", help="show each word's path")
    parser.add_argument("--json", action="store_true", help="print JSON, with the paths")
    parser.add_argument(
        "--sort",
        type=choice_from(_SORT_KEYS),
        default="alpha",
        metavar="|".join(_SORT_KEYS),
        help="the order of the words",
    )
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="write to this file")
    add_dictionary_flags(parser)
    return parser


def _table(entries: list[_Entry]) -> Iterator[str]:
    width = max((len(entry.word) for entry in entries), default=0)
    digits = max([2, *(len(str(entry.points)) for entry in entries)])
    return (f"{entry.word:{width}} {entry.points:{digits}}" for entry in entries)


def _steps(board: Board, entries: list[_Entry]) -> Iterator[str]:
    """Yield, for each word, the board beside a grid that numbers the steps of its path."""
    labels = board.labels()
    for entry in entries:
        marks = {}
        notes = [counted(entry.points, "point")]
        spelling = zip(entry.path, board.spell(entry.word, entry.path), strict=True)
        for step, (cell, letters) in enumerate(spelling, start=1):
            marks[cell] = str(step)
            if board.tiles[cell] == WILDCARD:
                capital = board.alphabet.upper(letters)
                marks[cell] += f"={capital}"
                notes.append(f"* = {capital}")
        rows = _shown_range(board.height, [row for row, _ in entry.path])
        columns = _shown_range(board.width, [column for _, column in entry.path])
        if max(board.height, board.width) > _WHOLE_BOARD_UP_TO:
            notes.append(f"shown from row {rows[0] + 1}, column {columns[0] + 1}")
        yield f"{entry.word} ({', '.join(notes)})"
        width = max(2, *map(len, marks.values()))
        for row in rows:
            tiles = " ".join(f"{labels[row][column]:2}" for column in columns)
            numbers = " ".join(f"{marks.get((row, column), '.'):{width}}" for column in columns)
            yield f"  {tiles} |  {numbers}".rstrip()
        yield ""


def _shown_range(size: int, used: list[int]) -> range:
    """Return the rows, or the columns, to show for a word whose path is on the `used` ones."""
    return range(size) if size <= _WHOLE_BOARD_UP_TO else range(min(used), max(used) + 1)


def _write(path: Path, text: str) -> None:
    try:
        path.write_text(text + "\n", encoding="utf-8")
    except OSError as error:
        raise write_error(path, error) from None

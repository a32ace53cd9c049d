"""Finds every word on a board, by backtracking over the board and the dictionary together."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from string import ascii_lowercase

from ....protocol.boggle.board import WILDCARD, Board, Cell, Path
from ... import kernel
from ...dictionary.interface import Cursor, Dictionary
from ...errors import InputError

# A step is one letter tried on one tile. The budget admits most 4x4s with four wildcards, and
# grows with the board so that the richest 100x100 fits as well.
BASE_STEPS = 4_000_000
STEPS_PER_TILE = 1_000

# Paths this long are rare, unless the board repeats itself so much that they come by the million.
_LONG_PATH = 7
_MAX_REMEMBERED = 400_000


class BudgetError(InputError):
    """The board needs more work than the solver is allowed."""

    @classmethod
    def after(cls, steps: int) -> BudgetError:
        return cls(
            f"the solver gave up on this board after {steps:,} steps; "
            "use fewer wildcards, or fewer tiles of one letter"
            + ("" if kernel.AVAILABLE else ", or reinstall with a C compiler")
        )


class _Spot:
    """A place for one letter. A tile like Qu is two spots, and the first leads to the second."""

    __slots__ = ("cells", "ends_tile", "exits", "taken")

    def __init__(self, *cells: Cell) -> None:
        self.cells = cells  # What it adds to a path: nothing, past the first spot of a tile.
        self.ends_tile = True
        self.taken = False
        self.exits: Exits = {}


# For each letter, the spots where it can be played next.
Exits = dict[str, list[_Spot]]


def backtrack(
    dictionary: Dictionary[Cursor],
    board: Board,
    shortest: int,
    starts: Iterable[Iterable[Cell]],
) -> Iterator[dict[str, Path]]:
    """For each group of cells in `starts`, the words that start there, sorted, with a path each."""
    steps_left = budget = BASE_STEPS + STEPS_PER_TILE * len(board.tiles)
    branches = dictionary.branches
    found: dict[str, Path] = {}
    explored: set[tuple[object, ...]] = set()

    def extend(prefix: str, path: Path, choices: list[Cursor], exits: Exits) -> None:
        nonlocal steps_left
        if steps_left < 0:
            raise BudgetError.after(budget)
        for cursor in choices:
            for spot in exits[cursor.letter]:
                if spot.taken:
                    continue
                steps_left -= 1
                if cursor.ends_word and spot.ends_tile:
                    found.setdefault(prefix + cursor.letter, path + spot.cells)
                # Only letters that the dictionary can go on with come back: dead prefixes end here.
                if onward := branches(cursor, spot.exits):
                    text, longer = prefix + cursor.letter, path + spot.cells
                    if len(longer) < _LONG_PATH or is_new(text, longer):
                        spot.taken = True
                        extend(text, longer, onward, spot.exits)
                        spot.taken = False

    def is_new(prefix: str, path: Path) -> bool:
        """Paths that share their letters, their tiles and their last tile share their future."""
        state = (prefix, path[-1], *sorted(path))
        if state in explored:
            return False
        if len(explored) < _MAX_REMEMBERED:
            explored.add(state)
        return True

    first_spots = _lay_out(board)
    for cells in starts:
        found.clear()
        explored.clear()
        ways_in: Exits = {}
        for cell in cells:
            _open(first_spots[cell], board.tiles[cell], [ways_in])
        extend("", (), branches(dictionary.root(), ways_in), ways_in)
        yield {word: found[word] for word in sorted(found) if len(word) >= shortest}


def _lay_out(board: Board) -> dict[Cell, _Spot]:
    """Link the board's spots, and return the first spot of each tile."""
    first = {cell: _Spot(cell) for cell in board.tiles}
    last = dict(first)
    for cell, tile in board.tiles.items():
        for letter in tile[1:]:
            spot, last[cell] = last[cell], _Spot()
            spot.ends_tile, spot.exits = False, {letter: [last[cell]]}

    for cell, tile in board.tiles.items():
        _open(first[cell], tile, [last[other].exits for other in board.neighbours(cell)])
    return first


def _open(spot: _Spot, tile: str, ways_in: list[Exits]) -> None:
    for letter in ascii_lowercase if tile == WILDCARD else tile[0]:
        for exits in ways_in:
            if letter in exits:
                exits[letter].append(spot)
            else:
                exits[letter] = [spot]

"""Finds every word on a board, by backtracking over the board and the dictionary together."""

from __future__ import annotations

from string import ascii_lowercase

from ....protocol.boggle.board import WILDCARD, Board, Cell, Path
from ...dictionary.interface import Cursor, Dictionary
from ...errors import InputError

# A step is one letter tried on one tile. The budget admits four wildcards on a 4x4 board, and
# grows with the board so that the richest 100x100 fits as well.
BASE_STEPS = 4_000_000
STEPS_PER_TILE = 1_000

# Paths this long are rare, unless the board repeats itself so much that they come by the million.
_LONG_PATH = 7
_MAX_REMEMBERED = 400_000


class BudgetError(InputError):
    """The board needs more work than the solver is allowed."""


class _Spot:
    """A place for one letter. A tile like Qu is two spots, and the first leads to the second."""

    __slots__ = ("cell", "ends_tile", "exits", "taken")

    def __init__(self, cell: Cell) -> None:
        self.cell = cell
        self.ends_tile = True
        self.taken = False
        self.exits: Exits = {}


# For each letter, the spots where it can be played next.
Exits = dict[str, list[_Spot]]


def solve(
    dictionary: Dictionary[Cursor], board: Board, shortest: int, budget: int | None = None
) -> dict[str, Path]:
    """Every word of `shortest` letters or more, in alphabetical order, with a path for each."""
    if budget is None:
        budget = BASE_STEPS + STEPS_PER_TILE * len(board.tiles)
    steps_left = budget
    branches = dictionary.branches
    found: dict[str, Path] = {}
    path: list[Cell] = []
    explored: set[tuple[object, ...]] = set()

    def extend(prefix: str, cursor: Cursor, exits: Exits) -> None:
        nonlocal steps_left
        # Only letters that the dictionary can go on with come back, so dead prefixes end here.
        for letter, onward, is_word in branches(cursor, exits):
            word = prefix + letter
            for spot in exits[letter]:
                if spot.taken:
                    continue
                steps_left -= 1
                if steps_left < 0:
                    raise BudgetError(
                        f"the solver gave up on this board after {budget:,} steps; "
                        "use fewer wildcards, or fewer tiles of one letter"
                    )
                spot.taken = True
                if not spot.ends_tile:
                    extend(word, onward, spot.exits)
                else:
                    path.append(spot.cell)
                    if is_word and len(word) >= shortest and word not in found:
                        found[word] = tuple(path)
                    if len(path) < _LONG_PATH or is_new(word):
                        extend(word, onward, spot.exits)
                    path.pop()
                spot.taken = False

    def is_new(prefix: str) -> bool:
        """Paths that share their letters, their tiles and their last tile share their future."""
        state = (prefix, path[-1], *sorted(path))
        if state in explored:
            return False
        if len(explored) < _MAX_REMEMBERED:
            explored.add(state)
        return True

    extend("", dictionary.root(), _lay_out(board))
    return dict(sorted(found.items()))


def _lay_out(board: Board) -> Exits:
    """Link the board's spots, and return the exits from which a word can start."""
    first = {cell: _Spot(cell) for cell in board.tiles}

    def exits_to(cells: list[Cell]) -> Exits:
        exits: Exits = {}
        for cell in cells:
            tile = board.tiles[cell]
            for letter in ascii_lowercase if tile == WILDCARD else tile[0]:
                exits.setdefault(letter, []).append(first[cell])
        return exits

    for cell, tile in board.tiles.items():
        spot = first[cell]
        for letter in tile[1:]:
            following = _Spot(cell)
            spot.ends_tile, spot.exits = False, {letter: [following]}
            spot = following
        spot.exits = exits_to(board.neighbours(cell))
    return exits_to(list(board.tiles))

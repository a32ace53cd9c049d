"""Finds every word on a board, by backtracking over the board and the dictionary together."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from ....protocol.boggle.board import WILDCARD, Board, Cell, Path
from ... import kernel
from ...dictionary.interface import Cursor, Dictionary
from ...errors import InputError

# A step is one letter tried on one tile. The budget admits most 4x4s with four wildcards, and
# grows with the board so that the richest 100x100 fits as well.
BASE_STEPS = 4_000_000
STEPS_PER_TILE = 1_000

# Paths of this length are checked for duplicates. They are rare, except on a board that repeats
# its letters so much that it has millions of them.
_LONG_PATH = 7
_MAX_REMEMBERED = 400_000


class BudgetError(InputError):
    """The board needs more work than the solver is allowed."""

    @classmethod
    def after(cls, steps: int) -> BudgetError:
        advice = "use fewer wildcards, or fewer tiles of one letter"
        if not kernel.AVAILABLE:
            advice += ", or reinstall with a C compiler"
        return cls(f"the solver gave up on this board after {steps:,} steps; {advice}")


class _Spot:
    """A place for one letter. A tile like Qu is two spots, and the first leads to the second."""

    __slots__ = ("cells", "ends_tile", "exits", "taken")

    def __init__(self, *cells: Cell) -> None:
        self.cells = cells  # What the spot adds to a path. Only a tile's first spot adds a cell.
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
    """Yield, for each group of cells in `starts`, the words that start there.

    The words are in code-point order, each with one path. Raise BudgetError if the search takes
    too many steps.
    """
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
                # The search goes on only if some word continues with an adjacent letter.
                if next_choices := branches(cursor, spot.exits):
                    text, longer = prefix + cursor.letter, path + spot.cells
                    if len(longer) < _LONG_PATH or is_new(text, longer):
                        spot.taken = True
                        extend(text, longer, next_choices, spot.exits)
                        spot.taken = False

    def is_new(prefix: str, path: Path) -> bool:
        """Return whether no equivalent path has been explored, and remember this one.

        Paths with the same letters, the same tiles and the same last tile lead to the same words.
        """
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
        start_exits: Exits = {}
        for cell in cells:
            _add_exit(first_spots[cell], _first_letters(board, cell), [start_exits])
        extend("", (), branches(dictionary.root(), start_exits), start_exits)
        yield {word: found[word] for word in sorted(found) if len(word) >= shortest}


def _lay_out(board: Board) -> dict[Cell, _Spot]:
    """Link the board's spots, and return the first spot of each tile."""
    first = {cell: _Spot(cell) for cell in board.tiles}
    last = dict(first)
    for cell, tile in board.tiles.items():
        for letter in tile[1:]:
            next_spot = _Spot()
            last[cell].ends_tile = False
            last[cell].exits = {letter: [next_spot]}
            last[cell] = next_spot

    for cell in board.tiles:
        sources = [last[other].exits for other in board.neighbours(cell)]
        _add_exit(first[cell], _first_letters(board, cell), sources)
    return first


def _first_letters(board: Board, cell: Cell) -> str:
    """Return every letter that a tile's first spot can stand for."""
    tile = board.tiles[cell]
    return board.alphabet.letters if tile == WILDCARD else tile[0]


def _add_exit(spot: _Spot, letters: str, sources: list[Exits]) -> None:
    """Add a tile's first spot to each of `sources`, under each of `letters`."""
    for letter in letters:
        for exits in sources:
            if letter in exits:
                exits[letter].append(spot)
            else:
                exits[letter] = [spot]

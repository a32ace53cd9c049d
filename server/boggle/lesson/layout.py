"""Lays words on one board, so that they share as many tiles as they can.

A set of cells is an integer with a bit for each cell, as in `Board`. A step from every cell of a
set is then a few shifts, which lets plain Python try thousands of words a second.
"""

from collections.abc import Collection, Mapping
from typing import Self

from ....protocol.boggle.board import WILDCARD, Board, CellSet
from ..generation.dice import Shape, StableRandom
from ..generation.roll import Planted
from .fit import faces_on
from .placement import Placement

# A search for a path gives up after this many steps for each tile of the word.
_STEPS_PER_TILE = 4
_ANY_CELL: CellSet = -1  # Every bit is set.

CellPath = tuple[CellSet, ...]  # Each of its sets holds one cell.


class Grid:
    """An empty board: a shape, and the number of its tiles that are to be wildcards."""

    def __init__(self, shape: Shape, wildcard_count: int) -> None:
        board = Board(shape.rows)
        self.shape = shape
        self.wildcard_count = wildcard_count
        self.cells = [board.cell_set(cell) for cell in board.tiles]  # By place.
        self.all_cells = sum(self.cells)
        self._stride = board.width + 1
        self._spellings: dict[str, tuple[list[str], set[tuple[str, int]]]] = {}

    def around(self, cells: CellSet) -> CellSet:
        """Return the cells that touch one of `cells`, along with some bits that are no cells."""
        beside = (cells << 1) | (cells >> 1)
        widened = beside | cells
        return beside | (widened << self._stride) | (widened >> self._stride)

    def place_of(self, cell: CellSet) -> int:
        return (self.all_cells & (cell - 1)).bit_count()

    def spelling(self, word: str) -> tuple[list[str], set[tuple[str, int]]]:
        """Return a word's faces in order, and as a set in which a face's repeats are numbered."""
        if word not in self._spellings:
            faces = faces_on(word, self.shape, self.wildcard_count)
            numbered = {(face, faces[:index].count(face)) for index, face in enumerate(faces)}
            self._spellings[word] = faces, numbered
        return self._spellings[word]


class Layout:
    """Some words on a grid, each with its path. It never changes."""

    def __init__(self, grid: Grid, wildcards: CellSet, paths: Mapping[str, CellPath]) -> None:
        self.grid = grid
        self.wildcards = wildcards
        self.paths = paths
        self.letter_count = sum(map(len, paths))
        self._cells_by_face: dict[str, CellSet] = {}
        self._numbered_faces: set[tuple[str, int]] = set()
        used = wildcards
        for word, path in paths.items():
            faces, _ = grid.spelling(word)
            for face, cell in zip(faces, path, strict=True):
                if not cell & used:
                    used |= cell
                    others = self._cells_by_face.get(face, 0)
                    self._cells_by_face[face] = others | cell
                    self._numbered_faces.add((face, others.bit_count()))
        self._free = grid.all_cells & ~used

    @classmethod
    def of_word(cls, word: str, grid: Grid, random: StableRandom) -> "Layout":
        """Return a layout of one word, which must have no more faces than the grid has tiles."""
        faces, _ = grid.spelling(word)
        alone = cls(grid, 0, {}).with_word(word, random)
        path = alone.paths[word] if alone else _long_path(len(faces), grid, random)
        # No wildcard can stand for a two-letter tile.
        pair_cells = {cell for face, cell in zip(faces, path, strict=True) if len(face) > 1}
        wildcards = 0
        if grid.wildcard_count:
            cells = random.shuffled(cell for cell in grid.cells if cell not in pair_cells)
            wildcards = sum(cells[: grid.wildcard_count])
        return cls(grid, wildcards, {word: path})

    @classmethod
    def from_placement(cls, placement: Placement, grid: Grid) -> Self:
        paths = {
            word: tuple(grid.cells[place] for place in places)
            for word, places in placement.paths.items()
        }
        return cls(grid, sum(grid.cells[place] for place in placement.wildcards), paths)

    def placement(self) -> Placement:
        paths = {word: list(map(self.grid.place_of, path)) for word, path in self.paths.items()}
        wildcards = [place for place, cell in enumerate(self.grid.cells) if cell & self.wildcards]
        return Placement(paths, wildcards)

    def planted(self) -> Planted:
        """Return the faces that the words and the wildcards fix."""
        placement = self.placement()
        planted: Planted = {}
        for word, places in placement.paths.items():
            faces, _ = self.grid.spelling(word)
            planted.update(zip(places, faces, strict=True))
        return planted | dict.fromkeys(placement.wildcards, WILDCARD)

    def without(self, words: Collection[str]) -> "Layout":
        paths = {word: path for word, path in self.paths.items() if word not in words}
        return Layout(self.grid, self.wildcards, paths)

    def tiles_lacking(self, word: str) -> int:
        """Return the fewest free tiles that a word could take, if all tiles touched each other."""
        _, numbered_faces = self.grid.spelling(word)
        return len(numbered_faces - self._numbered_faces) - self.grid.wildcard_count

    def may_hold(self, word: str) -> bool:
        """Return False if the word's letters alone rule it out. This is the quick test."""
        return self.tiles_lacking(word) <= self._free.bit_count()

    def with_word(self, word: str, random: StableRandom) -> "Layout | None":
        """Return the layout with a word added on few free tiles, or None if no path was found."""
        faces, _ = self.grid.spelling(word)
        shared = [
            self._cells_by_face.get(face, 0) | (self.wildcards if len(face) == 1 else 0)
            for face in faces
        ]
        if not self._has_walk(shared):
            return None
        fewest = self.tiles_lacking(word)
        # The last row starts as one for "minus one free tiles", with which nothing can be done.
        onward = [[0] * len(faces)]
        for allowed in range(min(len(faces), self._free.bit_count()) + 1):
            row, starts = self._onward_cells(shared, onward[-1])
            onward.append(row)
            if starts and allowed >= fewest and (path := self._search(shared, onward, random)):
                return Layout(self.grid, self.wildcards, {**self.paths, word: path})
        return None

    def _has_walk(self, shared: list[CellSet]) -> bool:
        """Return whether the word could be spelled if a path were allowed to cross itself."""
        around, free = self.grid.around, self._free
        reachable = _ANY_CELL
        for cells in shared:
            reachable = around(reachable & (cells | free))
        return bool(reachable)

    def _onward_cells(
        self, shared: list[CellSet], with_one_fewer: list[CellSet]
    ) -> tuple[list[CellSet], CellSet]:
        """Return, for each face, the cells from which the faces after it can be spelled.

        They may take one more free tile than in `with_one_fewer`. This too lets a path cross
        itself, so it only guides the search. The second value is where the word can start.
        """
        around, free = self.grid.around, self._free
        row = [0] * len(shared)
        onward, cells = _ANY_CELL, 0
        for index in reversed(range(len(shared))):
            row[index] = onward
            cells = (onward & shared[index]) | (with_one_fewer[index] & free)
            onward = around(cells) if cells else 0
        return row, cells

    def _search(
        self, shared: list[CellSet], onward: list[list[CellSet]], random: StableRandom
    ) -> CellPath | None:
        """Return a random path that takes no more free tiles than the last row of `onward`."""
        around, free = self.grid.around, self._free
        path: list[CellSet] = []
        steps_left = _STEPS_PER_TILE * len(shared)

        def extend(near: CellSet, unused: CellSet, row: int) -> bool:
            nonlocal steps_left
            index = len(path)
            if index == len(shared):
                return True
            # A free tile moves the search on to the row that allows one fewer.
            for cells, next_row in ((shared[index], row), (free, row - 1)):
                choices = cells & near & unused & onward[next_row][index]
                while choices and steps_left:
                    steps_left -= 1
                    cell = _random_cell(choices, random)
                    choices ^= cell
                    path.append(cell)
                    if extend(around(cell), unused ^ cell, next_row):
                        return True
                    path.pop()
            return False

        return tuple(path) if extend(_ANY_CELL, _ANY_CELL, len(onward) - 1) else None


def _random_cell(cells: CellSet, random: StableRandom) -> CellSet:
    """Return the first of the cells at or after a random bit."""
    start = int(random.fraction() * cells.bit_length())
    later = cells >> start << start
    return later & -later


def _long_path(length: int, grid: Grid, random: StableRandom) -> CellPath:
    """Return a path that may cover the whole grid, which a random search would seldom find.

    This is Warnsdorff's rule: always step to the cell that has the fewest ways on.
    """
    while True:
        path: list[CellSet] = []
        unused = choices = grid.all_cells
        while choices:
            cells = random.shuffled(cell for cell in grid.cells if cell & choices)
            ways_on = [(grid.around(cell) & unused).bit_count() for cell in cells]
            path.append(cells[ways_on.index(min(ways_on))])
            if len(path) == length:
                return tuple(path)
            unused ^= path[-1]
            choices = grid.around(path[-1]) & unused

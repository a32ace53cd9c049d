"""A board's tiles, which of them touch, and how a text can be traced over them."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

WILDCARD = "*"
HOLE = "."
MAX_SIDE = 100
# Solving recurses once for each letter.
MAX_WORD_LENGTH = 100

# Tracing is exponential on a board of one letter, and it runs on event loops.
_TRACE_STEPS = 3_000

Cell = tuple[int, int]
Path = tuple[Cell, ...]
# A set of cells, as a bit for each. Rows are a bit longer than the board's, so that no shift wraps.
CellSet = int


@cache
def _around(cell: Cell) -> list[Cell]:
    row, column = cell
    square = [(row + down, column + right) for down in (-1, 0, 1) for right in (-1, 0, 1)]
    return [other for other in square if other != cell]


def splits_around(word: str, tile: str) -> Iterator[tuple[str, str]]:
    """For each place in `word` where `tile` could stand, the letters before it and after it."""
    if tile == WILDCARD or tile in word:
        for index in range(len(word)):
            if tile == WILDCARD or word.startswith(tile, index):
                yield word[:index], word[index + len(tile) :]


class Trace(NamedTuple):
    """The longest start of a text that a path spells."""

    path: Path
    length: int
    gave_up: bool


class Board:
    """A rectangle of tiles. A tile is one or two lower-case letters, a wildcard or a hole."""

    def __init__(self, rows: Iterable[Iterable[str]]) -> None:
        self.rows = tuple(tuple(tile.lower() for tile in row) for row in rows)
        if len({len(row) for row in self.rows}) != 1 or not all(map(all, self.rows)):
            raise ValueError("a board is a rectangle of tiles")
        self.height, self.width = len(self.rows), len(self.rows[0])
        if not (0 < self.width <= MAX_SIDE and self.height <= MAX_SIDE):
            raise ValueError(f"a board has 1 to {MAX_SIDE} rows and columns")
        self.tiles = {
            (row, column): tile
            for row, tiles in enumerate(self.rows)
            for column, tile in enumerate(tiles)
            if tile != HOLE
        }
        # How often each letter, and the wildcard, is on the board.
        self.letter_counts = Counter("".join(self.tiles.values()))
        self.letters = frozenset(self.letter_counts) - {WILDCARD}
        self.places: dict[str, CellSet] = {}  # By tile.
        self._starting: dict[str, CellSet] = {}  # By a tile's first letter.
        for cell, tile in self.tiles.items():
            self.places[tile] = self.places.get(tile, 0) | self.cell_set(cell)
            self._starting[tile[0]] = self._starting.get(tile[0], 0) | self.places[tile]
        self.is_plain = self.places.keys() <= self.letters  # Each tile is one letter.
        self._faces = [tile for row in self.rows for tile in (*row, HOLE)]

    def labels(self) -> list[list[str]]:
        """The rows as they are printed and sent: "F", "Qu", "*" or "."."""
        return [[tile.capitalize() for tile in row] for row in self.rows]

    def neighbours(self, cell: Cell) -> list[Cell]:
        return [other for other in _around(cell) if other in self.tiles]

    def spell(self, word: str, path: Path) -> Iterator[str]:
        """The letters of `word` that each tile of `path` stands for."""
        start = 0
        for cell in path:
            end = start + len(self.tiles[cell])
            yield word[start:end]
            start = end

    def trace(self, text: str, *, unfinished: bool = False) -> Trace:
        """Follow `text` as far as it goes, trying letter tiles before wildcards.

        An `unfinished` text is still being typed, and may stop halfway through a tile like Qu.
        """
        starting, faces, stride = self._starting, self._faces, self.width + 1
        wildcards = starting.get(WILDCARD, 0)
        block = 0b111 << 2 * stride | 0b111 << stride | 0b111  # A cell's surroundings.
        goal = min(len(text), MAX_WORD_LENGTH)
        path: Path = ()
        best, reached, end, near, unused = path, 0, 0, -1, -1
        # For each step not yet tried: the path so far, its letters, the choices, the unused cells.
        untried: list[tuple[Path, int, CellSet, CellSet]] = []
        for _ in range(_TRACE_STEPS):
            if reached >= goal:
                break
            if near and "a" <= (letter := text[end]) <= "z":
                if choices := wildcards & near:
                    untried.append((path, end, choices, unused))
                if choices := starting.get(letter, 0) & near:
                    untried.append((path, end, choices, unused))
            if not untried:
                return Trace(best, reached, False)
            path, start, choices, unused = untried.pop()
            cell = choices & -choices
            if choices != cell:
                untried.append((path, start, choices ^ cell, unused))
            place, end, near = cell.bit_length() - 1, start + 1, 0
            if len(tile := faces[place]) > 1:
                if text.startswith(tile, start):
                    end = start + len(tile)
                elif not (unfinished and end == len(text)):
                    continue
            path, unused = (*path, divmod(place, stride)), unused ^ cell
            near = block << place >> stride + 1 & unused
            if end > reached:
                best, reached = path, end
        return Trace(best, reached, reached < len(text))

    def reach(self, text: str) -> int:
        """How much of `text` a path spells, where the board `is_plain` and no letter comes twice.

        No path can then meet itself, so all are followed at once, with no search.
        """
        places, stride, length, near = self.places, self.width + 1, 0, -1
        for letter in text:
            if not (cells := near & places.get(letter, 0)):
                break
            row = cells << 1 | cells | cells >> 1
            length, near = length + 1, row << stride | row | row >> stride
        return length

    def cell_set(self, cell: Cell) -> CellSet:
        return 1 << cell[0] * (self.width + 1) + cell[1]

    def touch(self, some: CellSet, others: CellSet) -> bool:
        """Whether one of `some` is beside one of `others`. No cell is beside itself."""
        beside, stride = some << 1 | some >> 1, self.width + 1
        return bool((beside | (beside | some) << stride | (beside | some) >> stride) & others)

    def paths_through(self, cell: Cell, before: str, after: str) -> Iterator[Path]:
        """Each path that spells `before`, takes the tile at `cell`, and spells `after`."""
        for start in self._paths_on((cell,), before[::-1], direction=-1):
            yield from self._paths_on(start[::-1], after, direction=1)

    def _paths_on(self, path: Path, text: str, direction: int) -> Iterator[Path]:
        if not text:
            yield path
            return
        for cell in self.neighbours(path[-1]):
            tile = self.tiles[cell]
            if (tile == WILDCARD or text.startswith(tile[::direction])) and cell not in path:
                yield from self._paths_on((*path, cell), text[len(tile) :], direction)

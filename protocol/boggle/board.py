"""A board's tiles, which of them touch, and how a text can be traced over them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from string import ascii_lowercase

WILDCARD = "*"
HOLE = "."
MAX_SIDE = 100
# Solving and tracing recurse once for each letter.
MAX_WORD_LENGTH = 100

# Tracing is exponential on a board of one letter, and it runs on event loops.
_TRACE_STEPS = 20_000

Cell = tuple[int, int]
Path = tuple[Cell, ...]


@cache
def _around(cell: Cell) -> list[Cell]:
    row, column = cell
    square = [(row + down, column + right) for down in (-1, 0, 1) for right in (-1, 0, 1)]
    return [other for other in square if other != cell]


def cuts(word: str, tile: str) -> Iterator[tuple[str, str]]:
    """For each place in `word` where `tile` could stand, the letters before it and after it."""
    if tile == WILDCARD or tile in word:
        for index in range(len(word)):
            if tile == WILDCARD or word.startswith(tile, index):
                yield word[:index], word[index + len(tile) :]


@dataclass(frozen=True)
class Trace:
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

    @cached_property
    def letter_counts(self) -> Counter[str]:
        """How often each letter, and the wildcard, is on the board."""
        return Counter("".join(self.tiles.values()))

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
        path: list[Cell] = []
        best: Path = ()
        reached = 0
        steps_left = _TRACE_STEPS

        def extend(start: int, choices: Sequence[Cell]) -> None:
            nonlocal best, reached, steps_left
            for cell in choices:
                if reached == len(text) or steps_left <= 0:
                    return
                steps_left = steps_left - 1 if start < MAX_WORD_LENGTH else 0
                tile = self.tiles[cell]
                letters = text[start : start + len(tile)]
                fits = tile in (letters, WILDCARD) or (unfinished and tile.startswith(letters))
                if fits and cell not in path:
                    path.append(cell)
                    end = start + len(letters)
                    if end > reached:
                        best, reached = tuple(path), end
                    extend(end, self._offering(text[end : end + 1], self.neighbours(cell)))
                    path.pop()

        extend(0, self._starts.get(text[:1], ()))
        return Trace(best, reached, gave_up=steps_left <= 0 and reached < len(text))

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

    def _offering(self, letter: str, cells: list[Cell]) -> list[Cell]:
        """Those of `cells` that can begin with `letter`, wildcards last."""
        if not "a" <= letter <= "z":
            return []
        exact = [cell for cell in cells if self.tiles[cell][0] == letter]
        return exact + [cell for cell in cells if self.tiles[cell] == WILDCARD]

    @cached_property
    def _starts(self) -> dict[str, list[Cell]]:
        cells = list(self.tiles)
        return {letter: self._offering(letter, cells) for letter in ascii_lowercase}

"""Describes a Boggle board: its tiles, which of them touch, and the paths that spell a text."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from ..alphabet import A_TO_Z, Alphabet

WILDCARD = "*"
HOLE = "."
MAX_SIDE = 100
# The solver recurses once for each letter, so the length of a word needs a limit.
MAX_WORD_LENGTH = 100

# Tracing runs on event loops, and takes exponential time if all the tiles are the same letter.
_TRACE_STEPS = 3_000

Cell = tuple[int, int]
Path = tuple[Cell, ...]
# A set of cells is an integer with one bit for each cell, row by row. Each row ends with a spare
# bit, so that a shift by one never carries a cell into the next row.
CellSet = int

_ALL_CELLS: CellSet = -1  # Every bit is set.


@cache
def _cells_around(cell: Cell) -> list[Cell]:
    row, column = cell
    square = [(row + down, column + right) for down in (-1, 0, 1) for right in (-1, 0, 1)]
    return [other for other in square if other != cell]


def splits_around(word: str, tile: str) -> Iterator[tuple[str, str]]:
    """Yield the letters before and after each place in `word` where `tile` could stand."""
    if tile == WILDCARD or tile in word:
        for index in range(len(word)):
            if tile == WILDCARD or word.startswith(tile, index):
                yield word[:index], word[index + len(tile) :]


class Trace(NamedTuple):
    """The longest prefix of a text that a path was found to spell."""

    path: Path
    length: int  # The number of letters in the prefix.
    gave_up: bool  # Whether the search stopped at a limit, so that a longer path may exist.


def _places_of_tiles(rows: tuple[tuple[str, ...], ...]) -> dict[str, CellSet]:
    """Return the cells that hold each tile. It goes by rows, since large numbers are slow."""
    places: dict[str, CellSet] = {}
    for number, row in enumerate(rows):
        in_row: dict[str, CellSet] = defaultdict(int)
        for column, tile in enumerate(row):
            in_row[tile] |= 1 << column
        for tile, cells in in_row.items():
            places[tile] = places.get(tile, 0) | cells << (number * (len(row) + 1))
    places.pop(HOLE, None)
    return places


class Board:
    """A rectangle of tiles. A tile is one or two lower-case letters, a wildcard or a hole.

    A wildcard stands for any one letter of the board's alphabet.
    """

    def __init__(self, rows: Iterable[Iterable[str]], alphabet: Alphabet = A_TO_Z) -> None:
        self.alphabet = alphabet
        lower = str.lower if alphabet.is_english else alphabet.fold
        self.rows = tuple(tuple(map(lower, row)) for row in rows)
        widths = {len(row) for row in self.rows}
        if len(widths) != 1 or any("" in row for row in self.rows):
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
        self.letter_counts = Counter("".join(self.tiles.values()))  # This counts wildcards too.
        self.letters = frozenset(self.letter_counts) - {WILDCARD}
        self.places = _places_of_tiles(self.rows)
        self._places_by_first_letter: dict[str, CellSet] = defaultdict(int)
        for tile, cells in self.places.items():
            self._places_by_first_letter[tile[0]] |= cells
        self.is_plain = self.places.keys() <= self.letters  # Each tile is one letter.
        # A hole stands in for the spare bit at the end of each row.
        self._tiles_by_bit = [tile for row in self.rows for tile in (*row, HOLE)]

    def labels(self) -> list[list[str]]:
        """Return the rows as they are printed and sent: "F", "Qu", "*" or "."."""
        labels = {tile: self.alphabet.capitalize(tile) for tile in (*self.places, HOLE)}
        return [[labels[tile] for tile in row] for row in self.rows]

    def neighbours(self, cell: Cell) -> list[Cell]:
        return [other for other in _cells_around(cell) if other in self.tiles]

    def spell(self, word: str, path: Path) -> Iterator[str]:
        """Yield the letters of `word` that each tile of `path` stands for."""
        start = 0
        for cell in path:
            end = start + len(self.tiles[cell])
            yield word[start:end]
            start = end

    def trace(self, text: str, *, unfinished: bool = False) -> Trace:
        """Follow `text` as far as it goes, trying letter tiles before wildcards.

        An `unfinished` text is still being typed, and may stop halfway through a tile like Qu.
        """
        by_first_letter, tiles_by_bit = self._places_by_first_letter, self._tiles_by_bit
        known_letters = self.alphabet.letter_set
        stride = self.width + 1
        wildcards = by_first_letter.get(WILDCARD, 0)
        three_by_three = (0b111 << (2 * stride)) | (0b111 << stride) | 0b111
        goal_length = min(len(text), MAX_WORD_LENGTH)

        # This is a depth-first search. `path` spells text[:end], and can go on to `next_cells`.
        path: Path = ()
        end = 0
        next_cells = unused = _ALL_CELLS
        best_path, best_length = path, 0
        # Each entry has a path, its count of letters, the cells to try next, and the unused cells.
        stack: list[tuple[Path, int, CellSet, CellSet]] = []
        for _ in range(_TRACE_STEPS):
            if best_length >= goal_length:
                break
            if next_cells and (letter := text[end]) in known_letters:
                if choices := wildcards & next_cells:
                    stack.append((path, end, choices, unused))
                if choices := by_first_letter.get(letter, 0) & next_cells:
                    stack.append((path, end, choices, unused))
            if not stack:
                return Trace(best_path, best_length, False)

            path, start, choices, unused = stack.pop()
            chosen = choices & -choices  # This keeps only the lowest bit.
            if choices != chosen:
                stack.append((path, start, choices ^ chosen, unused))
            bit_index = chosen.bit_length() - 1
            tile = tiles_by_bit[bit_index]
            end = start + 1
            if len(tile) > 1:
                if text.startswith(tile, start):
                    end = start + len(tile)
                elif not (unfinished and end == len(text)):
                    next_cells = 0
                    continue

            path = (*path, divmod(bit_index, stride))
            unused ^= chosen
            # The shift to the right moves the square up and left, to centre it on the chosen cell.
            next_cells = ((three_by_three << bit_index) >> (stride + 1)) & unused
            if end > best_length:
                best_path, best_length = path, end
        return Trace(best_path, best_length, best_length < len(text))

    def reach(self, text: str) -> int:
        """Return the length of the longest prefix of `text` that a path spells.

        The board must be plain, and `text` must not repeat a letter. No path can then cross itself,
        so all paths are followed at once, with no search.
        """
        places, stride = self.places, self.width + 1
        length = 0
        next_cells = _ALL_CELLS
        for letter in text:
            cells = next_cells & places.get(letter, 0)
            if not cells:
                break
            widened = (cells << 1) | cells | (cells >> 1)
            next_cells = (widened << stride) | widened | (widened >> stride)
            length += 1
        return length

    def cell_set(self, cell: Cell) -> CellSet:
        """Return the set that holds only this cell."""
        row, column = cell
        return 1 << (row * (self.width + 1) + column)

    def touch(self, some: CellSet, others: CellSet) -> bool:
        """Return whether one of `some` touches one of `others`. No cell touches itself."""
        stride = self.width + 1
        beside = (some << 1) | (some >> 1)
        widened = beside | some
        return bool((beside | (widened << stride) | (widened >> stride)) & others)

    def paths_through(self, cell: Cell, before: str, after: str) -> Iterator[Path]:
        """Yield each path that spells `before`, takes the tile at `cell`, and spells `after`."""
        for reversed_start in self._extensions((cell,), before[::-1], direction=-1):
            yield from self._extensions(reversed_start[::-1], after, direction=1)

    def _extensions(self, path: Path, text: str, direction: int) -> Iterator[Path]:
        """Yield each way to extend `path` by `text`. A `direction` of -1 reads tiles backward."""
        if not text:
            yield path
            return
        for cell in self.neighbours(path[-1]):
            tile = self.tiles[cell]
            if (tile == WILDCARD or text.startswith(tile[::direction])) and cell not in path:
                yield from self._extensions((*path, cell), text[len(tile) :], direction)

"""The types of the C extension, which the module*.c files implement."""

from typing import TypeAlias, TypeVar, final

_Cell = TypeVar("_Cell")
# A board is its height, its width, two characters for each cell ("a ", "qu", "* " or ". "), and an
# object for each cell, which stands for that cell in the results.
_Board: TypeAlias = tuple[int, int, str, tuple[_Cell, ...]]

@final
class Trie:
    """A trie that never changes, so threads can share it. Its Boggle searches release the GIL."""

    def __new__(cls, sorted_words: tuple[str, ...], /) -> Trie: ...
    def node(self, index: int, /) -> tuple[int, int, bool]:
        """Return the child letters as bits, the first child's index, and whether a word ends."""

    def paths(
        self, board: _Board[_Cell], shortest: int, budget: int, /
    ) -> tuple[list[str], list[tuple[_Cell, ...]]] | None:
        """Return the sorted words and a path for each, or None if the budget of steps runs out."""

    def starts(
        self, board: _Board[_Cell], shortest: int, budget: int, /
    ) -> tuple[list[str], list[_Cell]] | None:
        """Return each word once for every cell that it can start on, and those cells.

        Return None if the budget of steps runs out.
        """

    def score_lines(
        self, text: bytes, start: int, points: tuple[int, ...], qu: bool, variant: int, /
    ) -> tuple[bytes, int]:
        """Return a line "POINTS WORDS" for each board from `start` on, and where it stopped.

        It may stop before any line, and always does before one that is not a plain, small board.
        `points` is indexed by length, and `variant` is an index into `variants()`.
        """

    def plays(
        self,
        board: str,
        letter_factors: bytes,
        word_factors: bytes,
        letter_values: bytes,
        rack: str,
        best_only: bool,
        /,
    ) -> list[tuple[int, bool, str, int, str]]:
        """Return the legal Scrabble plays, each as the fields of a `Play`. This holds the GIL."""

@final
class TraySearch:
    """A search of a sliding-block tray. tray_search.h describes the arguments."""

    def __new__(
        cls, width: int, sides: bytes, start: bytes, goal: bytes, metric: int, guide: int, /
    ) -> TraySearch: ...
    def advance(self, states: int, /) -> int:
        """Expand up to `states` states. Return 0 if unfinished, 1 if solved, 2 if impossible."""

    def size(self) -> tuple[int, int]:
        """Return the number of states found, and the bytes of memory held."""

    def hops(self) -> list[tuple[int, int]]:
        """Return the solution's moves, the last first, each as two cells."""

def variants() -> list[str]:
    """Return the names of the scorer's variants that this processor can run, slowest first."""

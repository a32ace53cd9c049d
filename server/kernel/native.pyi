"""The types of the C extension, which the module*.c files implement."""

from typing import TypeAlias, TypeVar, final

_Cell = TypeVar("_Cell")
# A board is its height, its width, two characters for each cell ("a ", "qu", "* " or ". "), and an
# object for each cell, which stands for that cell in the results.
_Board: TypeAlias = tuple[int, int, str, tuple[_Cell, ...]]
# This is Scrabble's tiles, letter factors and word factors row by row, and the values of A to Z.
_ScrabbleBoard: TypeAlias = tuple[str, bytes, bytes, bytes]
# This is the fields of a `Play`. With no word, it is a swap of the tiles used, or a pass.
_Move: TypeAlias = tuple[int, bool, str, int, str]

MOST_LETTERS: int

@final
class Trie:
    """A trie that never changes, so threads can share it. Its Boggle searches release the GIL."""

    def __new__(cls, sorted_words: tuple[str, ...], sorted_letters: str = ..., /) -> Trie:
        """Both are in the order of `sorted`. The letters are a to z unless they are given."""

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
        self,
        text: bytes,
        start: int,
        points: tuple[int, ...],
        qu: bool,
        variant: int,
        capitals: str = ...,
        pairs: str = ...,
        /,
    ) -> tuple[bytes, int]:
        """Return a line "POINTS WORDS" for each board from `start` on, and where it stopped.

        It may stop before any line, and always does before one that is not a plain, small board.
        `points` is indexed by length, and `variant` is an index into `variants()`. The text is in
        UTF-8. `capitals` has one for each of the trie's letters, and `pairs` has the tiles of two
        letters as they are printed, end to end. Both are English's unless they are given.
        """

    def plays(self, board: _ScrabbleBoard, rack: str, best_only: bool, /) -> list[_Move]:
        """Return the legal Scrabble plays. The trie's letters must be a to z."""

@final
class Anagrams:
    """An index of a trie's words by their letters in any order. The letters must be a to z."""

    def __new__(cls, trie: Trie, /) -> Anagrams: ...

@final
class Leaves:
    """The value of every leave. scrabble/leaves.h describes the arguments."""

    def __new__(cls, weights: bytes, corrections: bytes = ..., /) -> Leaves: ...

@final
class Grid:
    """A Scrabble board that is ready to be searched. It never changes."""

    def __new__(cls, words: Anagrams, board: _ScrabbleBoard, /) -> Grid: ...
    def best_moves(
        self, rack: str, leaves: Leaves, may_swap: bool, count: int, /
    ) -> list[tuple[_Move, float]]:
        """Return up to `count` moves, which is 64 at most, each with its worth, the best first."""

    def best_ending(
        self, rack: str, other_rack: str, effort: tuple[int, int, int, int], /
    ) -> tuple[_Move, int]:
        """Return the best move with the bag empty, and its gain. See scrabble/ending.h.

        It releases the GIL.
        """

    def play_out(
        self, rack: str, leaves: Leaves, move: _Move, deals: tuple[str, ...], /
    ) -> list[tuple[float, int, int]]:
        """Return the fields of each deal's `Playout`, in points. See scrabble/playout.h."""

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

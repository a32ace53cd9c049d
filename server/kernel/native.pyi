from typing import TypeAlias, TypeVar, final

_Cell = TypeVar("_Cell")
# Height, width, two characters for each cell ("a ", "qu", "* ", ". "), and a name for each cell.
_Board: TypeAlias = tuple[int, int, str, tuple[_Cell, ...]]

@final
class Trie:
    """Never changes, so threads can share it. Its searches release the GIL."""

    def __new__(cls, sorted_words: tuple[str, ...], /) -> Trie: ...
    def node(self, index: int, /) -> tuple[int, int, bool]:
        """A bit for each child's letter, the first child's index, and whether a word ends here."""

    def paths(
        self, board: _Board[_Cell], shortest: int, budget: int, /
    ) -> tuple[list[str], list[tuple[_Cell, ...]]] | None:
        """The words in alphabetical order, and a path for each. None if the budget runs out."""

    def starts(
        self, board: _Board[_Cell], shortest: int, budget: int, /
    ) -> tuple[list[str], list[_Cell]] | None:
        """The same, but each word once for every cell that it can start on, and those cells."""

    def score_lines(
        self, text: bytes, start: int, points: tuple[int, ...], qu: bool, variant: int, /
    ) -> tuple[bytes, int]:
        """A line "POINTS WORDS" for each board from `start` on, and where in `text` it stopped.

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
        """Scrabble plays, with the fields of `Play`. This one keeps the GIL."""

@final
class TraySearch:
    """A search of a sliding-block tray. tray_search.h describes the arguments."""

    def __new__(
        cls, width: int, sides: bytes, start: bytes, goal: bytes, metric: int, guide: int, /
    ) -> TraySearch: ...
    def advance(self, states: int, /) -> int:
        """0 while it is searching, 1 once it is solved, and 2 if that is impossible."""

    def size(self) -> tuple[int, int]:
        """The states found, and the bytes held."""

    def hops(self) -> list[tuple[int, int]]:
        """The solution's moves, the last first, each as two cells."""

def variants() -> list[str]:
    """The builds of the scorer that this processor can run, slowest first."""

"""Scores boards in bulk. Boards and scores are text, which the kernel reads and writes itself."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

from ....protocol.alphabet import Alphabet
from ....protocol.boggle.board import Board
from ....protocol.encoding import WESTERN, content, decode_line
from ... import kernel
from ...dictionary import Dictionary
from ...dictionary.packed import is_packed_in
from ...errors import InputError
from ...language import Language, english
from ..formats.board_text import is_blank, read_board
from ..rules import Rules
from .solver import solve


class Tally(NamedTuple):
    points: int
    words: int


class BadLineError(InputError):
    """A line is not a board, or its board is too much work for the solver."""

    # Pickle rebuilds an exception from its message alone, so `lines_before` needs a default.
    def __init__(self, cause: str, lines_before: int = 0) -> None:
        super().__init__(cause)
        self.lines_before = lines_before


def score_lines(
    dictionary: Dictionary[Any],
    text: bytes,
    rules: Rules,
    *,
    qu: bool = False,
    language: Language | None = None,
    choose: Callable[[Board], Dictionary[Any]] | None = None,
) -> Iterator[bytes]:
    """Yield a line "POINTS WORDS" for each board in `text`, in chunks of one or more lines.

    Every line of `text` must end with a newline. `choose` may pick another dictionary of the same
    words for a board. Raise BadLineError at the first line that cannot be scored.
    """
    language = language or english()
    capitals, pairs = _capitals(language.alphabet), "".join(language.printed_pairs)
    fastest_variant = len(kernel.VARIANTS) - 1
    code_page = language.code_page if language else WESTERN
    start = 0
    while start < len(text):
        if is_packed_in(dictionary, language.alphabet):
            score = dictionary.trie.score_lines
            scores, start = score(
                text, start, rules.point_table, qu, fastest_variant, capitals, pairs
            )
            yield scores
            if start == len(text):
                return
        # Python scores each line that the kernel stops at, and every line if there is no kernel.
        end = text.index(b"\n", start)
        line = content(decode_line(text[start:end], code_page))
        if not is_blank(line):
            try:
                board = read_board(line, qu=qu, language=language)
                words = solve(choose(board) if choose else dictionary, board, rules.shortest)
            except InputError as error:
                raise BadLineError(str(error), text.count(b"\n", 0, start)) from None
            yield b"%d %d\n" % (sum(map(rules.points, words)), len(words))
        start = end + 1


@cache
def _capitals(alphabet: Alphabet) -> str:
    """Return the capitals in the order of a packed dictionary's letters."""
    return "".join(map(alphabet.capitalize, sorted(alphabet.letters)))


def score_boards(
    dictionary: Dictionary[Any],
    boards: Sequence[str],
    rules: Rules,
    *,
    qu: bool = False,
    language: Language | None = None,
) -> list[Tally]:
    """Return the points and the number of words of each board. A board is one line of text."""
    text = "\n".join([*boards, ""]).encode()
    scores = b"".join(score_lines(dictionary, text, rules, qu=qu, language=language))
    numbers = list(map(int, scores.split()))
    return list(map(Tally, numbers[::2], numbers[1::2]))

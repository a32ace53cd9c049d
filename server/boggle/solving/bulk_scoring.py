"""Scores boards in bulk. They come and go as text, which the kernel reads and writes itself."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from ....protocol.boggle.board import Board
from ... import kernel
from ...dictionary import Dictionary
from ...dictionary.packed import PackedDictionary
from ...errors import InputError
from ...textfile import decode_line
from ..formats.board_text import is_blank, read_board
from ..rules import Rules
from .solver import solve


class Tally(NamedTuple):
    points: int
    words: int


class BadLineError(InputError):
    def __init__(self, cause: str, lines_before: int = 0) -> None:  # A default, for pickle.
        super().__init__(cause)
        self.lines_before = lines_before


def score_lines(
    dictionary: Dictionary[Any],
    text: bytes,
    rules: Rules,
    *,
    qu: bool = False,
    choose: Callable[[Board], Dictionary[Any]] | None = None,
) -> Iterator[bytes]:
    """A line "POINTS WORDS" for each board, some at a time. Each line of `text` ends in \\n.

    `choose` may give a board to another dictionary of the same words.
    """
    start, best_variant = 0, len(kernel.VARIANTS) - 1
    while start < len(text):
        if isinstance(dictionary, PackedDictionary):
            score = dictionary.trie.score_lines
            scores, start = score(text, start, rules.point_table, qu, best_variant)
            yield scores
            if start == len(text):
                return
        end = text.index(b"\n", start)
        line = decode_line(text[start:end])
        if not is_blank(line):
            try:
                board = read_board(line, qu=qu)
                words = solve(choose(board) if choose else dictionary, board, rules.shortest)
            except InputError as error:
                raise BadLineError(str(error), text.count(b"\n", 0, start)) from None
            yield b"%d %d\n" % (sum(map(rules.points, words)), len(words))
        start = end + 1


def score_boards(
    dictionary: Dictionary[Any], boards: Sequence[str], rules: Rules, *, qu: bool = False
) -> list[Tally]:
    text = "\n".join([*boards, ""]).encode()
    numbers = list(map(int, b"".join(score_lines(dictionary, text, rules, qu=qu)).split()))
    return list(map(Tally, numbers[::2], numbers[1::2]))

"""The `boggle score` command."""

import os
import sys
import threading
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, nullcontext
from functools import partial
from itertools import takewhile
from pathlib import Path
from queue import Queue, SimpleQueue

from ...server.boggle.solving.bulk_scoring import BadLineError, score_lines
from ...server.boggle.solving.solver import dictionary_for
from ...server.errors import InputError
from ...server.textfile import open_file, whole_lines
from ..common import runner
from ..common.flags import (
    add_dictionary_flags,
    add_qu_flag,
    add_rules_flag,
    number_from,
    read_lexicon,
)

_BLOCK_BYTES = 64 * 1024
_LONGEST_LINE = 1_000_000
_MOST_JOBS = 256


# A block's scores, a piece at a time, and then its number of lines, or else a fault.
_Piece = bytes | int | Exception


def main(arguments: list[str]) -> None:
    flags = _parser().parse_args(arguments)
    from_file = flags.file != "-"
    source = flags.file if from_file else "standard input"
    if from_file and not os.path.exists(source):
        raise InputError(f"there is no file {source}; for a single board, use boggle solve")
    with open_file(Path(source), "board list") if from_file else nullcontext(sys.stdin) as stream:
        lexicon = read_lexicon(flags)
        choose = partial(dictionary_for, lexicon)
        score = partial(score_lines, lexicon.chosen, rules=flags.rules, qu=flags.qu, choose=choose)
        if stream.isatty():
            runner.note("Type one board a line, such as FROO/YIES/LDNT/AERE. Ctrl-D ends.")
        # Not stream.read: Python aborts at exit if a daemon thread holds that object's lock.
        chunks = iter(partial(os.read, stream.fileno(), _BLOCK_BYTES), b"")
        blocks = whole_lines(chunks, _LONGEST_LINE)
        with closing(_in_threads(score, blocks, flags.jobs)) as pieces:
            _print(pieces, source)


def _print(pieces: Iterator[_Piece], source: str) -> None:
    lines = 0
    for piece in pieces:
        if isinstance(piece, bytes):
            sys.stdout.buffer.write(piece)
            sys.stdout.buffer.flush()
        elif isinstance(piece, int):
            lines += piece
        elif isinstance(piece, InputError | OSError | UnicodeError):
            lines += piece.lines_before if isinstance(piece, BadLineError) else 0
            raise InputError(f"{source}, line {lines + 1}: {piece}")
        else:
            raise piece


def _parser() -> runner.Parser:
    parser = runner.Parser("boggle score", "Print POINTS WORDS for each board, one board a line.")
    parser.add_argument(
        "file", nargs="?", default="-", metavar="FILE", help="the boards (default: standard input)"
    )
    add_qu_flag(parser)
    add_rules_flag(parser)
    parser.add_argument(
        "--jobs",
        type=number_from(1, _MOST_JOBS),
        default=1,
        metavar="N",
        help="how many threads score boards (default: 1)",
    )
    add_dictionary_flags(parser)
    return parser


def _in_threads(
    score: Callable[[bytes], Iterator[bytes]], blocks: Iterator[bytes], jobs: int
) -> Generator[_Piece, None, None]:
    """Score the blocks, in order and only a few ahead.

    Reading has a thread too, so that a program that waits for each answer gets it.
    """
    pool, stopping = ThreadPoolExecutor(jobs), threading.Event()
    pending: Queue[SimpleQueue[_Piece] | Exception | None] = Queue(maxsize=2 * jobs)

    def score_block(text: bytes, pieces: SimpleQueue[_Piece]) -> None:
        try:
            for scores in takewhile(lambda _: not stopping.is_set(), score(text)):
                pieces.put(scores)
            pieces.put(text.count(b"\n"))
        except Exception as error:
            pieces.put(error)

    def read() -> None:
        try:
            for text in blocks:
                pieces: SimpleQueue[_Piece] = SimpleQueue()
                pool.submit(score_block, text, pieces)
                pending.put(pieces)
            pending.put(None)
        except Exception as error:
            pending.put(error)

    threading.Thread(target=read, daemon=True).start()
    try:
        while isinstance(block := pending.get(), SimpleQueue):
            while isinstance(piece := block.get(), bytes):
                yield piece
            yield piece
        if block:
            yield block
    finally:
        stopping.set()
        pool.shutdown(cancel_futures=True)

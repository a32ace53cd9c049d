"""The `boggle score` command, which scores many boards, one for each line of its input."""

import os
import sys
import threading
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, nullcontext
from functools import partial
from pathlib import Path
from queue import Queue, SimpleQueue

from ...protocol.line_stream import LongLineError, read_chunks, whole_lines
from ...server.boggle.solving.bulk_scoring import BadLineError, score_lines
from ...server.boggle.solving.solver import dictionary_for
from ...server.errors import InputError
from ...server.textfile import open_file
from ..arguments.flag_types import number_from
from ..arguments.flags import add_dictionary_flags, add_qu_flag, add_rules_flag, read_lexicon
from ..common import runner
from ..common.streams import END_OF_INPUT, is_terminal

_BLOCK_BYTES = 64 * 1024
_LONGEST_LINE = 1_000_000
_MAX_JOBS = 256

# Scoring a block of input gives its output as pieces of bytes. The last piece is the number of
# lines in the block, or else the exception that stopped the scoring.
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
        score = partial(
            score_lines,
            lexicon.chosen,
            rules=flags.rules,
            qu=flags.qu,
            language=lexicon.language,
            choose=choose,
        )
        if is_terminal(stream):
            example = (
                "such as FROO/YIES/LDNT/AERE"
                if lexicon.language.is_english
                else "with / between its rows"
            )
            runner.note(f"Type one board a line, {example}. {END_OF_INPUT} ends.")
        blocks = whole_lines(read_chunks(stream.fileno(), _BLOCK_BYTES), _LONGEST_LINE)
        with closing(_score_in_threads(score, blocks, flags.jobs)) as pieces:
            _print_scores(pieces, source)


def _print_scores(pieces: Iterator[_Piece], source: str) -> None:
    """Print the scores. Raise InputError, with the line's number, at the first bad line."""
    lines = 0
    for piece in pieces:
        if isinstance(piece, bytes):
            sys.stdout.buffer.write(piece)
            sys.stdout.buffer.flush()
        elif isinstance(piece, int):
            lines += piece
        elif isinstance(piece, InputError | LongLineError | OSError):
            if isinstance(piece, BadLineError):
                lines += piece.lines_before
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
        type=number_from(1, _MAX_JOBS),
        default=1,
        metavar="N",
        help="how many threads score boards (default: 1)",
    )
    add_dictionary_flags(parser)
    return parser


def _score_in_threads(
    score: Callable[[bytes], Iterator[bytes]], blocks: Iterator[bytes], jobs: int
) -> Generator[_Piece, None, None]:
    """Score the blocks in `jobs` threads, and yield the pieces in order.

    Only a few blocks are read ahead. Reading has its own thread, so that a program which waits for
    each answer before it sends the next board gets that answer.
    """
    pool = ThreadPoolExecutor(jobs)
    stopping = threading.Event()
    # This has a queue for each block, and then None at the end of the input or a reading error.
    pending: Queue[SimpleQueue[_Piece] | Exception | None] = Queue(maxsize=2 * jobs)

    def score_block(text: bytes, pieces: SimpleQueue[_Piece]) -> None:
        try:
            for scores in score(text):
                if stopping.is_set():
                    break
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
        while (block := pending.get()) is not None:
            if isinstance(block, Exception):
                yield block
                return
            while isinstance(piece := block.get(), bytes):
                yield piece
            yield piece  # This is the block's last piece.
    finally:
        stopping.set()
        pool.shutdown(cancel_futures=True)

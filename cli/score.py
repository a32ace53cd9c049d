"""The `boggle score` command."""

import os
import sys
import threading
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, nullcontext, suppress
from dataclasses import dataclass
from functools import partial
from itertools import takewhile
from pathlib import Path
from queue import Queue

from ..server.errors import InputError
from ..server.games.boggle.rules import STANDARD
from ..server.games.boggle.scoring import BadLineError, score_lines
from ..server.textfile import open_file, whole_lines
from . import command
from .flags import add_dictionary_flags, add_qu_flag, read_lexicon, whole_number

_BLOCK_BYTES = 64 * 1024
_LONGEST_LINE = 1_000_000
_MOST_JOBS = 256


@dataclass(frozen=True)
class _Scored:
    """A block of lines, done up to its first fault."""

    scores: bytes
    lines: int
    fault: str | None = None


def main(arguments: list[str]) -> None:
    flags = _parser().parse_args(arguments)
    from_file = flags.file != "-"
    source = flags.file if from_file else "standard input"
    with open_file(Path(source), "board list") if from_file else nullcontext(sys.stdin) as stream:
        score = partial(score_lines, read_lexicon(flags).chosen, rules=STANDARD, qu=flags.qu)
        if stream.isatty():
            command.note("Type one board a line, such as FROO/YIES/LDNT/AERE. Ctrl-D ends.")
        # Not stream.read: Python aborts at exit if a daemon thread holds that object's lock.
        chunks = iter(partial(os.read, stream.fileno(), _BLOCK_BYTES), b"")
        lines = 0
        with closing(_in_threads(score, whole_lines(chunks, _LONGEST_LINE), flags.jobs)) as blocks:
            for block in blocks:
                sys.stdout.buffer.write(block.scores)
                sys.stdout.buffer.flush()
                lines += block.lines
                if block.fault:
                    raise InputError(f"{source}, line {lines + 1}: {block.fault}")


def _parser() -> command.Parser:
    parser = command.Parser("boggle score", "Print POINTS WORDS for each board, one board a line.")
    parser.add_argument(
        "file", nargs="?", default="-", metavar="FILE", help="the boards (default: standard input)"
    )
    add_qu_flag(parser)
    parser.add_argument(
        "--jobs",
        type=partial(whole_number, lowest=1, highest=_MOST_JOBS),
        default=1,
        metavar="N",
        help="how many threads score boards (default: 1)",
    )
    add_dictionary_flags(parser)
    return parser


def _in_threads(
    score: Callable[[bytes], Iterator[bytes]], blocks: Iterator[bytes], jobs: int
) -> Generator[_Scored, None, None]:
    """Score the blocks, in order and only a few ahead.

    Reading has a thread too, so that a program that waits for each answer gets it.
    """
    pool, stopping = ThreadPoolExecutor(jobs), threading.Event()
    pending: Queue[Future[_Scored] | None] = Queue(maxsize=2 * jobs)

    def score_block(text: bytes) -> _Scored:
        scores = bytearray()
        try:
            for piece in takewhile(lambda _: not stopping.is_set(), score(text)):
                scores += piece
        except BadLineError as error:
            return _Scored(bytes(scores), error.lines_before, str(error))
        return _Scored(bytes(scores), text.count(b"\n"))

    def read() -> None:
        with suppress(RuntimeError):  # The pool has shut down.
            try:
                for text in blocks:
                    pending.put(pool.submit(score_block, text))
            except (InputError, OSError, UnicodeError) as error:
                pending.put(pool.submit(_Scored, b"", 0, str(error)))
        pending.put(None)

    threading.Thread(target=read, daemon=True).start()
    try:
        while future := pending.get():
            yield future.result()
    finally:
        stopping.set()
        pool.shutdown(cancel_futures=True)

"""The `boggle generate` command, which rolls boards or searches for the best one."""

import argparse
import time
from contextlib import closing, suppress

from ...protocol.text import counted
from ...server.boggle.generation.best_board import search_best
from ...server.boggle.generation.constraints import BoardConstraints, Difficulty
from ...server.boggle.generation.dice import StableRandom
from ...server.boggle.generation.generator import TIME_LIMIT_SECONDS, Generator
from ...server.errors import InputError
from ..arguments.flag_types import number_from, seconds
from ..arguments.flags import add_dictionary_flags, add_rules_flag, read_lexicon
from ..arguments.generator_flags import add_generator_flags, read_settings
from ..common import runner
from ..common.progress import Progress

_BEST_SECONDS = 30
_MAX_COUNT = 10**12
_MAX_SEED = 2**64 - 1
_PROGRESS_BOARD_LENGTH = 60


def main(arguments: list[str]) -> None:
    flags = _parser().parse_args(arguments)
    constraints = read_settings(flags, Difficulty.ANY).constraints
    if flags.best:
        _find_best(flags, constraints)
        return
    generator = Generator(read_lexicon(flags), constraints, flags.rules)
    random = StableRandom(flags.seed)
    time_limit = TIME_LIMIT_SECONDS if flags.seconds is None else flags.seconds
    for _ in range(flags.count):
        print(constraints.shape.text(generator.make(random, time_limit)))


def _parser() -> runner.Parser:
    parser = runner.Parser("boggle generate", "Roll boards, one a line.")
    add = parser.add_argument
    count = number_from(0, _MAX_COUNT)
    seed = number_from(0, _MAX_SEED)
    add("--count", type=count, default=1, metavar="N", help="how many boards (default: 1)")
    add("--seed", type=seed, metavar="N", help="the same seed gives the same boards")
    add("--best", action="store_true", help="search for the highest-scoring board of this size")
    add(
        "--seconds",
        type=seconds,
        metavar="N",
        help=f"how long to search for the best (default: {_BEST_SECONDS}), "
        f"or for each board before giving up (default: {TIME_LIMIT_SECONDS:g})",
    )
    add_rules_flag(parser)
    add_generator_flags(parser, default_difficulty="any")
    add_dictionary_flags(parser)
    return parser


def _find_best(flags: argparse.Namespace, constraints: BoardConstraints) -> None:
    """Search until the time is up or Ctrl-C is pressed, and print the best board found."""
    if constraints != BoardConstraints(constraints.shape) or flags.count != 1:
        raise InputError("--best finds one board, and takes no condition but --size")
    search = search_best(
        read_lexicon(flags).fastest, constraints.shape, flags.rules, StableRandom(flags.seed)
    )
    deadline = time.monotonic() + (_BEST_SECONDS if flags.seconds is None else flags.seconds)
    best = next(search)
    with closing(Progress()) as progress, suppress(KeyboardInterrupt):
        while (now := time.monotonic()) < deadline:
            status = f"{deadline - now:.0f} s left, {best.tried:,} tried"
            board = best.board[:_PROGRESS_BOARD_LENGTH]
            progress.show(f"{status}; best {best.points:,} points: {board}", now)
            best = next(search)
    print(best.board, flush=True)
    runner.note(f"{counted(best.points, 'point')}, the best of {counted(best.tried, 'board')}")

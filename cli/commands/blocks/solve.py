"""The `boggle blocks solve` and `check` commands, which have exit codes of their own."""

import argparse
import os
import sys
import time
from enum import IntEnum
from pathlib import Path

from ....protocol.blocks.numbers import read_slides
from ....protocol.blocks.own_puzzle import NeedsGoalError
from ....protocol.blocks.puzzle import Puzzle, PuzzleError
from ....protocol.text import counted
from ....server.blocks import shipped, solution
from ....server.blocks.puzzle_reader import read_puzzle
from ....server.blocks.solver import Answer, GaveUpError, Metric, SearchLimits, solve
from ....server.blocks.tray import IllegalSlideError, Tray
from ....server.errors import InputError, UnreadableError
from ....server.setting_values import one_of
from ....server.textfile import read_stream
from ...arguments.flag_types import flag_type, number_from, seconds
from ...common import runner
from ...common.progress import Progress
from ...common.runner import ExitError
from ...common.streams import END_OF_INPUT, is_terminal

# The defaults stay within the 80 CPU-seconds and 2 GB that Berkeley's course allows.
_DEFAULT_SECONDS = 70
_DEFAULT_MEGABYTES = 1_500
_MAX_MEGABYTES = 10**9
_MAX_MOVES_MEBIBYTES = 128
_PROGRESS_DELAY_SECONDS = 1


class Exit(IntEnum):
    UNSOLVED = 1
    UNREADABLE = 3
    MALFORMED = 4
    BAD_PUZZLE = 5
    ILLEGAL_MOVE = 6
    GAVE_UP = 7


def solve_main(arguments: list[str]) -> None:
    parser = _parser("solve", "Print a line R C R2 C2 for each slide that solves a puzzle.")
    add = parser.add_argument
    add(
        "--shortest",
        type=flag_type(lambda text: Metric(one_of(text, list(Metric)))),
        metavar="|".join(Metric),
        help="the fewest single cells, straight slides, or moves of one block along any path",
    )
    add("--show", action="store_true", help="animate the solution in the terminal")
    add("--stats", action="store_true", help="report the states searched, and the time")
    add(
        "--time-limit",
        type=seconds,
        default=_DEFAULT_SECONDS,
        metavar="SECONDS",
        help="of CPU time for the search; 0 is no limit (default: %(default)s)",
    )
    add(
        "--memory-limit",
        type=number_from(0, _MAX_MEGABYTES),
        default=_DEFAULT_MEGABYTES,
        metavar="MB",
        help="0 is no limit (default: %(default)s)",
    )
    flags = parser.parse_args(arguments)
    puzzle = _load_puzzle(parser, flags, Exit.MALFORMED)
    began = time.process_time()
    answer = _search(puzzle, flags)
    if flags.stats:
        runner.note(_statistics(puzzle, answer, time.process_time() - began))
    if answer.slides is None:
        raise ExitError(Exit.UNSOLVED, f"the puzzle is impossible: {answer.obstacle}")
    if flags.show:
        # This is imported late, because prompt_toolkit loads more slowly than most puzzles solve.
        from .animate import show

        show(puzzle, solution.numbered(puzzle, answer.slides))
    sys.stdout.writelines("{} {} {} {}\n".format(*start, *end) for start, end in answer.slides)


def check_main(arguments: list[str]) -> None:
    parser = _parser("check", "Replay lines R C R2 C2 from standard input.")
    flags = parser.parse_args(arguments)
    tray = Tray(_load_puzzle(parser, flags, Exit.BAD_PUZZLE))
    count = 0
    if is_terminal(sys.stdin):
        runner.note(f"Type a line R C R2 C2 for each slide, and then {END_OF_INPUT}.")
    try:
        text = read_stream(
            sys.stdin.buffer, "standard input", "list of moves", _MAX_MOVES_MEBIBYTES
        )
        for where, (start, end) in read_slides(text.splitlines(), "standard input"):
            try:
                tray.slide(start, end)
            except IllegalSlideError as error:
                move = "{} {} {} {}".format(*start, *end)
                raise ExitError(Exit.ILLEGAL_MOVE, f"{where}: {move} is illegal: {error}") from None
            count += 1
    except (InputError, PuzzleError) as error:
        raise ExitError(Exit.MALFORMED, error) from None
    if not tray.is_solved:
        raise ExitError(Exit.UNSOLVED, f"after {counted(count, 'slide')}, the goal is not met")
    runner.note(f"Solved, in {counted(count, 'slide')}.")


def _parser(name: str, description: str) -> runner.Parser:
    parser = runner.Parser(f"boggle blocks {name}", description)
    parser.add_argument(
        "initial",
        metavar="PUZZLE",
        help="a file that draws it, a shipped puzzle such as klotski, or a tray's file",
    )
    parser.add_argument("goal", nargs="?", metavar="GOAL", help="the goal's file, after a tray's")
    return parser


def _load_puzzle(parser: runner.Parser, flags: argparse.Namespace, malformed: Exit) -> Puzzle:
    """Return the puzzle that the flags name. `malformed` is the exit code for a bad file."""
    paths = [Path(flags.initial)]
    if flags.goal is not None:
        paths.append(Path(flags.goal))
    elif flags.initial in shipped.NAMES:
        return shipped.puzzle(flags.initial)
    elif not os.path.lexists(flags.initial):
        parser.error(f"'{flags.initial}' is neither a file nor a shipped puzzle, such as klotski")
    try:
        return read_puzzle(*paths)
    except NeedsGoalError as error:
        parser.error(str(error))
    except (InputError, PuzzleError) as error:
        code = Exit.UNREADABLE if isinstance(error, UnreadableError) else malformed
        raise ExitError(code, error) from None


def _search(puzzle: Puzzle, flags: argparse.Namespace) -> Answer:
    progress = Progress()
    began = time.monotonic()

    def report(states: int) -> None:
        now = time.monotonic()
        if is_terminal(sys.stderr) and now > began + _PROGRESS_DELAY_SECONDS:
            progress.show(f"Searching: {states:,} states in {now - began:.0f} s", now)

    limits = SearchLimits(
        flags.time_limit or SearchLimits.seconds, flags.memory_limit or SearchLimits.megabytes
    )
    try:
        return solve(puzzle, flags.shortest, limits, report)
    except GaveUpError as error:
        advice = f"it may still have a solution, and --{error.limit}-limit raises that"
        raise ExitError(Exit.GAVE_UP, f"{error}; {advice}") from None
    finally:
        progress.close()


def _statistics(puzzle: Puzzle, answer: Answer, cpu_seconds: float) -> str:
    cost = f"{cpu_seconds:.2f} s and {answer.bytes_held / 1e6:.1f} MB"
    work = f"{counted(answer.states, 'state')} in {cost}"
    if answer.slides is None:
        return f"{work}, by {answer.method}"
    steps = sum(abs(start[0] - end[0]) + abs(start[1] - end[1]) for start, end in answer.slides)
    moves = len(solution.as_moves(solution.numbered(puzzle, answer.slides)))
    lengths = counted(steps, "step"), counted(len(answer.slides), "slide"), counted(moves, "move")
    return f"{work}, by {answer.method}: {', '.join(lengths)}"

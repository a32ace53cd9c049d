"""Measures the sliding-block solver on Berkeley's course suite, and against a plain search."""

import csv
import os
import subprocess
import sys
import time
import tracemalloc
from collections import deque
from collections.abc import Callable, Iterator
from itertools import pairwise
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from measure import at_least, at_most

from netboggle.protocol.blocks.numbers import write_blocks
from netboggle.protocol.blocks.puzzle import WAYS, Block, Puzzle
from netboggle.server.blocks import shipped
from netboggle.server.blocks.grid import each_cell
from netboggle.server.blocks.puzzle_reader import read_puzzle
from netboggle.server.blocks.solver import Metric, solve
from netboggle.server.blocks.tray import Tray

BOGGLE = Path(sys.executable).with_name("boggle")
SCRAMBLING_STEPS = 2_000
MANY_BLOCKS = 1_000
REPEATS = 3


def plain_search(puzzle: Puzzle) -> dict[frozenset[Block], frozenset[Block] | None]:
    """Search breadth-first for the goal. Return each state found, with the state before it."""
    start = frozenset(puzzle.blocks)
    parents = {start: None}
    waiting = deque([start])
    while not (state := waiting.popleft()).issuperset(puzzle.goal):
        owners = {cell: block for block in state for cell in block.cells()}
        for block in state:
            for down, right in WAYS.values():
                moved = block.at(block.row + down, block.column + right)
                fits = moved.is_inside(puzzle.height, puzzle.width) and all(
                    owners.get(cell, block) is block for cell in moved.cells()
                )
                if not fits:
                    continue
                after = (state - {block}) | {moved}
                if after not in parents:
                    parents[after] = state
                    waiting.append(after)
    return parents


def compare_with_plain_search() -> None:
    klotski = shipped.puzzle("klotski")
    plain_seconds = solver_seconds = 0.0
    for _ in range(REPEATS):
        began = time.process_time()
        plain_states = len(plain_search(klotski))
        middle = time.process_time()
        answer = solve(klotski, Metric.STEPS)
        solver_seconds += time.process_time() - middle
        plain_seconds += middle - began
    plain_rate = REPEATS * plain_states / plain_seconds
    solver_rate = REPEATS * answer.states / solver_seconds

    tracemalloc.start()
    plain_search(klotski)
    _, peak_bytes = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    plain_size = peak_bytes / plain_states
    solver_size = answer.bytes_held / answer.states

    rows = [("plain", plain_rate, plain_size), (answer.method, solver_rate, solver_size)]
    for name, rate, size in rows:
        print(f"{name:21}{rate:12,.0f} states a second {size:6.0f} bytes a state")
    at_least(5, solver_rate / plain_rate, "times as fast")
    at_least(5, plain_size / solver_size, "times as small")


def remapped(puzzle: Puzzle, height: int, width: int, remap: Callable[[Block], Block]) -> Puzzle:
    return Puzzle(height, width, tuple(map(remap, puzzle.blocks)), tuple(map(remap, puzzle.goal)))


def mirrored(puzzle: Puzzle) -> Puzzle:
    def mirror(block: Block) -> Block:
        return block.at(block.row, puzzle.width - block.width - block.column)

    return remapped(puzzle, puzzle.height, puzzle.width, mirror)


def transposed(puzzle: Puzzle) -> Puzzle:
    def transpose(block: Block) -> Block:
        return Block(block.column, block.row, block.width, block.height)

    return remapped(puzzle, puzzle.width, puzzle.height, transpose)


def rescrambled(puzzle: Puzzle) -> Puzzle:
    """Return the puzzle after random moves. Moves can be undone, so solvability is unchanged."""
    tray = Tray(puzzle)
    random = Random(1)
    grid = tray.grid
    for _ in range(SCRAMBLING_STEPS):
        # Only one-cell blocks come in thousands, and those that can move are beside a hole.
        near = each_cell(grid.reach_in_one_step(tray.free, grid.all_cells) ^ tray.free)
        corners = near if len(tray.shapes) > MANY_BLOCKS else sorted(tray.shapes)
        steps = [(start, start + grid.cell(*way)) for start in corners for way in WAYS.values()]
        legal = [(start, end) for start, end in steps if end >= 0 and tray.route(start, end)]
        if legal:
            tray.move(*random.choice(legal))
    blocks = tuple(Block(*grid.place(corner), *shape) for corner, shape in tray.shapes.items())
    return Puzzle(puzzle.height, puzzle.width, blocks, puzzle.goal)


def run_solver(puzzle: Puzzle, folder: Path, *flags: str) -> tuple[list[str] | None, float, float]:
    """Run `boggle blocks solve`, and check its answer with `boggle blocks check`.

    Return the solution's lines, or None if there is no solution, then the CPU seconds and peak MB.
    """
    initial, goal = folder / "initial", folder / "goal"
    initial.write_text(f"{puzzle.height} {puzzle.width}\n{write_blocks(puzzle.blocks)}")
    goal.write_text(write_blocks(puzzle.goal))
    solver = [BOGGLE, "blocks", "solve", initial, goal, *flags]
    with subprocess.Popen(solver, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    code = os.waitstatus_to_exitcode(status)
    assert code == 0 or (code, output) == (1, b""), f"exit {code}"
    lines = None
    if code == 0:
        checker = [BOGGLE, "blocks", "check", initial, goal]
        subprocess.run(checker, input=output, check=True, stderr=subprocess.DEVNULL)
        lines = output.decode().splitlines()
    return lines, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1000


def cases(table: Path) -> Iterator[tuple[dict[str, str], Puzzle]]:
    """Yield each row of the table, with the puzzle that it names."""
    with table.open() as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    for row in rows:
        folder = table.parent / row["tier"]
        yield row, read_puzzle(folder / row["initial"], folder / row["goal"])


def course_suite(suite: Path, scratch: Path) -> None:
    for change in (None, mirrored, transposed, rescrambled):
        runs = []
        for row, puzzle in cases(suite / "cases.tsv"):
            lines, seconds, megabytes = run_solver(change(puzzle) if change else puzzle, scratch)
            assert (lines is not None) == (row["solvable"] == "yes"), row
            runs.append((seconds, megabytes, row["initial"]))
        slowest, _, name = max(runs)
        print(f"{change.__name__ if change else 'as given'}: {len(runs)} right; slowest {name}")
        at_least(125, sum(seconds <= 5 for seconds, _, _ in runs), "  within 5 CPU-seconds")
        at_most(80, slowest, "  most CPU-seconds")
        at_most(2_000, max(megabytes for _, megabytes, _ in runs), "  most MB")


def shortest_table(suite: Path, scratch: Path) -> None:
    rows = list(cases(suite / "shortest.tsv"))
    slowest = 0.0
    for row, puzzle in rows:
        for metric in Metric:
            lines, seconds, _ = run_solver(puzzle, scratch, "--shortest", metric)
            length = len(lines)
            if metric is Metric.MOVES:
                # A slide that starts where the one before it ended is part of the same move.
                length -= sum(a.split()[2:] == b.split()[:2] for a, b in pairwise(lines))
            assert length == int(row[metric]), (row, metric)
            slowest = max(slowest, seconds)
    print(
        f"--shortest matches all {len(rows)} rows in each count; the slowest took {slowest:.1f} s"
    )


def main() -> None:
    compare_with_plain_search()
    if not (folder := os.environ.get("REFERENCE_DATA")):
        print("The course suite is skipped, as REFERENCE_DATA is not set.")
        return
    with TemporaryDirectory() as scratch:
        course_suite(Path(folder, "blocks"), Path(scratch))
        shortest_table(Path(folder, "blocks"), Path(scratch))


if __name__ == "__main__":
    main()

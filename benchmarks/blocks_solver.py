"""The sliding-block solver on Berkeley's course suite, and beside a plain breadth-first search."""

import csv
import os
import subprocess
import sys
import time
import tracemalloc
from collections import deque
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from measure import at_least, at_most

from netboggle.protocol.blocks.puzzle import WAYS, Block, Puzzle
from netboggle.server.blocks import shipped
from netboggle.server.blocks.grid import each_cell
from netboggle.server.blocks.puzzle_reader import read_puzzle, write_blocks
from netboggle.server.blocks.solver import Metric, solve
from netboggle.server.blocks.tray import Tray

BOGGLE = Path(sys.executable).with_name("boggle")
SCRAMBLING_STEPS = 2_000


def plain_search(puzzle: Puzzle) -> dict[frozenset[Block], frozenset[Block] | None]:
    """Each state that it finds on its way to the goal, with the one before it."""
    start = frozenset(puzzle.blocks)
    parents, waiting = {start: None}, deque([start])
    while not (state := waiting.popleft()).issuperset(puzzle.goal):
        owners = {cell: block for block in state for cell in block.cells()}
        for block in state:
            for down, right in WAYS.values():
                moved = block.at(block.row + down, block.column + right)
                fits = moved.is_inside(puzzle.height, puzzle.width) and all(
                    owners.get(cell, block) is block for cell in moved.cells()
                )
                if fits and (after := state - {block} | {moved}) not in parents:
                    parents[after] = state
                    waiting.append(after)
    return parents


def compare_with_plain_search() -> None:
    klotski, seconds = shipped.puzzle("klotski"), [0.0, 0.0]
    for _ in range(3):
        began = time.process_time()
        plain_states = len(plain_search(klotski))
        middle = time.process_time()
        answer = solve(klotski, Metric.STEPS)
        seconds = [seconds[0] + middle - began, seconds[1] + time.process_time() - middle]
    tracemalloc.start()
    plain_search(klotski)
    sizes = tracemalloc.get_traced_memory()[1] / plain_states, answer.bytes_held / answer.states
    tracemalloc.stop()
    rates = 3 * plain_states / seconds[0], 3 * answer.states / seconds[1]
    for name, rate, size in zip(("plain", answer.method), rates, sizes, strict=True):
        print(f"{name:21}{rate:12,.0f} states a second {size:6.0f} bytes a state")
    at_least(5, rates[1] / rates[0], "times as fast")
    at_least(5, sizes[0] / sizes[1], "times as small")


def remapped(puzzle: Puzzle, height: int, width: int, remap: Callable[[Block], Block]) -> Puzzle:
    return Puzzle(height, width, tuple(map(remap, puzzle.blocks)), tuple(map(remap, puzzle.goal)))


def mirrored(p: Puzzle) -> Puzzle:
    return remapped(p, p.height, p.width, lambda b: b.at(b.row, p.width - b.width - b.column))


def transposed(p: Puzzle) -> Puzzle:
    return remapped(p, p.width, p.height, lambda b: Block(b.column, b.row, b.width, b.height))


def rescrambled(puzzle: Puzzle) -> Puzzle:
    """Moves can be taken back, so it is solvable just if it was."""
    tray, random = Tray(puzzle), Random(1)
    grid = tray.grid
    for _ in range(SCRAMBLING_STEPS):
        # Only one-cell blocks come in thousands, and those that can move are beside a hole.
        near = each_cell(grid.reach_in_one_step(tray.free, grid.all_cells) ^ tray.free)
        corners = near if len(tray.shapes) > 1_000 else sorted(tray.shapes)
        steps = [(c, c + grid.cell(*way)) for c in corners for way in WAYS.values()]
        if legal := [step for step in steps if step[1] >= 0 and tray.route(*step)]:
            tray.move(*random.choice(legal))
    blocks = tuple(Block(*grid.place(corner), *shape) for corner, shape in tray.shapes.items())
    return Puzzle(puzzle.height, puzzle.width, blocks, puzzle.goal)


def run_solver(puzzle: Puzzle, folder: Path, *flags: str) -> tuple[list[str] | None, float, float]:
    """The whole command's lines, which the checker has passed; its CPU seconds; and its MB."""
    files = folder / "initial", folder / "goal"
    files[0].write_text(f"{puzzle.height} {puzzle.width}\n{write_blocks(puzzle.blocks)}")
    files[1].write_text(write_blocks(puzzle.goal))
    line, quiet = [BOGGLE, "blocks", "solve", *files, *flags], {"stderr": subprocess.DEVNULL}
    with subprocess.Popen(line, stdout=subprocess.PIPE, **quiet) as process:
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    code = os.waitstatus_to_exitcode(status)
    assert code == 0 or (code, output) == (1, b""), f"exit {code}"
    if code == 0:
        subprocess.run([BOGGLE, "blocks", "check", *files], input=output, check=True, **quiet)
    lines = None if code else output.decode().splitlines()
    return lines, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1000


def cases(table: Path) -> list[tuple[dict[str, str], Puzzle]]:
    with table.open() as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    paths = ((table.parent / row["tier"], row) for row in rows)
    return [(row, read_puzzle(tier / row["initial"], tier / row["goal"])) for tier, row in paths]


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
    rows, slowest = cases(suite / "shortest.tsv"), 0.0
    for row, puzzle in rows:
        for metric in Metric:
            lines, seconds, _ = run_solver(puzzle, scratch, "--shortest", metric)
            joined = sum(a.split()[2:] == b.split()[:2] for a, b in pairwise(lines))
            assert len(lines) - joined * (metric is Metric.MOVES) == int(row[metric]), (row, metric)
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

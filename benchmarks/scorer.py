"""Compares the kernel's scorer with hybrid-boggle, or if that is not given, with `dlb`."""

import argparse
import importlib
import random
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from math import isqrt
from pathlib import Path
from string import ascii_lowercase

from measure import (
    at_least,
    at_most,
    bytes_held,
    in_batches,
    load_words,
    race,
    rolled,
    word_list_path,
)

from netboggle.server import kernel
from netboggle.server.boggle.rules import STANDARD
from netboggle.server.boggle.solving.bulk_scoring import score_boards
from netboggle.server.dictionary import BACKENDS, build_permanent
from netboggle.server.dictionary.packed import PackedDictionary

BEST_4X4 = "perslatgsineters"
MILLION_BOARD_TOTAL = 41_134_010  # hybrid-boggle publishes this total for ENABLE.
BATCHES = 10
RUNS = 5

# A rival returns the points of boards that are written as hybrid-boggle takes them, with q for Qu.
Rival = Callable[[list[str]], list[int]]


def uniform_boards(count: int) -> list[str]:
    """Return boards of uniformly random letters. The first million give MILLION_BOARD_TOTAL."""
    random.seed(808813)
    return ["".join(chr(ord("a") + random.randint(0, 25)) for _ in range(16)) for _ in range(count)]


def dice_boards(size: str, count: int) -> list[str]:
    return [text.replace("Qu", "Q").replace("/", "").lower() for text in rolled(size, count)]


def near_best_boards(count: int) -> list[str]:
    """Return copies of the best board with one or two tiles changed, as a search would meet."""
    rng = random.Random(1)
    boards = []
    for _ in range(count):
        tiles = list(BEST_4X4)
        for place in rng.sample(range(16), rng.randint(1, 2)):
            tiles[place] = rng.choice(ascii_lowercase)
        boards.append("".join(tiles))
    return boards


def resident_bytes() -> int:
    return int(Path("/proc/self/statm").read_text().split()[1]) * resource.getpagesize()


def hybrid_boggle(folder: Path) -> tuple[Rival, int]:
    """Return hybrid-boggle's scorer, and the bytes that its trie takes."""
    sys.path.insert(0, str(folder))
    peer = importlib.import_module("cpp_boggle")
    before = resident_bytes()
    trie = peer.Trie.create_from_file(str(word_list_path()))
    size = resident_bytes() - before

    def points(boards: list[str]) -> list[int]:
        side = isqrt(len(boards[0]))
        return list(map(getattr(peer, f"Boggler{side}{side}")(trie).score, boards))

    return points, size


def dlb(words: list[str]) -> tuple[Rival, int]:
    """Return the `dlb` backend's scorer, and the bytes that its trie takes."""
    size = bytes_held(lambda: BACKENDS["dlb"](words))
    dictionary = build_permanent(BACKENDS["dlb"], words)

    def points(boards: list[str]) -> list[int]:
        return [score.points for score in score_boards(dictionary, boards, STANDARD, qu=True)]

    return points, size


def as_text(boards: list[str]) -> bytes:
    return "\n".join([*boards, ""]).encode()


def score_in_c(packed: PackedDictionary, variant: int, boards: list[str]) -> bytes:
    return packed.trie.score_lines(as_text(boards), 0, STANDARD.point_table, True, variant)[0]


def points_in(scores: bytes) -> list[int]:
    return list(map(int, scores.split()[::2]))


def children_cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run_command(boards: list[str], jobs: int = 1) -> tuple[float, float]:
    """Return the CPU and wall-clock seconds of `boggle score`, from a file to a pipe."""
    with tempfile.NamedTemporaryFile() as file:
        file.write(as_text(boards))
        file.flush()
        line = [Path(sys.executable).with_name("boggle"), "score", file.name, "--qu"]
        line += ["--jobs", str(jobs), "--words", word_list_path()]
        cpu_before, started = children_cpu_seconds(), time.perf_counter()
        output = subprocess.run(line, stdout=subprocess.PIPE, check=True, timeout=300).stdout
        wall = time.perf_counter() - started
    if output.count(b"\n") != len(boards):
        raise SystemExit("boggle score left out some boards")
    return children_cpu_seconds() - cpu_before, wall


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peer", nargs="?", type=Path, help="the folder of a built hybrid-boggle")
    peer = parser.parse_args().peer
    words = load_words()
    rival_name = "hybrid-boggle" if peer else "dlb"
    rival, rival_size = hybrid_boggle(peer) if peer else dlb(words)
    packed = PackedDictionary(words)
    million = uniform_boards(1_000_000)
    # Runs with no boards measure the command's start-up, which is subtracted from its times.
    empty_runs = [run_command([]) for _ in range(RUNS)]
    start_cpu = min(cpu for cpu, _ in empty_runs)
    start_wall = min(wall for _, wall in empty_runs)

    kinds = {
        "uniform 4x4": million[:200_000],
        "dice 4x4": dice_boards("4x4", 100_000),
        "near-best 4x4": near_best_boards(40_000),
        "dice 5x5": dice_boards("5x5", 40_000),
    }
    for kind, boards in kinds.items():
        sample = boards if peer else boards[: len(boards) // 50]
        builds = {name: partial(score_in_c, packed, n) for n, name in enumerate(kernel.VARIANTS)}
        expected = rival(sample)
        if any(points_in(build(sample)) != expected for build in builds.values()):
            raise SystemExit(f"the scores of {kind} boards differ")
        seconds = race({rival_name: rival, **builds}, in_batches(sample, len(sample) // BATCHES))
        per_board = {name: value / len(sample) for name, value in seconds.items()}
        per_board["boggle score"] = (run_command(boards * 5)[0] - start_cpu) / (5 * len(boards))
        timings = [f"{name} {value * 1e6:,.2f} µs" for name, value in per_board.items()]
        print(f"\n{kind}: {', '.join(timings)}")
        *slower, fastest = kernel.VARIANTS
        for name in slower:
            print(f"  {name} over {rival_name}: {per_board[rival_name] / per_board[name]:.2f}")
        for name, target in ((fastest, 4), ("boggle score", 3)):
            at_least(target, per_board[rival_name] / per_board[name], f"  {name} over {rival_name}")

    total = sum(points_in(score_in_c(packed, len(kernel.VARIANTS) - 1, million)))
    print(f"\nA million uniform boards: {total:,} points")
    if word_list_path().name == "enable2k.txt" and total != MILLION_BOARD_TOTAL:
        raise SystemExit(f"the published total is {MILLION_BOARD_TOTAL:,}")

    walls = [[run_command(kinds["dice 4x4"] * 10, jobs)[1] for jobs in (1, 2)] for _ in range(RUNS)]
    one, two = (min(times) - start_wall for times in zip(*walls, strict=True))
    at_least(1.7, one / two, "boggle score with two threads over one, by the wall clock")

    size = bytes_held(lambda: PackedDictionary(words))
    print(f"Memory: packed {size / 1e6:.1f} MB, {rival_name} {rival_size / 1e6:.1f} MB")
    at_most(0.2, size / rival_size, f"packed's memory over {rival_name}'s")


if __name__ == "__main__":
    main()

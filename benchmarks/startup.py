"""Times how long each command takes to start, side by side with the last release.

The release comes from this repository's history. It and the checkout are each installed in a new
virtual environment, since an editable install starts more slowly than a user's. To use installs
that you already have, name their two environments: `startup.py RELEASE TODAY`.
"""

import os
import pty
import re
import resource
import select
import subprocess
import sys
import termios
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import cycle
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import psutil
from measure import at_least
from servers import PATIENCE_SECONDS

CHECKOUT = Path(__file__).resolve().parent.parent
RELEASE = "2d39914"
RUNS = 15
TARGET = 2

SERVER = "boggle-server --host 127.0.0.1 --port 0"
LISTENING = rb"listening on \S+:(\d+)\s"
PLAIN_BOARD = rb"(?m)^ *([A-Z]u? +){3}[A-Z]"
FULL_SCREEN_BOARD = rb"YOUR"  # The heading "YOUR WORDS" is drawn beside the board.
# A round starts on a tick of the server's, ten a second. Clients that all came at one moment would
# all just catch a tick, or all just miss it. So each install's runs are spread evenly over a tick.
CLIENT_DELAYS = cycle(0.5 + 0.1 * step / (2 * RUNS) for step in range(2 * RUNS))


@dataclass(frozen=True)
class Times:
    wall: float
    cpu: float  # That of the command and its worker processes.


def install(source: Path, environment: Path) -> Path:
    subprocess.run([sys.executable, "-m", "venv", environment], check=True)
    pip = [environment / "bin" / "pip", "install", "--quiet", "--disable-pip-version-check"]
    subprocess.run([*pip, source], check=True)
    return environment


def install_release(scratch: Path) -> Path:
    archive, source = scratch / "release.tar", scratch / "source"
    source.mkdir()
    subprocess.run(["git", "-C", CHECKOUT, "archive", "--output", archive, RELEASE], check=True)
    subprocess.run(["tar", "-xf", archive, "-C", source], check=True)
    return install(source, scratch / "release")


def user_environment(home: Path) -> dict[str, str]:
    return {"HOME": str(home), "LANG": "C.UTF-8", "TERM": "xterm-256color"}


def until_exit(command: str, programs: Path, home: Path) -> Times:
    name, *arguments = command.split()
    cpu_before, start = children_cpu(), time.perf_counter()
    # With a time-out, subprocess would poll for the exit, and so see it late.
    subprocess.run(
        [programs / name, *arguments],
        env=user_environment(home),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        check=True,
    )
    return Times(time.perf_counter() - start, children_cpu() - cpu_before)


def children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


@contextmanager
def running(
    command: str, sign: bytes, programs: Path, home: Path, *, on_terminal: bool = False
) -> Iterator[tuple[Times, re.Match[bytes]]]:
    """Start a command, and give the times until its output matches `sign`, with that match."""
    name, *arguments = command.split()
    ours, theirs = pty.openpty() if on_terminal else os.pipe()
    if on_terminal:
        termios.tcsetwinsize(theirs, (24, 80))
    start = time.perf_counter()
    with subprocess.Popen(
        [programs / name, *arguments],
        env=user_environment(home),
        stdin=theirs if on_terminal else subprocess.PIPE,
        stdout=theirs,
        stderr=subprocess.DEVNULL,
    ) as process:
        os.close(theirs)
        try:
            match = read_until(ours, sign)
            wall = time.perf_counter() - start
            parent = psutil.Process(process.pid)
            cpu = sum(sum(each.cpu_times()[:2]) for each in (parent, *parent.children()))
            yield Times(wall, cpu), match
        finally:
            process.terminate()
            os.close(ours)


def read_until(descriptor: int, sign: bytes) -> re.Match[bytes]:
    output = b""
    while not (match := re.search(sign, output)):
        is_ready = select.select([descriptor], [], [], PATIENCE_SECONDS)[0]
        more = os.read(descriptor, 65536) if is_ready else b""
        if not more:
            raise RuntimeError(f"the command's output lacks {sign!r}: {output!r}")
        output += more
    return match


def until_shown(
    command: str, sign: bytes, programs: Path, home: Path, *, on_terminal: bool = False
) -> Times:
    with running(command, sign, programs, home, on_terminal=on_terminal) as (times, _):
        return times


def client_until_board(programs: Path, home: Path) -> Times:
    """Time a client that joins a server which is already listening."""
    with running(SERVER, LISTENING, programs, home) as (_, listening):
        client = f"boggle-client 127.0.0.1:{int(listening[1])}"
        time.sleep(next(CLIENT_DELAYS))
        return until_shown(client, PLAIN_BOARD, programs, home)


# How to time each case, and whether the target applies to it.
CASES: dict[str, tuple[Callable[[Path, Path], Times], bool]] = {
    "boggle solve, 4x4": (partial(until_exit, "boggle solve FROO/YIES/LDNT/AERE"), True),
    "boggle blocks solve klotski": (partial(until_exit, "boggle blocks solve klotski"), True),
    "boggle, on a terminal": (
        partial(until_shown, "boggle", FULL_SCREEN_BOARD, on_terminal=True),
        True,
    ),
    "boggle, piped": (partial(until_shown, "boggle", PLAIN_BOARD), True),
    "boggle-server, until it listens": (partial(until_shown, SERVER, LISTENING), False),
    "boggle-client, piped": (client_until_board, False),
}


def compare(measure: Callable[[Path, Path], Times], installs: list[Path]) -> list[Times]:
    """Return each install's median times. They take turns, so that noise slows them alike."""
    samples: list[list[Times]] = [[] for _ in installs]
    with TemporaryDirectory() as homes:
        for _ in range(RUNS + 1):
            for index, environment in enumerate(installs):
                home = Path(homes, str(index))
                home.mkdir(exist_ok=True)
                samples[index].append(measure(environment / "bin", home))
    # The first run makes the player's key and the history's file, so it is left out.
    return [
        Times(median(run.wall for run in runs[1:]), median(run.cpu for run in runs[1:]))
        for runs in samples
    ]


def report(installs: list[Path]) -> None:
    for name, (measure, has_target) in CASES.items():
        release, today = compare(measure, installs)
        wall_ratio, cpu_ratio = release.wall / today.wall, release.cpu / today.cpu
        print(
            f"{name:32}"
            f"wall {release.wall:.3f} s -> {today.wall:.3f} s, {wall_ratio:.2f}x   "
            f"CPU {release.cpu:.3f} s -> {today.cpu:.3f} s, {cpu_ratio:.2f}x",
            flush=True,
        )
        if has_target:
            at_least(TARGET, wall_ratio, "  speed relative to the release, by the wall clock")


def main() -> None:
    with TemporaryDirectory() as scratch:
        installs = [Path(argument).resolve() for argument in sys.argv[1:]]
        report(
            installs or [install_release(Path(scratch)), install(CHECKOUT, Path(scratch, "today"))]
        )


if __name__ == "__main__":
    main()

"""Compares the CPU time of a full-screen client that nobody types at with the last release's.

The release is installed from this repository's history. To use an install that you already have,
name its environment: `idle.py RELEASE`. Today's programs are those beside this Python.
"""

import os
import pty
import select
import subprocess
import sys
import termios
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from measure import at_most
from startup import (
    FULL_SCREEN_BOARD,
    LISTENING,
    SERVER,
    install_release,
    read_until,
    running,
    user_environment,
)

SETTLING_SECONDS = 2
SECONDS = 30
TARGET = 0.2
CASES = {"on the waiting screen": False, "in a timed round": True}  # Whether a round is started.


@dataclass(frozen=True)
class IdleClient:
    pid: int
    terminal: int

    def cpu_seconds(self) -> float:
        """Read Linux's count of nanoseconds. The usual count, of hundredths, is too coarse."""
        threads = Path(f"/proc/{self.pid}/task").glob("*/schedstat")
        return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9


@contextmanager
def idle_client(programs: Path, *, in_round: bool) -> Iterator[IdleClient]:
    """Start a server, and a client of it on an 80x24 terminal."""
    with (
        TemporaryDirectory() as home,
        running(SERVER, LISTENING, programs, Path(home)) as (_, listening),
    ):
        ours, theirs = pty.openpty()
        termios.tcsetwinsize(theirs, (24, 80))
        command = [programs / "boggle-client", f"127.0.0.1:{int(listening[1])}"]
        environment = user_environment(Path(home))
        with subprocess.Popen(
            command, env=environment, stdin=theirs, stdout=theirs, stderr=subprocess.DEVNULL
        ) as process:
            os.close(theirs)
            try:
                read_until(ours, rb"Enter")
                if in_round:
                    os.write(ours, b"\r")
                    read_until(ours, FULL_SCREEN_BOARD)
                yield IdleClient(process.pid, ours)
            finally:
                process.terminate()
                os.close(ours)


def watch(clients: list[IdleClient], seconds: float) -> None:
    """Wait, and meanwhile read what the clients draw, as their terminals would."""
    end = time.monotonic() + seconds
    while (left := end - time.monotonic()) > 0:
        for terminal in select.select([client.terminal for client in clients], [], [], left)[0]:
            os.read(terminal, 65536)


def report(release: Path, today: Path) -> None:
    """Run all the clients at once, so that noise slows them alike."""
    with ExitStack() as stack:
        clients = {
            (case, programs): stack.enter_context(idle_client(programs, in_round=in_round))
            for case, in_round in CASES.items()
            for programs in (release, today)
        }
        watch(list(clients.values()), SETTLING_SECONDS)
        before = {key: client.cpu_seconds() for key, client in clients.items()}
        watch(list(clients.values()), SECONDS)
        used = {key: client.cpu_seconds() - before[key] for key, client in clients.items()}
    for case in CASES:
        old, new = (used[case, programs] * 1000 / SECONDS for programs in (release, today))
        print(f"{case}: {old:.2f} -> {new:.2f} ms of CPU time a second")
        at_most(TARGET, new / old, "  cost relative to the release")


def main() -> None:
    with TemporaryDirectory() as scratch:
        release = Path(sys.argv[1]).resolve() if sys.argv[1:] else install_release(Path(scratch))
        report(release / "bin", Path(sys.executable).parent)


if __name__ == "__main__":
    main()

"""Lets a command restore the terminal and store its game before a signal ends it."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

# Each system has only some of these.
_ENDING_SIGNALS = [
    getattr(signal, name)
    for name in ("SIGTERM", "SIGHUP", "SIGQUIT", "SIGALRM", "SIGUSR1", "SIGUSR2", "SIGBREAK")
    if hasattr(signal, name)
]
_CLEAN_UP_SECONDS = 5


@contextmanager
def deferred(on_signal: Callable[[], object] = lambda: None) -> Iterator[list[int]]:
    """Put off any signal that would end the process until the block has ended.

    `on_signal` is called for the first such signal, and should make the block end soon. The value
    of the `with` is the list of signals so far. Blocks can be nested: the process then ends after
    the outermost.
    """
    received: list[int] = []

    def handle(number: int, frame: object) -> None:
        received.append(number)
        # A closed terminal can send SIGHUP twice, and the second must not cut the clean-up short.
        if len(received) == 1:
            _exit_if_stuck(number)
            on_signal()

    previous_handlers = {
        number: signal.signal(number, handle)
        for number in _ENDING_SIGNALS
        if signal.getsignal(number) != signal.SIG_IGN  # As under nohup.
    }
    try:
        yield received
    finally:
        for number, handler in previous_handlers.items():
            signal.signal(number, handler)
        if received:
            signal.raise_signal(received[0])


def unwinding() -> AbstractContextManager[list[int]]:
    """Have such a signal raise SystemExit in the block, so that its `finally` clauses run first."""
    return deferred(sys.exit)


def _exit_if_stuck(number: int) -> None:
    """End the process if its clean-up hangs, as when nothing reads its output."""
    timer = threading.Timer(_CLEAN_UP_SECONDS, os._exit, [128 + number])
    timer.daemon = True
    timer.start()

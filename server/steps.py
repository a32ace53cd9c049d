"""Long work that can be paused, so that nobody has to wait for all of it.

Such work is written as a generator, which yields wherever it may be paused. The work between two
yields is a *step*, and should take a few milliseconds at most. `backlog.py` runs the steps.
"""

import logging
from collections.abc import Generator
from typing import TypeVar

Result = TypeVar("Result")
Steps = Generator[None, None, Result]

_SLOW_SECONDS = 0.1

log = logging.getLogger(__name__)


def run_to_end(steps: Steps[Result]) -> Result:
    """Run all the steps at once. On the event loop, do this only if they are known to be few."""
    while True:
        try:
            next(steps)
        except StopIteration as stop:
            result: Result = stop.value
            return result


def log_if_slow(seconds: float, what: str) -> None:
    """Warn if something has kept the event loop to itself for long enough for players to notice."""
    if seconds > _SLOW_SECONDS:
        log.warning("%s held up the server for %.0f ms", what, 1000 * seconds)

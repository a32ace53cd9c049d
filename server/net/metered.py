"""Measures the time that a coroutine spends running, as opposed to waiting."""

from collections.abc import Callable, Coroutine, Generator
from time import monotonic
from typing import Any, TypeVar

Result = TypeVar("Result")


class Metered(Coroutine[Any, Any, Result]):
    """A coroutine that runs another, and reports the seconds of each stretch between two waits."""

    def __init__(
        self, coroutine: Coroutine[Any, Any, Result], report: Callable[[float], None]
    ) -> None:
        self._coroutine = coroutine
        self._report = report

    def send(self, value: Any) -> Any:
        started = monotonic()
        try:
            return self._coroutine.send(value)
        finally:
            self._report(monotonic() - started)

    def throw(self, *exception: Any) -> Any:
        return self._coroutine.throw(*exception)

    def close(self) -> None:
        self._coroutine.close()

    def __await__(self) -> Generator[Any, None, Result]:
        raise TypeError("a metered coroutine must be run as a task")

"""A round's one job in the workshop, which it looks in on without waiting."""

import asyncio
from collections.abc import Callable, Coroutine, Hashable
from typing import Any


class BackgroundJob:
    def __init__(self) -> None:
        self._subject: Hashable = None
        self._task: asyncio.Task[Any] | None = None

    def about(
        self, subject: Hashable, think: Callable[[], Coroutine[Any, Any, Any]]
    ) -> asyncio.Task[Any]:
        """Starts the job, unless it is the one in hand. Any other is dropped."""
        if self._task is None or subject != self._subject:
            if self._task:
                self._task.cancel()
            self._subject, self._task = subject, asyncio.create_task(think())
            # Or asyncio logs a failure that the round no longer needed to know of.
            self._task.add_done_callback(lambda task: task.cancelled() or task.exception())
        return self._task

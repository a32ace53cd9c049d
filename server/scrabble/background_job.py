"""Runs a round's one background task, which the round polls instead of waiting for."""

import asyncio
from collections.abc import Callable, Coroutine, Hashable
from typing import Any


class BackgroundJob:
    def __init__(self) -> None:
        self._key: Hashable = None
        self._task: asyncio.Task[Any] | None = None

    def get_or_start(
        self, key: Hashable, start: Callable[[], Coroutine[Any, Any, Any]]
    ) -> asyncio.Task[Any]:
        """Return the current task if it has this key. Otherwise cancel it and start a new one."""
        if self._task is None or key != self._key:
            if self._task:
                self._task.cancel()
            self._key = key
            self._task = asyncio.create_task(start())
            self._task.add_done_callback(_mark_failure_as_seen)
        return self._task

    def finished(self, key: Hashable) -> asyncio.Task[Any] | None:
        """Return the current task if it has this key and is done."""
        if self._task and self._task.done() and key == self._key:
            return self._task
        return None


def _mark_failure_as_seen(task: asyncio.Task[Any]) -> None:
    """Keep asyncio from logging the failure of a task whose result is no longer needed."""
    if not task.cancelled():
        task.exception()

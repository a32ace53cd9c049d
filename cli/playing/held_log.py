"""Keeps the log from drawing over a full screen."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from ..common.runner import note

_MAX_FAULTS = 20  # The first few show the cause, and one fault may repeat at every tick.


class _FaultCollector(logging.Handler):
    def __init__(self) -> None:
        super().__init__(logging.ERROR)
        self.faults: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        if len(self.faults) < _MAX_FAULTS:
            self.faults.append(self.format(record))


@contextmanager
def held_log(*, is_full_screen: bool) -> Iterator[None]:
    """While a full screen shows, keep the log's errors, and print them when it has closed.

    Warnings are dropped. They tell an operator that a server is slow, and a player cannot use that.
    """
    if not is_full_screen:
        yield
        return
    # Python writes to standard error only while the log has no handler.
    collector = _FaultCollector()
    logging.root.addHandler(collector)
    try:
        yield
    finally:
        logging.root.removeHandler(collector)
        with suppress(OSError):  # The terminal may have gone.
            for fault in collector.faults:
                note(fault)

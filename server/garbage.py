"""Keeps Python's garbage collector from slowing a program's start."""

import gc

USUAL_THRESHOLDS = gc.get_threshold()
_OBJECTS_BETWEEN_COLLECTIONS = 200_000


def collect_seldom() -> None:
    """Wait for many new objects before each collection.

    Imports make over 100,000 objects that are never garbage. By default Python would search them
    hundreds of times.
    """
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)

"""The one exception that a host is meant to read, and how any other is logged."""

import traceback
from pathlib import Path


class InputError(Exception):
    """Something that the host gave cannot be used. The message is one line naming the cause."""


class UnreadableError(InputError):
    """A file could not be opened, as against holding the wrong thing."""


def in_one_line(fault: BaseException) -> str:
    """A fault of ours, with the last places that it passed through."""
    frames = traceback.extract_tb(fault.__traceback__)[-4:]
    places = " < ".join(f"{Path(frame.filename).name}:{frame.lineno}" for frame in frames[::-1])
    return f"{type(fault).__name__}: {fault} ({places})"

"""The exceptions whose messages are meant for people, and how any other exception is logged."""

import traceback
from pathlib import Path

from ..protocol.errors import UserFacingError

_FRAMES_LOGGED = 4


class InputError(UserFacingError):
    """Something that a person gave cannot be used. The message is one line that names the cause."""


class UnreadableError(InputError):
    """A file could not be opened. It says nothing about what the file holds."""


def in_one_line(fault: BaseException) -> str:
    """Describe an unexpected exception for the log, with the last lines that it passed through."""
    frames = traceback.extract_tb(fault.__traceback__)[-_FRAMES_LOGGED:]
    places = " < ".join(f"{Path(frame.filename).name}:{frame.lineno}" for frame in reversed(frames))
    return f"{type(fault).__name__}: {fault} ({places})"

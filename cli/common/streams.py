"""Makes the standard streams behave alike on every system."""

import errno
import io
import os
import sys
from typing import IO, Any

END_OF_INPUT = "Ctrl-Z and Enter" if sys.platform == "win32" else "Ctrl-D"


def prepare() -> None:
    """Make sure that all three streams are open, and that any text can be written."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            # The shell closed this stream. The null device also takes over its file descriptor.
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: SIM115
    # Windows gives a file or a pipe a legacy code page, which lacks most of the world's letters.
    is_legacy = sys.platform == "win32" and not os.environ.get("PYTHONIOENCODING")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A name may not fit the terminal's encoding.
            stream.reconfigure(encoding="utf-8" if is_legacy else None, errors="replace")


def is_terminal(stream: IO[Any]) -> bool:
    """Return whether the stream is a terminal. On Windows, `isatty` says so of NUL too."""
    if sys.platform == "win32" and stream.isatty():
        import ctypes
        import msvcrt

        handle = ctypes.c_void_p(msvcrt.get_osfhandle(stream.fileno()))
        return bool(ctypes.windll.kernel32.GetConsoleMode(handle, ctypes.byref(ctypes.c_ulong())))
    return stream.isatty()


def is_closed_pipe(error: OSError) -> bool:
    """Return whether a write failed because the program that was reading has gone."""
    if sys.platform == "win32" and error.errno == errno.EINVAL:
        # A bad file name and many of Windows' own errors are EINVAL too, but they say more.
        return error.filename is None and error.winerror is None
    return isinstance(error, BrokenPipeError)


def discard_output() -> None:
    """Send standard output to the null device, so that Python's flush at exit cannot fail."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())

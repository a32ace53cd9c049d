"""Writes the arguments of a command that is printed for someone to type."""

import shlex
import subprocess
import sys


def quoted_for_shell(argument: str) -> str:
    """Return the argument as it is typed in this system's shell."""
    if sys.platform == "win32":
        return subprocess.list2cmdline([argument])
    return shlex.quote(argument)

"""Markers that skip a test where the facility that it needs does not exist."""

import pytest

from .platforms import IS_WINDOWS


def _posix_only(facility):
    return pytest.mark.skipif(IS_WINDOWS, reason=f"Windows has no {facility}")


needs_terminal = _posix_only("pseudo-terminals")  # conftest.py adds it to each use of `terminal`.
needs_fork = _posix_only("fork")
needs_signals = _posix_only("SIGSTOP, SIGHUP, or SIGTERM that a process can catch")
needs_limits = _posix_only("resource limits")
needs_modes = _posix_only("file modes")
needs_links = _posix_only("symbolic links for ordinary users")
needs_shell = _posix_only("POSIX shell")
needs_openssh = pytest.mark.skipif(IS_WINDOWS, reason="Wine has no OpenSSH client")
needs_unix_sockets = _posix_only("Unix sockets in Python")
needs_unlink = _posix_only("way to delete or move an open database")

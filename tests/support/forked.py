"""Starts an installed command from `fork_server.py`, which saves the time of its imports."""

import atexit
import json
import os
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from pathlib import Path

from . import PATIENCE


def _read_at_start(environment):
    """Return the variables that Python reads as it starts, which a fork is too late to change."""
    prefixes = ("PYTHON", "LANG", "LC_")
    return {name: value for name, value in environment.items() if name.startswith(prefixes)}


_USUAL = _read_at_start(os.environ)
for _name in ("PYTHONUNBUFFERED", "PYTHONDONTWRITEBYTECODE"):  # conftest.py removes these.
    _USUAL.pop(_name, None)


def can_fork(environment):
    return hasattr(os, "fork") and _read_at_start(environment) == _USUAL


@cache
def _fork_server():
    """Start the fork server, and return the socket for requests. It ends when that closes."""
    ours, theirs = socket.socketpair()
    with theirs:
        program = [sys.executable, "-P", Path(__file__).with_name("fork_server.py")]
        # A fork inherits Python's objects for these streams, so they are pipes, as its own will be.
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        server = subprocess.Popen(
            [*program, str(theirs.fileno())], pass_fds=[theirs.fileno()], **pipes
        )
    atexit.register(server.communicate, timeout=PATIENCE)
    atexit.register(ours.close)
    return ours


class ForkedProcess:
    """The part of `subprocess.Popen` that the tests use. The three streams are pipes of text."""

    def __init__(self, arguments, environment):
        self.args, self.returncode = arguments, None
        umask = os.umask(0o077)
        os.umask(umask)
        request = {
            "arguments": arguments,
            "environment": dict(environment),
            "folder": os.getcwd(),
            "umask": umask,
        }
        (their_in, our_in), (our_out, their_out), (our_err, their_err) = (os.pipe() for _ in "012")
        self._channel, their_channel = socket.socketpair()
        theirs = [their_channel.detach(), their_in, their_out, their_err]
        socket.send_fds(_fork_server(), [b"."], theirs)
        for descriptor in theirs:
            os.close(descriptor)
        self.stdin = os.fdopen(our_in, "w")
        self.stdout, self.stderr = os.fdopen(our_out), os.fdopen(our_err)
        self._channel.sendall(json.dumps(request).encode() + b"\n")
        self.pid = self._read_number(PATIENCE)

    def send_signal(self, number):
        if self.returncode is None:
            os.kill(self.pid, number)

    def kill(self):
        self.send_signal(signal.SIGKILL)

    def wait(self, timeout=PATIENCE):
        if self.returncode is None:
            self.returncode = self._read_number(timeout)
            self._channel.close()
        return self.returncode

    def communicate(self, text="", timeout=PATIENCE):
        """Send `text`, wait for the exit, and return both outputs. A late process is killed."""
        with self.stdout, self.stderr, ThreadPoolExecutor() as threads:
            outputs = [threads.submit(stream.read) for stream in (self.stdout, self.stderr)]
            sending = threads.submit(self._send, text)
            try:
                self.wait(timeout)
            finally:
                self.kill()
                self.wait()
            sending.result()
            return tuple(output.result() for output in outputs)

    def _send(self, text):
        if not self.stdin.closed:
            with suppress(BrokenPipeError), self.stdin:  # A command need not read its input.
                self.stdin.write(text)

    def _read_number(self, timeout):
        self._channel.settimeout(timeout)
        line = b""
        while not line.endswith(b"\n"):
            byte = self._channel.recv(1)
            assert byte, "the fork server has stopped; does netboggle.cli import?"
            line += byte
        return int(line)

"""The installed commands, run as a user runs them.

Where they can, `run` and `ServerProcess` fork a process that has done its imports already. Tests in
terminals, and those that set one of Python's own variables, start a command from the beginning.
"""

import os
import re
import signal
import subprocess
import sys
import sysconfig
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from . import PATIENCE
from .forked import ForkedProcess, can_fork
from .platforms import IS_WINDOWS

if not IS_WINDOWS:
    import resource

# On Windows, a process needs a console of its own for Ctrl-C to reach it and not the tests.
OWN_CONSOLE = subprocess.CREATE_NO_WINDOW if IS_WINDOWS else 0

# Wine sometimes refuses the byte with which Ctrl-C wakes the event loop, which wakes all the same.
_WINE_NOISE = re.compile(
    r"Exception ignored when trying to send to the signal wakeup fd:\n"
    r"(Traceback .*\n)?( .*\n)*BlockingIOError: \[WinError 10035\].*\n"
)


def command(name, *arguments):
    return [str(Path(sysconfig.get_path("scripts"), name)), *map(str, arguments)]


def send_signal(process, number):
    """On Windows, SIGINT is Ctrl-C in the process's `OWN_CONSOLE`."""
    if not IS_WINDOWS or number != signal.SIGINT:
        process.send_signal(number)
    elif process.poll() is None:
        line = [sys.executable, "-I", "-S", Path(__file__).with_name("ctrl_c.py"), str(process.pid)]
        subprocess.run(
            line, creationflags=subprocess.DETACHED_PROCESS, check=True, timeout=PATIENCE
        )


def limit_file_size(size, pid=0):
    """Make writes beyond `size` bytes fail, as on a full disk. The default is this process."""
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (size, size))


def limit_open_files(count):
    resource.setrlimit(resource.RLIMIT_NOFILE, (count, count))


def run(name, *arguments, stdin=""):
    line = command(name, *arguments)
    if not can_fork(os.environ):
        return subprocess.run(
            line, input=stdin, capture_output=True, encoding="utf-8", timeout=PATIENCE
        )
    process = ForkedProcess(line, os.environ)
    stdout, stderr = process.communicate(stdin)
    return subprocess.CompletedProcess(line, process.returncode, stdout, stderr)


def run_without_kernel(*arguments, stdin=""):
    """Run `boggle` as if it had been installed with no compiler."""
    program = (
        "import sys; sys.modules['netboggle.server.kernel.native'] = None;"
        "from netboggle.cli.boggle import main; sys.exit(main())"
    )
    line = [sys.executable, "-c", program, *map(str, arguments)]
    return subprocess.run(
        line, input=stdin, capture_output=True, encoding="utf-8", timeout=PATIENCE
    )


def assert_refused(result, *phrases):
    """Exit 2, with nothing but one line on standard error that has all of `phrases`."""
    assert (result.returncode, result.stdout) == (2, ""), result
    [line] = result.stderr.splitlines()
    assert [phrase for phrase in phrases if phrase not in line] == [], line


class ServerProcess:
    def __init__(self, *flags, env=os.environ, **options):
        line = command("boggle-server", "--host", "127.0.0.1", "--port", 0, *flags)
        if can_fork(env) and not options:
            self.process = ForkedProcess(line, env)
            self.process.stdin.close()
        else:
            pipes = dict.fromkeys(("stdout", "stderr"), subprocess.PIPE)
            self.process = subprocess.Popen(
                line,
                stdin=subprocess.DEVNULL,
                encoding="utf-8",
                env=env,
                creationflags=OWN_CONSOLE,
                **pipes,
                **options,
            )
        self.log = None

    def wait_until_listening(self):
        with ThreadPoolExecutor() as threads:  # Windows cannot select on a pipe.
            try:
                line = threads.submit(self.process.stdout.readline).result(PATIENCE)
            except TimeoutError:
                self.process.kill()
                raise
        listening = re.search(r"listening on 127\.0\.0\.1:(\d+)", line)
        assert listening, f"{line}{self.stop()}exit code {self.process.returncode}"
        self.port = int(listening[1])
        self.address = f"127.0.0.1:{self.port}"
        return self

    def interrupt(self):
        send_signal(self.process, signal.SIGINT)

    def end_with(self, number):
        """Send a signal, and return the exit code."""
        send_signal(self.process, number)
        self._read_log()
        return self.process.returncode

    def stop(self):
        """Press Ctrl-C, wait for the exit, and return the log."""
        if self.log is None:
            self.interrupt()
            try:
                self._read_log()
            finally:
                self.process.kill()
        return self.log

    def _read_log(self):
        self.log = _WINE_NOISE.sub("", self.process.communicate(timeout=PATIENCE)[1])

"""The installed commands, run as a user runs them."""

import re
import select
import signal
import subprocess
import sys
from pathlib import Path

from . import PATIENCE


def command(name, *arguments):
    return [str(Path(sys.executable).with_name(name)), *map(str, arguments)]


def run(name, *arguments, stdin=""):
    return subprocess.run(
        command(name, *arguments), input=stdin, capture_output=True, text=True, timeout=PATIENCE
    )


def run_without_kernel(*arguments, stdin=""):
    """Run `boggle` as if it had been installed with no compiler."""
    program = (
        "import sys; sys.modules['netboggle.server.kernel.native'] = None;"
        "from netboggle.cli.boggle import main; sys.exit(main())"
    )
    line = [sys.executable, "-c", program, *map(str, arguments)]
    return subprocess.run(line, input=stdin, capture_output=True, text=True, timeout=PATIENCE)


def assert_refused(result, *phrases):
    """Exit 2, with nothing but one line on standard error that has all of `phrases`."""
    assert (result.returncode, result.stdout) == (2, ""), result
    [line] = result.stderr.splitlines()
    assert [phrase for phrase in phrases if phrase not in line] == [], line


class ServerProcess:
    def __init__(self, *flags, **options):
        self.process = subprocess.Popen(
            command("boggle-server", "--host", "127.0.0.1", "--port", 0, *flags),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            **options,
        )
        self.log = None

    def wait_until_listening(self):
        assert select.select([self.process.stdout], [], [], PATIENCE)[0]
        line = self.process.stdout.readline()
        listening = re.search(r"listening on 127\.0\.0\.1:(\d+)", line)
        assert listening, line + self.stop()
        self.port = int(listening[1])
        self.address = f"127.0.0.1:{self.port}"
        return self

    def interrupt(self):
        self.process.send_signal(signal.SIGINT)

    def end_with(self, number):
        """Send a signal, and return the exit code."""
        self.process.send_signal(number)
        self.log = self.process.communicate(timeout=PATIENCE)[1]
        return self.process.returncode

    def stop(self):
        """Press Ctrl-C, wait for the exit, and return the log."""
        if self.log is None:
            self.interrupt()
            try:
                self.log = self.process.communicate(timeout=PATIENCE)[1]
            finally:
                self.process.kill()
        return self.log

"""What the commands share: one-line errors, notes, and exit codes."""

import argparse
import io
import os
import sys
from collections.abc import Callable, Mapping
from typing import NoReturn

from ... import __version__
from ...client import ClientError
from ...protocol.text import printable
from ...server import kernel
from ...server.errors import InputError

BAD_INPUT = 2
INTERRUPTED = 130
OUTPUT_CLOSED = 141


class ExitError(Exception):
    """For a command that has exit codes of its own."""

    def __init__(self, code: int, message: object) -> None:
        super().__init__(message)
        self.code = code


class Parser(argparse.ArgumentParser):
    def __init__(self, prog: str, description: str, epilog: str | None = None) -> None:
        super().__init__(
            prog=prog,
            description=description,
            epilog=epilog,
            formatter_class=argparse.RawDescriptionHelpFormatter,
            allow_abbrev=False,  # A short form that worked today would break when a flag is added.
        )
        self.add_argument("--version", action="version", version=_version())

    def flags_with_values(self) -> set[str]:
        return {flag for a in self._actions if a.nargs != 0 for flag in a.option_strings}

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}; see {self.prog} --help")


def run_subcommand(
    parser: Parser,
    subcommands: Mapping[str, Callable[[list[str]], None]],
    arguments: list[str],
    advice: str = "",
) -> bool:
    """Whether there was one. It may follow flags, but not be the value of one: --name solve."""
    takes_value = parser.flags_with_values()
    for index, argument in enumerate(arguments):
        if argument in subcommands and not (index and arguments[index - 1] in takes_value):
            subcommands[argument](arguments[:index] + arguments[index + 1 :])
            return True
    if arguments == ["help"]:
        parser.print_help()
        return True
    if arguments and not arguments[0].startswith("-"):
        parser.error(f"'{arguments[0]}' is not a command ({', '.join(subcommands)}){advice}")
    return False


def ask(prompt: str) -> str | None:
    """A line from a person at a terminal, or None if they pressed Ctrl-D."""
    print(prompt, end="", file=sys.stderr, flush=True)
    line = sys.stdin.buffer.readline().decode(errors="replace")
    if not line:
        note("")  # Ctrl-D leaves the cursor on the prompt.
    return line.strip() if line else None


def _version() -> str:
    if kernel.AVAILABLE:
        return f"netboggle {__version__}, with the C kernel (packed, {kernel.VARIANTS[-1]})"
    return f"netboggle {__version__}, pure Python (no C kernel was built)"


def note(text: str) -> None:
    print(printable(" ".join(text.splitlines())), file=sys.stderr, flush=True)


def run(program: str, command: Callable[[], None]) -> int:
    """Run a command, and return its exit code."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # The shell closed it. This takes its descriptor, too.
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # A name may not fit the terminal's encoding.
    try:
        command()
        sys.stdout.flush()
    except (InputError, ClientError, ExitError) as error:
        note(f"{program}: {error}")
        return error.code if isinstance(error, ExitError) else BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        _discard_output()
        return OUTPUT_CLOSED
    except OSError as error:
        note(f"{program}: {error.strerror or error}")
        _discard_output()
        return BAD_INPUT
    return 0


def _discard_output() -> None:
    """Or Python would try to flush it again at exit, and complain."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())

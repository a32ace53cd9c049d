"""Runs a command, and turns its failures into one-line messages and exit codes."""

import argparse
import io
import os
import sys
from collections.abc import Callable, Mapping
from typing import NoReturn

from ... import __version__
from ...protocol.encoding import decode_line
from ...protocol.errors import UserFacingError
from ...protocol.text import printable
from ...server import kernel
from ...server.errors import InputError

BAD_INPUT = 2
INTERRUPTED = 130
OUTPUT_CLOSED = 141


class ExitError(UserFacingError):
    """Raised to end a command with a message and an exit code of its own."""

    def __init__(self, code: int, message: object) -> None:
        super().__init__(message)
        self.code = code


class Parser(argparse.ArgumentParser):
    """An argument parser that has --version, and raises InputError in place of exiting."""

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
        actions = [action for action in self._actions if action.nargs != 0]
        return {flag for action in actions for flag in action.option_strings}

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}; see {self.prog} --help")


def run_subcommand(
    parser: Parser,
    subcommands: Mapping[str, Callable[[list[str]], None]],
    arguments: list[str],
    advice: str = "",
) -> bool:
    """Run the subcommand that `arguments` name, and return whether there was one.

    A subcommand may follow flags, but a flag's value is never one, as in `--name solve`.
    `advice` is added to the error for an unknown subcommand.
    """
    flags_with_values = parser.flags_with_values()
    for index, argument in enumerate(arguments):
        is_flag_value = index > 0 and arguments[index - 1] in flags_with_values
        if argument in subcommands and not is_flag_value:
            subcommands[argument](arguments[:index] + arguments[index + 1 :])
            return True
    if arguments == ["help"]:
        parser.print_help()
        return True
    if arguments and not arguments[0].startswith("-"):
        parser.error(f"'{arguments[0]}' is not a command ({', '.join(subcommands)}){advice}")
    return False


def ask(prompt: str) -> str | None:
    """Return a line from a person at a terminal, or None if they pressed Ctrl-D."""
    print(prompt, end="", file=sys.stderr, flush=True)
    line = sys.stdin.buffer.readline()
    if not line:
        note("")  # Ctrl-D leaves the cursor on the prompt.
        return None
    return decode_line(line).strip()


def _version() -> str:
    if kernel.AVAILABLE:
        return f"netboggle {__version__}, with the C kernel (packed, {kernel.VARIANTS[-1]})"
    return f"netboggle {__version__}, pure Python (no C kernel was built)"


def note(text: str) -> None:
    """Print `text` on standard error as one printable line."""
    print(printable(" ".join(text.splitlines())), file=sys.stderr, flush=True)


def run(program: str, command: Callable[[], None]) -> int:
    """Run a command, and return its exit code."""
    _prepare_standard_streams()
    try:
        command()
        sys.stdout.flush()
    except UserFacingError as error:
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


def _prepare_standard_streams() -> None:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            # The shell closed this stream. The null device also takes over its file descriptor.
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # A name may not fit the terminal's encoding.


def _discard_output() -> None:
    """Send standard output to the null device, so that Python's flush at exit cannot fail."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())

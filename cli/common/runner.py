"""Runs a command, and turns its failures into one-line messages and exit codes."""

import argparse
import gc
import sys
from collections.abc import Callable, Collection, Mapping
from typing import NoReturn

from ... import __version__
from ...protocol.encoding import decode_line
from ...protocol.errors import UserFacingError
from ...protocol.text import printable
from ...server import kernel
from ...server.errors import InputError
from . import streams

BAD_INPUT = 2
INTERRUPTED = 130
OUTPUT_CLOSED = 141
_UNRECOGNIZED = "unrecognized arguments: "


class ExitError(UserFacingError):
    """Raised to end a command with a message and an exit code of its own."""

    def __init__(self, code: int, message: object) -> None:
        super().__init__(message)
        self.code = code


class Parser(argparse.ArgumentParser):
    """An argument parser with a short and a full help, which raises InputError in place of exiting.

    The code for helps and for suggestions is imported late, since a normal start needs neither.
    """

    def __init__(self, prog: str, description: str, epilog: str | None = None) -> None:
        super().__init__(
            prog=prog,
            description=description,
            epilog=epilog,
            add_help=False,
            allow_abbrev=False,  # A short form that worked today would break when a flag is added.
        )
        self.subcommands: Collection[str] = ()
        self.add_argument("-h", "--help", action="help", help="show examples and common flags")
        self.add_argument("--help-all", action=_FullHelp, nargs=0, help="show every flag")
        self.add_argument("--version", action="version", version=_version())

    def flags(self) -> list[str]:
        return [flag for action in self._actions for flag in action.option_strings]

    def flags_with_values(self) -> set[str]:
        actions = [action for action in self._actions if action.nargs != 0]
        return {flag for action in actions for flag in action.option_strings}

    def format_help(self) -> str:
        from .help_pages import short_help

        return short_help(self, self.subcommands)

    def error(self, message: str) -> NoReturn:
        from .suggestions import explain_unknown_flag, suggest_command

        if message.startswith(_UNRECOGNIZED):
            word = message.removeprefix(_UNRECOGNIZED).partition(" ")[0]
            message += suggest_command(self.prog, self.flags(), self.subcommands, word)
        # A mistyped flag is reported first. Its value is taken for some other argument, and
        # argparse would complain about that.
        message = (
            explain_unknown_flag(self.prog, self.flags(), self.flags_with_values(), sys.argv[1:])
            or message
        )
        raise InputError(message if message.endswith("?") else f"{message}; see {self.prog} --help")


class _FullHelp(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from .help_pages import full_help

        print(full_help(parser), end="", flush=True)
        parser.exit()


def run_subcommand(
    parser: Parser,
    subcommands: Mapping[str, Callable[[list[str]], None]],
    arguments: list[str],
    advice: str = "",
) -> bool:
    """Run the subcommand that `arguments` name, and return whether there was one.

    A subcommand may follow flags, but a flag's value is never one, as in `--name solve`.
    `advice` is added to the error for an unknown subcommand that is like no known one.
    """
    parser.subcommands = subcommands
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
        from .suggestions import suggest_command

        suggestion = suggest_command(parser.prog, parser.flags(), subcommands, arguments[0])
        ending = suggestion or f" ({', '.join(subcommands)}){advice}"
        parser.error(f"'{arguments[0]}' is not a command{ending}")
    return False


def ask(prompt: str) -> str | None:
    """Return a line from a person at a terminal, or None if they ended the input."""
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
    streams.prepare()
    try:
        command()
        sys.stdout.flush()
    except UserFacingError as error:
        note(f"{program}: {error}")
        return error.code if isinstance(error, ExitError) else BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        streams.discard_output()
        if streams.is_closed_pipe(error):
            return OUTPUT_CLOSED
        note(f"{program}: {error.strerror or error}")
        return BAD_INPUT
    finally:
        gc.freeze()  # Otherwise Python would search every object for garbage as it exits.
    return 0

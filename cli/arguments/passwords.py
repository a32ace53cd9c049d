"""Reads a password from a flag, from the environment, or from a prompt."""

import argparse
import getpass
import os
import sys

from ...protocol.encoding import decode_line
from ...protocol.messages import MAX_PASSWORD_LENGTH
from ...protocol.text import printable
from ...server.errors import InputError
from ..common import signals
from ..common.runner import note
from ..common.streams import is_terminal
from .flag_types import flag_type

VARIABLE = "BOGGLE_PASSWORD"


def add_password_flag(parser: argparse.ArgumentParser, flag: str, help_text: str) -> None:
    parser.add_argument(flag, type=flag_type(_checked), metavar="TEXT", help=help_text)


def from_environment() -> str | None:
    try:
        return _checked(os.environ.get(VARIABLE, "")) or None
    except InputError as error:
        raise InputError(f"{VARIABLE}: {error}") from None


def ask(prompt: str) -> str:
    """Return a password from the terminal or a pipe. Raise InputError if none is given."""
    try:
        with signals.unwinding():  # The prompt turns the terminal's echo off.
            password = getpass.getpass(prompt) if is_terminal(sys.stdin) else _piped_line()
    except (EOFError, UnicodeError):
        password = ""
    except KeyboardInterrupt:
        note("")  # This ends the prompt's line.
        raise
    if not password:
        raise InputError("no password was given")
    return _checked(password)


def _piped_line() -> str:
    # On Windows, `input` would read UTF-8 as a legacy code page.
    return decode_line(sys.stdin.buffer.readline()).rstrip("\r\n")


def _checked(password: str) -> str:
    """Return the password, or raise InputError if it is too long or is not printable."""
    if len(password) > MAX_PASSWORD_LENGTH:
        raise InputError(f"the password is over {MAX_PASSWORD_LENGTH} characters")
    if printable(password) != password:
        raise InputError("the password has a control character or an invisible one")
    return password

"""The types of flags' values. They are apart from `flags.py`, which loads the dictionary's code."""

import argparse
from collections.abc import Callable, Collection
from typing import TypeVar

from ...server import setting_values
from ...server.errors import InputError

Value = TypeVar("Value")

MAX_PORT = 65535


def flag_type(read: Callable[[str], Value]) -> Callable[[str], Value]:
    """Wrap `read` as an argparse type, so that its InputError is reported with the flag's name."""

    def read_flag(text: str) -> Value:
        try:
            return read(text)
        except InputError as error:
            raise argparse.ArgumentTypeError(str(error)) from None

    return read_flag


def number_from(lowest: int, highest: int) -> Callable[[str], int]:
    """Return an argparse type for a whole number from `lowest` to `highest`, inclusive."""
    return flag_type(lambda text: setting_values.whole_number(text, lowest, highest))


def choice_from(choices: Collection[str]) -> Callable[[str], str]:
    """Return an argparse type for one of `choices`, which suggests one after a slip."""
    return flag_type(lambda text: setting_values.one_of(text, choices))


seconds = flag_type(setting_values.seconds)

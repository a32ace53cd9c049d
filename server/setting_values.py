"""Reads the values of settings, from a flag or from a host's form alike."""

import math
from collections.abc import Collection

from .errors import InputError

MAX_SECONDS = 24 * 60 * 60


def whole_number(text: str, lowest: int, highest: int) -> int:
    if not (text.isdecimal() and len(text) < 40 and lowest <= int(text) <= highest):
        raise InputError(f"'{text[:40]}' is not a number from {lowest} to {highest}")
    return int(text)


def seconds(text: str) -> float:
    """Read a number of seconds, or minutes and seconds such as 2:30."""
    minutes, _, rest = text.rpartition(":")
    try:
        value = 60 * int(minutes or 0) + float(rest)
    except (ValueError, OverflowError):
        value = math.nan
    if not 0 <= value <= MAX_SECONDS:
        raise InputError(f"'{text[:40]}' is not a number of seconds, 0 to {MAX_SECONDS}")
    return value


def one_of(text: str, choices: Collection[str]) -> str:
    if text.lower() not in choices:
        suggestion = suggest(text, choices)
        raise InputError(f"'{text[:40]}' is not one of {', '.join(choices)}{suggestion}")
    return text.lower()


def suggest(text: str, choices: Collection[str]) -> str:
    """Return "; did you mean ...?" with the choice that is most like `text`, or else ""."""
    from difflib import get_close_matches  # Imported late, since a normal start does not need it.

    similar = get_close_matches(text[:40].lower(), choices, n=1)
    return f"; did you mean {similar[0]}?" if similar else ""


def on_or_off(text: str) -> bool:
    if text.lower() in ("yes", "true"):
        return True
    if text.lower() in ("no", "false"):
        return False
    return one_of(text, ("on", "off")) == "on"

"""Loads the layouts that ship in boards/scrabble, and those in a host's own files."""

import os
from functools import cache
from pathlib import Path

from ...protocol.scrabble.layout import Layout, LayoutError
from ..errors import InputError
from ..setting_values import suggest
from ..textfile import SHIPPED, read_text

SHIPPED_NAMES = ("standard", "diagonal", "corner-star")
_LONGEST_QUOTE = 40  # An error message quotes at most this many characters.


@cache
def shipped(name: str = "standard") -> Layout:
    return read_layout(SHIPPED / "boards" / "scrabble" / f"{name}.xml")


def named(text: str) -> Layout | None:
    """Return the shipped layout of this name, ignoring case, spacing and `.xml`, or else None."""
    letters = "".join(filter(str.isalpha, text.lower().removesuffix(".xml")))
    for name in SHIPPED_NAMES:
        if name.replace("-", "") == letters:
            return shipped(name)
    return None


def load_layout(text: str) -> Layout:
    """Return the layout in the file at this path, or else the shipped layout of this name."""
    path = Path(os.path.expanduser(text))
    if not os.path.isfile(path) and (layout := named(text)):
        return layout
    if not (os.path.exists(path) or path.suffix):
        names = ", ".join(SHIPPED_NAMES)
        suggestion = suggest(text, SHIPPED_NAMES)
        raise InputError(f"'{text[:_LONGEST_QUOTE]}' is no file, nor one of {names}{suggestion}")
    return read_layout(path)


def read_layout(path: Path) -> Layout:
    try:
        return Layout.from_xml(read_text(path, "layout"))
    except LayoutError as error:
        raise InputError(f"{path}: {error}") from None

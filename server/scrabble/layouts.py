"""The layouts that ship in boards/scrabble, and those in a host's own files."""

import os
from functools import cache
from pathlib import Path

from ...protocol.scrabble.layout import Layout, LayoutError
from ..errors import InputError
from ..textfile import SHIPPED, read_text

SHIPPED_NAMES = ("standard", "diagonal", "corner-star")


@cache
def shipped(name: str = SHIPPED_NAMES[0]) -> Layout:
    return read_layout(SHIPPED / "boards" / "scrabble" / f"{name}.xml")


def named(text: str) -> Layout | None:
    """A shipped layout, however its name is spaced."""
    letters = "".join(filter(str.isalpha, text.lower().removesuffix(".xml")))
    return next((shipped(name) for name in SHIPPED_NAMES if name.replace("-", "") == letters), None)


def load_layout(text: str) -> Layout:
    """A file, or else a shipped layout."""
    path = Path(os.path.expanduser(text))
    if not os.path.isfile(path) and (layout := named(text)):
        return layout
    if not (os.path.exists(path) or path.suffix):
        raise InputError(f"'{text[:40]}' is no file, nor one of {', '.join(SHIPPED_NAMES)}")
    return read_layout(path)


def read_layout(path: Path) -> Layout:
    try:
        return Layout.from_xml(read_text(path, "layout"))
    except LayoutError as error:
        raise InputError(f"{path}: {error}") from None

"""Saves a text in a new file or, if the client has no files, has the interface show it."""

import itertools
from dataclasses import dataclass

from .files import name_is_taken
from .phrases import when
from .round_view import RoundView
from .state import ClientState, ShownText


@dataclass(frozen=True)
class Document:
    """Something that a player can keep."""

    title: str  # Such as "The results".
    text: str  # It has the line ends that its file should have.
    encoding: str = "utf-8"


def stem_for(finished: RoundView) -> str:
    """Return the start of a name for a round's file, such as "boggle-2030-01-31-1405"."""
    ended = when(finished.ended_at).replace(" ", "-").replace(":", "")
    return f"{finished.game}-{ended}"


def choose_name(state: ClientState, typed_name: str, stem: str, suffix: str) -> str:
    """Return the typed name, or else a free one. Raise UsageError if the typed one is taken."""
    files = state.files
    if typed_name:
        if files and files.exists(typed_name):
            raise name_is_taken(typed_name)
        return typed_name
    name = stem + suffix
    numbers = itertools.count(2)
    while files and files.exists(name):
        name = f"{stem}-{next(numbers)}{suffix}"
    return name


def save_or_show(state: ClientState, document: Document, name: str, if_saved: str) -> list[str]:
    """Keep a document, and return the lines to say. Raise UsageError if it cannot be written."""
    if state.files is None:
        state.text_to_show = ShownText(document.title, document.text.splitlines())
        return []
    state.files.create(name, document.text, document.encoding)
    return [if_saved]

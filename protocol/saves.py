"""The messages about games that are put aside, to be taken up later."""

from typing import Literal, TypedDict

from .messages import Id

# What a game is saved as when its players all leave, or its server stops.
AUTOSAVE = "unfinished"


class Save(TypedDict):
    name: str


class Pick(TypedDict):
    """In `forget`, and in `load` unless that only agrees to another player's."""

    save: Id  # Its number, or its name, which means the latest of that name.


class SaveListing(TypedDict):
    number: int
    name: str
    game: str
    saved: float  # In seconds since 1970.
    summary: str


class Saves(TypedDict):
    type: Literal["saves"]
    saves: list[SaveListing]  # The latest first.

"""The messages that save, list, load and delete unfinished games."""

from typing import Literal, TypedDict

from .messages import Id

# A game is saved under this name when all its players leave, or its server stops.
AUTOSAVE = "unfinished"


class Save(TypedDict):
    name: str


class SaveChoice(TypedDict):
    """The choice of a saved game in `forget` or `load`.

    A `load` that only agrees to another player's choice leaves it out.
    """

    save: Id  # A number, or a name, which means the latest save with that name.


class SaveListing(TypedDict):
    number: int
    name: str
    game: str
    saved: float  # In seconds since 1970.
    summary: str


class Saves(TypedDict):
    type: Literal["saves"]
    saves: list[SaveListing]  # The latest comes first.

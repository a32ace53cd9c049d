"""The messages that every game shares.

`ready`, `done`, `leave`, `ping` and `pong` have no field but `type`, and so need no schema.
"""

from typing import Literal, NotRequired, TypedDict

from .errors import Code

VERSION = 1
DEFAULT_PORT = 2644
DEFAULT_GAMES = ("boggle",)

Id = int | str


class Hello(TypedDict):
    type: Literal["hello"]
    version: int
    name: str
    room: NotRequired[str | None]
    resume: NotRequired[str | None]
    games: NotRequired[list[str] | None]


class Welcome(TypedDict):
    type: Literal["welcome"]
    version: int
    features: list[str]
    name: str
    token: str
    room: NotRequired[str]


class Move(TypedDict):
    """What a move in any game may carry, so that it is safe to send twice."""

    round: NotRequired[Id | None]
    id: NotRequired[Id | None]


class Player(TypedDict):
    name: str
    status: str
    progress: int
    total: int


class Roster(TypedDict):
    type: Literal["roster"]
    players: list[Player]
    needed: int


class Error(TypedDict):
    type: Literal["error"]
    code: str
    message: str
    fatal: bool


def error(code: Code, message: str, *, fatal: bool) -> Error:
    return Error(type="error", code=code, message=message, fatal=fatal)

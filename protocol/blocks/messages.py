"""The messages of a sliding-block race. Blocks are numbered from 0, and keep their numbers."""

from enum import StrEnum
from typing import Any, Literal, NotRequired, TypedDict

from .. import messages
from ..messages import Id, MatchState, Move

GAME = "blocks"


class Reason(StrEnum):
    """Why a move is refused."""

    ROUND_OVER = "round_over"
    BLOCKED = "blocked"
    NOT_ALLOWED = "not_allowed"


class Slide(Move):
    """It has one of `way` and `to`."""

    block: int
    way: NotRequired[str | None]  # A step: up, down, left or right.
    to: NotRequired[list[int] | None]  # Any place that the block can get to.


class Undo(Move):
    all: NotRequired[bool | None]


class Standpoint(TypedDict):
    """Where a player has got to."""

    places: list[list[int]]
    moves: int
    solved: bool


class Verdict(messages.Verdict):
    game: str
    standpoint: NotRequired[Standpoint]


class Hint(messages.Hint):
    game: str
    move: NotRequired[list[int]]  # The block, and its row and column afterwards.


class RoundMessage(TypedDict):
    type: Literal["round"]
    game: str
    id: Id
    name: str
    height: int
    width: int
    blocks: list[list[int]]  # As they start: row, column, height and width.
    goal: list[list[int]]
    shortest: int
    standpoint: Standpoint
    seconds: float | None
    seconds_left: float | None
    hints: bool
    number: NotRequired[int]
    rounds: NotRequired[int | None]
    watching: NotRequired[bool]
    done: NotRequired[bool]


class Figures(TypedDict):
    moves: int
    seconds: float | None  # None if it was not solved.
    hints: int


class Standing(messages.Standing, Figures):
    pass


class Results(TypedDict):
    type: Literal["results"]
    game: str
    standings: list[Standing]
    player_count: int
    you: NotRequired[Standing]
    # Straight slides, each a block and its row and column afterwards.
    shortest: list[list[int]]
    winning: list[list[int]] | None
    match: NotRequired[MatchState]
    round: NotRequired[Id]
    dealt: NotRequired[RoundMessage]


FROM_SERVER: dict[str, Any] = {
    "round": RoundMessage,
    "verdict": Verdict,
    "hint": Hint,
    "results": Results,
}

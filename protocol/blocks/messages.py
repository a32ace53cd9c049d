"""The messages of a sliding-block race. Blocks are numbered from 0, and keep their numbers."""

from enum import StrEnum
from typing import Any, Literal, NotRequired, TypedDict

from .. import messages
from ..messages import Id, MatchState, Move

GAME = "blocks"


class Reason(StrEnum):
    """The reason that a move is refused."""

    ROUND_OVER = "round_over"
    BLOCKED = "blocked"
    NOT_ALLOWED = "not_allowed"


class Slide(Move):
    """A move of one block. It has either `way` or `to`."""

    block: int
    way: NotRequired[str | None]  # The direction of one step: up, down, left or right.
    to: NotRequired[list[int] | None]  # Any place that the block can get to.


class Undo(Move):
    all: NotRequired[bool | None]


class Standpoint(TypedDict):
    """A player's current position: where the blocks are, and how many moves that took."""

    places: list[list[int]]
    moves: int
    solved: bool


class Verdict(messages.Verdict):
    game: str
    standpoint: NotRequired[Standpoint]
    lettered: NotRequired[str]  # The message with the round's `letters`, if that differs.


class Hint(messages.Hint):
    game: str
    move: NotRequired[list[int]]  # The block, and its row and column afterwards.
    lettered: NotRequired[str]


class RoundMessage(TypedDict):
    type: Literal["round"]
    game: str
    id: Id
    name: str
    height: int
    width: int
    blocks: list[list[int]]  # Each block's starting row and column, and its height and width.
    goal: list[list[int]]
    letters: NotRequired[str]  # One for each block, unless they are A, B, C and so on.
    shortest: int  # The moves in the best solution that is known, or 0 if there is none.
    shortest_known: NotRequired[bool]  # False if there may be a shorter one.
    standpoint: Standpoint
    seconds: float | None
    seconds_left: float | None
    hints: bool
    number: NotRequired[int]
    rounds: NotRequired[int | None]
    watching: NotRequired[bool]
    done: NotRequired[bool]


class Figures(TypedDict):
    """The moves, time and hints that a player used."""

    moves: int
    seconds: float | None  # None if the player did not solve the puzzle.
    hints: int
    hints_followed: NotRequired[int]


class Standing(messages.Standing, Figures):
    pass


class Results(TypedDict):
    type: Literal["results"]
    game: str
    standings: list[Standing]
    player_count: int
    you: NotRequired[Standing]
    # A solution is a list of straight slides. Each is a block, and its row and column afterwards.
    shortest: list[list[int]]
    winning: list[list[int]] | None
    match: NotRequired[MatchState]
    round: NotRequired[Id]
    dealt: NotRequired[RoundMessage]


class PuzzleBest(TypedDict):
    score: int
    moves: int


class ShippedPuzzle(TypedDict):
    name: str
    height: int
    width: int
    blocks: list[list[int]]
    goal: list[list[int]]
    shortest: int
    best: PuzzleBest | None  # None until the player has solved it, and for a guest.


class Puzzles(TypedDict):
    type: Literal["puzzles"]
    game: str
    puzzles: list[ShippedPuzzle]


FROM_SERVER: dict[str, Any] = {
    "round": RoundMessage,
    "verdict": Verdict,
    "hint": Hint,
    "results": Results,
    "puzzles": Puzzles,
}

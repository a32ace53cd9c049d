"""The messages of a Boggle round."""

from enum import StrEnum
from typing import Literal, NotRequired, TypedDict

from ..messages import Id, Move


class Reason(StrEnum):
    """Why a guess is refused. A verdict gives the first that applies."""

    ROUND_OVER = "round_over"
    TOO_SHORT = "too_short"
    REPEATED = "repeated"
    NOT_ON_BOARD = "not_on_board"
    NOT_A_WORD = "not_a_word"


class Round(TypedDict):
    type: Literal["round"]
    id: Id
    board: list[list[str]]
    seconds_left: float | None
    found: list[str]
    found_points: NotRequired[list[int]]
    number: NotRequired[int]
    seconds: NotRequired[float | None]
    shortest: NotRequired[int]
    possible_by_length: NotRequired[list[int]]
    done: NotRequired[bool]


class Guess(Move):
    type: Literal["guess"]
    word: str


class Verdict(TypedDict):
    type: Literal["verdict"]
    word: str
    id: Id | None
    valid: bool
    points: int
    message: str
    reason: NotRequired[str]


class Standing(TypedDict):
    rank: int
    name: str
    score: int
    total: int
    found_count: int
    best_word: str | None


class Results(TypedDict):
    type: Literal["results"]
    words: list[str]
    found: list[str]
    found_count: int
    possible_count: int
    percent: float
    score: int
    word_points: NotRequired[list[int]]
    standings: NotRequired[list[Standing]]

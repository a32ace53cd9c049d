"""The messages of a Boggle round."""

from enum import StrEnum
from typing import Any, Literal, NotRequired, TypedDict

from .. import messages
from ..messages import Id, MatchState, Move


class Reason(StrEnum):
    """The reason that a guess is refused. A verdict gives the first that applies."""

    ROUND_OVER = "round_over"
    TOO_SHORT = "too_short"
    REPEATED = "repeated"
    NOT_ON_BOARD = "not_on_board"
    NOT_A_WORD = "not_a_word"


class Sharing(StrEnum):
    """The rule for scoring a word that several players find."""

    EACH = "each"
    CANCELS = "cancels"
    TEAM = "team"


class RoundMessage(TypedDict):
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
    watching: NotRequired[bool]
    rounds: NotRequired[int | None]
    rules: NotRequired[str]
    sharing: NotRequired[str]
    factor: NotRequired[float]
    hints: NotRequired[bool]
    code: NotRequired[str]
    kind: NotRequired[str]
    title: NotRequired[str]


class Guess(Move):
    type: Literal["guess"]
    word: str


class Verdict(messages.Verdict):
    word: str
    points: int
    teammate: NotRequired[str]


class Hint(messages.Hint):
    cell: NotRequired[list[int]]
    length: NotRequired[int]
    definition: NotRequired[str]


class Standing(messages.Standing):
    found_count: int
    best_word: str | None
    unique: NotRequired[list[str]]
    hints: NotRequired[int]
    handicap: NotRequired[str]


class SharedWord(TypedDict):
    word: str
    players: list[str]
    count: NotRequired[int]


class NearMiss(TypedDict):
    word: str
    yours: str
    how: str
    would_win: bool


class RouteStop(TypedDict):
    cell: list[int]
    words: list[str]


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
    common: NotRequired[list[str]]
    common_percent: NotRequired[float]
    shared: NotRequired[list[SharedWord]]
    so_close: NotRequired[list[NearMiss]]
    hinted: NotRequired[list[str]]
    route: NotRequired[list[RouteStop]]
    match: NotRequired[MatchState]
    player_count: NotRequired[int]
    you: NotRequired[Standing]
    planted: NotRequired[list[str]]
    round: NotRequired[Id]
    dealt: NotRequired[RoundMessage]


FROM_SERVER: dict[str, Any] = {
    "round": RoundMessage,
    "verdict": Verdict,
    "hint": Hint,
    "results": Results,
}

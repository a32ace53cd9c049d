"""The messages of a game of Scrabble. Players are numbered from 0, in the order of their turns."""

from enum import StrEnum
from typing import Any, Literal, NotRequired, TypedDict

from .. import messages
from ..messages import Id, MatchState, Move

GAME = "scrabble"


class Reason(StrEnum):
    """The reason that a move is refused."""

    ROUND_OVER = "round_over"
    NOT_YOUR_TURN = "not_your_turn"
    MISPLACED = "misplaced"
    NOT_ON_RACK = "not_on_rack"
    NOT_A_WORD = "not_a_word"
    NOT_ALLOWED = "not_allowed"


class Kind(StrEnum):
    """The kind of a turn."""

    PLAY = "play"
    SWAP = "swap"
    PASS = "pass"
    TIMEOUT = "timeout"
    RESIGN = "resign"


class TakeTurn(Move):
    """A `pass`. The messages `play` and `swap` have the same fields, and add their own."""

    # This repeats the `state` of the `round` message, so that the move applies to no other state.
    state: NotRequired[int | None]


class PlaceWord(TakeTurn):
    position: str
    word: str


class SwapTiles(TakeTurn):
    tiles: str


class Resign(Move):
    everyone: NotRequired[bool | None]  # Whether all who share the terminal resign.


class Agree(Move):
    yes: bool


class Verdict(messages.Verdict):
    game: str
    points: int


class Placed(TypedDict):
    """A word placed on the board, with its score."""

    position: str
    word: str
    score: int


class Hint(messages.Hint):
    game: str
    play: NotRequired[Placed]


class Turn(TypedDict):
    player: int
    kind: str
    play: NotRequired[Placed]
    swapped: NotRequired[int]


class Contestant(TypedDict):
    name: str
    score: int
    tiles: int
    bot: str
    yours: bool
    resigned: bool


class Proposal(TypedDict):
    kind: str  # This is "undo" or "redo".
    by: str
    awaited: list[str]


class RoundMessage(TypedDict):
    type: Literal["round"]
    game: str
    id: Id
    state: int
    layout: str
    board: list[str]
    players: list[Contestant]
    mover: int | None  # None once the game is over.
    rack: str
    rack_of: int | None
    bag: int
    seconds: float | None
    seconds_left: float | None
    turns: list[Turn]
    hints: bool
    proposal: Proposal | None
    number: NotRequired[int]
    rounds: NotRequired[int | None]
    watching: NotRequired[bool]
    done: NotRequired[bool]


class Standing(messages.Standing):
    left: str
    adjustment: int
    resigned: bool
    percent: float


class Reviewed(TypedDict):
    """One turn in the review of a finished game, with the best play that was possible."""

    turn: int  # An index into the round's `turns`.
    rack: str
    best: Placed | None
    hinted: bool


class Results(TypedDict):
    type: Literal["results"]
    game: str
    ending: str
    standings: list[Standing]
    review: list[Reviewed]
    gcg: str
    match: NotRequired[MatchState]
    round: NotRequired[Id]
    dealt: NotRequired[RoundMessage]


FROM_SERVER: dict[str, Any] = {
    "round": RoundMessage,
    "verdict": Verdict,
    "hint": Hint,
    "results": Results,
}

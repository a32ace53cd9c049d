"""The messages of a game of Scrabble. Players are numbered from 0, in the order of their turns."""

from enum import StrEnum
from typing import Any, Literal, NotRequired, TypedDict

from .. import messages
from ..messages import Id, MatchState, Move

GAME = "scrabble"
CHALLENGE_BONUS = 5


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


class ChallengeRule(StrEnum):
    """What a room does about a phony, which is a word that is not in its list."""

    OFF = "off"  # A play that makes one is refused.
    DOUBLE = "double"  # It stands unless it is challenged, and a wrong challenge loses the turn.
    FIVE = "five"  # The same, but a wrong challenge gives the play five more points.


CHALLENGE_RULE_NAMES: dict[str, str] = {
    ChallengeRule.DOUBLE: "double challenge",
    ChallengeRule.FIVE: "five-point challenge",
}


class Ruling(StrEnum):
    """What came of a challenge."""

    WITHDRAWN = "withdrawn"
    LOST_TURN = "lost_turn"
    BONUS = "bonus"
    STANDS = "stands"  # The play ended the game, so the challenger had no turn to lose.


class TakeTurn(Move):
    """A `pass` or a `challenge`. A `play` and a `swap` have the same fields, and add their own."""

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
    # A turn that a challenge cost is a pass with one of these, so older clients can follow it.
    withdrawn: NotRequired[Placed]
    forfeited: NotRequired[bool]


class Challenge(TypedDict):
    turn: int  # An index into `turns`: the turn that was forfeited, or else the play's.
    player: int  # The challenger.
    word: str  # The play's main word.
    ruling: str
    phonies: list[str]


class Contestant(TypedDict):
    name: str
    score: int
    tiles: int
    bot: str
    yours: bool
    resigned: bool
    clock: NotRequired[float]  # The seconds left for the whole game. It is negative in overtime.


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
    challenge_rule: NotRequired[str]
    can_challenge: NotRequired[bool]  # Whether the player to move can.
    challenges: NotRequired[list[Challenge]]
    note: NotRequired[str]  # Something to tell the players as the game begins.
    number: NotRequired[int]
    rounds: NotRequired[int | None]
    watching: NotRequired[bool]
    done: NotRequired[bool]


class Standing(messages.Standing):
    left: str
    adjustment: int
    resigned: bool
    percent: float
    time_penalty: NotRequired[int]
    phonies: NotRequired[list[str]]  # Those that this player made and nobody challenged.


class Rated(TypedDict):
    """A move, with its worth. One that has neither `play` nor `swap` is a pass."""

    play: NotRequired[Placed]
    swap: NotRequired[str]
    kept: str
    worth: float  # The score plus the value of the tiles kept.
    chance: NotRequired[float]  # The chance of winning after the move, from 0 to 1.


class ByWorth(TypedDict):
    """The move that was made, beside the move of most worth."""

    made: Rated
    best: Rated
    cost: float  # The difference in worth. It is never negative.


class Reviewed(TypedDict):
    """One turn in the review of a finished game, with the best play that was possible."""

    turn: int  # An index into the round's `turns`.
    rack: str
    best: Placed | None  # The highest-scoring play.
    hinted: bool
    by_worth: NotRequired[ByWorth]
    phonies: NotRequired[list[str]]  # Those that the play made, whether it stood or came off.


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

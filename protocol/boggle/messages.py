"""The messages of a Boggle round."""

from enum import StrEnum
from typing import Any, Literal, NotRequired, TypedDict

from .. import messages
from ..alphabet import LanguageInfo
from ..messages import Id, MatchState, Move, TeamStanding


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


class LessonProgress(TypedDict):
    board: int  # Which of the lesson's boards this is, from 1.
    boards: int
    count: int  # The number of the lesson's words that this board holds.
    found: list[str]  # Those that this player has found.


class Level(TypedDict):
    name: str
    points: int  # The fewest that reach it, before any cancelling or handicap.


class RoundMessage(TypedDict):
    type: Literal["round"]
    id: Id
    board: list[list[str]]
    seconds_left: float | None
    found: list[str]
    language: NotRequired[LanguageInfo]  # It is absent for English.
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
    team: NotRequired[int]
    lesson: NotRequired[LessonProgress]
    levels: NotRequired[list[Level]]  # The lowest comes first, and needs no points.
    level_points: NotRequired[int]  # What the player's words so far count towards a level.
    hidden_count: NotRequired[int]  # The number of words that the host hid in the board.
    hidden_found: NotRequired[list[str]]
    practice_count: NotRequired[int]  # The number of words that a practice board was made for.
    practice_found: NotRequired[list[str]]
    guesses_left: NotRequired[int]
    strikes_left: NotRequired[int]


class SetLesson(TypedDict):
    """A host's list of words, as the bytes of a file. Without `data`, it ends the lesson."""

    name: NotRequired[str | None]
    data: NotRequired[bytes | None]


class Guess(Move):
    type: Literal["guess"]
    word: str


class Verdict(messages.Verdict):
    word: str
    points: int
    teammate: NotRequired[str]
    lesson: NotRequired[bool]
    level_points: NotRequired[int]  # What the word counts towards a level, if not its `points`.
    hidden: NotRequired[bool]
    practice: NotRequired[bool]
    hinted: NotRequired[bool]  # The player's latest hint was for this word.
    seconds: NotRequired[float]  # In a sprint, the round's length, which this word has added to.
    guesses_left: NotRequired[int]
    strikes_left: NotRequired[int]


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


class LessonWord(SharedWord):
    """A word of the lesson, and who found it."""

    meaning: str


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
    language: NotRequired[LanguageInfo]  # It is absent for English.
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
    level: NotRequired[str]
    level_points: NotRequired[int]
    levels: NotRequired[list[Level]]
    hidden: NotRequired[list[str]]
    planted: NotRequired[list[str]]
    lesson: NotRequired[list[LessonWord]]
    disputed: NotRequired[list[SharedWord]]
    accepted: NotRequired[list[str]]
    teams: NotRequired[list[TeamStanding]]
    round: NotRequired[Id]
    dealt: NotRequired[RoundMessage]


FROM_SERVER: dict[str, Any] = {
    "round": RoundMessage,
    "verdict": Verdict,
    "hint": Hint,
    "results": Results,
    "amended": Results,
}

"""The messages about past rounds, and the kinds of solo round that are based on them."""

from enum import StrEnum
from typing import Literal, NotRequired, TypedDict

from .alphabet import LanguageInfo
from .messages import Id


class HistoryRequest(TypedDict):
    """A request for `stats` or the `leaderboard`. The game is the room's unless one is named."""

    game: NotRequired[str | None]


class PastRound(TypedDict):
    number: int
    ended: float  # In seconds since 1970.
    summary: str
    score: int
    percent: float
    best: str
    place: int | None  # None if there was nobody to beat.
    player_count: int
    # Boggle adds these. A round from before version 4 of the database has only `kind`.
    kind: NotRequired[str]  # The `SoloKind`, or else the name of the rules.
    found_count: NotRequired[int]
    seconds: NotRequired[float]  # How long this player played.
    words_per_minute: NotRequired[float]


class PersonalBest(TypedDict):
    """A player's best round among those of one category."""

    score: int
    number: int
    ended: float
    # The rest is the category.
    rules: str  # The name of the rules, or of one of the `CLOCKS`.
    size: str
    shortest: NotRequired[int]
    seconds: NotRequired[float | None]  # None if untimed. A clock has no such field.
    scoring: NotRequired[str]  # For a clock, the name of the rules.
    wildcards: NotRequired[int]


class BestRequest(TypedDict):
    round: Id


class Best(TypedDict):
    """What a player has to beat in one round. The answer is the same once the round is over."""

    type: Literal["best"]
    round: Id
    score: int | None  # None if there is no earlier score, or this round cannot set a best.
    streak: NotRequired[int]  # On a daily board: the days in a row, with this one.


class ReviewRequest(TypedDict):
    number: int  # Of a round in the player's own history.


class Review(TypedDict):
    """One player's past round. It also has the fields of its `results`, with `dealt`."""

    type: Literal["review"]
    number: int
    ended: float
    name: str  # The player's name in that round.
    bots: dict[str, str]  # The level of each bot, by its name.


class DailyResult(TypedDict):
    """A player's counted try at today's board. Until that is over, only `day` is given."""

    type: Literal["daily_result"]
    day: str
    language: NotRequired[LanguageInfo]  # It is absent for English.
    score: NotRequired[int]
    found: NotRequired[list[str]]
    level: NotRequired[str]
    streak: NotRequired[int]


class Rivalry(TypedDict):
    """A player's record against one opponent."""

    name: str
    wins: int
    losses: int
    draws: int


class MissedWord(TypedDict):
    word: str
    times: int


class BestPlay(TypedDict):
    word: str
    score: int


class Stats(TypedDict):
    """A player's record in one game. Each game fills in the optional fields that apply to it."""

    type: Literal["stats"]
    game: str
    language: NotRequired[LanguageInfo]  # It is absent for English.
    name: str
    rounds: int
    wins: int
    mean_percent: float
    history: list[PastRound]  # The latest comes first.
    head_to_head: list[Rivalry]
    best_words: NotRequired[list[str]]
    most_missed: NotRequired[list[MissedWord]]
    bests: NotRequired[list[PersonalBest]]  # The category that was played last comes first.
    streak: NotRequired[int]
    words_per_minute: NotRequired[float]
    best_plays: NotRequired[list[BestPlay]]
    mean_score: NotRequired[float]
    best_score: NotRequired[int]
    bingos: NotRequired[int]
    solved: NotRequired[int]
    perfect: NotRequired[int]


class Leader(TypedDict):
    rank: int
    name: str
    rounds: int
    wins: int
    mean_percent: float


class DailyScore(TypedDict):
    rank: int
    name: str
    score: int
    percent: float


class Leaderboard(TypedDict):
    type: Literal["leaderboard"]
    game: str
    language: NotRequired[LanguageInfo]  # It is absent for English.
    leaders: list[Leader]
    day: str
    daily: list[DailyScore]
    streak: NotRequired[int]  # That of the player who asked.


class SoloKind(StrEnum):
    DAILY = "daily"
    GHOST = "ghost"
    PRACTICE = "practice"
    SPRINT = "sprint"
    STRIKEOUT = "strikeout"
    ALLOTMENT = "allotment"


# These kinds differ from an ordinary round only in how it ends.
CLOCKS = (SoloKind.SPRINT, SoloKind.STRIKEOUT, SoloKind.ALLOTMENT)


def words_per_minute(count: int, seconds: float) -> float:
    # A script can play a whole round in no time at all.
    return round(60 * count / max(seconds, 1), 1)

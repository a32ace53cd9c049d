"""The messages about past rounds, and the kinds of solo round that are based on them."""

from enum import StrEnum
from typing import Literal, NotRequired, TypedDict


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
    name: str
    rounds: int
    wins: int
    mean_percent: float
    history: list[PastRound]  # The latest comes first.
    head_to_head: list[Rivalry]
    best_words: NotRequired[list[str]]
    most_missed: NotRequired[list[MissedWord]]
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
    leaders: list[Leader]
    day: str
    daily: list[DailyScore]


class SoloKind(StrEnum):
    DAILY = "daily"
    GHOST = "ghost"
    PRACTICE = "practice"

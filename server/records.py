"""What a game hands to the store. These are facts, which no later dictionary or rule can change."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

# What a move did, in values that JSON can hold.
Fact = Mapping[str, Any]


@dataclass(frozen=True)
class Dealt:
    """All that a game needs to set a round up again."""

    deal_id: str  # A digest, so that a deal which many rounds share is stored once.
    deal: bytes
    setup: Fact  # What is this round's own.


@dataclass(frozen=True)
class Performance:
    score: int
    percent: float  # Of what was possible.
    best: str  # The best move, or empty.
    details: Fact  # For the game's own statistics.


@dataclass(frozen=True)
class Outcome:
    summary: str
    players: Mapping[str, Performance]
    is_contest: bool  # As against one team.
    is_ranked: bool  # Whether it counts toward the leaderboard.
    daily: str | None = None  # The daily board's name, if it is that.

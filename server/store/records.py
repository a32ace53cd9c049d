"""What a game hands to the store. These are facts, which no later dictionary or rule can change."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NotRequired, TypedDict

# What a move did, in values that JSON can hold.
Fact = Mapping[str, Any]


class Entry(TypedDict):
    """How a player joined a round."""

    handicap: str
    bot: str  # Its level, or empty for a person.
    account: int | None
    party: NotRequired[list[str]]  # The others who play from the same seat.


@dataclass(frozen=True)
class StoredDeal:
    """All that a game needs to set a round up again."""

    deal_id: str  # A digest, so that a deal which many rounds share is stored once.
    deal: bytes
    setup: Fact  # What is this round's own.

    @classmethod
    def of(cls, deal: bytes, setup: Fact) -> "StoredDeal":
        return cls(hashlib.sha256(deal).hexdigest()[:32], deal, setup)


@dataclass(frozen=True)
class Performance:
    score: int
    percent: float  # Of what was possible.
    best: str  # The best move, or empty.
    details: Fact  # For the game's own statistics.
    merit: tuple[float, ...] = ()  # What decides the places, if the score alone does not.


@dataclass(frozen=True)
class Outcome:
    summary: str
    players: Mapping[str, Performance]
    is_contest: bool  # As against one team.
    is_ranked: bool  # Whether it counts toward the leaderboard.
    daily: str | None = None  # The daily board's name, if it is that.


@dataclass(frozen=True)
class SavedRound:
    game: str
    summary: str
    dealt: StoredDeal
    events: list[Fact]
    line: str = ""  # Of an autosave, which the round that goes on from it will replace.


def places(players: Mapping[str, Performance]) -> dict[str, int]:
    return ranks({name: each.merit or (each.score,) for name, each in players.items()})


def ranks(merits: Mapping[str, tuple[float, ...]]) -> dict[str, int]:
    """The best first. Equals share a rank."""
    by_merit: dict[tuple[float, ...], int] = {}
    ranking = enumerate(sorted(merits, key=merits.__getitem__, reverse=True), start=1)
    return {name: by_merit.setdefault(merits[name], place) for place, name in ranking}

"""What a game hands to the store. These are facts, which no later dictionary or rule can change."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NotRequired, Self, TypedDict, TypeVar

from ...protocol.alphabet import Alphabet

# What a move did, in values that JSON can hold.
Fact = Mapping[str, Any]
# A fact together with its `player`, and with `at`, its time in seconds into the round.
Event = Mapping[str, Any]
# What decides a player's place. The greater tuple is the better.
Merit = tuple[float, ...]
# A player's name or a team's number.
Side = TypeVar("Side", str, int)


class Entry(TypedDict):
    """The terms on which a player joined a round."""

    handicap: str
    bot: str  # The bot's level, or empty for a person.
    account: int | None
    party: NotRequired[list[str]]  # The others who play from the same seat.
    team: NotRequired[int]  # From 1, if the round is played in teams.


@dataclass(frozen=True)
class StoredDeal:
    """All that a game needs to set a round up again."""

    id: str  # A digest of the body, so that a deal which many rounds share is stored once.
    body: bytes
    setup: Fact  # What belongs to this round alone, such as whether it allows hints.

    @classmethod
    def of(cls, body: bytes, setup: Fact) -> Self:
        return cls(hashlib.sha256(body).hexdigest()[:32], body, setup)


@dataclass(frozen=True)
class Performance:
    """How one player did in one round."""

    score: int
    percent: float  # The share of what was possible.
    best: str  # Their best move, or empty if they made none.
    details: Fact  # Whatever the game needs for its own statistics.
    merit: Merit = ()  # Empty if the score alone decides the places.
    category: Fact | None = None  # None if the score cannot be a personal best.


@dataclass(frozen=True)
class Outcome:
    summary: str
    players: Mapping[str, Performance]
    is_contest: bool  # False if the players were one team, so that nobody has a place.
    is_ranked: bool  # Whether the round counts toward the leaderboard.
    daily: str | None = None  # The daily board's name, if the round was played on one.
    is_private: bool = False  # Whether only its own players may see it again.


@dataclass(frozen=True)
class PlayerMarks:
    """How one player did in a finished round. A value is None if the game has no such thing."""

    percent: float  # As in `Performance`.
    found: list[str] | None = None  # Their words. Each list is in alphabetical order.
    possible: int | None = None  # How many words they could have found.
    team: int | None = None
    lesson_found: list[str] = field(default_factory=list)
    lesson_missed: list[str] = field(default_factory=list)
    language: str | None = None  # Its code.


@dataclass(frozen=True)
class SavedRound:
    game: str
    summary: str
    deal: StoredDeal
    events: list[Event]
    # If this is an autosave, its slot. The round that continues it autosaves to the same slot.
    autosave_slot: str = ""
    # Its number in the store, if it came from there. Two players' copies of a save are equal.
    number: int | None = field(default=None, compare=False)


def record_name(game: str, alphabet: Alphabet) -> str:
    """Return what players' records are kept under, so that each language has its own."""
    return game if alphabet.is_english else f"{game}:{alphabet.code}"


def encode_category(category: Fact) -> str:
    """Return a category as it is stored. Equal categories have the same text."""
    return json.dumps(category, sort_keys=True, separators=(",", ":"))


def is_move(event: Event) -> bool:
    """Return whether an event is a game's own, and not one that a room adds to any round."""
    return "joins" not in event and "loaded" not in event


def places(players: Mapping[str, Performance]) -> dict[str, int]:
    """Return each player's place, the best first. Equal players share a place."""
    return ranks({name: each.merit or (each.score,) for name, each in players.items()})


def ranks(merits: Mapping[Side, Merit]) -> dict[Side, int]:
    """Return each player's or team's rank, the best first. Equal merits share a rank."""
    best_first = sorted(merits, key=lambda name: merits[name], reverse=True)
    rank_of_merit: dict[Merit, int] = {}
    for position, name in enumerate(best_first, start=1):
        rank_of_merit.setdefault(merits[name], position)
    return {name: rank_of_merit[merits[name]] for name in best_first}

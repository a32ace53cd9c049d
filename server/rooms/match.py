"""A match is a series of rounds whose scores add up."""

from __future__ import annotations

from collections import Counter
from collections.abc import Container, Mapping
from dataclasses import dataclass, field
from typing import TypedDict

from ...protocol.messages import MatchState
from ..store.journal import StoredState


class MatchStanding(TypedDict):
    """How a match stood after one of its rounds. The keys are part of the stored format."""

    number: int  # The round's number in the match, from 1.
    totals: dict[str, int]
    match: MatchState


@dataclass
class Match:
    rules_name: str
    rounds: int | None  # None for a match that never ends.
    rounds_started: int = 0
    totals: Counter[str] = field(default_factory=Counter)

    @property
    def is_on_last_round(self) -> bool:
        return self.rounds is not None and self.rounds_started >= self.rounds

    def continues_with(self, rules_name: str, rounds: int | None) -> bool:
        """Return whether a round with these settings belongs to this match."""
        return rules_name == self.rules_name and rounds == self.rounds and not self.is_on_last_round

    def add_round(self, scores: Mapping[str, int], still_here: Container[str]) -> MatchStanding:
        """Add a round's scores to the totals, and forget the totals of those who have gone."""
        kept = {name: total for name, total in self.totals.items() if name in still_here}
        self.totals = Counter(kept)
        self.totals.update(scores)
        highest = max(self.totals.values(), default=0)
        leaders = [name for name, total in self.totals.items() if total == highest]
        return MatchStanding(
            number=self.rounds_started,
            totals={name: self.totals[name] for name in scores},
            match=MatchState(rounds=self.rounds, over=self.is_on_last_round, leaders=leaders),
        )

    def to_stored(self) -> StoredState:
        """Return the match as a room's snapshot stores it. The keys are part of the format."""
        return {
            "rules_name": self.rules_name,
            "rounds": self.rounds,
            "started": self.rounds_started,
            "totals": dict(self.totals),
        }

    @classmethod
    def from_stored(cls, stored: StoredState) -> Match:
        return cls(
            stored["rules_name"], stored["rounds"], stored["started"], Counter(stored["totals"])
        )

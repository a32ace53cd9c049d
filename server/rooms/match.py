"""A run of rounds whose scores add up."""

from collections import Counter
from collections.abc import Container, Mapping
from dataclasses import dataclass, field
from typing import TypedDict

from ...protocol.messages import MatchState


class Closing(TypedDict):
    """How a match stood after one of its rounds."""

    number: int
    totals: dict[str, int]
    match: MatchState


@dataclass
class Match:
    rules_name: str
    rounds: int | None  # None goes on for ever.
    started: int = 0
    totals: Counter[str] = field(default_factory=Counter)

    @property
    def is_on_last_round(self) -> bool:
        return self.rounds is not None and self.started >= self.rounds

    def go_on(self, rules_name: str, rounds: int | None) -> "Match":
        """Count a round that is starting: in this match, or if that will not do, in a new one."""
        continues = (rules_name, rounds) == (self.rules_name, self.rounds)
        match = self if continues and not self.is_on_last_round else Match(rules_name, rounds)
        match.started += 1
        return match

    def add_round(self, scores: Mapping[str, int], still_here: Container[str]) -> Closing:
        kept = {name: total for name, total in self.totals.items() if name in still_here}
        self.totals = Counter(kept)
        self.totals.update(scores)
        most = max(self.totals.values(), default=0)
        leaders = [name for name, total in self.totals.items() if total == most]
        return Closing(
            number=self.started,
            totals={name: self.totals[name] for name in scores},
            match=MatchState(rounds=self.rounds, over=self.is_on_last_round, leaders=leaders),
        )

"""A run of rounds whose scores add up."""

from collections import Counter
from dataclasses import dataclass, field

from ..protocol.messages import MatchState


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

    def state(self) -> MatchState:
        """How it stands after a round."""
        most = max(self.totals.values(), default=0)
        leaders = [name for name, total in self.totals.items() if total == most]
        return MatchState(rounds=self.rounds, over=self.is_on_last_round, leaders=leaders)

"""The awards in a match of sliding-block races."""

import math
from collections.abc import Mapping

from ..game.awards import Award, Feat, Feats, Rule
from ..steps import Steps
from .deal import Deal
from .racer import Racer

_QUICKEST = Award("Quickest solve", Rule.LOWEST, "second")
_MOST_PERFECT = Award("Most perfect solves", Rule.MOST, "puzzle")


def feats_of(deal: Deal, racers: Mapping[str, Racer]) -> Steps[Feats]:
    """Return each player's feats. A puzzle that was solved with hints earns nothing."""
    times = {}
    perfect = {}
    for name, racer in racers.items():
        if racer.solved_at is not None and not racer.hints:
            times[name] = Feat(math.ceil(racer.solved_at))
            if deal.is_shortest and len(racer.moves) <= deal.fewest_moves:
                perfect[name] = Feat(1)
        yield
    return {_QUICKEST: times, _MOST_PERFECT: perfect}

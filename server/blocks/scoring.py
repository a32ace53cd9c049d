"""How a race is scored and ranked. docs/blocks.md gives the rule."""

from collections.abc import Iterable

from ..store.records import Merit
from .deal import Deal
from .racer import Racer

# A score of 100 counts as a perfect solve, which nobody can claim if the shortest is unknown.
_MOST_WITHOUT_SHORTEST = 99


def par_of(deal: Deal, racers: Iterable[Racer]) -> int:
    """Return the fewest moves in which the solver or any racer has solved it, or else 0."""
    if deal.is_shortest:
        return deal.fewest_moves
    lengths = [len(racer.moves) for racer in racers if racer.solved_at is not None]
    if deal.solution:
        lengths.append(deal.fewest_moves)
    return min(lengths, default=0)


def percent_of(deal: Deal, racer: Racer, par: int) -> float:
    """Return a racer's share of a perfect score. Each hint that they followed comes off par."""
    if racer.solved_at is None:
        return 0.0
    most = 100 if deal.is_shortest else _MOST_WITHOUT_SHORTEST
    return most * max(0, par - racer.followed_hints) / len(racer.moves)


def merit_of(deal: Deal, racer: Racer, par: int) -> Merit:
    """Rank a racer. Solving comes first, then the score, then fewer moves, then less time."""
    if racer.solved_at is None:
        return (0,)
    return (1, percent_of(deal, racer, par), -len(racer.moves), -racer.solved_at)

"""Orders the nodes of a graph so that each touches the last, and the heavy ones come early.

Annealing finds a good tour, and its cost then lets an exact search discard most of the others.
"""

import time
from collections.abc import Callable

from ..generation.dice import StableRandom
from .annealing import anneal
from .exact import search_exactly
from .graph import Graph, Tour

__all__ = ["Graph", "best_tour"]

# The exact search is always seen through up to the first size, and is hopeless past the second.
_ALWAYS_EXACT = 16
_SOMETIMES_EXACT = 30
_SHARE_FOR_PROOF = 0.7


def best_tour(
    graph: Graph, seconds: float, clock: Callable[[], float] = time.monotonic
) -> tuple[Tour, bool]:
    """The best tour found, and whether it is proven the best. A small graph ignores `seconds`."""
    start, chance = clock(), StableRandom(0)

    def time_used() -> float:
        return 0 if graph.size <= _ALWAYS_EXACT else (clock() - start) / seconds

    def improved(tour: Tour) -> Tour:
        return min(tour, anneal(graph, tour, chance, time_used), key=graph.cost)

    best = min(list(range(graph.size)), graph.greedy_tour(), key=graph.cost)
    if graph.cost(best) <= graph.least_cost:
        return best, True
    best = improved(best)
    if graph.size <= _SOMETIMES_EXACT and (
        exact := search_exactly(graph, best, give_up=lambda: time_used() > _SHARE_FOR_PROOF)
    ):
        return exact, True
    while time_used() < 1:
        best = improved(best)
    return best, False

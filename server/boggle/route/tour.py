"""Orders the nodes of a graph so that each touches the last, and the heavy ones come early.

Annealing finds a good tour, and its cost then lets an exact search discard most of the others.
"""

import time
from collections.abc import Callable

from ..generation.dice import StableRandom
from .annealing import anneal
from .exact import search_exactly
from .graph import Graph, Tour

# Up to this many nodes, the exact search always runs to its end.
_ALWAYS_EXACT = 16
# Beyond this many nodes it could not finish, so it is not tried.
_SOMETIMES_EXACT = 30
# Between those sizes, it gives up when this share of the time has passed.
_TIME_SHARE_FOR_EXACT = 0.7


def best_tour(
    graph: Graph, seconds: float, clock: Callable[[], float] = time.monotonic
) -> tuple[Tour, bool]:
    """Return the best tour found, and whether it is proven the best.

    A small graph is always solved exactly, however few `seconds` are allowed.
    """
    start = clock()
    random = StableRandom(0)

    def time_used() -> float:
        return 0 if graph.size <= _ALWAYS_EXACT else (clock() - start) / seconds

    def improved(tour: Tour) -> Tour:
        return min(tour, anneal(graph, tour, random, time_used), key=graph.cost)

    best = min(list(range(graph.size)), graph.greedy_tour(), key=graph.cost)
    if graph.cost(best) <= graph.least_cost:
        return best, True
    best = improved(best)
    if graph.size <= _SOMETIMES_EXACT:
        exact = search_exactly(graph, best, give_up=lambda: time_used() > _TIME_SHARE_FOR_EXACT)
        if exact:
            return exact, True
    while time_used() < 1:
        best = improved(best)
    return best, False

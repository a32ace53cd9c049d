"""Finds the cheapest tour by dynamic programming over the sets of nodes not yet visited.

A set is an integer, with a bit for each node. Every step makes each node that is still waiting one
place later, so it costs the weight of those nodes.
"""

from collections.abc import Callable, Iterator
from functools import cache

from .graph import Graph, Tour

# The cheapest way to a state: its cost, and its nodes as a linked list with the newest first.
_Trail = tuple[int, "_Trail | None"]
_Way = tuple[float, _Trail | None]

_ROUNDING = 1e-12


def search_exactly(graph: Graph, known: Tour, give_up: Callable[[], bool]) -> Tour | None:
    """The best tour, which is `known` if none is better. None if it gave up."""
    sets = _Sets(graph)
    limit = graph.cost(known) - _ROUNDING * graph.jump_cost
    # For each set of waiting nodes, the cheapest way there for each set of nodes that it touches.
    layer: dict[int, dict[int, _Way]] = {sets.all: {sets.all: (0.0, None)}}
    for _ in range(graph.size):
        following: dict[int, dict[int, _Way]] = {}
        for waiting, ways in layer.items():
            if give_up():
                return None
            for bit, (cost, trail) in _steps(waiting, ways, graph.jump_cost, limit):
                rest, node = waiting ^ bit, sets.node(bit)
                weight, least_lateness = sets.weigh(rest)
                cost += weight
                if cost + least_lateness >= limit:
                    continue
                touched = sets.touching[bit] & rest
                jumps = sets.count_islands(rest) - bool(touched)
                if cost + least_lateness + jumps * graph.jump_cost < limit:
                    ways_there = following.setdefault(rest, {})
                    if touched not in ways_there or cost < ways_there[touched][0]:
                        ways_there[touched] = (cost, (node, trail))
        layer = following
    return _unwind(layer[0][0][1]) if layer else known


def _steps(
    waiting: int, ways: dict[int, _Way], jump_cost: float, limit: float
) -> Iterator[tuple[int, _Way]]:
    """The cheapest way to step on each waiting node, as its bit."""
    cheapest_first = sorted(ways.items(), key=lambda item: item[1][0])
    cost, trail = cheapest_first[0][1]
    for touched, way in cheapest_first:
        if way[0] < cost + jump_cost:
            yield from ((bit, way) for bit in _bits(touched & waiting))
            waiting &= ~touched
    if cost + jump_cost < limit:
        yield from ((bit, (cost + jump_cost, trail)) for bit in _bits(waiting))


def _bits(members: int) -> Iterator[int]:
    while members:
        yield members & -members
        members &= members - 1


def _unwind(trail: _Trail | None) -> Tour:
    tour = []
    while trail:
        node, trail = trail
        tour.append(node)
    return tour[::-1]


class _Sets:
    """Facts about sets of nodes, each worked out once. The heaviest node has the lowest bit."""

    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        bits = {node: 1 << rank for rank, node in enumerate(graph.heaviest_first)}
        self.all = sum(bits.values())
        self.touching = {bits[n]: sum(bits[near] for near in graph.neighbours[n]) for n in bits}
        self.weigh = cache(self._weigh)
        self.count_islands = cache(self._count_islands)

    def node(self, bit: int) -> int:
        return self._graph.heaviest_first[bit.bit_length() - 1]

    def _weigh(self, members: int) -> tuple[float, float]:
        """Their weight, and their lateness if they could be visited heaviest first."""
        if not members:
            return 0.0, 0.0
        weight, lateness = self.weigh(members & (members - 1))
        return weight + self._graph.weights[self.node(members & -members)], lateness + weight

    def _count_islands(self, members: int) -> int:
        islands = 0
        while members:
            islands += 1
            frontier = members & -members
            while frontier:
                bit = frontier & -frontier
                members ^= bit
                frontier = (frontier | self.touching[bit]) & members
        return islands

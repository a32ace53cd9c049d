"""Finds the cheapest tour by dynamic programming over the sets of nodes not yet visited.

A set is an integer, with a bit for each node. Every step makes each node that is still waiting one
place later, so it costs the weight of those nodes.
"""

from collections.abc import Callable, Iterator
from functools import cache

from .graph import Graph, Tour

# The nodes visited so far are a linked list, with the newest first.
_Visited = tuple[int, "_Visited | None"]
# A partial tour is its cost and its nodes.
_PartialTour = tuple[float, _Visited | None]

_ROUNDING_ERROR = 1e-12


def search_exactly(graph: Graph, known: Tour, give_up: Callable[[], bool]) -> Tour | None:
    """Return the best tour, which is `known` if none is better, or None once `give_up` is true."""
    sets = _NodeSets(graph)
    limit = graph.cost(known) - _ROUNDING_ERROR * graph.jump_cost
    # A layer holds the cheapest partial tours of one length. The first key is the set of waiting
    # nodes, and the second is the set of those that the tour's last node touches.
    layer: dict[int, dict[int, _PartialTour]] = {sets.all: {sets.all: (0.0, None)}}
    for _ in range(graph.size):
        next_layer: dict[int, dict[int, _PartialTour]] = {}
        for waiting, tours in layer.items():
            if give_up():
                return None
            for bit, (cost, visited) in _cheapest_steps(waiting, tours, graph.jump_cost, limit):
                rest = waiting ^ bit
                weight, least_lateness = sets.weight_and_lateness(rest)
                cost += weight
                if cost + least_lateness >= limit:
                    continue
                touched = sets.touching[bit] & rest
                # Each component takes a jump to reach, except one that this node touches.
                least_jumps = sets.count_components(rest)
                if touched:
                    least_jumps -= 1
                if cost + least_lateness + least_jumps * graph.jump_cost < limit:
                    next_tours = next_layer.setdefault(rest, {})
                    if touched not in next_tours or cost < next_tours[touched][0]:
                        next_tours[touched] = (cost, (sets.node(bit), visited))
        layer = next_layer
    if not layer:
        return known
    _, visited = layer[0][0]  # No node is waiting, and so none is touched.
    return _to_tour(visited)


def _cheapest_steps(
    waiting: int, tours: dict[int, _PartialTour], jump_cost: float, limit: float
) -> Iterator[tuple[int, _PartialTour]]:
    """Yield the bit of each waiting node, with the cheapest partial tour that can go there next.

    The tour's cost includes the jump, if it needs one.
    """
    cheapest_first = sorted(tours.items(), key=lambda item: item[1][0])
    _, (least_cost, visited) = cheapest_first[0]
    cost_with_jump = least_cost + jump_cost
    for touched, tour in cheapest_first:
        if tour[0] < cost_with_jump:
            for bit in _bits(touched & waiting):
                yield bit, tour
            waiting &= ~touched
    if cost_with_jump < limit:
        for bit in _bits(waiting):
            yield bit, (cost_with_jump, visited)


def _bits(members: int) -> Iterator[int]:
    """Yield each bit that is set, the lowest first."""
    while members:
        yield members & -members
        members &= members - 1


def _to_tour(visited: _Visited | None) -> Tour:
    tour = []
    while visited:
        node, visited = visited
        tour.append(node)
    return tour[::-1]


class _NodeSets:
    """Cached facts about sets of nodes. The heaviest node has the lowest bit."""

    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        bits = {node: 1 << rank for rank, node in enumerate(graph.heaviest_first)}
        self.all = sum(bits.values())
        self.touching = {
            bit: sum(bits[neighbour] for neighbour in graph.neighbours[node])
            for node, bit in bits.items()
        }
        self.weight_and_lateness = cache(self._weight_and_lateness)
        self.count_components = cache(self._count_components)

    def node(self, bit: int) -> int:
        return self._graph.heaviest_first[bit.bit_length() - 1]

    def _weight_and_lateness(self, members: int) -> tuple[float, float]:
        """Return the nodes' total weight, and their lateness if visited heaviest first."""
        if not members:
            return 0.0, 0.0
        heaviest = members & -members
        rest_weight, rest_lateness = self.weight_and_lateness(members ^ heaviest)
        return rest_weight + self._graph.weights[self.node(heaviest)], rest_lateness + rest_weight

    def _count_components(self, members: int) -> int:
        """Return the number of connected components that the nodes form."""
        components = 0
        while members:
            components += 1
            frontier = members & -members
            while frontier:
                bit = frontier & -frontier
                members ^= bit
                frontier = (frontier | self.touching[bit]) & members
        return components

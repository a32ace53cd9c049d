"""Improves a tour by simulated annealing."""

from collections.abc import Callable
from math import log

from ..generation.dice import StableRandom
from .graph import Graph, Tour

_ROUNDS_PER_NODE = 12
_MOVES_PER_ROUND = 100
# The first temperature, as the cost of delaying a node of mean weight by this many places.
_HEAT = 7.0


def anneal(graph: Graph, tour: Tour, chance: StableRandom, time_used: Callable[[], float]) -> Tour:
    """It cools with the moves made or with `time_used`, from 0 to 1, whichever runs out first."""
    walk, rounds, began = _Walk(graph, tour), _ROUNDS_PER_NODE * graph.size, time_used()
    heat = _HEAT * sum(graph.weights) / graph.size
    for number in range(rounds):
        used = time_used()
        if used >= 1:
            break
        cooled = max(number / rounds, (used - began) / (1 - began))
        for _ in range(_MOVES_PER_ROUND):
            walk.try_a_move(chance, allowance=-heat * (1 - cooled) * log(1 - chance.fraction()))
    return walk.nodes[1:-1]


class _Walk:
    """A tour with an extra node at both ends that touches all the others, so ends need no case."""

    def __init__(self, graph: Graph, tour: Tour) -> None:
        self._graph, outside = graph, graph.size
        self.nodes = [outside, *tour, outside]
        self._positions = {node: position for position, node in enumerate(self.nodes)}
        self._touching = [*(near | {outside} for near in graph.neighbours), set(self.nodes)]
        self._choices = [sorted(near) for near in graph.neighbours]
        self._inside = range(1, graph.size + 1)

    def try_a_move(self, chance: StableRandom, allowance: float) -> None:
        """Bring two nodes together, if that adds no jump and costs no more than `allowance`."""
        one = chance.pick(self._inside)
        near = self._choices[self.nodes[one]]
        if near and chance.fraction() < 0.9:
            other = self._positions[chance.pick(near)]
        else:
            other = chance.pick((0, len(self.nodes) - 1, chance.pick(self._inside)))
        low, high = (one, other) if one < other else (other, one)
        # Either the far one comes back to the near one, or the near one goes forward.
        first, last = (low + 1, high) if chance.fraction() < 0.5 else (low, high - 1)
        if not 0 < first < last < len(self.nodes) - 1:
            return
        if chance.fraction() < 0.5:
            self._try_reversing(first, last, allowance)
        else:
            self._try_rotating(first, last if first > low else first + 1, last, allowance)

    def _try_reversing(self, first: int, last: int, allowance: float) -> None:
        before, head, tail, after = self._ends(first, last)
        touching = self._touching
        mended = (tail in touching[before]) + (head in touching[after])
        mended -= (head in touching[before]) + (tail in touching[after])
        if mended >= 0:
            self._try_replacing(first, self.nodes[last : first - 1 : -1], mended, allowance)

    def _try_rotating(self, first: int, middle: int, last: int, allowance: float) -> None:
        """Swap the stretch before `middle` with the stretch from it on."""
        before, head, tail, after = self._ends(first, last)
        nodes, touching = self.nodes, self._touching
        left, right = nodes[middle - 1], nodes[middle]
        mended = (right in touching[before]) + (head in touching[tail]) + (left in touching[after])
        mended -= (head in touching[before]) + (right in touching[left]) + (tail in touching[after])
        if mended >= 0:
            self._try_replacing(
                first, nodes[middle : last + 1] + nodes[first:middle], mended, allowance
            )

    def _ends(self, first: int, last: int) -> tuple[int, int, int, int]:
        nodes = self.nodes
        return nodes[first - 1], nodes[first], nodes[last], nodes[last + 1]

    def _try_replacing(
        self, first: int, stretch: Tour, jumps_mended: int, allowance: float
    ) -> None:
        end, lateness = first + len(stretch), self._graph.lateness
        if jumps_mended or lateness(stretch) - lateness(self.nodes[first:end]) <= allowance:
            self.nodes[first:end] = stretch
            self._positions.update(zip(stretch, range(first, end), strict=True))

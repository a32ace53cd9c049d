"""Improves a tour by simulated annealing."""

from collections.abc import Callable
from math import log

from ..generation.dice import StableRandom
from .graph import Graph, Tour

_ROUNDS_PER_NODE = 12
_MOVES_PER_ROUND = 100
# The first temperature is the cost of delaying a node of mean weight by this many positions.
_START_TEMPERATURE = 7.0
# This share of the moves bring a node next to one of its neighbours. The rest pick any position.
_NEIGHBOUR_MOVE_SHARE = 0.9


def anneal(graph: Graph, tour: Tour, random: StableRandom, time_used: Callable[[], float]) -> Tour:
    """Return the tour that annealing ends on, starting from `tour`.

    `time_used` returns the share of the time limit that has passed, from 0 to 1. The temperature
    falls with that share or with the share of the moves made, whichever is greater.
    """
    state = _TourState(graph, tour)
    rounds = _ROUNDS_PER_NODE * graph.size
    used_at_start = time_used()
    start_temperature = _START_TEMPERATURE * sum(graph.weights) / graph.size
    for number in range(rounds):
        used = time_used()
        if used >= 1:
            break
        progress = max(number / rounds, (used - used_at_start) / (1 - used_at_start))
        temperature = start_temperature * (1 - progress)
        for _ in range(_MOVES_PER_ROUND):
            state.try_a_move(random, allowance=-temperature * log(1 - random.fraction()))
    return state.nodes[1:-1]


class _TourState:
    """A tour that is being changed.

    It has a sentinel at both ends, which touches every node, so the ends need no special case.
    """

    def __init__(self, graph: Graph, tour: Tour) -> None:
        self._graph = graph
        sentinel = graph.size
        self.nodes = [sentinel, *tour, sentinel]
        self._positions = {node: position for position, node in enumerate(self.nodes)}
        self._touching = [neighbours | {sentinel} for neighbours in graph.neighbours]
        self._touching.append(set(self.nodes))
        self._sorted_neighbours = [sorted(neighbours) for neighbours in graph.neighbours]
        self._inner_positions = range(1, graph.size + 1)

    def try_a_move(self, random: StableRandom, allowance: float) -> None:
        """Bring two nodes together, if that adds no jump and costs no more than `allowance`."""
        one = random.pick(self._inner_positions)
        neighbours = self._sorted_neighbours[self.nodes[one]]
        if neighbours and random.fraction() < _NEIGHBOUR_MOVE_SHARE:
            other = self._positions[random.pick(neighbours)]
        else:
            other = random.pick((0, len(self.nodes) - 1, random.pick(self._inner_positions)))
        low, high = (one, other) if one < other else (other, one)
        if random.fraction() < 0.5:
            # The later node moves back to follow the earlier one.
            first, middle, last = low + 1, high, high
        else:
            # The earlier node moves forward to precede the later one.
            first, middle, last = low, low + 1, high - 1
        if not 0 < first < last < len(self.nodes) - 1:
            return
        if random.fraction() < 0.5:
            self._try_reversing(first, last, allowance)
        else:
            self._try_rotating(first, middle, last, allowance)

    def _try_reversing(self, first: int, last: int, allowance: float) -> None:
        """Try to reverse the segment from position `first` to position `last`."""
        before, head, tail, after = self._ends(first, last)
        touching = self._touching
        old_links = (head in touching[before]) + (tail in touching[after])
        new_links = (tail in touching[before]) + (head in touching[after])
        if new_links >= old_links:
            segment = self.nodes[last : first - 1 : -1]
            self._try_replacing(first, segment, new_links > old_links, allowance)

    def _try_rotating(self, first: int, middle: int, last: int, allowance: float) -> None:
        """Try to swap the part of a segment before `middle` with the part from `middle` on."""
        before, head, tail, after = self._ends(first, last)
        nodes, touching = self.nodes, self._touching
        left, right = nodes[middle - 1], nodes[middle]
        old_links = (
            (head in touching[before]) + (right in touching[left]) + (tail in touching[after])
        )
        new_links = (
            (right in touching[before]) + (head in touching[tail]) + (left in touching[after])
        )
        if new_links >= old_links:
            segment = nodes[middle : last + 1] + nodes[first:middle]
            self._try_replacing(first, segment, new_links > old_links, allowance)

    def _ends(self, first: int, last: int) -> tuple[int, int, int, int]:
        """Return the node before a segment, its first and last nodes, and the node after it."""
        nodes = self.nodes
        return nodes[first - 1], nodes[first], nodes[last], nodes[last + 1]

    def _try_replacing(
        self, first: int, segment: Tour, saves_a_jump: bool, allowance: float
    ) -> None:
        end = first + len(segment)
        lateness = self._graph.lateness
        if saves_a_jump or lateness(segment) - lateness(self.nodes[first:end]) <= allowance:
            self.nodes[first:end] = segment
            self._positions.update(zip(segment, range(first, end), strict=True))

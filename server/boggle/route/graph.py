"""Nodes with weights, and what it costs to visit them in some order."""

from collections.abc import Iterable, Sequence
from itertools import count, pairwise
from operator import mul

Tour = list[int]


class Graph:
    """A tour's cost is the sum of each node's weight times its position.

    A jump, which is a step between nodes that do not touch, costs more than any order can save.
    """

    def __init__(self, weights: Sequence[float], neighbours: Sequence[set[int]]) -> None:
        self.size, self.weights, self.neighbours = len(weights), weights, neighbours
        self.jump_cost = self.size * sum(weights) + 1
        self.heaviest_first = sorted(range(self.size), key=weights.__getitem__, reverse=True)
        self.least_cost = self.lateness(self.heaviest_first)

    def cost(self, tour: Tour) -> float:
        jumps = sum(after not in self.neighbours[before] for before, after in pairwise(tour))
        return jumps * self.jump_cost + self.lateness(tour)

    def lateness(self, nodes: Iterable[int]) -> float:
        return float(sum(map(mul, map(self.weights.__getitem__, nodes), count())))

    def greedy_tour(self) -> Tour:
        """Warnsdorff's rule: go to the node with the fewest ways on, before it is stranded."""
        ways_on = {node: len(self.neighbours[node]) for node in self.heaviest_first}
        tour: Tour = []
        choices: list[int] = []
        while ways_on:
            here = min(choices or ways_on, key=ways_on.__getitem__)
            tour.append(here)
            del ways_on[here]
            choices = [node for node in self.neighbours[here] if node in ways_on]
            choices.sort(key=self.weights.__getitem__, reverse=True)
            for node in choices:
                ways_on[node] -= 1
        return tour

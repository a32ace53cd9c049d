"""Nodes with weights, and what it costs to visit them in some order."""

from collections.abc import Iterable, Sequence
from itertools import count, pairwise
from operator import mul

Tour = list[int]


class Graph:
    """A graph whose nodes are numbered from 0, each with a weight.

    A tour costs its lateness, plus a penalty for each jump. A jump is a step between nodes that do
    not touch, and it costs more than any order can save.
    """

    def __init__(self, weights: Sequence[float], neighbours: Sequence[set[int]]) -> None:
        self.size = len(weights)
        self.weights = weights
        self.neighbours = neighbours
        self.jump_cost = self.size * sum(weights) + 1
        self.heaviest_first = sorted(range(self.size), key=weights.__getitem__, reverse=True)
        self.least_cost = self.lateness(self.heaviest_first)

    def cost(self, tour: Tour) -> float:
        return self.count_jumps(tour) * self.jump_cost + self.lateness(tour)

    def count_jumps(self, tour: Tour) -> int:
        return sum(after not in self.neighbours[before] for before, after in pairwise(tour))

    def lateness(self, nodes: Iterable[int]) -> float:
        """Return the sum of each node's weight times its position, counting from 0."""
        return float(sum(map(mul, map(self.weights.__getitem__, nodes), count())))

    def greedy_tour(self) -> Tour:
        """Return a tour by Warnsdorff's rule, which avoids leaving nodes cut off.

        Each step goes to the neighbour that has the fewest unvisited neighbours of its own.
        """
        exits_left = {node: len(self.neighbours[node]) for node in self.heaviest_first}
        tour: Tour = []
        choices: list[int] = []
        while exits_left:
            here = min(choices or exits_left, key=exits_left.__getitem__)
            tour.append(here)
            del exits_left[here]
            choices = [node for node in self.neighbours[here] if node in exits_left]
            choices.sort(key=self.weights.__getitem__, reverse=True)
            for node in choices:
                exits_left[node] -= 1
        return tour

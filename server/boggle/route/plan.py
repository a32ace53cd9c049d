"""The Word Hunt route: the order in which to work through a board's starting tiles."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise

from ....protocol.boggle.board import Board, Cell
from ..rules import WORD_HUNT
from .tour import Graph, best_tour


@dataclass(frozen=True)
class Stop:
    cell: Cell
    index: float
    words: list[str]  # Those that start here and at no earlier stop, longest first.


@dataclass(frozen=True)
class Route:
    stops: list[Stop]
    jumps: int  # Steps to a tile that does not touch the one before.
    proven: bool  # That no route has fewer jumps, or as many and a greater area.

    @property
    def points(self) -> int:
        return sum(WORD_HUNT.points(word) for stop in self.stops for word in stop.words)

    @property
    def area(self) -> float:
        """The area under the running total of the indices."""
        count = len(self.stops)
        return sum(stop.index * (count - k + 0.5) for k, stop in enumerate(self.stops, start=1))


def tile_index(words: list[str]) -> float:
    """How well a tile repays the time that its words take to enter."""
    letters = sum(map(len, words))
    return float(sum(map(WORD_HUNT.points, words)) ** 1.25 / letters) if words else 0.0


def plan_route(board: Board, words: Mapping[Cell, list[str]], seconds: float) -> Route:
    """`words` holds, for each tile, those that can start on it, in alphabetical order."""
    # Back and forth along the rows, which is already a route without jumps on a full rectangle.
    cells = sorted(board.tiles, key=lambda cell: (cell[0], cell[1] * (-1) ** cell[0]))
    numbers = {cell: number for number, cell in enumerate(cells)}
    indices = [tile_index(words[cell]) for cell in cells]
    neighbours = [{numbers[other] for other in board.neighbours(cell)} for cell in cells]
    order, proven = best_tour(Graph(indices, neighbours), seconds)

    stops, entered = [], set[str]()
    for number in order:
        new = [word for word in words[cells[number]] if word not in entered]
        entered.update(new)
        stops.append(Stop(cells[number], indices[number], sorted(new, key=len, reverse=True)))
    jumps = sum(after not in neighbours[before] for before, after in pairwise(order))
    return Route(stops, jumps, proven)

"""Plans the Word Hunt route: the order in which to work through a board's starting tiles."""

from collections.abc import Mapping
from dataclasses import dataclass

from ....protocol.boggle.board import Board, Cell
from ..rules import WORD_HUNT
from .graph import Graph
from .tour import best_tour

# The tile index favours points over brevity by this power. docs/route.md gives the formula.
_POINTS_EXPONENT = 1.25


@dataclass(frozen=True)
class Stop:
    cell: Cell
    index: float  # See `tile_index`.
    words: list[str]  # The words that start here and at no earlier stop, longest first.


@dataclass(frozen=True)
class Route:
    stops: list[Stop]
    jumps: int  # The number of steps to a tile that does not touch the one before.
    proven: bool  # Whether it is known that no route has fewer jumps, or as many and more area.

    @property
    def points(self) -> int:
        return sum(WORD_HUNT.points(word) for stop in self.stops for word in stop.words)

    @property
    def area(self) -> float:
        """Return the area under the running total of the indices."""
        count = len(self.stops)
        return sum(stop.index * (count - k + 0.5) for k, stop in enumerate(self.stops, start=1))


def tile_index(words: list[str]) -> float:
    """Return a measure of how well a tile's words repay the time that they take to enter."""
    letters = sum(map(len, words))
    return float(sum(map(WORD_HUNT.points, words)) ** _POINTS_EXPONENT / letters) if words else 0.0


def plan_route(board: Board, words: Mapping[Cell, list[str]], seconds: float) -> Route:
    """Return the best route that can be found in about `seconds`.

    `words` holds, for each tile, the words that can start on it.
    """
    # In this order, the cells of a full rectangle already form a route without jumps.
    cells = sorted(board.tiles, key=_back_and_forth)
    nodes = {cell: node for node, cell in enumerate(cells)}
    indices = [tile_index(words[cell]) for cell in cells]
    neighbours = [{nodes[other] for other in board.neighbours(cell)} for cell in cells]
    graph = Graph(indices, neighbours)
    tour, proven = best_tour(graph, seconds)

    stops = []
    entered: set[str] = set()
    for node in tour:
        new_words = board.alphabet.sorted(
            word for word in words[cells[node]] if word not in entered
        )
        entered.update(new_words)
        stops.append(Stop(cells[node], indices[node], sorted(new_words, key=len, reverse=True)))
    return Route(stops, graph.count_jumps(tour), proven)


def _back_and_forth(cell: Cell) -> tuple[int, int]:
    """Return a sort key that goes left to right on even rows, and right to left on odd rows."""
    row, column = cell
    return (row, column) if row % 2 == 0 else (row, -column)

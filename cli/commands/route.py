"""The `boggle route` command, which plans the order in which to enter Word Hunt words."""

import json
import textwrap
from collections.abc import Iterator
from pathlib import Path

from ...protocol.boggle.board import Board, Cell
from ...protocol.text import counted
from ...server.boggle.route.plan import Route, plan_route
from ...server.boggle.rules import WORD_HUNT
from ...server.boggle.solving.solver import dictionary_for, words_by_start
from ..arguments.board_input import add_board_argument, board_and_lexicon, check_output
from ..arguments.flags import add_dictionary_flags
from ..common import runner
from . import route_chart

_SEARCH_SECONDS = 2
_WIDTH = 79
_WORD_INDENT = " " * 5
_GRID_GAP = " " * 5


def main(arguments: list[str]) -> None:
    flags = _parser().parse_intermixed_args(arguments)
    if flags.plot:
        check_output(flags.plot, flags)
        route_chart.check_plot(flags.plot)
    board, lexicon = board_and_lexicon(flags)
    words = words_by_start(dictionary_for(lexicon, board), board, WORD_HUNT.shortest)
    words = {cell: board.alphabet.sorted(each) for cell, each in words.items()}
    route = plan_route(board, words, _SEARCH_SECONDS)

    if flags.json:
        print(json.dumps(_json_report(board, route)))
    else:
        print("\n".join(_text_report(board, route)))
    if flags.plot:
        route_chart.plot([stop.index for stop in route.stops], flags.plot)
        runner.note(f"The chart is in {flags.plot}")


def _parser() -> runner.Parser:
    parser = runner.Parser("boggle route", "Plan the order in which to enter Word Hunt words.")
    add_board_argument(parser)
    parser.add_argument("--json", action="store_true", help="print JSON")
    parser.add_argument("--plot", type=Path, metavar="FILE", help="draw the chart as PNG or SVG")
    add_dictionary_flags(parser)
    return parser


def _json_report(board: Board, route: Route) -> dict[str, object]:
    indices = {stop.cell: stop.index for stop in route.stops}
    return {
        "route": [stop.cell for stop in route.stops],
        "area": route.area,
        "index": [
            [indices.get((row, column), 0.0) for column in range(board.width)]
            for row in range(board.height)
        ],
        "proven": route.proven,
        "jumps": route.jumps,
        "groups": [stop.words for stop in route.stops],
        "points": route.points,
    }


def _text_report(board: Board, route: Route) -> Iterator[str]:
    if not route.points:
        yield "This board has no words."
        return
    yield "Words, by the tile they start on"
    yield from _word_groups(board, route)

    indices = [stop.index for stop in route.stops]
    yield ""
    yield "Running total of indices: . the mean route, # this route's lead"
    yield from route_chart.text_chart(indices)

    # The summary comes last, so that it is what stays on the screen.
    yield from _grids(board, route)
    yield ""
    words = sum(len(stop.words) for stop in route.stops)
    yield f"Total possible score: {counted(route.points, 'point')}, from {counted(words, 'word')}."
    yield _area_summary(route, mean_area=sum(indices) * len(indices) / 2)


def _word_groups(board: Board, route: Route) -> Iterator[str]:
    """Yield a heading for each tile of the route, followed by the words that start on it."""
    labels = board.labels()
    for number, stop in enumerate(route.stops, start=1):
        row, column = stop.cell
        tile = f"{labels[row][column]} (row {row + 1}, column {column + 1})"
        points = sum(map(WORD_HUNT.points, stop.words))
        yield f"{number:>3}. {tile}: {counted(len(stop.words), 'word')}, {counted(points, 'point')}"
        yield from textwrap.wrap(
            " ".join(stop.words),
            _WIDTH,
            initial_indent=_WORD_INDENT,
            subsequent_indent=_WORD_INDENT,
            break_long_words=False,
        )


def _grids(board: Board, route: Route) -> Iterator[str]:
    """Yield the grids of tiles, indices and route order, side by side if they fit."""
    capitalize = board.alphabet.capitalize
    grids = [
        _grid("Board", board, {cell: capitalize(tile) for cell, tile in board.tiles.items()}),
        _grid("Index", board, {stop.cell: f"{stop.index:,.0f}" for stop in route.stops}),
        _grid("Route", board, {stop.cell: str(n) for n, stop in enumerate(route.stops, start=1)}),
    ]
    side_by_side = [_GRID_GAP.join(parts) for parts in zip(*grids, strict=True)]
    if len(side_by_side[0]) <= _WIDTH:
        grids = [side_by_side]
    for grid in grids:
        yield ""
        yield from map(str.rstrip, grid)


def _grid(title: str, board: Board, labels: dict[Cell, str]) -> list[str]:
    """Return the title and the rows of labels, all padded to the same width."""
    width = max(map(len, labels.values()), default=1)
    rows = [
        " ".join(labels.get((row, column), ".").rjust(width) for column in range(board.width))
        for row in range(board.height)
    ]
    return [line.ljust(max(len(title), len(rows[0]))) for line in (title, *rows)]


def _area_summary(route: Route, mean_area: float) -> str:
    gain = f", {route.area / mean_area - 1:+z.1%} on the mean route"
    jumps = f", with {counted(route.jumps, 'jump')}" if route.jumps else ""
    proof = "Proven best" if route.proven else "The best found, not proven"
    return f"Area {route.area:,.1f}{gain}. {proof}{jumps}."

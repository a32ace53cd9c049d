"""Builds the results that each player is sent when a race is over."""

from collections.abc import Callable, Mapping

from ...protocol.blocks.messages import GAME, Standing
from ...protocol.framing import Message, Packed
from ..game.standings import Standings
from ..store.records import places
from . import solution
from .deal import Deal
from .grid import Grid
from .racer import Racer
from .solver.detours import as_slides
from .statistics import outcome_of


def message_builder(
    deal: Deal, racers: Mapping[str, Racer], totals: Mapping[str, int]
) -> Callable[[str | None], Message]:
    """Return a function that gives the results message for a player, or for a spectator (None)."""
    performances = outcome_of(deal, racers).players
    rows = [
        Standing(
            rank=rank,
            name=name,
            score=performances[name].score,
            total=totals[name],
            **racers[name].figures(),
        )
        for name, rank in places(performances).items()
    ]
    winning_slides = None
    if rows and rows[0]["seconds"] is not None:
        winning_slides = _slides_of(racers[rows[0]["name"]])
    shared = {
        "type": "results",
        "game": GAME,
        "shortest": Packed(deal.solution),
        "winning": Packed(winning_slides),
    }
    standings = Standings(rows)
    return lambda player: {**shared, **standings.for_player(player)}


def _slides_of(racer: Racer) -> list[list[int]]:
    """Return the racer's moves as straight slides, each a block's number, a row and a column."""
    puzzle = racer.start
    grid = Grid(puzzle.height, puzzle.width)
    corners = [grid.cell(*block.place) for block in puzzle.blocks]
    hops = []
    for block, row, column in racer.moves:
        end = grid.cell(row, column)
        hops.append((corners[block], end))
        corners[block] = end
    return [list(shift) for shift in solution.numbered(puzzle, as_slides(puzzle, hops))]

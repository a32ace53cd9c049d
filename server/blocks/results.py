"""What each player is told when a race is over."""

from collections.abc import Callable, Mapping

from ...protocol.blocks.messages import GAME, Standing
from ...protocol.framing import Message, Packed
from ..game.standings import Standings
from ..store.records import places
from . import solution
from .deal import Deal
from .racer import Racer
from .solver.tidy import as_slides
from .statistics import outcome_of
from .tray import Tray


def writer(
    deal: Deal, racers: Mapping[str, Racer], totals: Mapping[str, int]
) -> Callable[[str | None], Message]:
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
    has_winner = rows and rows[0]["seconds"] is not None
    shared = {
        "type": "results",
        "game": GAME,
        "shortest": Packed(deal.solution),
        "winning": Packed(_slides_of(racers[rows[0]["name"]]) if has_winner else None),
    }
    standings = Standings(rows)
    return lambda player: {**shared, **standings.for_player(player)}


def _slides_of(racer: Racer) -> list[list[int]]:
    grid = Tray(racer.start).grid
    corners, hops = [grid.cell(*block.place) for block in racer.start.blocks], []
    for block, row, column in racer.moves:
        hops.append((corners[block], grid.cell(row, column)))
        corners[block] = hops[-1][1]
    return list(map(list, solution.numbered(racer.start, as_slides(racer.start, hops))))

"""Builds the results that each player is sent when a race is over."""

from collections.abc import Mapping

from ...protocol.blocks.messages import GAME, Standing
from ...protocol.framing import Message, Packed
from ..game.interface import ResultsWriter
from ..game.standings import Standings
from ..steps import Steps
from ..store.records import places
from .deal import Deal
from .racer import Racer
from .statistics import outcome_of
from .tray import Tray


def message_builder(
    deal: Deal, racers: Mapping[str, Racer], totals: Mapping[str, int]
) -> Steps[ResultsWriter]:
    """Return a function that gives the results message for a player, or for a spectator (None)."""
    performances = (yield from outcome_of(deal, racers)).players
    rows = []
    for name, rank in places(performances).items():
        figures = racers[name].figures()
        rows.append(
            Standing(
                rank=rank,
                name=name,
                score=performances[name].score,
                total=totals[name],
                moves=figures["moves"],
                seconds=figures["seconds"],
                hints=figures["hints"],
                hints_followed=figures["hints_followed"],
            )
        )
    winning_slides = None
    if rows and rows[0]["seconds"] is not None:
        winning_slides = yield from _slides_of(racers[rows[0]["name"]])
    shared = {
        "type": "results",
        "game": GAME,
        "shortest": Packed(deal.solution),
        "winning": Packed(winning_slides),
    }
    standings = Standings(rows)

    def write(player: str | None) -> Steps[Message]:
        yield
        return {**shared, **standings.for_player(player)}

    return write


def _slides_of(racer: Racer) -> Steps[list[list[int]]]:
    """Return the racer's moves as straight slides, each a block's number, a row and a column."""
    tray = Tray(racer.start)
    corners = [tray.grid.cell(*block.place) for block in racer.start.blocks]
    slides = []
    for block, row, column in racer.moves:
        start, end = corners[block], tray.grid.cell(row, column)
        stops = tray.route(start, end)
        assert stops, "a move that was judged legal has no route"
        slides += [[block, *tray.grid.place(stop)] for stop in stops[1:]]
        tray.move(start, end)
        corners[block] = end
        yield
    return slides

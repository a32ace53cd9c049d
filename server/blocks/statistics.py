"""What the history keeps of a race, and what it says about a player."""

from collections.abc import Mapping

from ...protocol.blocks.messages import GAME
from ...protocol.framing import Message
from ...protocol.text import counted
from ..steps import Steps
from ..store.history import FinishedRound
from ..store.player_record import PlayerRecord
from ..store.records import Outcome, Performance, is_move
from .deal import Deal
from .racer import Racer


def outcome_of(deal: Deal, racers: Mapping[str, Racer]) -> Steps[Outcome]:
    """Return the race's outcome. The shortest solution scores 100, and one twice as long 50."""

    def performance(racer: Racer) -> Performance:
        moves = len(racer.moves)
        details = racer.figures()
        if racer.solved_at is None:
            return Performance(0, 0.0, "", details, merit=(0,))
        percent = 100 * deal.fewest_moves / moves
        # Solving comes first, then fewer moves, then less time.
        merit = (1, -moves, -racer.solved_at)
        return Performance(max(1, int(percent)), percent, counted(moves, "move"), details, merit)

    performances = {}
    for name, racer in racers.items():
        performances[name] = performance(racer)
        yield
    return Outcome(
        summary=f"{GAME}, {deal.name}, possible in {deal.fewest_moves}",
        players=performances,
        is_contest=any(racer.solved_at is not None for racer in racers.values()),
        is_ranked=not any(racer.hinted_positions for racer in racers.values()),
    )


def describe_round(past: FinishedRound) -> Message:
    """Return a past race's puzzle, and how each player did."""
    deal = Deal.read(past.stored.deal)
    racers = {row["name"]: Racer(deal.puzzle, deal.puzzle) for row in past.standings}
    for event in past.stored.events:
        if is_move(event):
            racers[event["player"]].apply(event)
    ranking = sorted(past.standings, key=lambda row: row["place"] or 0)
    players = [{**row, **racers[row["name"]].figures()} for row in ranking]
    return {
        "height": deal.puzzle.height,
        "width": deal.puzzle.width,
        "blocks": deal.puzzle.blocks,
        "goal": deal.puzzle.goal,
        "shortest": deal.fewest_moves,
        "players": players,
    }


def player_statistics(record: PlayerRecord) -> Message:
    totals = record.totals()
    return {"solved": totals.scoring_rounds, "perfect": totals.perfect_rounds}

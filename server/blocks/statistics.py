"""What is noted of a finished race, and what the notes say of a player."""

from collections.abc import Mapping

from ...protocol.blocks.messages import GAME
from ...protocol.framing import Message
from ...protocol.text import counted
from ..store import Database
from ..store.accounts import Account
from ..store.history import FinishedRound
from ..store.records import Outcome, Performance
from .deal import Deal
from .racer import Racer


def outcome_of(deal: Deal, racers: Mapping[str, Racer]) -> Outcome:
    """The shortest solution scores 100, and one twice as long 50."""

    def performance(racer: Racer) -> Performance:
        moves = len(racer.moves)
        details = racer.figures()
        if racer.solved_at is None:
            return Performance(0, 0.0, "", details, merit=(0,))
        share = 100 * deal.fewest_moves / moves
        merit = (1, -moves, -racer.solved_at)
        return Performance(max(1, int(share)), share, counted(moves, "move"), details, merit)

    return Outcome(
        summary=f"{GAME}, {deal.name}, possible in {deal.fewest_moves}",
        players={name: performance(racer) for name, racer in racers.items()},
        is_contest=any(racer.solved_at is not None for racer in racers.values()),
        is_ranked=not any(racer.hinted for racer in racers.values()),
    )


def retell(past: FinishedRound) -> Message:
    deal = Deal.read(past.stored.dealt)
    racers = {row["name"]: Racer(deal.puzzle, deal.puzzle) for row in past.standings}
    for event in past.stored.events:
        if "joins" not in event:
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


def digest(database: Database, account: Account) -> Message:
    solved, perfect = database.execute(
        """
        SELECT total(score > 0), total(score = 100 AND NOT json_extract(details, '$.hints'))
        FROM plays WHERE account = ? AND game = ?
        """,
        (account.id, GAME),
    ).fetchone()
    return {"solved": int(solved), "perfect": int(perfect)}

"""How a race came out, for its players and for their records."""

from collections.abc import Callable, Mapping

from ....protocol.blocks.messages import GAME, Results, Standing
from ....protocol.framing import Message
from ....protocol.text import counted
from ...records import Outcome, Performance, places
from ...store import Database
from ...store.accounts import Account
from ...store.history import FinishedRound
from . import solution
from .deal import Deal
from .racer import Racer
from .solver.tidy import as_slides
from .tray import Tray

_MOST_STANDINGS = 100


def outcome_of(deal: Deal, racers: Mapping[str, Racer]) -> Outcome:
    """The shortest solution scores 100, and one twice as long 50."""

    def performance(racer: Racer) -> Performance:
        moves = len(racer.moves)
        details = {"moves": moves, "seconds": racer.solved_at}
        if racer.solved_at is None:
            return Performance(0, 0.0, "", details, merit=(0,))
        share = 100 * deal.fewest_moves / moves
        merit = (1, -moves, -racer.solved_at)
        return Performance(max(1, int(share)), share, counted(moves, "move"), details, merit)

    return Outcome(
        summary=f"{GAME}, {deal.name}, {counted(deal.fewest_moves, 'move')}",
        players={name: performance(racer) for name, racer in racers.items()},
        is_contest=True,
        is_ranked=True,
    )


def writer(
    deal: Deal, racers: Mapping[str, Racer], totals: Mapping[str, int]
) -> Callable[[str | None], Message]:
    performances = outcome_of(deal, racers).players
    rows = {
        name: Standing(
            rank=rank,
            name=name,
            score=performances[name].score,
            total=totals[name],
            moves=len(racers[name].moves),
            seconds=racers[name].solved_at,
            hints=len(racers[name].hinted),
        )
        for name, rank in places(performances).items()
    }
    listed = list(rows)[:_MOST_STANDINGS]
    winner = racers[listed[0]] if listed else None
    shared = Results(
        type="results",
        game=GAME,
        standings=[rows[name] for name in listed],
        player_count=len(rows),
        shortest=list(map(list, deal.solution)),
        winning=_slides_of(winner) if winner and winner.solved_at is not None else None,
    )
    return lambda name: {**shared, "you": rows[name]} if name and name not in listed else shared


def retell(past: FinishedRound) -> Message:
    deal = Deal.read(past.stored.dealt)
    racers = {row["name"]: Racer(deal.puzzle, deal.puzzle) for row in past.standings}
    for event in past.stored.events:
        if "joins" not in event:
            racers[event["player"]].apply(event)
    players = [
        {**row, "moves": len(racers[row["name"]].moves), "seconds": racers[row["name"]].solved_at}
        for row in sorted(past.standings, key=lambda row: row["place"] or 0)
    ]
    return {**vars(deal.puzzle), "shortest": deal.fewest_moves, "players": players}


def digest(database: Database, account: Account) -> Message:
    query = "SELECT total(score > 0), total(score = 100) FROM plays WHERE account = ? AND game = ?"
    solved, perfect = database.execute(query, (account.id, GAME)).fetchone()
    return {"solved": int(solved), "perfect": int(perfect)}


def _slides_of(racer: Racer) -> list[list[int]]:
    grid = Tray(racer.start).grid
    corners, hops = [grid.cell(*block.place) for block in racer.start.blocks], []
    for block, row, column in racer.moves:
        hops.append((corners[block], grid.cell(row, column)))
        corners[block] = hops[-1][1]
    return list(map(list, solution.numbered(racer.start, as_slides(racer.start, hops))))

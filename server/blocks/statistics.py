"""What the history keeps of a race, and what it says about a player."""

from collections.abc import Mapping
from datetime import date

from ...protocol.blocks.messages import GAME, PuzzleBest, Puzzles, ShippedPuzzle
from ...protocol.framing import Message
from ...protocol.text import counted
from ..steps import Steps, run_to_end
from ..store.history import FinishedRound
from ..store.player_record import PlayerRecord
from ..store.records import Outcome, Performance, PlayerMarks, is_move
from ..store.rounds import StoredRound
from . import shipped
from .deal import Deal
from .racer import Racer
from .scoring import merit_of, par_of, percent_of


def outcome_of(deal: Deal, racers: Mapping[str, Racer]) -> Steps[Outcome]:
    """Return the race's outcome. The shortest solution scores 100, and one twice as long 50."""
    par = par_of(deal, racers.values())
    category = {"puzzle": deal.name} if deal.name in shipped.NAMES else None

    def performance(racer: Racer) -> Performance:
        details = racer.figures()
        merit = merit_of(deal, racer, par)
        if racer.solved_at is None:
            return Performance(0, 0.0, "", details, merit)
        percent = percent_of(deal, racer, par)
        # The statistics know a solved puzzle by a score above 0.
        score = max(1, int(percent))
        moves = counted(len(racer.moves), "move")
        return Performance(score, percent, moves, details, merit, category)

    performances = {}
    for name, racer in racers.items():
        performances[name] = performance(racer)
        yield
    length = f"possible in {deal.fewest_moves}" if deal.is_shortest else "shortest unknown"
    return Outcome(
        summary=f"{GAME}, {deal.name}, {length}",
        players=performances,
        is_contest=any(racer.solved_at is not None for racer in racers.values()),
        # A host could make a puzzle of one move, or one that only they have seen.
        is_ranked=not deal.is_own and not any(racer.hints for racer in racers.values()),
    )


def describe_round(past: FinishedRound) -> Message:
    """Return a past race's puzzle, and how each player did."""
    deal = Deal.read(past.stored.deal)
    racers = _replayed(deal, past.stored)
    ranking = sorted(past.standings, key=lambda row: row["place"] or 0)
    players = [{**row, **racers[row["name"]].figures()} for row in ranking]
    return {
        "height": deal.puzzle.height,
        "width": deal.puzzle.width,
        "blocks": deal.puzzle.blocks,
        "goal": deal.puzzle.goal,
        "letters": "".join(map(deal.puzzle.letter, range(len(deal.puzzle.blocks)))),
        "shortest": deal.fewest_moves,
        "shortest_known": deal.is_shortest,
        "players": players,
    }


def marks_of(stored: StoredRound) -> dict[str, PlayerMarks]:
    deal = Deal.read(stored.deal)
    outcome = run_to_end(outcome_of(deal, _replayed(deal, stored)))
    return {name: PlayerMarks(each.percent) for name, each in outcome.players.items()}


def player_statistics(record: PlayerRecord, today: date) -> Message:
    totals = record.totals()
    return {"solved": totals.scoring_rounds, "perfect": totals.perfect_rounds}


def list_puzzles(record: PlayerRecord | None) -> Message:
    """Return the shipped puzzles, each with the player's best. A guest has no record."""
    rows = []
    for name in shipped.NAMES:
        puzzle = shipped.puzzle(name)
        best = None
        if record and (found := record.best_in({"puzzle": name})):
            score, details = found
            best = PuzzleBest(score=score, moves=details["moves"])
        rows.append(
            ShippedPuzzle(
                name=name,
                height=puzzle.height,
                width=puzzle.width,
                blocks=[list(block) for block in puzzle.blocks],
                goal=[list(block) for block in puzzle.goal],
                shortest=shipped.FEWEST_MOVES[name],
                best=best,
            )
        )
    return Puzzles(type="puzzles", game=GAME, puzzles=rows)


def _replayed(deal: Deal, stored: StoredRound) -> dict[str, Racer]:
    racers = {}
    for event in stored.events:
        if "joins" in event:
            racers[event["player"]] = Racer(deal.puzzle, deal.puzzle)
        elif is_move(event):
            racers[event["player"]].apply(event)
    return racers

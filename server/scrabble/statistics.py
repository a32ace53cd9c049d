"""What the history keeps of a game of Scrabble, and what it says about a player."""

from datetime import date

from ...protocol.alphabet import ENGLISH
from ...protocol.framing import Message
from ...protocol.scrabble.messages import GAME, Kind
from ...protocol.scrabble.tiles import RACK_SIZE
from ...protocol.text import counted
from ..store.history import FinishedRound
from ..store.player_record import PlayerRecord
from ..store.records import Outcome, Performance, PlayerMarks
from ..store.rounds import StoredRound
from .deal import read_deal
from .gcg.writer import record_of
from .table import Table

_PLAYS_LISTED = 20


def outcome_of(table: Table) -> Outcome:
    position = table.position
    turns = table.timeline.turns
    # A game that was cut short has had no review, so its own plays stand in for the best ones.
    best_plays = table.best_plays or [turn.play for turn in turns]

    def performance(player: int) -> Performance:
        own_turns = [
            (turn, best)
            for turn, best in zip(turns, best_plays, strict=True)
            if turn.player == player and turn.kind is not Kind.RESIGN
        ]
        valid_plays = (turn.valid_play for turn, _ in own_turns if turn.valid_play)
        plays = sorted(valid_plays, key=lambda play: -play.score)
        scored = sum(turn.score for turn, _ in own_turns)
        possible = sum(max(turn.score, best.score if best else 0) for turn, best in own_turns)
        score = table.final_scores[player]
        details = {
            "plays": [[play.word.lower(), play.score] for play in plays],
            "bingos": sum(len(play.used) == RACK_SIZE for play in plays),
        }
        # Those who resigned come last, whatever they had scored. The first to resign is the lowest.
        if player in position.resigned:
            players_outlasted = position.resigned.index(player)
        else:
            players_outlasted = len(position.resigned)
        return Performance(
            score=score,
            percent=100 * scored / possible if possible else 0.0,
            best=plays[0].word.lower() if plays else "",
            details=details,
            merit=(players_outlasted, score),
        )

    return Outcome(
        summary=f"{GAME}, {table.layout.name}, {counted(len(table.players), 'player')}",
        players={player.name: performance(index) for index, player in enumerate(table.players)},
        is_contest=True,
        is_ranked=not (table.was_undone or table.hinted_positions),
    )


def describe_round(past: FinishedRound) -> Message:
    """Return a past game's standings, and its moves in GCG."""
    ranking = sorted(past.standings, key=lambda row: row["place"])
    return {"players": ranking, "gcg": record_of(_replayed(past.stored))}


def marks_of(stored: StoredRound) -> dict[str, PlayerMarks]:
    return {
        name: PlayerMarks(
            each.percent, found=sorted(word for word, _ in each.details["plays"]), language=ENGLISH
        )
        for name, each in outcome_of(_replayed(stored)).players.items()
    }


def player_statistics(record: PlayerRecord, today: date) -> Message:
    best_plays = record.highest_scoring_moves(_PLAYS_LISTED)
    totals = record.totals()
    return {
        "best_plays": [{"word": word, "score": score} for word, score in best_plays],
        "mean_score": totals.mean_score,
        "best_score": totals.best_score,
        "bingos": totals.bingos,
    }


def _replayed(stored: StoredRound) -> Table:
    table = Table.dealt(*read_deal(stored.deal))
    for event in stored.events:
        if "joins" in event:
            table.join(event["player"], event["joins"])
        elif "do" in event:
            table.apply(event["player"], event)
    return table

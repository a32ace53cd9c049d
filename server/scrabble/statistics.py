"""What is noted of a finished game, and what the notes say of a player."""

from ...protocol.framing import Message
from ...protocol.scrabble.messages import GAME, Kind
from ...protocol.scrabble.tiles import RACK_SIZE
from ...protocol.text import counted
from ..store import Database
from ..store.accounts import Account
from ..store.history import FinishedRound
from ..store.records import Outcome, Performance
from .deal import read_deal
from .gcg_writer import record_of
from .table import Table

_PLAYS_LISTED = 20


def outcome_of(table: Table) -> Outcome:
    position, turns = table.position, table.timeline.turns
    bests = table.best_plays or [turn.play for turn in turns]

    def performance(player: int) -> Performance:
        taken = [
            (turn, best)
            for turn, best in zip(turns, bests, strict=True)
            if turn.player == player and turn.kind is not Kind.RESIGN
        ]
        plays = sorted((turn.play for turn, _ in taken if turn.play), key=lambda play: -play.score)
        possible = sum(max(turn.score, best.score if best else 0) for turn, best in taken)
        score = position.final_scores[player]
        details = {
            "plays": [[play.word.lower(), play.score] for play in plays],
            "bingos": sum(len(play.used) == RACK_SIZE for play in plays),
        }
        # Whoever resigned comes last, whatever they had scored.
        lasted = (*position.resigned, player).index(player)
        return Performance(
            score,
            100 * position.scores[player] / possible if possible else 0.0,
            plays[0].word.lower() if plays else "",
            details,
            merit=(lasted, score),
        )

    return Outcome(
        summary=f"{GAME}, {table.layout.name}, {counted(len(table.players), 'player')}",
        players={player.name: performance(index) for index, player in enumerate(table.players)},
        is_contest=True,
        is_ranked=not (table.was_rewound or table.hinted),
    )


def retell(past: FinishedRound) -> Message:
    table = Table.dealt(*read_deal(past.stored.dealt))
    for event in past.stored.events:
        if "joins" in event:
            table.join(event["player"], event["joins"])
        elif "do" in event:
            table.apply(event["player"], event)
    ranking = sorted(past.standings, key=lambda row: row["place"])
    return {"players": ranking, "gcg": record_of(table)}


def digest(database: Database, account: Account) -> Message:
    who = {"account": account.id, "game": GAME}
    best = database.execute(
        f"""
        SELECT json_extract(value, '$[0]') AS word, max(json_extract(value, '$[1]')) AS score
        FROM plays, json_each(details, '$.plays') WHERE account = :account AND game = :game
        GROUP BY word ORDER BY 2 DESC, word LIMIT {_PLAYS_LISTED}
        """,
        who,
    ).fetchall()
    mean, most, bingos = database.execute(
        """
        SELECT avg(score), max(score), total(json_extract(details, '$.bingos'))
        FROM plays WHERE account = :account AND game = :game
        """,
        who,
    ).fetchone()
    return {
        "best_plays": list(map(dict, best)),
        "mean_score": mean or 0.0,
        "best_score": most or 0,
        "bingos": int(bingos),
    }

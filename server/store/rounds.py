"""Rounds as they are stored: what was dealt, what happened, and how it came out."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from . import records
from .database import Database
from .records import Outcome, StoredDeal

# What a game made of a move, with `at`, the seconds into the round, and `player`.
Event = Mapping[str, Any]


@dataclass(frozen=True)
class StoredRound:
    id: int
    game: str
    dealt: StoredDeal
    events: list[Event]


@dataclass(frozen=True)
class Ending:
    round_id: int
    game: str
    outcome: Outcome
    accounts: Mapping[str, int]  # By player, for those who are no guests.
    bots: Mapping[str, str]  # Their levels, by player.


def to_json(value: object) -> str:
    return _encoder.encode(value)


_encoder = json.JSONEncoder(separators=(",", ":"), check_circular=False)


def add(database: Database, round_id: int, game: str, dealt: StoredDeal) -> None:
    database.execute("INSERT OR IGNORE INTO deals VALUES (?, ?)", (dealt.deal_id, dealt.deal))
    row = (round_id, game, dealt.deal_id, to_json(dealt.setup))
    database.execute("INSERT INTO rounds VALUES (?, ?, ?, ?, NULL)", row)


def close(database: Database, round_id: int, events: list[Event]) -> None:
    database.execute("UPDATE rounds SET events = ? WHERE id = ?", (to_json(events), round_id))


def load(database: Database, round_id: int) -> StoredRound:
    """Until a round is closed, its events are in its server's log instead."""
    game, deal_id, deal, setup, events = database.execute(
        """
        SELECT game, deals.id, body, setup, events FROM rounds JOIN deals ON deals.id = deal
        WHERE rounds.id = ?
        """,
        (round_id,),
    ).fetchone()
    dealt = StoredDeal(deal_id, deal, json.loads(setup))
    return StoredRound(round_id, game, dealt, json.loads(events or "[]"))


def end(database: Database, ending: Ending, ended_at: float) -> None:
    outcome, players = ending.outcome, ending.outcome.players
    places = records.places(players) if outcome.is_contest and len(players) > 1 else {}
    standings = [
        {"name": name, "score": each.score, "place": places.get(name), "bot": ending.bots.get(name)}
        for name, each in players.items()
    ]
    cursor = database.execute(
        "INSERT OR IGNORE INTO endings VALUES (NULL, ?, ?, ?, ?, ?, ?)",
        (
            ending.round_id,
            ended_at,
            outcome.summary,
            outcome.daily,
            len(players),
            to_json(standings),
        ),
    )
    if not cursor.rowcount:  # Another server, which could not see its own, has ended it.
        return
    people = {name: place for name, place in places.items() if name not in ending.bots}
    # A guest may be the player's own second terminal.
    winner = _sole_winner(people) if len(ending.accounts) > 1 else None
    for name, account in ending.accounts.items():
        mine, daily = players[name], outcome.daily
        is_retry = daily is not None and has_tried(database, account, daily)
        database.execute(
            "INSERT OR IGNORE INTO plays VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (
                *(account, cursor.lastrowid, ending.game, mine.score, mine.percent, mine.best),
                *(places.get(name), name == winner, outcome.is_ranked and not is_retry),
                *(None if is_retry else daily, to_json(mine.details)),
            ),
        )


def has_tried(database: Database, account: int, daily: str) -> bool:
    query = "SELECT 1 FROM plays WHERE daily = ? AND account = ?"
    return database.execute(query, (daily, account)).fetchone() is not None


def _sole_winner(places: Mapping[str, int]) -> str | None:
    best = sorted(places, key=places.__getitem__)[:2]
    return best[0] if len(best) == 2 and places[best[0]] < places[best[1]] else None

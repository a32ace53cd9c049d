"""Rounds as they are stored: what was dealt, what happened, and how it came out."""

import json
from collections.abc import Mapping
from dataclasses import dataclass

from . import records, rivals, saves
from .database import Database, to_json
from .records import Event, Outcome, StoredDeal


@dataclass(frozen=True)
class StoredRound:
    id: int
    game: str
    deal: StoredDeal
    events: list[Event]
    earlier_count: int  # This many of the events belong to the save that the round goes on from.


@dataclass(frozen=True)
class Ending:
    """How a round came out, and whose records it goes on."""

    round_id: int
    game: str
    outcome: Outcome
    accounts: Mapping[str, int]  # By the player's name. Guests and bots have none.
    bots: Mapping[str, str]  # The level of each bot, by its name.


def add(database: Database, round_id: int, game: str, deal: StoredDeal) -> None:
    database.execute("INSERT OR IGNORE INTO deals VALUES (?, ?)", (deal.id, deal.body))
    row = (round_id, game, deal.id, to_json(deal.setup))
    database.execute("INSERT INTO rounds VALUES (?, ?, ?, ?, NULL)", row)


def close(database: Database, round_id: int, encoded_events: str) -> None:
    """Store all of a round's events with the round, now that it can have no more."""
    database.execute("UPDATE rounds SET events = ? WHERE id = ?", (encoded_events, round_id))


def delete(database: Database, round_id: int) -> None:
    database.execute("DELETE FROM rounds WHERE id = ?", (round_id,))


def load(database: Database, round_id: int) -> StoredRound:
    """Return a round. One that is not closed lacks its own events, which are in the log."""
    game, deal_id, body, setup = database.execute(
        """
        SELECT game, deals.id, body, setup FROM rounds JOIN deals ON deals.id = deal
        WHERE rounds.id = ?
        """,
        (round_id,),
    ).fetchone()
    deal = StoredDeal(deal_id, body, json.loads(setup))
    earlier = saves.events_before(database, round_id)
    # To parse a crowded round's events in one call would keep the GIL from the event loop.
    query = "SELECT value FROM rounds, json_each(events) WHERE rounds.id = ?"
    own = [json.loads(text) for (text,) in database.execute(query, (round_id,))]
    return StoredRound(round_id, game, deal, earlier + own, len(earlier))


def end(database: Database, ending: Ending, ended_at: float) -> None:
    """Put a round into the history, and on the record of each of its players who has an account."""
    outcome = ending.outcome
    players = outcome.players
    places = records.places(players) if outcome.is_contest and len(players) > 1 else {}
    standings = [
        {"name": name, "score": each.score, "place": places.get(name), "bot": ending.bots.get(name)}
        for name, each in players.items()
    ]
    row = (
        ending.round_id,
        ended_at,
        outcome.summary,
        outcome.daily,
        len(players),
        to_json(standings),
    )
    cursor = database.execute("INSERT OR IGNORE INTO endings VALUES (NULL, ?, ?, ?, ?, ?, ?)", row)
    if not cursor.rowcount:
        # Another server took this one for dead, and has ended the round already.
        return

    number = cursor.lastrowid
    assert number is not None
    if outcome.is_private:
        database.execute("INSERT INTO private_endings VALUES (?)", (number,))
    if places and len(ending.accounts) > rivals.MAX_PLAYERS_COUNTED_AT_ONCE:
        rivals.count_later(database, number)
    winner = None
    # A win over guests alone does not count, since a guest may be the player's second terminal.
    if len(ending.accounts) > 1:
        winner = _sole_winner({name: places[name] for name in places if name not in ending.bots})
    for name, account in ending.accounts.items():
        is_retry = outcome.daily is not None and has_tried(database, account, outcome.daily)
        play = (
            account,
            number,
            ending.game,
            players[name].score,
            players[name].percent,
            players[name].best,
            places.get(name),
            name == winner,
            outcome.is_ranked and not is_retry,
            None if is_retry else outcome.daily,
            to_json(players[name].details),
        )
        database.execute(
            "INSERT OR IGNORE INTO plays VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", play
        )


def has_tried(database: Database, account: int, daily_name: str) -> bool:
    query = "SELECT 1 FROM plays WHERE daily = ? AND account = ?"
    return database.execute(query, (daily_name, account)).fetchone() is not None


def _sole_winner(places: Mapping[str, int]) -> str | None:
    """Return who beat all the others, or None if there was a tie or nobody to beat."""
    if len(places) < 2:
        return None
    first, second, *_ = sorted(places, key=lambda name: places[name])
    return first if places[first] < places[second] else None

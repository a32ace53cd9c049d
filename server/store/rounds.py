"""Rounds as they are stored: what was dealt, what happened, and how it came out."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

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
    game: str  # As `record_name` gives it.
    outcome: Outcome
    accounts: Mapping[str, int]  # By the player's name. Guests and bots have none.
    bots: Mapping[str, str]  # The level of each bot, by its name.
    room: str = ""  # The name of the room that it was played in.
    opening_id: str = ""  # This tells the room from earlier and later ones of the same name.
    seconds_played: Mapping[str, float] = field(default_factory=dict)  # By the player's name.


@dataclass(frozen=True)
class Amendment:
    """One more event for a round that has ended, and how the round comes out with it."""

    event: Event
    ending: Ending


@dataclass(frozen=True)
class StoredSize:
    deal_bytes: int
    event_bytes: int  # Without those of any save that the round goes on from.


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


def size_in_record(database: Database, account: int, number: int) -> StoredSize | None:
    """Return the size of a finished round, or None unless it is on this account's record."""
    if not 0 < number < 2**63:  # SQLite cannot even compare a larger integer.
        return None
    query = """
        SELECT length(body), ifnull(length(events), 0)
        FROM plays JOIN endings ON number = ending JOIN rounds ON rounds.id = round
            JOIN deals ON deals.id = deal
        WHERE account = ? AND ending = ?
    """
    row = database.execute(query, (account, number)).fetchone()
    return StoredSize(*row) if row else None


def end(database: Database, ending: Ending, ended_at: float) -> None:
    """Put a round into the history, and on the record of each of its players who has an account."""
    outcome = ending.outcome
    players = outcome.players
    places = _places(outcome)
    row = (
        ending.round_id,
        ended_at,
        outcome.summary,
        outcome.daily,
        len(players),
        _encode_standings(ending, places),
    )
    cursor = database.execute("INSERT OR IGNORE INTO endings VALUES (NULL, ?, ?, ?, ?, ?, ?)", row)
    if not cursor.rowcount:
        # Another server took this one for dead, and has ended the round already.
        return

    number = cursor.lastrowid
    assert number is not None
    if ending.room:
        room = (number, ending.room, ending.opening_id)
        database.execute("INSERT INTO ending_rooms VALUES (?, ?, ?)", room)
    if outcome.is_private:
        database.execute("INSERT INTO private_endings VALUES (?)", (number,))
    if places and len(ending.accounts) > rivals.MAX_PLAYERS_COUNTED_AT_ONCE:
        rivals.count_later(database, number)
    winner = _winner(ending, places)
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
        category = None if is_retry else players[name].category
        effort = (
            account,
            number,
            ending.game,
            records.encode_category(category) if category else None,
            players[name].score,
            ending.seconds_played.get(name),
        )
        database.execute("INSERT OR IGNORE INTO efforts VALUES (?, ?, ?, ?, ?, ?)", effort)


def amend(database: Database, amendment: Amendment) -> None:
    """Add an event to a round that has ended, and bring the history into line with it."""
    ending = amendment.ending
    outcome = ending.outcome
    places = _places(outcome)
    # This replaces the array's closing bracket. json_insert cannot append before SQLite 3.31.
    database.execute(
        "UPDATE rounds SET events = substr(events, 1, length(events) - 1) || ? WHERE id = ?",
        (f",{to_json(amendment.event)}]", ending.round_id),
    )
    database.execute(
        "UPDATE endings SET standings = ? WHERE round = ?",
        (_encode_standings(ending, places), ending.round_id),
    )
    # Someone who left with nothing has no play, and beating them is still no win.
    accounts = {
        name: account
        for name, account in ending.accounts.items()
        if _has_played(database, account, ending.round_id)
    }
    winner = _winner(replace(ending, accounts=accounts), places)
    for name, account in accounts.items():
        performance = outcome.players[name]
        play = (
            performance.score,
            performance.percent,
            performance.best,
            places.get(name),
            name == winner,
            outcome.is_ranked,
            to_json(performance.details),
        )
        database.execute(
            """
            UPDATE plays
            SET score = ?, percent = ?, best = ?, place = ?, won = ?, ranked = ?, details = ?
            WHERE account = ? AND ending = (SELECT number FROM endings WHERE round = ?)
            """,
            (*play, account, ending.round_id),
        )


def has_tried(database: Database, account: int, daily_name: str) -> bool:
    query = "SELECT 1 FROM plays WHERE daily = ? AND account = ?"
    return database.execute(query, (daily_name, account)).fetchone() is not None


def _has_played(database: Database, account: int, round_id: int) -> bool:
    query = """
        SELECT 1 FROM plays
        WHERE account = ? AND ending = (SELECT number FROM endings WHERE round = ?)
    """
    return database.execute(query, (account, round_id)).fetchone() is not None


def _places(outcome: Outcome) -> dict[str, int]:
    is_contest = outcome.is_contest and len(outcome.players) > 1
    return records.places(outcome.players) if is_contest else {}


def _encode_standings(ending: Ending, places: Mapping[str, int]) -> str:
    standings = [
        {"name": name, "score": each.score, "place": places.get(name), "bot": ending.bots.get(name)}
        for name, each in ending.outcome.players.items()
    ]
    return to_json(standings)


def _winner(ending: Ending, places: Mapping[str, int]) -> str | None:
    """Return who beat all the other people, or None if there was a tie or nobody to beat."""
    people = sorted(places.keys() - ending.bots.keys(), key=places.__getitem__)
    # A win over guests alone does not count, since a guest may be the player's second terminal.
    if len(people) < 2 or len(ending.accounts) < 2:
        return None
    return people[0] if places[people[0]] < places[people[1]] else None

"""Saved games. Each of a game's players has a copy of their own, which nobody else can reach."""

import json
import sqlite3
from collections.abc import Collection
from dataclasses import dataclass
from typing import cast

from ...protocol.messages import Id
from ...protocol.saves import AUTOSAVE, SaveListing, Saves
from ...protocol.text import name_key, printable
from ..errors import InputError
from .database import Database, to_json
from .records import Event, SavedRound, StoredDeal

# These limits are for each account.
MAX_NAMED_SAVES = 100
MAX_AUTOSAVES = 50


@dataclass(frozen=True)
class SaveChange:
    """Replaces or deletes a save, for each of some accounts."""

    name: str
    accounts: Collection[int]
    # A save replaces only the one with the same name and slot, so that two games can share a name.
    # The table's column for the slot is `line`.
    slot: str
    saved: SavedRound | None  # None deletes the save.


def write(database: Database, change: SaveChange, now: float) -> None:
    saved = change.saved
    events = to_json(saved.events) if saved else ""
    for account in change.accounts:
        database.execute(
            "DELETE FROM saves WHERE account = ? AND line = ? AND name_key = ?",
            (account, change.slot, name_key(change.name)),
        )
        if saved and (change.name == AUTOSAVE or has_space(database, account, change)):
            row = (
                account,
                change.slot,
                saved.deal.id,
                change.name,
                name_key(change.name),
                saved.game,
                now,
                saved.summary,
                to_json(saved.deal.setup),
                events,
            )
            database.execute("INSERT INTO saves VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", row)
        _delete_oldest_autosaves(database, account)


def has_space(database: Database, account: int, change: SaveChange) -> bool:
    """Return whether the account could take this named save, not counting any that it replaces."""
    [count] = database.execute(
        """
        SELECT count(*) FROM saves
        WHERE account = ? AND name != ? AND NOT (line = ? AND name_key = ?)
        """,
        (account, AUTOSAVE, change.slot, name_key(change.name)),
    ).fetchone()
    return bool(count < MAX_NAMED_SAVES)


def owners(database: Database, name: str) -> list[str]:
    """Return the names of those who have a save of this name or number, the latest save first."""
    rows = database.execute(
        """
        SELECT accounts.name FROM saves JOIN accounts ON id = account
        WHERE saves.name_key = ? OR CAST(number AS TEXT) = ? ORDER BY number DESC
        """,
        (name_key(name), name),
    )
    return [owner for (owner,) in rows]


def listing(database: Database, account: int) -> Saves:
    rows = database.execute(
        """
        SELECT number, name, game, saved_at AS saved, summary FROM saves
        WHERE account = ? ORDER BY number DESC
        """,
        (account,),
    )
    return Saves(type="saves", saves=[cast(SaveListing, dict(row)) for row in rows])


def load(database: Database, account: int, name_or_number: Id) -> SavedRound:
    row = _find(database, account, name_or_number)
    [body] = database.execute("SELECT body FROM deals WHERE id = ?", (row["deal"],)).fetchone()
    return SavedRound(
        game=row["game"],
        summary=row["summary"],
        deal=StoredDeal(row["deal"], body, json.loads(row["setup"])),
        events=json.loads(row["events"]),
        autosave_slot=row["line"] if row["name"] == AUTOSAVE else "",
        number=row["number"],
    )


def add_continuation(database: Database, round_id: int, saved: SavedRound) -> None:
    """Note that a round goes on from a save, which may have been deleted since it was read."""
    database.execute("INSERT INTO continuations VALUES (?, ?)", (round_id, saved.number))
    if not database.execute("SELECT 1 FROM saves WHERE number = ?", (saved.number,)).fetchone():
        row = (saved.number, to_json(saved.events))
        database.execute("INSERT OR IGNORE INTO deleted_saves VALUES (?, ?)", row)


def events_before(database: Database, round_id: int) -> list[Event]:
    """Return the events of the save that a round goes on from, if there is one."""
    row = database.execute(
        """
        SELECT coalesce(saves.events, deleted_saves.events) FROM continuations
            LEFT JOIN saves ON saves.number = save
            LEFT JOIN deleted_saves ON deleted_saves.number = save
        WHERE round = ?
        """,
        (round_id,),
    ).fetchone()
    return [event for event in json.loads(row[0]) if "loaded" not in event] if row else []


def forget(database: Database, account: int, name_or_number: Id) -> Saves:
    """Delete a save, and return the list of those that are left."""
    number = _find(database, account, name_or_number)["number"]
    database.execute("DELETE FROM saves WHERE number = ?", (number,))
    return listing(database, account)


def _delete_oldest_autosaves(database: Database, account: int) -> None:
    database.execute(
        """
        DELETE FROM saves WHERE number IN (
            SELECT number FROM saves WHERE account = ? AND name = ?
            ORDER BY number DESC LIMIT -1 OFFSET ?
        )
        """,
        (account, AUTOSAVE, MAX_AUTOSAVES),
    )


def _find(database: Database, account: int, name_or_number: Id) -> sqlite3.Row:
    """Return the latest save with this name, or else the one with this number."""
    text = printable(str(name_or_number)).strip()[:100]
    name = name_key(text) if isinstance(name_or_number, str) else None
    row: sqlite3.Row | None = database.execute(
        """
        SELECT * FROM saves WHERE account = ? AND (name_key = ? OR CAST(number AS TEXT) = ?)
        ORDER BY name_key IS ? DESC, number DESC
        """,
        (account, name, text.removeprefix("#"), name),
    ).fetchone()
    if row is None:
        raise InputError(
            f"you have no saved game '{text[:40]}'; in a game, Ctrl-L or /saves lists them"
        )
    return row

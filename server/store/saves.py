"""Games that have been put aside. Each of a game's players has a copy, which no other can reach."""

import json
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any, cast

from ...protocol.messages import Id
from ...protocol.saves import AUTOSAVE, SaveListing, Saves
from ...protocol.text import name_key, printable
from ..errors import InputError
from .database import Database
from .records import SavedRound, StoredDeal
from .rounds import to_json

MOST_NAMED, MOST_AUTOSAVES = 100, 50


@dataclass(frozen=True)
class Saving:
    name: str
    accounts: Collection[int]
    line: str  # It replaces the save that has the same name and line, and no other.
    saved: SavedRound | None  # None only deletes that.


def write(database: Database, saving: Saving, now: float) -> None:
    name, saved = saving.name, saving.saved
    for account in saving.accounts:
        which = (account, saving.line, name_key(name))
        database.execute("DELETE FROM saves WHERE account = ? AND line = ? AND name_key = ?", which)
        if saved and (name == AUTOSAVE or has_space(database, account, saving.line, name)):
            database.execute(
                "INSERT INTO saves VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                (
                    *(account, saving.line, saved.dealt.deal_id, name, name_key(name), saved.game),
                    *(now, saved.summary, to_json(saved.dealt.setup), to_json(saved.events)),
                ),
            )
        database.execute(
            """
            DELETE FROM saves WHERE number IN (
                SELECT number FROM saves WHERE account = ? AND name = ?
                ORDER BY number DESC LIMIT -1 OFFSET ?
            )
            """,
            (account, AUTOSAVE, MOST_AUTOSAVES),
        )


def has_space(database: Database, account: int, line: str, name: str) -> bool:
    [count] = database.execute(
        """
        SELECT count(*) FROM saves
        WHERE account = ? AND name != ? AND NOT (line = ? AND name_key = ?)
        """,
        (account, AUTOSAVE, line, name_key(name)),
    ).fetchone()
    return bool(count < MOST_NAMED)


def owners(database: Database, name: str) -> list[str]:
    """Who has a save of that name or number, the latest first."""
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


def load(database: Database, account: int, which: Id) -> SavedRound:
    row = _find(database, account, which)
    [deal] = database.execute("SELECT body FROM deals WHERE id = ?", (row["deal"],)).fetchone()
    dealt = StoredDeal(row["deal"], deal, json.loads(row["setup"]))
    return SavedRound(
        row["game"],
        row["summary"],
        dealt,
        json.loads(row["events"]),
        row["line"] * (row["name"] == AUTOSAVE),
    )


def forget(database: Database, account: int, which: Id) -> Saves:
    """Returns what is left."""
    number = _find(database, account, which)["number"]
    database.execute("DELETE FROM saves WHERE number = ?", (number,))
    return listing(database, account)


def _find(database: Database, account: int, which: Id) -> Any:
    """A name comes before a number that is written the same way."""
    text = printable(str(which)).strip()[:100]
    name = name_key(text) if isinstance(which, str) else None
    row = database.execute(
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

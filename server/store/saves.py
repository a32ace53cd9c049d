"""Games that have been put aside. Each of a game's players has a copy, which no other can reach."""

import json
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any, cast

from ...protocol.messages import Id
from ...protocol.saves import AUTOSAVE, SaveListing, Saves
from ...protocol.text import name_key, printable
from ..errors import InputError
from ..records import Dealt, SavedRound
from .database import Database
from .rounds import to_json

MOST_NAMED = 100
_MOST_LISTED = 200


@dataclass(frozen=True)
class Saving:
    name: str
    accounts: Collection[int]
    deal_id: str
    saved: SavedRound | None  # None deletes what has that name.


def write(database: Database, saving: Saving, now: float) -> None:
    """It replaces an earlier save of the same game under the same name, and no other."""
    name, saved = saving.name, saving.saved
    for account in saving.accounts:
        which = (account, saving.deal_id, name_key(name))
        database.execute("DELETE FROM saves WHERE account = ? AND deal = ? AND name_key = ?", which)
        if saved and (name == AUTOSAVE or has_space(database, account, saving.deal_id, name)):
            database.execute(
                "INSERT INTO saves VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                (
                    *(account, saving.deal_id, name, name_key(name), saved.game, now),
                    *(saved.summary, to_json(saved.dealt.setup), to_json(saved.events)),
                ),
            )


def has_space(database: Database, account: int, deal_id: str, name: str) -> bool:
    [count] = database.execute(
        """
        SELECT count(*) FROM saves
        WHERE account = ? AND name != ? AND NOT (deal = ? AND name_key = ?)
        """,
        (account, AUTOSAVE, deal_id, name_key(name)),
    ).fetchone()
    return bool(count < MOST_NAMED)


def listing(database: Database, account: int) -> Saves:
    rows = database.execute(
        """
        SELECT number, name, game, saved_at AS saved, summary FROM saves
        WHERE account = ? ORDER BY number DESC LIMIT ?
        """,
        (account, _MOST_LISTED),
    )
    return Saves(type="saves", saves=[cast(SaveListing, dict(row)) for row in rows])


def load(database: Database, account: int, which: Id) -> SavedRound:
    row = _find(database, account, which)
    [deal] = database.execute("SELECT body FROM deals WHERE id = ?", (row["deal"],)).fetchone()
    dealt = Dealt(row["deal"], deal, json.loads(row["setup"]))
    return SavedRound(row["game"], row["summary"], dealt, json.loads(row["events"]))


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
        raise InputError(f"you have no saved game '{text[:40]}'; /saves lists them")
    return row

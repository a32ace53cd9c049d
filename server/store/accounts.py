"""Accounts: each is a player's name, and the public key that owns it."""

import json
from collections.abc import Iterable
from dataclasses import dataclass

from ...protocol.text import name_key
from ..errors import InputError
from ..look_alikes import looks_of
from .database import Database


@dataclass(frozen=True)
class Account:
    id: int
    name: str


def find(database: Database, name: str) -> Account | None:
    query = "SELECT id, name FROM accounts WHERE name_key = ?"
    row = database.execute(query, (name_key(name),)).fetchone()
    return Account(*row) if row else None


def named(database: Database, name: str) -> Account:
    """Return the account with this name. Raises InputError if there is none."""
    if account := find(database, name):
        return account
    raise InputError(f"nobody called '{name[:40]}' has a record here")


def with_key(database: Database, public_key: bytes) -> Account | None:
    """Return the newest account that this key owns, if it owns any."""
    query = "SELECT id, name FROM accounts WHERE public_key = ? ORDER BY id DESC"
    row = database.execute(query, (public_key,)).fetchone()
    return Account(*row) if row else None


def owners(database: Database, names: Iterable[str]) -> dict[str, int]:
    """Return the id of an account that has each name, or one that looks like it, by name."""
    looks = {name: looks_of(name) for name in names}
    all_looks = json.dumps([look for each in looks.values() for look in each])
    query = "SELECT look, account FROM name_looks WHERE look IN (SELECT value FROM json_each(?))"
    by_look = {row["look"]: row["account"] for row in database.execute(query, (all_looks,))}
    return {name: by_look[look] for name in looks for look in looks[name] if look in by_look}


def record_looks(database: Database) -> None:
    """Record how the names of any new accounts look."""
    [last] = database.execute("SELECT coalesce(max(account), 0) FROM name_looks").fetchone()
    query = "SELECT id, name FROM accounts WHERE id > ?"
    for account, name in database.execute(query, (last,)).fetchall():
        rows = [(look, account) for look in looks_of(name)]
        database.executemany("INSERT INTO name_looks VALUES (?, ?)", rows)


def claim(database: Database, names: Iterable[str], public_key: bytes) -> Account:
    """Return the account for a key that wants the first of `names`.

    The key gets the account of that name if it owns it already, or if the name was released.
    Otherwise it gets any account that it has, or else a new one with the first name that is like no
    other account's.
    """
    names = iter(names)
    wanted = next(names)
    query = "SELECT public_key FROM accounts WHERE name_key = ?"
    owner = database.execute(query, (name_key(wanted),)).fetchone()
    if owner and owner["public_key"] in (None, public_key):
        update = "UPDATE accounts SET public_key = ? WHERE name_key = ?"
        database.execute(update, (public_key, name_key(wanted)))
        return named(database, wanted)
    if account := with_key(database, public_key):
        return account
    name = wanted
    while find(database, name) or owners(database, [name]):
        name = next(names)
    insert = "INSERT INTO accounts (name, name_key, public_key) VALUES (?, ?, ?)"
    database.execute(insert, (name, name_key(name), public_key))
    record_looks(database)
    return named(database, name)


def release(database: Database, name: str) -> Account:
    """Take a name from its key. The next key to ask for the name gets it, with its record."""
    account = named(database, name)
    database.execute("UPDATE accounts SET public_key = NULL WHERE id = ?", (account.id,))
    return account

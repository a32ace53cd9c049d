"""Names, and the keys that they belong to."""

from collections.abc import Iterable
from dataclasses import dataclass

from ...protocol.text import name_key
from ..errors import InputError
from .database import Database


@dataclass(frozen=True)
class Account:
    id: int
    name: str


def find(database: Database, name: str) -> Account | None:
    query = "SELECT id, name FROM accounts WHERE name_key = ?"
    row = database.execute(query, (name_key(name),)).fetchone()
    return row and Account(*row)


def named(database: Database, name: str) -> Account:
    if account := find(database, name):
        return account
    raise InputError(f"nobody called '{name[:40]}' has a record here")


def claim(database: Database, names: Iterable[str], public_key: bytes) -> Account:
    """The first of `names` that is free or is this key's. Only the first may be a released one."""
    for tried, name in enumerate(names):
        row = database.execute(
            "SELECT * FROM accounts WHERE name_key = ?", (name_key(name),)
        ).fetchone()
        if row is None:
            insert = "INSERT INTO accounts (name, name_key, public_key) VALUES (?, ?, ?)"
            database.execute(insert, (name, name_key(name), public_key))
        elif row["public_key"] is None and not tried:
            update = "UPDATE accounts SET public_key = ? WHERE id = ?"
            database.execute(update, (public_key, row["id"]))
        elif row["public_key"] != public_key:
            continue
        return named(database, name)
    raise InputError("every name like that is taken")


def release(database: Database, name: str) -> Account:
    """The next key to ask for the name gets it, with its record."""
    account = named(database, name)
    database.execute("UPDATE accounts SET public_key = NULL WHERE id = ?", (account.id,))
    return account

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


def holding(database: Database, public_key: bytes) -> Account | None:
    query = "SELECT id, name FROM accounts WHERE public_key = ? ORDER BY id DESC"
    row = database.execute(query, (public_key,)).fetchone()
    return row and Account(*row)


def claim(database: Database, names: Iterable[str], public_key: bytes) -> Account:
    """The first of `names` if it is this key's or released; else the key's own; else a new one."""
    names = iter(names)
    wanted = next(names)
    query = "SELECT public_key FROM accounts WHERE name_key = ?"
    owner = database.execute(query, (name_key(wanted),)).fetchone()
    if owner and owner["public_key"] in (None, public_key):
        update = "UPDATE accounts SET public_key = ? WHERE name_key = ?"
        database.execute(update, (public_key, name_key(wanted)))
        return named(database, wanted)
    if account := holding(database, public_key):
        return account
    name = next(name for name in names if not find(database, name)) if owner else wanted
    insert = "INSERT INTO accounts (name, name_key, public_key) VALUES (?, ?, ?)"
    database.execute(insert, (name, name_key(name), public_key))
    return named(database, name)


def release(database: Database, name: str) -> Account:
    """The next key to ask for the name gets it, with its record."""
    account = named(database, name)
    database.execute("UPDATE accounts SET public_key = NULL WHERE id = ?", (account.id,))
    return account

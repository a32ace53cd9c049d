"""Opens the SQLite file, brings its tables up to date, and explains its failures."""

import json
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ..errors import InputError
from .schema import APPLICATION_ID, MIGRATIONS

FILE_NAME = "netboggle.sqlite3"
Database = sqlite3.Connection

_LOCK_TIMEOUT_SECONDS = 15
# Checking a larger file would hold up the start. Any damage in it shows when that part is read.
_MAX_BYTES_CHECKED = 64 * 1024 * 1024
_ADVICE_ON_DAMAGE = "restore it from a backup, move it away, or give another --data"
_json_encoder = json.JSONEncoder(separators=(",", ":"), check_circular=False)


class StoreError(InputError):
    """The database cannot be read or written."""


class FolderError(StoreError):
    """There is no database, and none can be made there."""


def create_file(folder: Path) -> Path:
    """Return the path of the database, which is created if need be.

    Only this user may read it, because it holds the tokens that resume seats.
    """
    path = folder / FILE_NAME
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not path.exists():
            path.touch(mode=0o600)
    except OSError as error:
        cause = "it is not a folder" if isinstance(error, FileExistsError) else error.strerror
        raise FolderError(f"cannot keep data in {folder}: {cause}") from None
    return path


def connect(path: Path) -> Database:
    database = sqlite3.connect(
        path, timeout=_LOCK_TIMEOUT_SECONDS, isolation_level=None, check_same_thread=False
    )
    database.row_factory = sqlite3.Row
    return database


def prepare(database: Database, path: Path) -> None:
    """Check the file, and migrate it to the current version.

    Nothing is written until the file is known to be ours, undamaged and not too new.
    """
    with transaction(database, "DEFERRED"):
        version = _version(database, path)
    if path.stat().st_size <= _MAX_BYTES_CHECKED and _pragma(database, "quick_check(1)") != "ok":
        raise StoreError(f"{path} is damaged; {_ADVICE_ON_DAMAGE}")
    _use_write_ahead_log(database)
    # A commit then outlasts a killed process without waiting for the disk.
    database.execute("PRAGMA synchronous = NORMAL")
    if version < len(MIGRATIONS):
        with transaction(database):
            # The version is read again, since another server may have got here first.
            for step in MIGRATIONS[_version(database, path) :]:
                for statement in _statements(step):
                    database.execute(statement)
            database.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            database.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")


@contextmanager
def transaction(database: Database, kind: str = "IMMEDIATE") -> Iterator[None]:
    with database:
        database.execute(f"BEGIN {kind}")
        yield


@contextmanager
def as_store_errors(path: Path) -> Iterator[None]:
    """Turn a failure of SQLite into a StoreError that says what to do about it."""
    try:
        yield
    except sqlite3.DatabaseError as error:
        damaged = f"{path} is damaged, or is no database; {_ADVICE_ON_DAMAGE}"
        unwritable = f"cannot write to {path}; check its permissions, or give another --data"
        causes = {
            sqlite3.SQLITE_FULL: f"the disk that holds {path} is full; free some space",
            sqlite3.SQLITE_IOERR: f"cannot write to {path}; is the disk full, or failing?",
            sqlite3.SQLITE_BUSY: f"another program keeps {path} locked; close it",
            sqlite3.SQLITE_CORRUPT: damaged,
            sqlite3.SQLITE_NOTADB: damaged,
            sqlite3.SQLITE_READONLY: unwritable,
            sqlite3.SQLITE_CANTOPEN: unwritable,
        }
        # The low byte is the primary code, without its extension.
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        raise StoreError(causes.get(code, f"cannot use {path}: {error}")) from None


def to_json(value: object) -> str:
    return _json_encoder.encode(value)


def _statements(script: str) -> Iterator[str]:
    """Split a script, since `executescript` would commit. A trigger has semicolons inside it."""
    statement = ""
    for piece in script.split(";"):
        statement += piece + ";"
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
    if statement:
        yield statement  # SQLite will say what is wrong with it.


def _version(database: Database, path: Path) -> int:
    is_new = not database.execute("SELECT 1 FROM sqlite_master").fetchone()
    if not is_new and _pragma(database, "application_id") != APPLICATION_ID:
        raise StoreError(f"{path} is another program's database; give another --data")
    version = int(_pragma(database, "user_version"))
    if version > len(MIGRATIONS):
        raise StoreError(
            f"{path} is from a newer netboggle (version {version} of the database, against "
            f"{len(MIGRATIONS)}); upgrade, or give another --data"
        )
    return version


def _use_write_ahead_log(database: Database) -> None:
    """Switch to WAL mode. SQLite does not wait for a lock in this pragma, so this retries."""
    deadline = time.monotonic() + _LOCK_TIMEOUT_SECONDS
    while True:
        try:
            database.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)


def _pragma(database: Database, pragma: str) -> str | int:
    value: str | int = database.execute(f"PRAGMA {pragma}").fetchone()[0]
    return value

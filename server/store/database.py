"""Opens the SQLite file, brings its tables up to date, and explains its failures."""

import json
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from ..errors import InputError
from .bests_schema import old_boggle_category
from .schema import APPLICATION_ID, MIGRATIONS

FILE_NAME = "netboggle.sqlite3"
Database = sqlite3.Connection

# This is the first that can run VACUUM INTO on a database that is open only for reading.
OLDEST_SQLITE = (3, 28, 0)
_LOCK_TIMEOUT_SECONDS = 15
# Checking a larger file would hold up the start. Any damage in it shows when that part is read.
_MAX_BYTES_CHECKED = 64 * 1024 * 1024
_ADVICE_ON_DAMAGE = "restore it from a backup, move it away, or give another --data"
_json_encoder = json.JSONEncoder(separators=(",", ":"), check_circular=False)


class StoreError(InputError):
    """The database cannot be read or written."""


class FolderError(StoreError):
    """There is no database, and none can be made there."""


def check_sqlite() -> None:
    """Raise StoreError if Python's SQLite library cannot run our SQL."""
    oldest = ".".join(map(str, OLDEST_SQLITE))
    needed = f"netboggle needs SQLite {oldest} or later, with its JSON functions"
    found = f"this Python has {sqlite3.sqlite_version}"
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise StoreError(f"{needed}, and {found}; use a newer Python or SQLite")
    with closing(sqlite3.connect(":memory:")) as database:
        try:
            database.execute("SELECT * FROM json_each('[]')")
        except sqlite3.OperationalError:
            raise StoreError(f"{needed}, and {found} without them; use another build") from None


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


def connect_to_read(path: Path) -> Database:
    """Return a connection that can neither create the file nor change it."""
    address = f"{path.absolute().as_uri()}?mode=ro"
    database = sqlite3.connect(address, timeout=_LOCK_TIMEOUT_SECONDS, uri=True)
    database.row_factory = sqlite3.Row
    return database


def prepare(database: Database, path: Path, *, will_write: bool = True) -> None:
    """Check the file, and migrate it to the current version.

    Nothing is written until the file is known to be ours, undamaged and not too new. The search
    for damage reads the whole file, so it is skipped if nothing will be written.
    """
    with transaction(database, "DEFERRED"):
        version = version_of(database, path)
    if (will_write or version < len(MIGRATIONS)) and path.stat().st_size <= _MAX_BYTES_CHECKED:
        check_for_damage(database, path)
    _use_write_ahead_log(database)
    # A commit then outlasts a killed process without waiting for the disk.
    database.execute("PRAGMA synchronous = NORMAL")
    if version < len(MIGRATIONS):
        database.create_function("old_boggle_category", 1, old_boggle_category)
        with transaction(database):
            # The version is read again, since another server may have got here first.
            for step in MIGRATIONS[version_of(database, path) :]:
                for statement in _statements(step):
                    database.execute(statement)
            database.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            database.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")


def check_for_damage(database: Database, path: Path) -> None:
    if _pragma(database, "quick_check(1)") != "ok":
        raise StoreError(f"{path} is damaged; {_ADVICE_ON_DAMAGE}")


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
        raise StoreError(causes.get(primary_code(error), f"cannot use {path}: {error}")) from None


def primary_code(error: sqlite3.DatabaseError) -> int:
    """Return an error's code without its extension, which is in the higher bytes."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def to_json(value: object) -> str:
    return _json_encoder.encode(value)


def version_of(database: Database, path: Path) -> int:
    """Return the version, which is 0 for an empty file. Raise StoreError if it is not for us."""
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

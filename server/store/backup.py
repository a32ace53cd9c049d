"""Copies the database while it is in use.

SQLite's backup API starts again at every write, so on a busy server it never finishes.
`VACUUM INTO` copies one snapshot, and holds up no writer.
"""

import os
import sqlite3
import tempfile
from contextlib import closing, suppress
from pathlib import Path

from .database import (
    FILE_NAME,
    Database,
    StoreError,
    as_store_errors,
    check_for_damage,
    check_sqlite,
    connect_to_read,
    primary_code,
    version_of,
)


def back_up(folder: Path, target: Path) -> None:
    """Copy the database in `folder` to a new file. The database is not changed, or migrated."""
    check_sqlite()
    path = folder / FILE_NAME
    missing = StoreError(f"there is no database in {folder} to back up; check --data")
    if not os.path.isfile(path):
        raise missing
    with as_store_errors(path), closing(connect_to_read(path)) as database:
        if version_of(database, path) == 0:
            raise missing
        write_copy(database, path, target)


def write_copy(database: Database, path: Path, target: Path) -> None:
    """Copy a database, which was opened from `path`, to a new file that only this user can read.

    The copy gets its name only when it is whole, checked and on the disk.
    """
    try:
        _refuse_if_taken(target)
        handle, name = tempfile.mkstemp(prefix="netboggle-", suffix=".partial", dir=target.parent)
        partial = Path(name)
        try:
            with open(handle, "wb") as file:
                _vacuum_into(database, path, partial, target)
                os.fsync(file.fileno())
            with closing(sqlite3.connect(partial)) as copy:
                check_for_damage(copy, path)
            _give_name(partial, target)
        finally:
            partial.unlink(missing_ok=True)
            Path(f"{partial}-journal").unlink(missing_ok=True)
    except OSError as error:
        raise StoreError(f"cannot write {target}: {error.strerror}") from None
    _sync_folder(target.parent)


def _vacuum_into(database: Database, path: Path, partial: Path, target: Path) -> None:
    try:
        # The name goes as bytes, because it may not be valid Unicode.
        database.execute("VACUUM INTO CAST(? AS TEXT)", (os.fsencode(partial),))
    except sqlite3.DatabaseError as error:
        check_for_damage(database, path)  # SQLite reports some damage as a full disk.
        if primary_code(error) == sqlite3.SQLITE_FULL:
            raise StoreError(f"the disk is too full for {target}; free some space") from None
        if primary_code(error) == sqlite3.SQLITE_IOERR:
            raise StoreError(f"cannot write {target}; is the disk full, or failing?") from None
        raise


def _give_name(partial: Path, target: Path) -> None:
    try:
        # Unlike renaming, this cannot replace a file that has appeared in the meantime.
        os.link(partial, target)
    except OSError:
        _refuse_if_taken(target)
        partial.rename(target)  # Some file systems, such as FAT, have no links.


def _refuse_if_taken(target: Path) -> None:
    if os.path.isdir(target):
        raise StoreError(f"{target} is a folder; name a new file in it")
    if os.path.lexists(target):
        raise StoreError(f"{target} exists already; name a new file")


def _sync_folder(folder: Path) -> None:
    """Make a new file's name outlast a power cut, on systems that can open a folder."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)

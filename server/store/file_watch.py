"""Notices when the database's files are deleted or replaced, and rescues what they held.

SQLite itself goes on committing to a deleted file, and all of that is lost when it closes the file.
"""

import os
import sqlite3
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path

from .backup import write_copy
from .database import Database, StoreError

# The header's first 20 bytes end with two that mark WAL mode, which a backup is not in.
_FIXED_HEADER_BYTES = 20


class FileWatch:
    """Close this after the connections: closing any handle on a file drops the process's locks."""

    def __init__(self, path: Path) -> None:
        self._path = path
        try:
            self._file = open(path, "rb", buffering=0)  # noqa: SIM115
        except OSError as error:
            raise StoreError(f"cannot open {path}: {error.strerror}; give another --data") from None
        self._file_lock = threading.Lock()
        self._header = b""
        self._files: dict[str, os.stat_result] = {}
        self._wal_path = f"{path.resolve()}-wal"
        self._explanation = ""

    def start(self) -> None:
        """Note the files as they are now. Call this once the database is open and in WAL mode."""
        self._header = self._read_header()
        self._files[str(self._path.absolute())] = os.fstat(self._file.fileno())
        for name in (self._wal_path, f"{self._path.resolve()}-shm"):
            with suppress(FileNotFoundError):
                self._files[name] = os.stat(name)

    def is_lost(self) -> bool:
        return bool(self._explanation or self._missing_file()) or self._is_overwritten()

    def check(self, database: Database) -> None:
        """If the files are lost, rescue what `database` still holds, and raise StoreError."""
        if not self._explanation:
            if self._is_overwritten():
                self._explanation = self._abandon()
            elif name := self._missing_file():
                rescue = self._rescue(database)
                self._explanation = f"{name} was deleted or replaced while in use; {rescue}"
        if self._explanation:
            raise StoreError(self._explanation)

    def close(self) -> None:
        self._file.close()

    def _missing_file(self) -> str | None:
        for name, original in self._files.items():
            try:
                if not os.path.samestat(original, os.stat(name)):
                    return name
            except (FileNotFoundError, NotADirectoryError):
                return name
            except OSError:
                continue  # The file may well be there. If the disk is failing, SQLite will say so.
        return None

    def _is_overwritten(self) -> bool:
        try:
            return self._read_header() != self._header
        except OSError:
            return False

    def _read_header(self) -> bytes:
        with self._file_lock:
            self._file.seek(0)
            return self._file.read(_FIXED_HEADER_BYTES)

    def _abandon(self) -> str:
        """Keep the old database's log from being mixed into the file that has overwritten it."""
        with suppress(OSError):
            os.truncate(self._wal_path, 0)
        return (
            f"{self._path} was overwritten while in use, and what it held is lost; "
            "stop all servers, and then restore a backup"
        )

    def _rescue(self, database: Database) -> str:
        """Copy the open database to the first folder that takes it, and say how that went."""
        # This empties the log into the old file, or it would be mixed into any new one.
        with suppress(sqlite3.DatabaseError):
            database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        name = f"netboggle-rescued-{time.strftime('%Y%m%d-%H%M%S')}-{os.getpid()}.sqlite3"
        data_folder = self._path.absolute().parent
        for folder in (data_folder, data_folder.parent, Path(tempfile.gettempdir())):
            try:
                write_copy(database, self._path, folder / name)
            except (StoreError, sqlite3.DatabaseError):
                continue
            return f"its data was rescued to {folder / name}, which you can restore as a backup"
        return "its data could not be rescued, so restore a backup"

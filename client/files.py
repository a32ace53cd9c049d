"""Reads and writes the files that a player names in a command.

Every command that touches a file goes through `ClientState.files`. A client that runs on someone
else's machine has none, so its player cannot reach that machine's files.
"""

import os
from pathlib import Path

from .errors import UsageError


class PlayerFiles:
    """The files of the player's own machine. A name is as typed: it may have quotes, or a tilde."""

    def path(self, name: str) -> Path:
        return Path(os.path.expanduser(name.strip("'\"")))

    def exists(self, name: str) -> bool:
        return os.path.lexists(self.path(name))

    def is_file(self, name: str) -> bool:
        """Return whether it is an ordinary file. Reading a pipe or a device might never end."""
        return os.path.isfile(self.path(name))

    def read(self, name: str, max_size: int) -> bytes | None:
        """Return the file's bytes, or None if it has more than `max_size`. Raise UsageError."""
        try:
            with self.path(name).open("rb") as file:
                data = file.read(max_size + 1)
        except OSError as error:
            raise UsageError(f"Cannot read {name}: {error.strerror}.") from None
        return data if len(data) <= max_size else None

    def create(self, name: str, text: str, encoding: str = "utf-8") -> None:
        """Write a new file, with the text's own line ends. Raise UsageError if there is one."""
        try:
            with self.path(name).open("x", encoding=encoding, newline="") as file:
                file.write(text)
        except FileExistsError:
            raise name_is_taken(name) from None
        except OSError as error:
            raise UsageError(f"Cannot write {name}: {error.strerror}.") from None


def name_is_taken(name: str) -> UsageError:
    return UsageError(f"{name} exists already; give another name.")

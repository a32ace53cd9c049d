"""Saves and continues a game that is played on this machine."""

import os
import tempfile
import time
from pathlib import Path

from ...client.errors import UsageError
from ...client.net.key_store import KeyStore
from ...client.view import View
from ...protocol.text import printable
from ...server.errors import InputError
from ...server.rooms import saved_rounds
from ...server.rooms.lobby import Lobby, Place
from ...server.rooms.room import Room
from ...server.steps import run_to_end
from ...server.store import Store, save_file, saves
from ...server.store.records import SavedRound
from .play import key_folder


def owner_of_save(store: Store, save_name: str) -> str | None:
    """Return whichever of this user's names has the latest save that is called this."""
    folder = key_folder()
    for name in store.run_blocking(saves.owners, printable(save_name)):
        if folder and KeyStore(folder).has(store.server_id, name):
            return name
    return None


class LocalFiles:
    """Saves and opens games as files.

    It calls the server directly, so that no message has to carry the bag or name a file.
    """

    def __init__(self, lobby: Lobby, view: View) -> None:
        self._lobby = lobby
        self._view = view

    @property
    def place(self) -> Place:
        place = self._lobby.place_with_token(self._view.token)
        assert place
        return place

    def save(self, path: Path) -> None:
        room, seat = self.place
        try:
            text = save_file.encode(room.round_to_save(seat).as_saved())
            if path.is_dir():
                raise InputError(f"{path} is a folder; name a file in it")
            if path.exists() and not save_file.is_save_file(path):
                raise InputError(f"{path} is not a saved game, so it stays; give another name")
            _replace_file(path, text)
        except InputError as refusal:
            raise UsageError(f"Not saved: {refusal}.") from None
        except OSError as error:
            raise UsageError(f"Cannot write {path}: {error.strerror}.") from None

    def open(self, path: Path) -> None:
        try:
            self.load(save_file.read(path))
        except InputError as refusal:
            raise UsageError(f"{refusal}.") from None

    def load(self, saved: SavedRound) -> None:
        room, seat = self.place
        saved_rounds.check_file(saved, room.settings.games)
        continue_game(self._lobby, room, saved_rounds.hand_over(saved, seat))


def continue_game(lobby: Lobby, room: Room, saved: SavedRound) -> None:
    """Load a saved game at once. Nobody else is on this server to be kept waiting."""
    replayed = run_to_end(saved_rounds.replay(saved, lobby.settings.games, lobby.journal))
    room.load(replayed, time.monotonic())


def _replace_file(path: Path, text: str) -> None:
    """Write a file in such a way that a failure leaves the old one as it was."""
    descriptor, partial = tempfile.mkstemp(dir=path.parent, prefix=".save-")
    try:
        with open(descriptor, "w", encoding="utf-8", newline="") as file:
            file.write(text)
            file.flush()
            os.fsync(descriptor)
        os.replace(partial, path)  # Windows cannot rename a file until it is closed.
    except OSError:
        os.unlink(partial)
        raise

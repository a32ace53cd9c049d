"""Plays on this machine: a server and its one client, in one process."""

import argparse
import os
import secrets
import time
from collections.abc import Sequence
from contextlib import AsyncExitStack, ExitStack
from pathlib import Path
from tempfile import NamedTemporaryFile

from ...client import Client
from ...client.errors import UsageError
from ...client.net.key_store import KeyStore
from ...client.view import View
from ...protocol.text import printable
from ...server.errors import InputError
from ...server.limits import Limits
from ...server.requests.saved_games import account_of
from ...server.rooms import saved_rounds
from ...server.rooms.lobby import Lobby, Place
from ...server.rooms.room import Room
from ...server.serve import serve
from ...server.steps import run_to_end
from ...server.store import Store, save_file, saves
from ...server.store.records import SavedRound
from . import signals
from .folders import key_folder
from .hosting import open_lobby
from .play import play


async def play_alone(
    flags: argparse.Namespace,
    *,
    party: Sequence[str] = (),
    saved: SavedRound | None = None,
    save_name: str | None = None,
) -> None:
    """Play a new round, or continue one: either `saved`, or the store's save called `save_name`."""
    # The one client shares this process, so it needs no limits, and cannot be lost.
    limits = Limits(rate=0, solver_seconds=0, answers=0, ping_seconds=10**9)
    password = secrets.token_hex()  # The machine's other users can reach the port.
    async with AsyncExitStack() as stack:
        until_stored = stack.enter_context(ExitStack())
        lobby, store, glossary = await stack.enter_async_context(open_lobby(flags, limits))
        server = await stack.enter_async_context(
            serve(lobby, store, glossary, "127.0.0.1", 0, password=password, is_solo=True)
        )
        # From here on there is a round to keep, so a signal waits for the server and the store.
        until_stored.enter_context(signals.deferred())
        if save_name and not flags.name:
            flags.name = _owner_of_save(store, save_name)

        def set_up(client: Client, view: View) -> None:
            view.files = files = LocalFiles(lobby, view)
            view.is_resumed = bool(saved or save_name)
            room, seat = files.place
            if party:
                client.send({"type": "share", "names": list(party)})
            if saved:
                files.load(saved)
            elif save_name:
                account = account_of(seat)
                _continue(lobby, room, store.run_blocking(saves.load, account, save_name))

        await play(flags, "127.0.0.1", server.port, ready=True, set_up=set_up, password=password)


def _owner_of_save(store: Store, save_name: str) -> str | None:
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
        _continue(self._lobby, room, saved_rounds.hand_over(saved, seat))


def _continue(lobby: Lobby, room: Room, saved: SavedRound) -> None:
    """Load a saved game at once. Nobody else is on this server to be kept waiting."""
    replayed = run_to_end(saved_rounds.replay(saved, lobby.settings.games, lobby.journal))
    room.load(replayed, time.monotonic())


def _replace_file(path: Path, text: str) -> None:
    """Write a file in such a way that a failure leaves the old one as it was."""
    with NamedTemporaryFile("w", dir=path.parent, prefix=".save-", delete=False) as file:
        try:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
            os.replace(file.name, path)
        except OSError:
            os.unlink(file.name)
            raise

"""Plays on this machine: a server and its one client, in one process."""

import argparse
import os
import secrets
import time
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import NamedTemporaryFile

from ...client import Client
from ...client.errors import UsageError
from ...client.net.key_store import KeyStore
from ...client.view import View
from ...protocol.text import name_key, printable
from ...server.errors import InputError
from ...server.limits import Limits
from ...server.requests import saved_games as saving
from ...server.rooms.lobby import Lobby
from ...server.rooms.seat import Seat
from ...server.rooms.seat_index import Place
from ...server.serve import serve
from ...server.store import Store, save_file, saves
from ...server.store.records import SavedRound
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
    """It may go on with a round that is `saved`, or that the store has under `save_name`."""
    # The one client shares this process, so it needs no limits, and cannot be lost.
    limits = Limits(rate=0, solver_seconds=0, answers=0, ping_seconds=10**9)
    password = secrets.token_hex()  # The machine's other users can reach the port.
    async with (
        open_lobby(flags, limits) as lobby,
        serve(lobby, "127.0.0.1", 0, password=password, is_solo=True) as server,
    ):
        if save_name and not flags.name:
            flags.name = _holder_of(lobby.services.store, save_name)

        def set_up(client: Client, view: View) -> None:
            view.files = files = LocalFiles(lobby, view)
            view.is_resumed = bool(saved or save_name)
            room, seat = files.place
            if party:
                client.send({"type": "share", "names": list(party)})
            if saved:
                files.take_up(saved)
            elif save_name:
                account = saving.account_of(seat)
                loaded = lobby.services.store.now(saves.load, account, save_name)
                saving.take_up(room, loaded, time.monotonic())

        await play(flags, "127.0.0.1", server.port, ready=True, set_up=set_up, password=password)


def _holder_of(store: Store, save_name: str) -> str | None:
    """Of this user's names, the one that has the latest such save."""
    folder, owners = key_folder(), store.now(saves.owners, printable(save_name))
    return next(
        (name for name in owners if folder and KeyStore(folder).has(store.server_id, name)), None
    )


class LocalFiles:
    """It reaches into the server directly, so that no message carries a bag or names a file."""

    def __init__(self, lobby: Lobby, view: View) -> None:
        self._directory, self._view = lobby.services.directory, view

    @property
    def place(self) -> Place:
        place = self._directory.with_token(self._view.token)
        assert place
        return place

    def save(self, path: Path) -> None:
        try:
            text = save_file.encode(saving.unfinished(*self.place).snapshot())
            if path.exists() and not save_file.is_save_file(path):
                raise InputError(f"{path} is not a saved game, so it stays; give another name")
            _replace_file(path, text)
        except InputError as refusal:
            raise UsageError(f"Not saved: {refusal}.") from None
        except OSError as error:
            raise UsageError(f"Cannot write {path}: {error.strerror}.") from None

    def open(self, path: Path) -> None:
        try:
            self.take_up(save_file.read(path))
        except InputError as refusal:
            raise UsageError(f"{refusal}.") from None

    def take_up(self, saved: SavedRound) -> None:
        room, seat = self.place
        saving.check(room, saved)
        saving.take_up(room, _played_from(seat, saved), time.monotonic())


def _played_from(seat: Seat, saved: SavedRound) -> SavedRound:
    """Whoever opens a file takes the place of whoever saved it."""
    entries = saving.entries_of(saved)
    [saver] = (name for name, entry in entries.items() if not entry["bot"])

    def renamed(name: str) -> str:
        """If they were in the game as someone else, the two change names."""
        return (
            seat.name if name == saver else saver if name_key(name) == name_key(seat.name) else name
        )

    events = [{**event, "player": renamed(event["player"])} for event in saved.events]
    for event in events:
        if entry := event.get("joins"):
            account = seat.owner if seat.counts and not entry["bot"] else None
            event["joins"] = {**entry, "account": account, "party": [*map(renamed, entry["party"])]}
    return replace(saved, events=list(events))


def _replace_file(path: Path, text: str) -> None:
    """A failure leaves the old file whole."""
    with NamedTemporaryFile("w", dir=path.parent, prefix=".save-", delete=False) as file:
        try:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
            os.replace(file.name, path)
        except OSError:
            os.unlink(file.name)
            raise

"""Plays on this machine: a server and its one client, in one process."""

import argparse
import secrets
from collections.abc import Sequence
from contextlib import AsyncExitStack, ExitStack
from importlib import import_module

from ...server.limits import Limits
from ...server.store import saves
from ...server.store.records import SavedRound
from ..common import runner, signals
from ..serving.lobby import open_lobby


async def play_alone(
    flags: argparse.Namespace,
    *,
    party: Sequence[str] = (),
    saved: SavedRound | None = None,
    save_name: str | None = None,
    note: str = "",
) -> None:
    """Play a new round, or continue one: either `saved`, or the store's save called `save_name`.

    `note` is a line for the player to see at the start.
    """
    # The one client shares this process, so it needs no limits, and cannot be lost.
    limits = Limits(rate=0, solver_seconds=0, answers=0, ping_seconds=10**9)
    password = secrets.token_hex()  # The machine's other users can reach the port.
    async with AsyncExitStack() as stack:
        until_stored = stack.enter_context(ExitStack())
        lobby, store, vocabularies = await stack.enter_async_context(
            open_lobby(flags, limits, meanwhile=lambda: _import_the_rest(flags))
        )
        # These are imported late, so that they load while the worker deals.
        from ...client import Client
        from ...client.view import View
        from ...server.requests.saved_games import account_of
        from ...server.serve import serve
        from .local_saves import LocalFiles, continue_game, owner_of_save
        from .play import local_console, play

        server = await stack.enter_async_context(
            serve(lobby, store, vocabularies, "127.0.0.1", 0, password=password, is_solo=True)
        )
        # From here on there is a round to keep, so a signal waits for the server and the store.
        until_stored.enter_context(signals.deferred())
        if save_name and not flags.name:
            flags.name = owner_of_save(store, save_name)

        def set_up(client: Client, view: View) -> None:
            view.local_game = files = LocalFiles(lobby, view)
            view.is_resumed = bool(saved or save_name)
            if note and local_console(flags).plays_full_screen:
                # The screen would hide standard error, but it shows the welcome's note.
                notes = f"{client.welcome.get('note', '')} {note}"
                client.welcome = {**client.welcome, "note": notes.strip()}
            elif note:
                runner.note(note)
            room, seat = files.place
            if party:
                client.send({"type": "share", "names": list(party)})
            if saved:
                files.load(saved)
            elif save_name:
                account = account_of(seat)
                continue_game(lobby, room, store.run_blocking(saves.load, account, save_name))

        await play(flags, "127.0.0.1", server.port, ready=True, set_up=set_up, password=password)


def _import_the_rest(flags: argparse.Namespace) -> None:
    """Import the slow parts that dealing does not need: the network server and the client."""
    from .play import preload_screens

    import_module("...server.serve", __package__)
    preload_screens(flags)

"""Joins a server and plays there, for `boggle-client` and for the games on this machine."""

import argparse
import asyncio
import os
import sys
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any

import platformdirs

from ...client import Client
from ...client.catalogue import GAMES
from ...client.console import DUMB_TERMINALS, Console
from ...client.files import PlayerFiles
from ...client.line_mode.stdin import input_lines
from ...client.view import View
from ..arguments.player_flags import login_name
from ..common import signals
from ..common.runner import note
from ..common.streams import is_terminal
from .held_log import held_log


def key_folder() -> Path | None:
    """Return the folder for the player's keys, or None, with a note, if it cannot be made."""
    folder = platformdirs.user_config_path("netboggle", appauthor=False) / "keys"
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        note(f"cannot keep a key in {folder} ({error.strerror}), so you play as a guest")
        return None
    return folder


async def play(
    flags: argparse.Namespace,
    host: str,
    port: int,
    *,
    ready: bool = False,
    set_up: Callable[[Client, View], None] | None = None,
    **options: Any,
) -> None:
    """Join a server, and play until the player leaves or a signal ends the command.

    `set_up` is called after joining and before playing. `options` go to `Client.connect`.
    """
    name = flags.name or login_name()
    keys = None if flags.guest else key_folder()

    async def join_and_play() -> None:
        async with await Client.connect(
            host, port, name=name, solo=flags.solo, key_folder=keys, games=GAMES, **options
        ) as client:
            view = View(client.welcome, GAMES, flags.bell)
            view.files = PlayerFiles()
            if set_up:
                set_up(client, view)
            console = local_console(flags)
            try:
                with held_log(is_full_screen=console.plays_full_screen):
                    await console.play(client, view, ready=ready)
            finally:
                if received_signals:
                    await client.close()  # The player did not choose to leave, so their seat waits.

    # It is a task of its own, so that a late signal cannot cancel the caller's clean-up.
    playing = asyncio.create_task(join_and_play())
    loop = asyncio.get_running_loop()
    with signals.deferred(lambda: loop.call_soon_threadsafe(playing.cancel)) as received_signals:
        await playing


def local_console(flags: argparse.Namespace) -> Console:
    """Return this process's own terminal or pipes, to be used as the flags ask."""
    is_capable = is_terminal(sys.stdout) and os.environ.get("TERM") not in DUMB_TERMINALS
    return Console(
        output=sys.stdout,
        error_output=sys.stderr,
        input_lines=input_lines,
        has_keyboard=is_terminal(sys.stdin),
        has_screen=is_capable and not flags.plain and not flags.json,
        as_json=flags.json,
    )


def preload_screens(flags: argparse.Namespace) -> None:
    """Do the slow imports of the full screen now, if it is going to run."""
    if local_console(flags).plays_full_screen:
        import_module("...client.screens.app", __package__)

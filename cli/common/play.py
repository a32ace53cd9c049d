"""Joins a server and plays there, for `boggle-client` and for the games on this machine."""

import argparse
import asyncio
import getpass
import os
import sys
from collections.abc import Callable
from typing import Any

from ...client import Client, ClientError
from ...client.catalogue import GAMES
from ...client.line_mode.app import LineMode
from ...client.line_mode.stdin import input_lines
from ...client.phrases import summary
from ...client.view import View
from ...protocol.history import SoloKind
from ...protocol.messages import Solo
from ...protocol.text import counted, printable
from . import signals
from .folders import key_folder

_MAX_SENT_NAME = 100


def add_player_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--name", type=clip_name, help="your name (default: your login name)")
    parser.add_argument("--guest", action="store_true", help="use no key, and keep no record")
    parser.add_argument(
        "--no-bell", dest="bell", action="store_false", help="no ten-second warning"
    )
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--plain", action="store_true", help="line mode, for screen readers")
    mode.add_argument("--json", action="store_true", help="line mode, a JSON line for each message")
    parser.set_defaults(solo=None)


def add_solo_flags(parser: argparse.ArgumentParser) -> None:
    solo = parser.add_mutually_exclusive_group()
    for kind, help_text in (
        (SoloKind.DAILY, "play today's board"),
        (SoloKind.PRACTICE, "play a board of the words that you keep missing"),
    ):
        solo.add_argument(
            f"--{kind}", dest="solo", action="store_const", const=Solo(kind=kind), help=help_text
        )
    solo.add_argument(
        "--ghost",
        dest="solo",
        nargs="?",
        type=lambda text: Solo(kind=SoloKind.GHOST, of=printable(clip_name(text))),
        const=Solo(kind=SoloKind.GHOST),
        metavar="NAME|ROUND",
        help="race the replay of a past round (default: your latest)",
    )


def clip_name(text: str) -> str:
    """Return the name, cut short enough to fit in a `hello` message."""
    return text[:_MAX_SENT_NAME]


def login_name() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):
        return "player"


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
            if set_up:
                set_up(client, view)
            try:
                await _play_in_chosen_mode(flags, client, view, ready=ready)
            finally:
                if received_signals:
                    await client.close()  # The player did not choose to leave, so their seat waits.

    # It is a task of its own, so that a late signal cannot cancel the caller's clean-up.
    playing = asyncio.create_task(join_and_play())
    loop = asyncio.get_running_loop()
    with signals.deferred(lambda: loop.call_soon_threadsafe(playing.cancel)) as received_signals:
        await playing


async def _play_in_chosen_mode(
    flags: argparse.Namespace, client: Client, view: View, *, ready: bool
) -> None:
    """Play in the mode that the flags and the terminal call for."""
    scripted = not os.isatty(0)
    has_screen = sys.stdout.isatty() and os.environ.get("TERM") not in ("dumb", "unknown")
    if flags.plain or flags.json or scripted or not has_screen:
        mode = LineMode(
            client,
            view,
            as_json=flags.json,
            scripted=scripted,
            output=sys.stdout,
            error_output=sys.stderr,
        )
        await mode.run(input_lines(), ready=ready)
    else:
        await _play_full_screen(client, view, ready=ready)


async def _play_full_screen(client: Client, view: View, *, ready: bool) -> None:
    """Run the full-screen application, and leave a summary on the terminal when it ends."""
    # These are imported late, because prompt_toolkit takes longer to load than all the rest.
    from ...client.screen_catalogue import SCREENS_BY_GAME
    from ...client.screens.app import FullScreen

    screen = FullScreen(client, view, SCREENS_BY_GAME)
    try:
        await screen.run(ready=ready)
    except (EOFError, OSError):
        # A closed terminal can be noticed before its SIGHUP comes. The player's seat waits.
        await client.close()
        raise ClientError("the terminal has closed") from None
    finally:
        for line in summary(view):
            print(printable(line), flush=True)
        if view.outage and client.unanswered_moves:
            unsent = counted(client.unanswered_moves, view.game.move_noun)
            print(f"{unsent} never reached the server.", flush=True)

"""Joins a server as a scoreboard, for `boggle-client --scoreboard`."""

import argparse
import asyncio
import ipaddress
import math
import socket
from functools import partial
from typing import Any

from ...client import Client
from ...client.catalogue import GAMES
from ...client.console import SCOREBOARD_NAME
from ...client.joining import Joining, client_address, quoted
from ..common import signals
from .held_log import held_log
from .play import local_console


async def show_scoreboard(flags: argparse.Namespace, host: str, port: int, **options: Any) -> None:
    """Show a room until Ctrl-C or a signal ends the command. `options` go to `Client.connect`."""
    # With no key it is a guest, so it claims no name on the server.
    connect = partial(Client.connect, host, port, name=SCOREBOARD_NAME, games=GAMES, **options)
    joining = Joining(
        address_for_others(host, port),
        _tls_flags(flags),
        has_password=bool(options["password"]),
        is_guess=_means_this_machine(host),
    )
    keeps_trying = options["reconnect"] == math.inf
    console = local_console(flags)
    showing = asyncio.create_task(
        console.show_scoreboard(connect, joining, outlasts_server=keeps_trying)
    )
    loop = asyncio.get_running_loop()
    with (
        signals.deferred(lambda: loop.call_soon_threadsafe(showing.cancel)),
        held_log(is_full_screen=console.has_screen),
    ):
        await showing


def address_for_others(host: str, port: int) -> str:
    """Return the server's address as others type it, which is never this machine's loopback."""
    if _means_this_machine(host):
        host = socket.gethostname()
    return client_address(host, port)


def _means_this_machine(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return "localhost" in host.lower().split(".")
    return address.is_loopback or address.is_unspecified


def _tls_flags(flags: argparse.Namespace) -> tuple[str, ...]:
    if flags.trust:
        return (f"--trust {quoted(flags.trust.name)}",)
    return ("--tls",) if flags.tls else ()

"""The `boggle-server` command."""

import argparse
import asyncio
import dataclasses
import ipaddress
import logging
import signal
import socket
from pathlib import Path

from ..protocol.messages import DEFAULT_PORT
from ..server.limits import Limits
from ..server.net.tls import load_tls
from ..server.serve import Server, serve
from .common import passwords, runner
from .common.flags import MAX_PORT, number_from
from .common.gc_tuning import collect_sparingly
from .common.hosting import (
    add_boggle_flags,
    add_game_flag,
    add_race_flags,
    add_scrabble_flags,
    open_lobby,
)
from .common.server_log import NonBlockingLogHandler

_MAX_LIMIT = 2**31 - 1
_MAX_PLAYERS = 10_000


def main() -> int:
    def host() -> None:
        parser = _parser()
        flags = parser.parse_args()
        if flags.key and not flags.cert:
            parser.error("--key needs --cert")
        if flags.password == "":
            parser.error("--password is empty; leave it out to let everyone in")
        if flags.ask_password:
            flags.password = passwords.ask("Password for the server: ")
        asyncio.run(_host(flags, flags.password or passwords.from_environment() or ""))

    return runner.run("boggle-server", host)


def invitation(host: str | None, port: int, machine_name: str, flags: str = "") -> list[str]:
    """Return the lines that say where the server listens, and what friends should type."""
    host = host or "0.0.0.0"
    try:
        address = ipaddress.ip_address(host)
        is_everywhere = address.is_unspecified
        is_local = address.is_loopback
    except ValueError:
        is_everywhere = False
        is_local = host == "localhost"
    shown = f"[{host}]" if ":" in host else host
    if is_everywhere:
        reach = " (all interfaces)"
        how = f"Friends join with: boggle-client {machine_name}"
    elif is_local:
        reach = " (this machine only)"
        how = f"In another terminal, type: boggle-client {shown}"
    else:
        reach = ""
        how = f"Friends join with: boggle-client {shown}"
    return [
        f"Boggle is listening on {shown}:{port}{reach}",
        f"{how}:{port}{flags}",
        "Ctrl-C stops the server.",
    ]


def _parser() -> runner.Parser:
    parser = runner.Parser("boggle-server", "Host Boggle for others to join with boggle-client.")
    add_boggle_flags(parser, solo=False)
    add_scrabble_flags(parser)
    add_race_flags(parser)
    add_game_flag(parser, "what a new room plays, until its host chooses another")
    parser.add_argument(
        "--players",
        type=number_from(1, _MAX_PLAYERS),
        default=1,
        metavar="N",
        help="hold the first round until N players are ready",
    )
    parser.add_argument("--host", help="the address to listen on (default: all interfaces)")
    parser.add_argument(
        "--port",
        type=number_from(0, MAX_PORT),
        default=DEFAULT_PORT,
        help="0 takes a free one (default: %(default)s)",
    )
    passwords.add_password_flag(
        parser, "--password", f"needed to join; also read from ${passwords.VARIABLE}"
    )
    parser.add_argument("--ask-password", action="store_true", help="prompt for that password")
    parser.add_argument("--cert", type=Path, metavar="FILE", help="use TLS, with this certificate")
    parser.add_argument("--key", type=Path, metavar="FILE", help="the certificate's private key")
    group = parser.add_argument_group("limits")
    for limit in dataclasses.fields(Limits):
        least = limit.metadata["least"]
        zero_note = "; 0 is no limit" if least == 0 else ""
        group.add_argument(
            limit.metadata["flag"],
            dest=f"limit_{limit.name}",
            type=number_from(least, _MAX_LIMIT),
            default=limit.default,
            metavar="N",
            help=f"{limit.metadata['meaning']} (default: %(default)s{zero_note})",
        )
    return parser


async def _host(flags: argparse.Namespace, password: str) -> None:
    logging.basicConfig(level=logging.INFO, handlers=[NonBlockingLogHandler()])
    host = (flags.host or "").strip("[]") or None
    tls = None
    client_flags = ""
    if flags.cert:
        tls = load_tls(flags.cert, flags.key)
        client_flags = f" --trust {flags.cert.name}" if tls.is_self_signed else " --tls"
    limits = Limits(*(getattr(flags, f"limit_{each.name}") for each in dataclasses.fields(Limits)))
    async with (
        open_lobby(flags, limits, flags.players) as (lobby, store, glossary),
        serve(lobby, store, glossary, host, flags.port, password=password, tls=tls) as server,
    ):
        _stop_on_signals(server)
        collecting = asyncio.create_task(collect_sparingly())
        lines = invitation(host, server.port, socket.gethostname(), client_flags)
        print("\n".join(lines), flush=True)
        await server.stopping.wait()
        collecting.cancel()
    logging.info("suspended" if server.is_suspending else "stopped")


def _stop_on_signals(server: Server) -> None:
    loop = asyncio.get_running_loop()

    def stop(number: int, frame: object) -> None:
        if not loop.is_closed():
            loop.call_soon_threadsafe(lambda: server.stop(suspend=number == signal.SIGTERM))

    # The loop's add_signal_handler would be simpler, but Windows lacks it.
    signal.signal(signal.SIGINT, stop)
    signal.signal(signal.SIGTERM, stop)

"""The `boggle-server` command."""

import argparse
import asyncio
import ipaddress
import logging
import signal
import socket

from ..protocol.messages import DEFAULT_PORT
from . import command
from .flags import number_from
from .hosting import add_game_flags, hosting

_MOST_PLAYERS = 10_000


def main() -> int:
    return command.run("boggle-server", lambda: asyncio.run(_host(_parser().parse_args())))


def invitation(host: str | None, port: int, machine_name: str) -> list[str]:
    """Where the server listens, and what friends should type."""
    try:
        address = ipaddress.ip_address(host or "0.0.0.0")
        everywhere, local = address.is_unspecified, address.is_loopback
    except ValueError:
        everywhere, local = False, host == "localhost"
    shown = f"[{host}]" if host and ":" in host else host or "0.0.0.0"
    reach = " (all interfaces)" if everywhere else " (this machine only)" if local else ""
    who = "In another terminal, type" if local else "Friends join with"
    return [
        f"Boggle is listening on {shown}:{port}{reach}",
        f"{who}: boggle-client {machine_name if everywhere else shown}:{port}",
        "Ctrl-C stops the server.",
    ]


def _parser() -> command.Parser:
    parser = command.Parser("boggle-server", "Host Boggle for others to join with boggle-client.")
    add_game_flags(parser, solo=False)
    parser.add_argument(
        "--players",
        type=number_from(1, _MOST_PLAYERS),
        default=1,
        metavar="N",
        help="hold the first round until N players are ready",
    )
    parser.add_argument("--host", help="the address to listen on (default: all interfaces)")
    parser.add_argument(
        "--port",
        type=number_from(0, 65535),
        default=DEFAULT_PORT,
        help="0 takes a free one (default: %(default)s)",
    )
    return parser


async def _host(flags: argparse.Namespace) -> None:
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s", datefmt="%H:%M:%S")
    host = (flags.host or "").strip("[]") or None
    async with hosting(flags, host, flags.port, flags.players) as port:
        stop, loop = asyncio.Event(), asyncio.get_running_loop()
        for number in (signal.SIGINT, signal.SIGTERM):
            # Not add_signal_handler, which Windows lacks.
            signal.signal(
                number, lambda *_: loop.is_closed() or loop.call_soon_threadsafe(stop.set)
            )
        print(*invitation(host, port, socket.gethostname()), sep="\n", flush=True)
        await stop.wait()
    logging.info("stopped")

"""The `boggle-server` command."""

import argparse
import asyncio
import dataclasses
import logging
import signal
import socket
import sys
from pathlib import Path

from ..protocol.messages import DEFAULT_PORT
from ..server.limits import Limits
from ..server.net.sockets import choose_binding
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
from .common.invitation import Invitation, file_to_trust
from .common.server_log import NonBlockingLogHandler

_MAX_LIMIT = 2**31 - 1
_MAX_PLAYERS = 10_000

# A commit needs the GIL back after every statement, and by default would wait 5 ms each time.
_THREAD_SWITCH_SECONDS = 0.0005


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
    binding = choose_binding(host)
    tls = load_tls(flags.cert, flags.key) if flags.cert else None
    limits = Limits(*(getattr(flags, f"limit_{each.name}") for each in dataclasses.fields(Limits)))
    async with open_lobby(flags, limits, flags.players) as (lobby, store, glossary):
        trusted_file = file_to_trust(tls, store.path.parent) if tls else None
        invitation = Invitation(host, binding, socket.gethostname(), tls, trusted_file)
        address = str(binding.address)
        async with serve(
            lobby, store, glossary, address, flags.port, password=password, tls=tls
        ) as server:
            _stop_on_signals(server)
            sys.setswitchinterval(_THREAD_SWITCH_SECONDS)
            collecting = asyncio.create_task(collect_sparingly())
            print("\n".join(invitation.lines(server.port)), flush=True)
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

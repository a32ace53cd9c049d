"""The `boggle-server` command."""

import argparse
import asyncio
import dataclasses
import logging
import signal
import socket
import sys
from contextlib import AsyncExitStack
from pathlib import Path

from ..protocol.messages import DEFAULT_PORT, MAX_TEAMS
from ..protocol.text import printable
from ..server.limits import Limits
from ..server.net.sockets import choose_binding, is_hang_up
from ..server.net.tls import load_tls
from ..server.net.visitors import listen_for_visitors
from ..server.requests.local_invitation import LocalInvitation
from ..server.rooms.settings import MIN_TEAMS
from ..server.serve import Server, serve
from .arguments import passwords
from .arguments.flag_types import MAX_PORT, number_from
from .arguments.flags import language_of
from .arguments.game_flags import (
    GAME_TYPES,
    add_boggle_flags,
    add_game_flag,
    add_race_flags,
    add_scrabble_flags,
)
from .common import runner
from .serving.gateway_process import GatewayProcess, gateway_settings, require_asyncssh
from .serving.gc_tuning import collect_sparingly
from .serving.interfaces import read_interfaces
from .serving.invitation import Invitation, file_to_trust
from .serving.lobby import open_lobby
from .serving.server_log import NonBlockingLogHandler

_MAX_LIMIT = 2**31 - 1
_MAX_PLAYERS = 10_000

# A commit needs the GIL back after every statement, and by default would wait 5 ms each time.
_THREAD_SWITCH_SECONDS = 0.0005


def main() -> int:
    def host() -> None:
        parser = build_parser()
        flags = parser.parse_args()
        if flags.key and not flags.cert:
            parser.error("--key needs --cert")
        if flags.password == "":
            parser.error("--password is empty; leave it out to let everyone in")
        if flags.teams and not GAME_TYPES[flags.game].has_teams:
            parser.error(f"argument --teams: {flags.game} has no teams")
        if flags.ssh_port is not None:
            if flags.ssh_port == flags.port != 0:
                parser.error(f"--ssh-port cannot be {flags.port}, which --port takes")
            require_asyncssh()
        if flags.ask_password:
            flags.password = passwords.ask("Password for the server: ")
        asyncio.run(_host(flags, flags.password or passwords.from_environment() or ""))

    return runner.run("boggle-server", host)


def build_parser() -> runner.Parser:
    parser = runner.Parser("boggle-server", "Host Boggle for others to join with boggle-client.")
    add_boggle_flags(parser, solo=False)
    add_scrabble_flags(parser, solo=False)
    add_race_flags(parser)
    add_game_flag(parser, "what a new room plays, until its host chooses another")
    parser.add_argument(
        "--players",
        type=number_from(1, _MAX_PLAYERS),
        default=1,
        metavar="N",
        help="hold the first round until N players are ready",
    )
    parser.add_argument(
        "--teams",
        type=number_from(MIN_TEAMS, MAX_TEAMS),
        default=0,
        metavar="N",
        help="deal the players of a room into N teams",
    )
    parser.add_argument("--host", help="the address to listen on (default: all interfaces)")
    parser.add_argument(
        "--port",
        type=number_from(0, MAX_PORT),
        default=DEFAULT_PORT,
        help="0 takes a free one (default: %(default)s)",
    )
    parser.add_argument(
        "--ssh-port",
        type=number_from(0, MAX_PORT),
        metavar="PORT",
        help="also let friends join with ssh; 0 takes a free port",
    )
    parser.add_argument(
        "--hide-addresses",
        action="store_true",
        help="tell no client this machine's addresses, as behind a proxy",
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
    if sys.platform == "win32":
        logging.getLogger("asyncio").addFilter(_is_worth_logging)
    host = (flags.host or "").strip("[]") or None
    binding = choose_binding(host)
    tls = load_tls(flags.cert, flags.key) if flags.cert else None
    limits = Limits(*(getattr(flags, f"limit_{each.name}") for each in dataclasses.fields(Limits)))
    interfaces = read_interfaces() if binding.address.is_unspecified else []
    async with (
        open_lobby(flags, limits, flags.players) as (lobby, store, vocabularies),
        AsyncExitStack() as stack,
    ):
        lobby.settings = dataclasses.replace(lobby.settings, teams=flags.teams)
        trusted_file = file_to_trust(tls, store.path.parent) if tls else None
        visitors = ssh = None
        if flags.ssh_port is not None:
            # The gateway starts first, so that its failure leaves the stored rounds as they are.
            # It stops last, so that visitors get their results.
            visitors = stack.enter_context(listen_for_visitors())
            settings = gateway_settings(binding, flags.ssh_port, store, visitors, limits)
            ssh = await stack.enter_async_context(GatewayProcess(settings).running())
        invitation = Invitation(
            host, binding, socket.gethostname(), tls, trusted_file, interfaces, ssh
        )

        def invite(port: int) -> LocalInvitation | None:
            message = invitation.message(port, has_password=bool(password))
            if message is None or flags.hide_addresses:
                return None
            return LocalInvitation(message, [binding.address, *(i.address for i in interfaces)])

        address = str(binding.address)
        async with serve(
            lobby,
            store,
            vocabularies,
            address,
            flags.port,
            password=password,
            tls=tls,
            visitors=visitors,
            invite=invite,
        ) as server:
            _stop_on_signals(server)
            sys.setswitchinterval(_THREAD_SWITCH_SECONDS)
            collecting = asyncio.create_task(collect_sparingly())
            lines = invitation.lines(server.port)
            if not (language := language_of(flags)).is_english:
                lines.insert(-1, printable(f"New rooms play Boggle in {language.name}."))
            print("\n".join(lines), flush=True)
            await server.stopping.wait()
            collecting.cancel()
    logging.info("suspended" if server.is_suspending else "stopped")


def _is_worth_logging(record: logging.LogRecord) -> bool:
    """On Windows, asyncio logs a traceback for each client that hangs up as it is accepted."""
    return not (record.exc_info and is_hang_up(record.exc_info[1]))


def _stop_on_signals(server: Server) -> None:
    loop = asyncio.get_running_loop()

    def stop(number: int, frame: object) -> None:
        if not loop.is_closed():
            loop.call_soon_threadsafe(lambda: server.stop(suspend=number != signal.SIGINT))

    # The loop's add_signal_handler would be simpler, but Windows lacks it.
    signal.signal(signal.SIGINT, stop)
    signal.signal(signal.SIGTERM, stop)
    if sys.platform == "win32":
        signal.signal(signal.SIGBREAK, stop)  # No program there can send SIGTERM to another.

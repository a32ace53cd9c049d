"""The `boggle-client` command, which joins a game on a server."""

import argparse
import asyncio
import math
import re
import ssl
import sys
from pathlib import Path

from ..client import ClientError
from ..client.phrases import sentence
from ..protocol.history import CLOCKS
from ..protocol.messages import DEFAULT_PORT
from ..server.errors import InputError
from ..server.textfile import read_bytes
from .arguments import passwords
from .arguments.flag_types import MAX_PORT, number_from, seconds
from .arguments.player_flags import add_player_flags, add_solo_flags, clip_name
from .common import runner
from .common.streams import is_terminal
from .playing.play import play
from .playing.scoreboard import show_scoreboard

_SCRIPT_RECONNECT_SECONDS = 20
_PASSWORD_TRIES = 3


def main() -> int:
    return runner.run("boggle-client", lambda: _join(_read_flags()))


def parse_address(text: str) -> tuple[str, int]:
    """Return the host and the port in `text`.

    It may be HOST, HOST:PORT, :PORT, an IPv6 address, or an IPv6 address in brackets with a port.
    """
    text = text.strip()
    if "/" in text:
        raise argparse.ArgumentTypeError(f"'{text}' should be just HOST or HOST:PORT")
    match = re.fullmatch(r"\[(.*)\](?::(.*))?", text) or re.fullmatch("([^:]*):([^:]*)", text)
    host, port_text = match.groups() if match else (text, None)
    if host.isdecimal():
        raise argparse.ArgumentTypeError(f"'{host}' is no host; for a port here, write :{host}")
    port = DEFAULT_PORT if port_text is None else number_from(1, MAX_PORT)(port_text)
    return host or "localhost", port


def _join(flags: argparse.Namespace) -> None:
    """Join the server and play. A person is asked for a password that is missing or wrong."""
    is_interactive = is_terminal(sys.stdin)
    # A scoreboard has nobody at its keyboard to start it again.
    keeps_trying = is_interactive or flags.scoreboard
    default_reconnect = math.inf if keeps_trying else _SCRIPT_RECONNECT_SECONDS
    run = show_scoreboard if flags.scoreboard else play
    options = {
        "room": flags.room,
        "watch": flags.watch or flags.scoreboard,
        "password": flags.password or passwords.from_environment(),
        "room_password": flags.room_password,
        "reconnect": default_reconnect if flags.reconnect is None else flags.reconnect,
        "tls": _tls_context(flags.trust) if flags.tls or flags.trust else None,
    }
    for prompts_left in reversed(range(_PASSWORD_TRIES + 1)):
        try:
            asyncio.run(run(flags, *flags.address, **options))
            return
        except ClientError as error:
            if error.needs not in ("password", "room_password"):
                raise
            if not is_interactive or prompts_left == 0:
                flag = error.needs.replace("_", "-")
                raise ClientError(f"{error}; give it with --{flag}", error.code) from None
            options[error.needs] = passwords.ask(f"{sentence(str(error))}. Password: ")


def _tls_context(certificate: Path | None) -> ssl.SSLContext:
    """Return a context that trusts only `certificate`, or without one, the system's authorities."""
    if certificate is None:
        return ssl.create_default_context()
    read_bytes(certificate, "certificate")  # This refuses a file that is missing or too large.
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.verify_flags |= ssl.VERIFY_X509_PARTIAL_CHAIN  # The certificate need not be a root.
    try:
        context.load_verify_locations(certificate)
    except ssl.SSLError:
        raise InputError(f"{certificate} holds no certificate in PEM form") from None
    return context


def _read_flags() -> argparse.Namespace:
    parser = build_parser()
    flags, unknown = parser.parse_known_args()
    if unknown:
        advice = "; give the server as HOST:PORT" if unknown[0].isdecimal() else ""
        parser.error(f"unrecognized arguments: {' '.join(unknown)}{advice}")
    if flags.solo:
        solo_flag = "--clock" if flags.solo["kind"] in CLOCKS else f"--{flags.solo['kind']}"
        if flags.room or flags.watch:
            parser.error(f"{solo_flag} is played alone, so it takes no --room or --watch")
        if flags.scoreboard:
            parser.error(f"{solo_flag} is played alone, so it has no --scoreboard")
    if flags.scoreboard and flags.name:
        parser.error("--scoreboard takes no part in the game, so it has no --name")
    if flags.scoreboard and flags.json:
        parser.error("--scoreboard has no --json; use --plain, or --watch --json")
    return flags


def build_parser() -> runner.Parser:
    parser = runner.Parser("boggle-client", "Join a game that boggle-server is hosting.")
    parser.add_argument(
        "address",
        nargs="?",
        type=parse_address,
        default="localhost",
        metavar="HOST[:PORT]",
        help=f"the server (default: localhost:{DEFAULT_PORT})",
    )
    parser.add_argument("--room", type=clip_name, help="join this room, or make it")
    parser.add_argument("--watch", action="store_true", help="look on, without playing")
    parser.add_argument(
        "--scoreboard", action="store_true", help="show the board and the scores, for a projector"
    )
    add_player_flags(parser)
    add_solo_flags(parser)
    passwords.add_password_flag(
        parser,
        "--password",
        f"the server's password, or else the room's; also read from ${passwords.VARIABLE}",
    )
    passwords.add_password_flag(parser, "--room-password", "the room's password")
    parser.add_argument("--tls", action="store_true", help="encrypt, and verify the server")
    parser.add_argument(
        "--trust", type=Path, metavar="FILE", help="--tls, trusting this certificate"
    )
    parser.add_argument(
        "--reconnect",
        type=seconds,
        metavar="SECONDS",
        help=f"how long to try (default: for ever; in a script, {_SCRIPT_RECONNECT_SECONDS})",
    )
    return parser

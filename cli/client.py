"""The `boggle-client` command."""

import argparse
import asyncio
import getpass
import math
import os
import re
import ssl
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ..client import Client, ClientError
from ..client.catalogue import GAMES
from ..client.line_mode.app import LineMode
from ..client.line_mode.stdin import input_lines
from ..client.phrases import sentence, summary
from ..client.view import View
from ..protocol.history import SoloKind
from ..protocol.messages import DEFAULT_PORT, Solo
from ..protocol.text import counted, printable
from ..server.errors import InputError
from ..server.textfile import open_file
from .common import passwords, runner
from .common.flags import number_from, seconds
from .common.folders import key_folder

_MAX_SENT_NAME = 100
_SCRIPT_PATIENCE_SECONDS = 20
_PASSWORD_TRIES = 3


def main() -> int:
    def join() -> None:
        parser = _parser()
        flags, extra = parser.parse_known_args()
        if extra:
            is_port = extra[0].isdecimal() or extra[0].startswith(("--port", "--host"))
            hint = "; give the server as HOST:PORT" if is_port else ""
            parser.error(f"unrecognized arguments: {' '.join(extra)}{hint}")
        if flags.solo and (flags.room or flags.watch):
            parser.error(
                f"--{flags.solo['kind']} is played alone, so it takes no --room or --watch"
            )
        _join(flags)

    return runner.run("boggle-client", join)


def add_player_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--name", type=_name, help="your name (default: your login name)")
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
    for kind, meaning in (
        (SoloKind.DAILY, "play today's board"),
        (SoloKind.PRACTICE, "play a board of the words that you keep missing"),
    ):
        solo.add_argument(
            f"--{kind}", dest="solo", action="store_const", const=Solo(kind=kind), help=meaning
        )
    solo.add_argument(
        "--ghost",
        dest="solo",
        nargs="?",
        type=lambda of: Solo(kind=SoloKind.GHOST, of=printable(_name(of))),
        const=Solo(kind=SoloKind.GHOST),
        metavar="NAME|ROUND",
        help="race the replay of a past round (default: your latest)",
    )


async def play(
    flags: argparse.Namespace,
    host: str,
    port: int,
    *,
    ready: bool = False,
    set_up: Callable[[Client, View], None] | None = None,
    **options: Any,
) -> None:
    """Join a server, and play in the mode that the flags and the terminal call for."""
    scripted = not os.isatty(0)
    has_screen = sys.stdout.isatty() and os.environ.get("TERM") not in ("dumb", "unknown")
    name, keys = flags.name or login_name(), None if flags.guest else key_folder()
    async with await Client.connect(
        host, port, name=name, solo=flags.solo, key_folder=keys, games=GAMES, **options
    ) as client:
        view = View.of(client.welcome, GAMES, flags.bell)
        if set_up:
            set_up(client, view)
        if flags.plain or flags.json or scripted or not has_screen:
            mode = LineMode(client, view, as_json=flags.json, scripted=scripted)
            await mode.run(input_lines(), ready=ready)
            return
        # Imported late: prompt_toolkit takes longer to load than all the rest together.
        from ..client.screens.app import FullScreen
        from ..client.screens.catalogue import SCREENS_BY_GAME

        screen = FullScreen(client, view, SCREENS_BY_GAME)
        try:
            await screen.run(ready=ready)
        finally:
            for line in summary(view):
                print(printable(line), flush=True)
            if view.outage and (unsent := client.unanswered_moves):
                print(
                    f"{counted(unsent, view.game.move_noun)} never reached the server.", flush=True
                )


def parse_address(text: str) -> tuple[str, int]:
    """HOST, HOST:PORT, :PORT, an IPv6 address, or one in brackets with a port."""
    text = text.strip()
    if "/" in text:
        raise argparse.ArgumentTypeError(f"'{text}' should be just HOST or HOST:PORT")
    match = re.fullmatch(r"\[(.*)\](?::(.*))?", text) or re.fullmatch("([^:]*):([^:]*)", text)
    host, port = match.groups() if match else (text, None)
    if host.isdecimal():
        raise argparse.ArgumentTypeError(f"'{host}' is no host; for a port here, write :{host}")
    return host or "localhost", DEFAULT_PORT if port is None else number_from(1, 65535)(port)


def login_name() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):
        return "player"


def _join(flags: argparse.Namespace) -> None:
    is_person = os.isatty(0)
    usual_patience = math.inf if is_person else _SCRIPT_PATIENCE_SECONDS
    options = {
        "room": flags.room,
        "watch": flags.watch,
        "password": flags.password or passwords.from_environment(),
        "room_password": flags.room_password,
        "reconnect": usual_patience if flags.reconnect is None else flags.reconnect,
        "tls": _tls(flags.trust) if flags.tls or flags.trust else None,
    }
    for prompts_left in reversed(range(_PASSWORD_TRIES + 1)):
        try:
            asyncio.run(play(flags, *flags.address, **options))
            return
        except ClientError as error:
            if error.needs not in ("password", "room_password"):
                raise
            if not (is_person and prompts_left):
                flag = error.needs.replace("_", "-")
                raise ClientError(f"{error}; give it with --{flag}", error.code) from None
            options[error.needs] = passwords.ask(f"{sentence(str(error))}. Password: ")


def _tls(trusted: Path | None) -> ssl.SSLContext:
    if trusted is None:
        return ssl.create_default_context()
    open_file(trusted, "certificate").close()
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.verify_flags |= ssl.VERIFY_X509_PARTIAL_CHAIN  # It need not be a root.
    try:
        context.load_verify_locations(trusted)
    except ssl.SSLError:
        raise InputError(f"{trusted} holds no certificate in PEM form") from None
    return context


def _parser() -> runner.Parser:
    parser = runner.Parser("boggle-client", "Join a game that boggle-server is hosting.")
    parser.add_argument(
        "address",
        nargs="?",
        type=parse_address,
        default="localhost",
        metavar="HOST[:PORT]",
        help=f"the server (default: localhost:{DEFAULT_PORT})",
    )
    parser.add_argument("--room", type=_name, help="join this room, or make it")
    parser.add_argument("--watch", action="store_true", help="look on, without playing")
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
        help=f"how long to try (default: for ever; in a script, {_SCRIPT_PATIENCE_SECONDS})",
    )
    return parser


def _name(text: str) -> str:
    return text[:_MAX_SENT_NAME]

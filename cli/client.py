"""The `boggle-client` command."""

import argparse
import asyncio
import getpass
import os
import re
import sys

from ..client import Client, ClientError
from ..client.line_mode import LineMode
from ..client.phrases import summary
from ..client.stdin import input_lines
from ..client.view import View
from ..protocol.errors import Code
from ..protocol.messages import DEFAULT_PORT, MAX_PASSWORD_LENGTH
from ..protocol.text import printable
from . import command
from .flags import number_from

_MAX_SENT_NAME = 100


def main() -> int:
    def join() -> None:
        parser = _parser()
        flags, extra = parser.parse_known_args()
        if extra:
            is_port = extra[0].isdecimal() or extra[0].startswith(("--port", "--host"))
            hint = "; give the server as HOST:PORT" if is_port else ""
            parser.error(f"unrecognized arguments: {' '.join(extra)}{hint}")
        asyncio.run(
            play(flags, *flags.address, room=flags.room, password=flags.password, watch=flags.watch)
        )

    return command.run("boggle-client", join)


def add_player_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--name", type=_name, help="your name (default: your login name)")
    parser.add_argument(
        "--no-bell", dest="bell", action="store_false", help="no ten-second warning"
    )
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--plain", action="store_true", help="line mode, for screen readers")
    mode.add_argument("--json", action="store_true", help="line mode, a JSON line for each message")


async def play(
    flags: argparse.Namespace,
    host: str,
    port: int,
    *,
    room: str | None = None,
    password: str | None = None,
    watch: bool = False,
    ready: bool = False,
) -> None:
    """Join a server, and play in the mode that the flags and the terminal call for."""
    scripted = not os.isatty(0)
    has_screen = sys.stdout.isatty() and os.environ.get("TERM") not in ("dumb", "unknown")
    name = flags.name or _login()
    try:
        client = await Client.connect(
            host, port, name=name, room=room, password=password, watch=watch
        )
    except ClientError as error:
        if error.code == Code.WRONG_PASSWORD:
            raise ClientError(f"{error}; give it with --password", error.code) from None
        raise
    async with client:
        view = View(client.welcome["name"], client.welcome.get("room", ""), flags.bell, watch)
        if flags.plain or flags.json or scripted or not has_screen:
            mode = LineMode(client, view, as_json=flags.json, scripted=scripted)
            await mode.run(input_lines(), ready=ready)
            return
        # Imported late: prompt_toolkit takes longer to load than all the rest together.
        from ..client.screens.app import FullScreen

        screen = FullScreen(client, view)
        try:
            await screen.run(ready=ready)
        finally:
            for line in summary(view):
                print(printable(line), flush=True)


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


def _parser() -> command.Parser:
    parser = command.Parser("boggle-client", "Join a game that boggle-server is hosting.")
    parser.add_argument(
        "address",
        nargs="?",
        type=parse_address,
        default="localhost",
        metavar="HOST[:PORT]",
        help=f"the server (default: localhost:{DEFAULT_PORT})",
    )
    parser.add_argument("--room", type=_name, help="join this room, or make it")
    parser.add_argument("--password", type=_password, metavar="TEXT", help="the room's password")
    parser.add_argument("--watch", action="store_true", help="look on, without playing")
    add_player_flags(parser)
    return parser


def _name(text: str) -> str:
    return text[:_MAX_SENT_NAME]


def _password(text: str) -> str:
    if len(text) > MAX_PASSWORD_LENGTH:
        raise argparse.ArgumentTypeError(f"it is over {MAX_PASSWORD_LENGTH} characters")
    return text


def _login() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):
        return "player"

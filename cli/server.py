"""The `boggle-server` command."""

import argparse
import asyncio
import ipaddress
import logging
import signal
import socket
from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager
from dataclasses import replace
from random import Random

from ..protocol.messages import DEFAULT_PORT
from ..server.games.boggle.board_source import load_board
from ..server.games.boggle.game import Boggle
from ..server.games.boggle.order import Difficulty, Order
from ..server.games.boggle.rules import STANDARD
from ..server.listener import serve
from ..server.lobby import Lobby
from ..server.worker import DictionaryWorker
from . import command
from .flags import BOARD_HELP, add_dictionary_flags, add_qu_flag, read_words, seconds, whole_number
from .order_flags import add_order_flags, read_order

_MOST_PLAYERS = 10_000


def main() -> int:
    return command.run("boggle-server", lambda: asyncio.run(_host(_parser().parse_args())))


def add_game_flags(parser: argparse.ArgumentParser, *, default_seconds: float | None) -> None:
    parser.add_argument("-b", "--board", help=f"the first board: {BOARD_HELP}")
    add_qu_flag(parser)
    parser.add_argument(
        "--time",
        type=seconds,
        default=default_seconds or 0,
        metavar="SECONDS",
        help="the length of a round; 0 is untimed (default: %(default)s)",
    )
    add_order_flags(parser, default_difficulty="normal")
    add_dictionary_flags(parser, default="simple")


@asynccontextmanager
async def hosting(
    flags: argparse.Namespace, host: str | None, port: int, players: int = 1
) -> AsyncIterator[int]:
    """Serve the game that `flags` describe, and yield the port once a round can start."""
    board = None if flags.board is None else load_board(flags.board, qu=flags.qu)
    rules = replace(STANDARD, seconds=flags.time or None)
    order = read_order(flags, Difficulty.NORMAL)
    async with aclosing(DictionaryWorker(flags.backend, read_words(flags))) as worker:
        game = Boggle(worker, rules, order, Random())
        # A practice deal proves the order, and has the dictionaries built before anyone waits.
        if not board or order != Order(difficulty=Difficulty.NORMAL):
            await game.deal(first=False)
            if board:
                command.note(
                    "The first round is on your board; the board flags shape the later ones."
                )
        if board:
            await game.open_with(board)
        async with serve(Lobby(game, players), host, port) as real_port:
            yield real_port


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
    add_game_flags(parser, default_seconds=STANDARD.seconds)
    parser.add_argument(
        "--players",
        type=lambda text: whole_number(text, 1, _MOST_PLAYERS),
        default=1,
        metavar="N",
        help="hold the first round until N players are ready",
    )
    parser.add_argument("--host", help="the address to listen on (default: all interfaces)")
    parser.add_argument(
        "--port",
        type=lambda text: whole_number(text, 0, 65535),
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

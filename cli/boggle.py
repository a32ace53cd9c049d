"""The `boggle` command: solo play, or one of its subcommands."""

import argparse
import asyncio
import sys

from ..server.limits import Limits
from ..server.serving import serve
from . import command, generate, release, route, score, solve, stats
from .client import add_player_flags, play
from .hosting import add_game_flags, open_lobby

_SUBCOMMANDS = {
    "solve": solve.main,
    "score": score.main,
    "generate": generate.main,
    "route": route.main,
    "stats": stats.main,
    "release": release.main,
}
_EPILOG = """\
other commands:
  boggle solve BOARD    list every word on a board
  boggle score [FILE]   score many boards
  boggle generate       roll boards to order, or search for the best
  boggle route BOARD    the order in which to enter Word Hunt words
  boggle stats [NAME]   a player's record, the leaderboard, or a past round
  boggle release NAME   free a name whose key was lost
  boggle-server         host a game for others
  boggle-client HOST    join a game"""


def main() -> int:
    return command.run("boggle", lambda: _dispatch(sys.argv[1:]))


def _dispatch(arguments: list[str]) -> None:
    parser = command.Parser("boggle", "Play Boggle alone.", _EPILOG)
    add_game_flags(parser, solo=True)
    add_player_flags(parser)
    # A subcommand may follow flags, as long as it is not the value of one: --name solve.
    takes_value = parser.flags_with_values()
    for index, argument in enumerate(arguments):
        if argument in _SUBCOMMANDS and not (index and arguments[index - 1] in takes_value):
            _SUBCOMMANDS[argument](arguments[:index] + arguments[index + 1 :])
            return
    if arguments == ["help"]:
        parser.print_help()
    elif arguments and not arguments[0].startswith("-"):
        parser.error(
            f"'{arguments[0]}' is not a command ({', '.join(_SUBCOMMANDS)}); "
            "to play a board, put -b before it"
        )
    else:
        asyncio.run(_play_alone(parser.parse_args(arguments)))


async def _play_alone(flags: argparse.Namespace) -> None:
    # The one client shares this process, so it needs no limits, and cannot be lost.
    limits = Limits(rate=0, solver_seconds=0, answers=0, ping_seconds=10**9)
    async with (
        open_lobby(flags, limits) as lobby,
        serve(lobby, "127.0.0.1", 0, is_solo=True) as server,
    ):
        await play(flags, "127.0.0.1", server.port, ready=True)

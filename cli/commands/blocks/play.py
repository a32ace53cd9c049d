"""The `boggle blocks` command, which plays a race on this machine or runs a subcommand."""

import argparse

from ...common import runner
from . import solve

_SUBCOMMANDS = {"solve": solve.solve_main, "check": solve.check_main}
_EPILOG = """\
other commands:
  boggle blocks solve PUZZLE    print the moves that solve a puzzle
  boggle blocks check PUZZLE    replay moves from standard input"""


def main(arguments: list[str]) -> None:
    if arguments and arguments[0] in _SUBCOMMANDS:
        _SUBCOMMANDS[arguments[0]](arguments[1:])
    else:
        _play_or_find_subcommand(arguments)


def _play_or_find_subcommand(arguments: list[str]) -> None:
    """Play a race, unless a subcommand follows the flags."""
    # These are imported late, because they load the server and the client, which takes longer
    # than solving most puzzles.
    import asyncio

    from ....server.blocks.game import Blocks
    from ...arguments.game_flags import add_hints_flag, add_race_flags
    from ...arguments.player_flags import add_player_flags
    from ...common.folders import add_data_flag
    from ...playing.local_game import play_alone

    parser = runner.Parser("boggle blocks", "Play sliding-block puzzles alone.", _EPILOG)
    add_race_flags(parser, "--time")
    add_hints_flag(parser, default=True)
    add_player_flags(parser)
    add_data_flag(parser)
    parser.set_defaults(race_time=0)
    if not runner.run_subcommand(parser, _SUBCOMMANDS, arguments):
        flags = parser.parse_args(arguments, argparse.Namespace(game=Blocks.name))
        asyncio.run(play_alone(flags))

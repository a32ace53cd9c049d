"""The `boggle` command, which plays Boggle alone or runs a subcommand."""

import asyncio
import sys

from .commands import backup, define, generate, release, route, score, solve, stats
from .commands.blocks import play as blocks
from .commands.scrabble import play as scrabble
from .common import runner
from .common.hosting import add_boggle_flags
from .common.local_game import play_alone
from .common.play import add_player_flags, add_solo_flags

_SUBCOMMANDS = {
    "solve": solve.main,
    "define": define.main,
    "score": score.main,
    "generate": generate.main,
    "route": route.main,
    "stats": stats.main,
    "release": release.main,
    "backup": backup.main,
    "scrabble": scrabble.main,
    "blocks": blocks.main,
}
_EPILOG = """\
other commands:
  boggle solve BOARD    list every word on a board
  boggle define WORD    say what a word means
  boggle score [FILE]   score many boards
  boggle generate       roll boards to order, or search for the best
  boggle route BOARD    the order in which to enter Word Hunt words
  boggle stats [NAME]   a player's record, the leaderboard, or a past round
  boggle release NAME   free a name whose key was lost
  boggle backup FILE    copy the history, even while servers run
  boggle scrabble       play Scrabble, or read a game's record
  boggle blocks         race through a sliding-block puzzle, or solve one
  boggle-server         host a game for others
  boggle-client HOST    join a game"""


def main() -> int:
    return runner.run("boggle", lambda: _dispatch(sys.argv[1:]))


def _dispatch(arguments: list[str]) -> None:
    parser = runner.Parser("boggle", "Play Boggle alone.", _EPILOG)
    add_boggle_flags(parser, solo=True)
    add_player_flags(parser)
    add_solo_flags(parser)
    advice = "; to play a board, put -b before it"
    if not runner.run_subcommand(parser, _SUBCOMMANDS, arguments, advice):
        asyncio.run(play_alone(parser.parse_args(arguments)))

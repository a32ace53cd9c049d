"""The `boggle` command, which plays Boggle alone or runs a subcommand.

Importing the whole package takes longer than most subcommands take to run. So a subcommand is
imported only when it is run, and the server and the client only when they may be needed.
"""

import sys
from collections.abc import Callable, Coroutine
from functools import partial
from importlib import import_module
from typing import Any

from .common import runner

# The module in `commands` that holds each subcommand's `main`.
_MODULES = {
    "solve": "solve",
    "define": "define",
    "score": "score",
    "generate": "generate",
    "route": "route",
    "worksheet": "worksheet.command",
    "stats": "stats",
    "export": "export",
    "release": "release",
    "backup": "backup",
    "scrabble": "scrabble.command",
    "blocks": "blocks.play",
}
# With one of these among the arguments, a board is seldom dealt.
_WORDS_FOR_NO_GAME = {"-h", "--help", "--help-all", "--version", "help", *_MODULES}
_EPILOG = """\
other commands:
  boggle solve BOARD    list every word on a board
  boggle define WORD    say what a word means
  boggle score [FILE]   score many boards
  boggle generate       roll boards to order, or search for the best
  boggle route BOARD    the order in which to enter Word Hunt words
  boggle worksheet      make boards to print, with an answer key
  boggle stats [NAME]   a player's record, the leaderboard, or a past round
  boggle export         write everyone's marks as CSV, for a spreadsheet
  boggle release NAME   free a name whose key was lost
  boggle backup FILE    copy the history, even while servers run
  boggle scrabble       play Scrabble, or read a game's record
  boggle blocks         race through a sliding-block puzzle, or solve one
  boggle-server         host a game for others
  boggle-client HOST    join a game"""


def main() -> int:
    return runner.run("boggle", lambda: _dispatch(sys.argv[1:]))


def _dispatch(arguments: list[str]) -> None:
    if arguments and arguments[0] in _MODULES:
        _run_subcommand(arguments[0], arguments[1:])
        return

    import asyncio  # No subcommand that only prints an answer needs it.

    if not _WORDS_FOR_NO_GAME.isdisjoint(arguments):
        _play_or_find_subcommand(arguments, asyncio.run)
        return

    from ..server.workers.process import spare_process

    # The worker that deals the first board starts now, so that it loads while this process does.
    with asyncio.Runner() as loop, spare_process(loop, "netboggle.server.boggle.deal"):
        _play_or_find_subcommand(arguments, loop.run)


def _run_subcommand(name: str, arguments: list[str]) -> None:
    import_module(f".commands.{_MODULES[name]}", __package__).main(arguments)


def _play_or_find_subcommand(
    arguments: list[str], run: Callable[[Coroutine[Any, Any, None]], None]
) -> None:
    """Play alone, unless a subcommand follows the flags."""
    # These are imported late, because they load the server and the client.
    from .arguments.unused_flags import unused_flags_note
    from .playing.local_game import play_alone

    parser = build_parser()
    subcommands = {name: partial(_run_subcommand, name) for name in _MODULES}
    advice = "; to play a board, put -b before it"
    if not runner.run_subcommand(parser, subcommands, arguments, advice):
        flags = parser.parse_args(arguments)
        note = unused_flags_note(flags.solo["kind"], arguments) if flags.solo else ""
        run(play_alone(flags, note=note))


def build_parser() -> runner.Parser:
    # These are imported late, because they load the server and the client.
    from .arguments.game_flags import add_boggle_flags
    from .arguments.player_flags import add_player_flags, add_solo_flags

    parser = runner.Parser("boggle", "Play Boggle alone.", _EPILOG)
    add_boggle_flags(parser, solo=True)
    add_player_flags(parser)
    add_solo_flags(parser)
    return parser

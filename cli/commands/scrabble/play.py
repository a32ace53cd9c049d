"""Reads the flags of `boggle scrabble`, and plays a game on this machine."""

import argparse
import asyncio
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from ....protocol.saves import AUTOSAVE
from ....protocol.text import name_key, printable
from ....server.errors import InputError
from ....server.scrabble import layouts
from ....server.scrabble.game import Scrabble
from ....server.scrabble.rules import MAX_PLAYERS, MIN_PLAYERS
from ....server.store import save_file
from ...arguments.flag_types import flag_type
from ...arguments.flags import add_dictionary_flags
from ...arguments.game_flags import add_hints_flag, add_scrabble_flags
from ...arguments.player_flags import add_player_flags, clip_name, login_name
from ...common import runner
from ...common.folders import add_data_flag
from ...common.streams import is_terminal
from ...playing.local_game import play_alone

Answer = TypeVar("Answer")

_EPILOG = """\
other commands:
  boggle scrabble replay FILE            rescore a GCG record, with its board
  boggle scrabble moves FILE --turn N    the best plays at a turn of one
  boggle scrabble match BOT BOT          have two bots play each other"""
_BOT_LEVELS = ", ".join(Scrabble.bots.levels)


@dataclass(frozen=True)
class Players:
    people: list[str]
    bots: list[str]


def play_or_find_subcommand(
    arguments: list[str], subcommands: Mapping[str, Callable[[list[str]], None]]
) -> None:
    """Play a game, unless a subcommand follows the flags."""
    parser = _parser()
    if runner.run_subcommand(parser, subcommands, arguments):
        return
    flags = parser.parse_args(arguments, argparse.Namespace(game=Scrabble.name))
    saved = save_file.read(flags.open) if flags.open else None
    default = Players([flags.name or login_name()], [Scrabble.bots.usual_level])
    players = flags.players or default
    if is_terminal(sys.stdin) and not (saved or flags.load or flags.players):
        runner.note(f"Name two to four players. A bot is one of: {_BOT_LEVELS}.")
        players = (
            _ask("Players", ", ".join(default.people + default.bots), _read_players) or default
        )
        if flags.layout is None:
            runner.note(f"The board is {', '.join(layouts.SHIPPED_NAMES)}, or an XML file.")
            flags.layout = _ask("Board", layouts.SHIPPED_NAMES[0], layouts.load_layout)
    if not flags.load:
        flags.name = players.people[0]
    flags.bots = ",".join(players.bots)
    asyncio.run(play_alone(flags, party=players.people[1:], saved=saved, save_name=flags.load))


def _parser() -> runner.Parser:
    parser = runner.Parser("boggle scrabble", "Play Scrabble on this machine.", _EPILOG)
    start = parser.add_mutually_exclusive_group()
    start.add_argument(
        "--players",
        type=flag_type(_read_players),
        metavar="LIST",
        help=f"people's names and bots ({_BOT_LEVELS}), such as ana,bo,expert (default: it asks)",
    )
    start.add_argument("--open", type=Path, metavar="FILE", help="go on with a game from a file")
    start.add_argument(
        "--load",
        nargs="?",
        const=AUTOSAVE,
        metavar="SAVE",
        help="go on with a saved game (default: the last that you left unfinished)",
    )
    add_scrabble_flags(parser, "--time", solo=True)
    add_hints_flag(parser, default=True)
    add_player_flags(parser)
    add_data_flag(parser)
    add_dictionary_flags(parser, for_scrabble=True)
    return parser


def _read_players(text: str) -> Players:
    """Read a list of people's names and bot levels, separated by commas or else by spaces."""
    separator = "," if "," in text else " "
    names = [name.strip() for name in printable(text).split(separator)]
    names = [clip_name(name) for name in names if name]
    if not MIN_PLAYERS <= len(names) <= MAX_PLAYERS:
        raise InputError(f"Scrabble has {MIN_PLAYERS} to {MAX_PLAYERS} players, not {len(names)}")
    bots = [name.lower() for name in names if name.lower() in Scrabble.bots.levels]
    people = [name for name in names if name.lower() not in Scrabble.bots.levels]
    if not people:
        raise InputError("one player must be a person; for bots alone, use: boggle scrabble match")
    if len(set(map(name_key, people))) < len(people):
        raise InputError("two people have the same name")
    return Players(people, bots)


def _ask(what: str, default: str, read: Callable[[str], Answer]) -> Answer | None:
    """Ask until `read` accepts the answer. Return None if the person takes the default."""
    while text := runner.ask(f"{what} [{default}]: "):
        try:
            return read(text)
        except InputError as error:
            runner.note(f"That will not do: {error}.")
    if text is None:  # Ctrl-D ends the command, as Ctrl-C does.
        raise KeyboardInterrupt
    return None

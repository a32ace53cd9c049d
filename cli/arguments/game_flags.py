"""The flags that describe the games, for a server or for playing alone."""

import argparse

from ...protocol.messages import DEFAULT_GAME
from ...protocol.scrabble.messages import ChallengeRule
from ...server.blocks.game import RACE_SECONDS, Blocks
from ...server.blocks.game import Settings as RaceSettings
from ...server.boggle.game import Boggle
from ...server.boggle.rules import SHORTEST_RANGE
from ...server.game.interface import Game
from ...server.rooms.settings import MAX_ROUNDS
from ...server.scrabble.game import Scrabble
from ...server.scrabble.settings import TURN_SECONDS, read_challenge_rule, read_game_time
from ...server.setting_values import one_of
from ..common.folders import add_data_flag
from .flag_types import flag_type, number_from, seconds
from .flags import BOARD_HELP, add_dictionary_flags, add_qu_flag, add_rules_flag
from .generator_flags import add_generator_flags
from .layout_flag import add_layout_flag
from .lesson_flag import add_lesson_flag
from .puzzle_flag import PuzzleFlag

GAME_TYPES: dict[str, type[Game]] = {game.name: game for game in (Boggle, Scrabble, Blocks)}


def add_boggle_flags(parser: argparse.ArgumentParser, *, solo: bool) -> None:
    first = parser.add_mutually_exclusive_group()
    first.add_argument("-b", "--board", help=f"the first board: {BOARD_HELP}")
    first.add_argument("--code", help="play this round first")
    add_qu_flag(parser)
    add_rules_flag(parser)
    add = parser.add_argument
    add(
        "--time",
        type=seconds,
        default=0 if solo else None,
        metavar="SECONDS",
        help=f"the length of a round; 0 is untimed (default: {0 if solo else 'that of the rules'})",
    )
    add("--shortest", type=number_from(*SHORTEST_RANGE), metavar="N", help="the shortest word")
    add("--rounds", type=number_from(0, MAX_ROUNDS), metavar="N", help="the rounds in a match")
    add_hints_flag(parser, default=True if solo else None)
    add_lesson_flag(parser)
    add(
        "--bots",
        default="0",
        metavar="N|LEVELS",
        help=f"a number of bots, or a list of their levels: {','.join(Boggle.bots.levels)}",
    )
    add_data_flag(parser)
    add_generator_flags(parser, default_difficulty="normal")
    add_dictionary_flags(parser, default="simple")


def add_game_flag(parser: argparse.ArgumentParser, meaning: str) -> None:
    parser.add_argument(
        "--game",
        type=flag_type(lambda text: one_of(text, GAME_TYPES)),
        default=DEFAULT_GAME,
        metavar="|".join(GAME_TYPES),
        help=f"{meaning} (default: %(default)s)",
    )


def add_hints_flag(parser: argparse.ArgumentParser, *, default: bool | None) -> None:
    """Add the flag. With a default of None, hints are on in a lesson and otherwise off."""
    parser.add_argument(
        "--hints", action=argparse.BooleanOptionalAction, default=default, help="allow hints"
    )


def add_scrabble_flags(parser: argparse.ArgumentParser, *time_aliases: str, solo: bool) -> None:
    usual = "0" if solo else f"{TURN_SECONDS}, or 0 with --game-time"
    group = parser.add_argument_group("Scrabble")
    add_layout_flag(group.add_argument)
    group.add_argument(
        "--turn-time",
        *time_aliases,
        type=seconds,
        default=0 if solo else None,
        metavar="SECONDS",
        help=f"the length of a turn; 0 is untimed (default: {usual})",
    )
    group.add_argument(
        "--game-time",
        type=flag_type(read_game_time),
        default=0,
        metavar="MINUTES",
        help="each player's clock; a minute over costs 10 points",
    )
    group.add_argument(
        "--challenge",
        type=flag_type(read_challenge_rule),
        default=ChallengeRule.OFF,
        metavar="RULE",
        help="double or five allows challenges (default: off)",
    )


def add_race_flags(parser: argparse.ArgumentParser, *time_aliases: str) -> None:
    group = parser.add_argument_group("sliding blocks")
    group.add_argument(
        "--puzzle",
        action=PuzzleFlag,
        nargs="+",
        default=RaceSettings.puzzle,
        metavar=("PUZZLE", "GOAL"),
        help="easy, medium, hard or expert for fresh ones; easy-1 to expert-3, or klotski; a file "
        "that draws your own; or the solver's two files (default: %(default)s)",
    )
    group.add_argument(
        "--race-time",
        *time_aliases,
        type=seconds,
        default=RACE_SECONDS,
        metavar="SECONDS",
        help="the length of a race; 0 is untimed (default: %(default)s)",
    )


def default_flags() -> argparse.Namespace:
    """Return the defaults of every game's flags, for a command that has only some of them."""
    parser = argparse.ArgumentParser()
    add_boggle_flags(parser, solo=True)
    add_scrabble_flags(parser, solo=True)
    add_race_flags(parser)
    return parser.parse_args([], argparse.Namespace(game=DEFAULT_GAME))

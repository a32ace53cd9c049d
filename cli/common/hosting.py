"""Defines the flags that describe the games, and opens a lobby from them, to host or play alone."""

import argparse
import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager
from dataclasses import replace
from random import Random, SystemRandom

from ...protocol.messages import DEFAULT_GAME
from ...server.blocks.game import PUZZLES, RACE_SECONDS, Blocks
from ...server.blocks.game import Settings as RaceSettings
from ...server.boggle.formats.board_argument import load_board
from ...server.boggle.formats.round_code import read_code
from ...server.boggle.game import Boggle, BoggleResources
from ...server.boggle.generation.constraints import Difficulty
from ...server.boggle.rules import SHORTEST_RANGE
from ...server.dictionary.glossary import Glossary
from ...server.errors import InputError
from ...server.game.form_game import GameResources
from ...server.game.interface import MAX_BOTS, Game
from ...server.limits import Limits
from ...server.look_alikes import load_table
from ...server.rooms.lobby import Lobby
from ...server.rooms.settings import MAX_ROUNDS, RoomSettings
from ...server.scrabble import layouts
from ...server.scrabble.game import Scrabble
from ...server.scrabble.settings import TURN_SECONDS
from ...server.scrabble.settings import Settings as ScrabbleSettings
from ...server.setting_values import one_of, whole_number
from ...server.store import Store
from ...server.workers.pool import WorkerPool
from . import runner
from .flags import (
    BOARD_HELP,
    add_dictionary_flags,
    add_qu_flag,
    add_rules_flag,
    flag_type,
    number_from,
    seconds,
    word_list_of,
)
from .folders import add_data_flag, store_for_play
from .generator_flags import add_generator_flags, read_settings
from .layout_flag import add_layout_flag

GAME_TYPES: dict[str, type[Game]] = {game.name: game for game in (Boggle, Scrabble, Blocks)}


def add_boggle_flags(parser: argparse.ArgumentParser, *, solo: bool) -> None:
    first = parser.add_mutually_exclusive_group()
    first.add_argument("-b", "--board", help=f"the first board: {BOARD_HELP}")
    first.add_argument("--code", type=flag_type(read_code), help="play this round first")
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
    add_hints_flag(parser, default=solo)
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


def add_hints_flag(parser: argparse.ArgumentParser, *, default: bool) -> None:
    parser.add_argument(
        "--hints", action=argparse.BooleanOptionalAction, default=default, help="allow hints"
    )


def add_scrabble_flags(parser: argparse.ArgumentParser, *time_aliases: str) -> None:
    group = parser.add_argument_group("Scrabble")
    add_layout_flag(group.add_argument)
    group.add_argument(
        "--turn-time",
        *time_aliases,
        type=seconds,
        default=TURN_SECONDS,
        metavar="SECONDS",
        help="the length of a turn; 0 is untimed (default: %(default)s)",
    )


def add_race_flags(parser: argparse.ArgumentParser, *time_aliases: str) -> None:
    group = parser.add_argument_group("sliding blocks")
    group.add_argument(
        "--puzzle",
        type=flag_type(lambda text: one_of(text, PUZZLES)),
        default=PUZZLES[0],
        metavar="NAME",
        help="easy, medium, hard or expert for fresh ones; or easy-1 to expert-3, or klotski "
        "(default: %(default)s)",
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
    add_scrabble_flags(parser)
    add_race_flags(parser)
    return parser.parse_args([], argparse.Namespace(game=DEFAULT_GAME))


@asynccontextmanager
async def open_lobby(
    flags: argparse.Namespace, limits: Limits, players: int = 1
) -> AsyncIterator[tuple[Lobby, Store, Glossary]]:
    """Open the store, and a lobby for the games that `flags` describe, ready to start a round."""
    flags = argparse.Namespace(**vars(default_flags()) | vars(flags))
    bots = _bot_levels(flags.bots, GAME_TYPES[flags.game])
    settings = replace(
        read_settings(flags, Difficulty.NORMAL),
        seconds=flags.time,
        shortest=flags.shortest,
        hints=flags.hints,
        board=None if flags.board is None else load_board(flags.board, qu=flags.qu),
        code=flags.code,
    )
    for_scrabble = ScrabbleSettings(flags.layout or layouts.shipped(), flags.turn_time, flags.hints)
    workers, glossary, has_shipped_words = _load_words(flags, limits)
    async with aclosing(workers):
        for_boggle = BoggleResources(workers, glossary, settings, Random(), has_shipped_words)
        # A generator that could be predicted would give away the bag.
        resources = GameResources(workers, SystemRandom())
        games: dict[str, Game] = {
            Boggle.name: Boggle(for_boggle),
            Scrabble.name: Scrabble(resources, for_scrabble),
            Blocks.name: Blocks(
                resources, RaceSettings(flags.puzzle, flags.race_time, flags.hints)
            ),
        }
        # A trial deal proves the settings, and has the dictionaries built before anyone waits.
        # The table of look-alikes loads in the meantime.
        try:
            await asyncio.gather(games[flags.game].deal(None), asyncio.to_thread(load_table))
        except InputError as refusal:
            # Only the cause names any hidden word. Whoever typed the flags knows it already.
            raise refusal.__cause__ or refusal from None
        if settings.given_board and (settings.shape or settings.constraints.can_fail):
            runner.note("The first round is on your board; the board flags shape the later ones.")
        with store_for_play(flags.data) as store:
            usual = RoomSettings(games[flags.game], games, flags.rounds or None, players, bots)
            yield Lobby(usual, limits, time.perf_counter), store, glossary


def _load_words(flags: argparse.Namespace, limits: Limits) -> tuple[WorkerPool, Glossary, bool]:
    """Return what a server keeps of its word list, and whether that is the shipped one.

    The list itself is let go, because the workers hold the words in a tenth of the memory.
    """
    word_list = word_list_of(flags)
    workers = WorkerPool(flags.backend, word_list.words, limits)
    return workers, Glossary(workers.has_word, word_list.meanings), word_list.is_shipped


def _bot_levels(text: str, game: type[Game]) -> tuple[str, ...]:
    """Read the value of --bots, which is a number of bots or a list of their levels."""
    if text == "0":
        return ()
    try:
        if game.bots is None:
            raise InputError(f"{game.name} has no bots")
        if text.isdecimal():
            return (game.bots.usual_level,) * whole_number(text, 0, MAX_BOTS)
        levels = tuple(one_of(each, game.bots.levels) for each in text.replace(",", " ").split())
        if len(levels) > MAX_BOTS:
            raise InputError(f"a room has {MAX_BOTS} bots at most")
        return levels
    except InputError as refusal:
        raise InputError(f"argument --bots: {refusal}") from None

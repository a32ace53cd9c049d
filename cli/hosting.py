"""The flags that describe a game, and a lobby for it: for `boggle-server` and for solo play."""

import argparse
from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager
from dataclasses import replace
from random import Random

from ..server.errors import InputError
from ..server.games.boggle.board_source import load_board
from ..server.games.boggle.game import Boggle, Equipment
from ..server.games.boggle.order import Difficulty
from ..server.games.boggle.round_code import read_code
from ..server.games.boggle.rules import SHORTEST_RANGE
from ..server.limits import Limits
from ..server.lobby import Lobby
from ..server.members import MOST_BOTS
from ..server.room_settings import MOST_ROUNDS, RoomSettings
from ..server.services import Services
from ..server.values import one_of, whole_number
from ..server.workshop import Workshop
from . import command
from .flags import (
    BOARD_HELP,
    add_dictionary_flags,
    add_qu_flag,
    add_rules_flag,
    flag_type,
    number_from,
    read_words,
    seconds,
)
from .folders import add_data_flag, store_for_play
from .order_flags import add_order_flags, read_settings


def add_game_flags(parser: argparse.ArgumentParser, *, solo: bool) -> None:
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
    add("--rounds", type=number_from(0, MOST_ROUNDS), metavar="N", help="the rounds in a match")
    add("--hints", action=argparse.BooleanOptionalAction, default=solo, help="allow hints")
    add(
        "--bots",
        type=flag_type(_bot_levels),
        default=(),
        metavar="N|LEVELS",
        help=f"a number of bots, or a list of their levels: {','.join(Boggle.bot_levels)}",
    )
    add_data_flag(parser)
    add_order_flags(parser, default_difficulty="normal")
    add_dictionary_flags(parser, default="simple")


@asynccontextmanager
async def open_lobby(
    flags: argparse.Namespace, limits: Limits, players: int = 1
) -> AsyncIterator[Lobby]:
    """A lobby for the game that `flags` describe, in which a round can start at once."""
    settings = replace(
        read_settings(flags, Difficulty.NORMAL),
        seconds=flags.time,
        shortest=flags.shortest,
        hints=flags.hints,
        board=None if flags.board is None else load_board(flags.board, qu=flags.qu),
        code=flags.code,
    )
    async with aclosing(Workshop(flags.backend, read_words(flags), limits)) as workshop:
        game = Boggle(Equipment(workshop, settings, Random()))
        # A practice deal proves the settings, and has the dictionaries built before anyone waits.
        try:
            await game.deal(None)
        except InputError as refusal:
            raise refusal.__cause__ or refusal from None  # Whoever typed the flags may know all.
        if settings.given_board and (settings.shape or settings.order.can_fail):
            command.note("The first round is on your board; the board flags shape the later ones.")
        with store_for_play(flags.data) as store:
            usual = RoomSettings(game, flags.rounds or None, players, flags.bots)
            yield Lobby(usual, Services(store, limits))


def _bot_levels(text: str) -> tuple[str, ...]:
    if text.isdecimal():
        return (Boggle.usual_bot_level,) * whole_number(text, 0, MOST_BOTS)
    levels = tuple(one_of(level, Boggle.bot_levels) for level in text.replace(",", " ").split())
    if len(levels) > MOST_BOTS:
        raise InputError(f"a room has {MOST_BOTS} bots at most")
    return levels

"""Opens a lobby for the games that the flags describe, to host or to play alone."""

import argparse
import asyncio
import sys
import time
from collections.abc import AsyncIterator, Callable
from contextlib import aclosing, asynccontextmanager
from dataclasses import replace
from random import Random, SystemRandom

from ...protocol.boggle.board import Board
from ...server.blocks.game import Blocks
from ...server.blocks.game import Settings as RaceSettings
from ...server.boggle.formats.board_argument import load_board
from ...server.boggle.formats.round_code import read_code
from ...server.boggle.game import Boggle, BoggleResources
from ...server.boggle.generation.constraints import Difficulty
from ...server.boggle.rules import Rules
from ...server.dictionary.available import AvailableLanguages
from ...server.dictionary.wordlist import SENSITIVE_WORDS
from ...server.errors import InputError
from ...server.game.form_game import GameResources
from ...server.game.interface import MAX_BOTS, Game
from ...server.limits import Limits
from ...server.look_alikes import load_table
from ...server.rooms.lobby import Lobby
from ...server.rooms.settings import RoomSettings
from ...server.scrabble import layouts
from ...server.scrabble.game import Scrabble
from ...server.scrabble.settings import TURN_SECONDS
from ...server.scrabble.settings import Settings as ScrabbleSettings
from ...server.setting_values import one_of, whole_number
from ...server.store import Store
from ...server.workers.vocabularies import Vocabularies
from ..arguments.flags import language_of, word_list_of
from ..arguments.game_flags import GAME_TYPES, default_flags
from ..arguments.generator_flags import read_settings
from ..arguments.lesson_flag import with_lesson
from ..common import runner
from ..common.folders import store_for_play
from ..common.streams import is_terminal


@asynccontextmanager
async def open_lobby(
    flags: argparse.Namespace,
    limits: Limits,
    players: int = 1,
    meanwhile: Callable[[], object] = load_table,
) -> AsyncIterator[tuple[Lobby, Store, Vocabularies]]:
    """Open the store, and a lobby for the games that `flags` describe, ready to start a round.

    `meanwhile` is called on a thread, while a worker deals the first round. By default it reads
    the table of look-alike names, so that a server does not stop for that when someone joins.
    """
    flags = argparse.Namespace(**vars(default_flags()) | vars(flags))
    bots = _bot_levels(flags.bots, GAME_TYPES[flags.game])
    language = language_of(flags)
    languages = AvailableLanguages(language)
    settings = replace(
        read_settings(flags, Difficulty.NORMAL),
        seconds=flags.time,
        shortest=flags.shortest,
        hints=flags.hints,
        board=None
        if flags.board is None
        else load_board(flags.board, qu=flags.qu, language=language),
        code=None if flags.code is None else _read_code(flags.code, languages),
        languages=languages,
    )
    hints = bool(flags.hints)
    turn_time = flags.turn_time
    if turn_time is None:
        turn_time = 0 if flags.game_time else TURN_SECONDS
    for_scrabble = ScrabbleSettings(
        flags.layout or layouts.shipped(), turn_time, hints, flags.game_time, flags.challenge
    )
    word_list = word_list_of(flags)
    settings = with_lesson(settings, flags, word_list)
    vocabularies = Vocabularies(
        word_list,
        languages,
        flags.backend,
        limits,
        allows_crude=flags.allow_crude,
        blocks_sensitive=SENSITIVE_WORDS in flags.block,
    )
    # Its `words` may have been split from the text, which takes ten times the memory.
    del word_list
    async with aclosing(vocabularies):
        for_boggle = BoggleResources(vocabularies, settings, Random())
        english = vocabularies.english
        # A generator that could be predicted would give away the bag.
        resources = GameResources(
            english.pool, SystemRandom(), english.word_list.has_word, english.censor
        )
        games: dict[str, Game] = {
            Boggle.name: Boggle(for_boggle),
            Scrabble.name: Scrabble(resources, for_scrabble),
            Blocks.name: Blocks(resources, RaceSettings(flags.puzzle, flags.race_time, hints)),
        }

        first = games[flags.game]
        if first.is_english_only and not language.is_english:
            runner.note(f"Scrabble is played in English only; {language.name} is for Boggle.")
        if first.has_words_to_load:
            runner.note(f"Loading {first.next_alphabet.name}, which can take half a minute...")
        if first.slow_deal_notice and is_terminal(sys.stderr):
            runner.note(f"Now {first.slow_deal_notice}...")

        # A trial deal proves the settings, and has the dictionaries built before anyone waits.
        try:
            await asyncio.gather(first.deal(None), asyncio.to_thread(meanwhile))
        except InputError as refusal:
            # Only the cause names any hidden word. Whoever typed the flags knows it already.
            raise refusal.__cause__ or refusal from None
        if settings.lesson and flags.game != Boggle.name:
            await games[Boggle.name].deal(None)  # All rooms start from this one plan.
        if not isinstance(flags.puzzle, str) and flags.game != Blocks.name:
            await games[Blocks.name].deal(None)  # An impossible puzzle is refused now.
        if settings.given_board and (settings.shape or settings.constraints.can_fail):
            runner.note("The first round is on your board; the board flags shape the later ones.")
        with store_for_play(flags.data) as store:
            usual = RoomSettings(first, games, flags.rounds or None, players, bots)
            lobby = Lobby(usual, limits, time.perf_counter, vocabularies.own.censor)
            yield lobby, store, vocabularies


def _read_code(text: str, languages: AvailableLanguages) -> tuple[Board, Rules]:
    """Read the value of --code, which may be in the language of a file that --language names."""
    try:
        return read_code(text, languages)
    except InputError as refusal:
        raise InputError(f"argument --code: {refusal}") from None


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

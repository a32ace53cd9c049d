"""The `boggle scrabble match` command, in which two bots play each other."""

import argparse
import asyncio
import json
import os
import time
from contextlib import AsyncExitStack, closing

from ....server.dictionary.wordlist import WordList
from ....server.scrabble import layouts
from ....server.scrabble.strategy import bots
from ....server.scrabble.strategy.self_play import Match, Tally, play_game
from ....server.setting_values import one_of
from ....server.workers.process import DictionaryWorker
from ...arguments.flag_types import flag_type, number_from
from ...arguments.flags import add_dictionary_flags, word_list_of
from ...arguments.layout_flag import add_layout_flag
from ...common import runner
from ...common.progress import Progress

_MAX_GAMES = 10**7
_MAX_JOBS = 64
_USUAL_MAX_JOBS = 8  # Each process holds a dictionary of its own.
_MAX_SEED = 2**64 - 1
_PROGRESS_DELAY_SECONDS = 1
_LEAST_NAME_WIDTH = 7


def main(arguments: list[str]) -> None:
    flags = _parser().parse_args(arguments)
    word_list = word_list_of(flags)
    if note := bots.note_about(flags.bots):
        runner.note(note)
    tally = asyncio.run(_play_games(flags, word_list))
    if flags.json:
        report = {"games": flags.games, "wins": tally.wins, "mean_scores": tally.mean_scores}
        print(json.dumps(report))
        return
    width = max(_LEAST_NAME_WIDTH, *map(len, flags.bots))
    for bot, wins, mean in zip(flags.bots, tally.wins, tally.mean_scores, strict=True):
        share = wins / flags.games
        print(f"{bot:{width}} won {wins:,} of {flags.games:,} ({share:.1%}), averaging {mean:.0f}")


def _parser() -> runner.Parser:
    parser = runner.Parser("boggle scrabble match", "Have two bots play, each first in turn.")
    add = parser.add_argument
    level = flag_type(lambda text: one_of(text, bots.LEVELS))
    add("bots", nargs=2, type=level, metavar="BOT", help=", ".join(bots.LEVELS))
    add("--games", type=number_from(1, _MAX_GAMES), default=100, metavar="N", help="(default: 100)")
    add("--seed", type=number_from(0, _MAX_SEED), default=0, metavar="N", help="(default: 0)")
    add("--both-sides", action="store_true", help="play each deal twice, with the bots swapped")
    add(
        "--jobs",
        type=number_from(1, _MAX_JOBS),
        default=min(os.cpu_count() or 1, _USUAL_MAX_JOBS),
        metavar="N",
        help=f"how many games at once (default: one for each core, up to {_USUAL_MAX_JOBS})",
    )
    add("--json", action="store_true", help="print JSON")
    add_layout_flag(add)
    add_dictionary_flags(parser, for_scrabble=True)
    return parser


async def _play_games(flags: argparse.Namespace, word_list: WordList) -> Tally:
    match = Match(
        tuple(flags.bots), flags.layout or layouts.shipped(), flags.seed, flags.both_sides
    )
    numbers = iter(range(flags.games))  # The workers share this, so each game is played once.
    tally = Tally()
    began = time.monotonic()

    async def keep_playing(worker: DictionaryWorker, progress: Progress) -> None:
        for number in numbers:
            tally.add(await worker.run(play_game, match, number))
            now = time.monotonic()
            if now > began + _PROGRESS_DELAY_SECONDS:
                progress.show(_progress_text(flags, tally), now)

    async with AsyncExitStack() as stack:
        progress = stack.enter_context(closing(Progress()))
        jobs = []
        for _ in range(min(flags.jobs, flags.games)):
            worker = DictionaryWorker(flags.backend, word_list)
            stack.push_async_callback(worker.aclose)
            jobs.append(keep_playing(worker, progress))
        await asyncio.gather(*jobs)
    return tally


def _progress_text(flags: argparse.Namespace, tally: Tally) -> str:
    wins = (f"{bot} {count:,}" for bot, count in zip(flags.bots, tally.wins, strict=True))
    return f"{tally.games:,} of {flags.games:,} games: {', '.join(wins)}"

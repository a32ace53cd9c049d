"""The `boggle scrabble match` command, in which two bots play each other."""

import argparse
import json
import time
from contextlib import closing

from ....server.scrabble import bots, layouts
from ....server.scrabble.self_play import Tally, play_game
from ....server.setting_values import one_of
from ...common import runner
from ...common.flags import add_dictionary_flags, flag_type, number_from, read_lexicon
from ...common.layout_flag import add_layout_flag
from ...common.progress import Progress

_MAX_GAMES = 10**7
_MAX_SEED = 2**64 - 1
_PROGRESS_DELAY_SECONDS = 1


def main(arguments: list[str]) -> None:
    flags = _parser().parse_args(arguments)
    tally = _play_games(flags)
    if flags.json:
        report = {"games": flags.games, "wins": tally.wins, "mean_scores": tally.mean_scores}
        print(json.dumps(report))
        return
    for bot, wins, mean in zip(flags.bots, tally.wins, tally.mean_scores, strict=True):
        share = wins / flags.games
        print(f"{bot:7} won {wins:,} of {flags.games:,} ({share:.1%}), averaging {mean:.0f}")


def _parser() -> runner.Parser:
    parser = runner.Parser("boggle scrabble match", "Have two bots play, each first in turn.")
    add = parser.add_argument
    level = flag_type(lambda text: one_of(text, bots.LEVELS))
    add("bots", nargs=2, type=level, metavar="BOT", help=", ".join(bots.LEVELS))
    add("--games", type=number_from(1, _MAX_GAMES), default=100, metavar="N", help="(default: 100)")
    add("--seed", type=number_from(0, _MAX_SEED), default=0, metavar="N", help="(default: 0)")
    add("--json", action="store_true", help="print JSON")
    add_layout_flag(add)
    add_dictionary_flags(parser)
    return parser


def _play_games(flags: argparse.Namespace) -> Tally:
    lexicon = read_lexicon(flags)
    layout = flags.layout or layouts.shipped()
    tally = Tally([])
    began = time.monotonic()
    with closing(Progress()) as progress:
        for number in range(flags.games):
            tally.scores.append(play_game(lexicon, layout, flags.bots, flags.seed, number))
            now = time.monotonic()
            if now > began + _PROGRESS_DELAY_SECONDS:
                progress.show(f"{number + 1:,} of {flags.games:,} games", now)
    return tally

"""`boggle scrabble match`: two bots play each other."""

import json
import time

from ....server.scrabble import bots, layouts
from ....server.scrabble.self_play import Tally, play_game
from ....server.setting_values import one_of
from ...common import runner
from ...common.flags import add_dictionary_flags, flag_type, number_from, read_lexicon
from ...common.hosting import add_layout_flag
from ...common.progress import Progress


def main(arguments: list[str]) -> None:
    parser = runner.Parser("boggle scrabble match", "Have two bots play, each first in turn.")
    add = parser.add_argument
    level = flag_type(lambda text: one_of(text, bots.LEVELS))
    add("bots", nargs=2, type=level, metavar="BOT", help=", ".join(bots.LEVELS))
    add("--games", type=number_from(1, 10**7), default=100, metavar="N", help="(default: 100)")
    add("--seed", type=number_from(0, 2**64), default=0, metavar="N", help="(default: 0)")
    add("--json", action="store_true", help="print JSON")
    add_layout_flag(add)
    add_dictionary_flags(parser)
    flags = parser.parse_args(arguments)

    lexicon, layout = read_lexicon(flags), flags.layout or layouts.shipped()
    tally, progress, began = Tally([]), Progress(), time.monotonic()
    try:
        for number in range(flags.games):
            tally.scores.append(play_game(lexicon, layout, flags.bots, flags.seed, number))
            if (now := time.monotonic()) > began + 1:
                progress.show(f"{number + 1:,} of {flags.games:,} games", now)
    finally:
        progress.close()
    if flags.json:
        print(
            json.dumps({"games": flags.games, "wins": tally.wins, "mean_scores": tally.mean_scores})
        )
        return
    for bot, wins, mean in zip(flags.bots, tally.wins, tally.mean_scores, strict=True):
        share = wins / flags.games
        print(f"{bot:7} won {wins:,} of {flags.games:,} ({share:.1%}), averaging {mean:.0f}")

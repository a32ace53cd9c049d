"""Plays Scrabble's `champion` against `expert`, each deal from both sides, and times its moves.

It takes about 25 minutes on two cores. `champion.py GAMES SEED` plays another match.
"""

import math
import statistics
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from itertools import pairwise

from measure import at_least, at_most, word_list_path

from netboggle.server.dictionary import BACKENDS, FASTEST
from netboggle.server.dictionary.lexicon import Lexicon
from netboggle.server.dictionary.wordlist import read_word_list
from netboggle.server.scrabble import layouts
from netboggle.server.scrabble.strategy import bots, leaves
from netboggle.server.scrabble.strategy.self_play import Match

GAMES = 1_000
SEED = 1  # Learning and tuning use other seeds, so the bot has never seen these games.


@cache
def lexicon() -> Lexicon:
    loaded = Lexicon(read_word_list(word_list_path()).words, BACKENDS[FASTEST])
    bots.warm_up(loaded)
    leaves.champions_table()
    return loaded


def play(match: Match, number: int) -> tuple[int, list[float]]:
    """Return `champion`'s final lead, and how long each of its moves took by the wall clock."""
    seat = match.turn_order(number).index("champion")
    timed = [(position, time.perf_counter()) for position in match.positions(lexicon(), number)]
    seconds = [end - start for (before, start), (_, end) in pairwise(timed) if before.mover == seat]
    scores = timed[-1][0].final_scores
    return scores[seat] - scores[1 - seat], seconds


def report(leads: list[int]) -> None:
    wins, draws = sum(lead > 0 for lead in leads), leads.count(0)
    # The two games of a deal are not independent, so the error comes from the pairs.
    pairs = [((a > 0) + (b > 0)) / 2 for a, b in zip(leads[::2], leads[1::2], strict=True)]
    error = statistics.stdev(pairs) / math.sqrt(len(pairs))
    print(
        f"{len(leads):,} games: won {wins} ({wins / len(leads):.1%} ± {error:.1%}), drew {draws},",
        f"mean lead {statistics.fmean(leads):+.1f}",
        flush=True,
    )


def main() -> None:
    games, seed = map(int, sys.argv[1:]) if sys.argv[1:] else (GAMES, SEED)
    match = Match(("champion", "expert"), layouts.shipped(), seed, is_paired=True)
    leads, times = [], []
    with ProcessPoolExecutor() as pool:
        for lead, seconds in pool.map(partial(play, match), range(games)):
            leads.append(lead)
            times += seconds
            if len(leads) % 50 == 0 or len(leads) == games:
                report(leads)
    at_least(55, 100 * sum(lead > 0 for lead in leads) / games, "champion's wins, in percent")
    at_most(0.5, statistics.median(times), "its median move, in seconds")
    at_most(2, max(times), "its slowest move, in seconds")


if __name__ == "__main__":
    main()

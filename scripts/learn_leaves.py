"""Learns by self-play what the tiles that Scrabble's `expert` keeps are worth.

Each pass plays games with the values so far. A leave should be worth whatever its player makes of
the next turn, in points and in the next leave, above the average. Least squares fits the weights of
the leaves' features to that, and the next pass plays with them.
"""

import argparse
import json
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from random import Random

import numpy as np

from netboggle.protocol.scrabble.board import Play
from netboggle.protocol.scrabble.tiles import without
from netboggle.server.dictionary import BACKENDS, FASTEST
from netboggle.server.dictionary.lexicon import Lexicon
from netboggle.server.dictionary.wordlist import SHIPPED_WORDS, read_word_list
from netboggle.server.scrabble import bots, layouts, leaves
from netboggle.server.scrabble.rules import Position, full_bag

GAMES_IN_A_BATCH = 250
# So that leaves which the values so far would shun are seen too.
SHARE_AT_RANDOM = 0.1
RIDGE = 30.0  # It holds the weights of rare pairs near 0.

Samples = list[tuple[str, float]]  # A leave, and what came of it.


@cache
def lexicon() -> Lexicon:
    return Lexicon(read_word_list(SHIPPED_WORDS).words, BACKENDS[FASTEST])


def play_batch(weights: dict[str, float], seed: str) -> Samples:
    worth, random, samples = leaves.make_evaluator(weights), Random(seed), Samples()
    for _game in range(GAMES_IN_A_BATCH):
        position = Position(full_bag(random)).with_another_player().with_another_player()
        kept: dict[int, str] = {}
        while position.bag and not position.is_played_out:
            player_view = bots.PlayerView.of(position, layouts.shipped())
            options = bots.equities(lexicon(), player_view, worth) or {"": 0.0}
            choice = max(options, key=options.__getitem__)
            if position.mover in kept:
                samples.append((kept[position.mover], options[choice]))
            plays = [option for option in options if isinstance(option, Play)]
            if plays and random.random() < SHARE_AT_RANDOM:
                choice = random.choice(plays)
            used = choice.used if isinstance(choice, Play) else choice
            kept[position.mover] = without(position.rack, used)
            position = bots.position_after(position, choice, random)
    return samples


def fit(samples: Samples) -> dict[str, float]:
    """Keeping nothing is worth 0."""
    counts, totals = Counter(leave for leave, _ in samples), Counter[str]()
    for leave, outcome in samples:
        totals[leave] += outcome
    names = sorted({name for leave in counts for name in leaves.features(leave)})
    columns = {name: column for column, name in enumerate(names)}
    mean = sum(totals.values()) / len(samples)
    normal, right = RIDGE * np.eye(len(names)), np.zeros(len(names))
    for leave, count in counts.items():
        present = Counter(columns[name] for name in leaves.features(leave))
        at, times = list(present), np.array(list(present.values()))
        normal[np.ix_(at, at)] += count * np.outer(times, times)
        right[at] += (totals[leave] - count * mean) * times
    weights = dict(zip(names, np.linalg.solve(normal, right), strict=True))
    nothing = weights[leaves.features("")[0]]
    return {name: round(float(w - nothing * (" of " in name)), 2) for name, w in weights.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, nargs="+", default=[4_000] * 4 + [16_000, 40_000])
    weights: dict[str, float] = {}
    with ProcessPoolExecutor() as pool:
        for number, games in enumerate(parser.parse_args().games, start=1):
            seeds = [f"learn {number} {first}" for first in range(0, games, GAMES_IN_A_BATCH)]
            batches = pool.map(partial(play_batch, weights), seeds)
            weights = fit([sample for batch in batches for sample in batch])
            worth = leaves.make_evaluator(weights)
            shown = ", ".join(f"{leave} {worth(leave):+.1f}" for leave in ("?", "S", "Q", "ERS"))
            print(f"pass {number}, {games:,} games: {shown}", flush=True)
    leaves.WEIGHTS_FILE.write_text(json.dumps(weights, indent=0) + "\n", encoding="ascii")


if __name__ == "__main__":
    main()

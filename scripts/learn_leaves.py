"""Learns by self-play what the tiles that Scrabble's `expert` keeps are worth.

A leave is the tiles that stay on the rack after a move.

Each pass plays games with the values so far. A leave should be worth whatever its player makes of
the next turn, in points and in the next leave, above the average. Least squares fits the weights of
the leaves' features to that, and the next pass plays with them.
"""

import argparse
import json
import multiprocessing
import os
import threading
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
from netboggle.server.kernel import native
from netboggle.server.scrabble import layouts
from netboggle.server.scrabble.rules import Position, full_bag
from netboggle.server.scrabble.strategy import bots, leaves
from netboggle.server.scrabble.strategy.engine import Engine
from netboggle.server.scrabble.strategy.generator import best_plays
from netboggle.server.scrabble.strategy.player_view import PASS, PlayerView

GAMES_IN_A_BATCH = 250
# Some plays are random, so that the samples include leaves that the current values would avoid.
SHARE_AT_RANDOM = 0.1
RIDGE = 30.0  # It holds the weights of rare pairs near 0.

Samples = list[tuple[str, float]]  # Each sample is a leave, and the worth of the turn after it.


@cache
def lexicon() -> Lexicon:
    return Lexicon(read_word_list(SHIPPED_WORDS).words, BACKENDS[FASTEST])


def play_batch(weights: dict[str, float], seed: str) -> Samples:
    """Play a batch of games with these weights, and return the samples that they give."""
    table = native.Leaves(leaves.kernel_weights(weights))
    random = Random(seed)
    samples: Samples = []
    for _game in range(GAMES_IN_A_BATCH):
        position = Position(full_bag(random)).with_another_player().with_another_player()
        kept: dict[int, str] = {}
        while position.bag and not position.is_played_out:
            view = PlayerView.of(position, layouts.shipped())
            best = Engine(lexicon().fastest, view).best_moves(table, 1) or {PASS: 0.0}
            [(choice, worth)] = best.items()
            if position.mover in kept:
                samples.append((kept[position.mover], worth))
            if random.random() < SHARE_AT_RANDOM:
                plays = best_plays(lexicon().fastest, view.board, view.layout, view.rack)
                choice = random.choice(plays or [choice])
            used = choice.used if isinstance(choice, Play) else choice
            kept[position.mover] = without(position.rack, used)
            position = bots.position_after(position, choice, random)
    return samples


def fit(samples: Samples) -> dict[str, float]:
    """Return each feature's weight by ridge regression, shifted so an empty leave is worth 0."""
    counts = Counter(leave for leave, _ in samples)
    totals = Counter[str]()
    for leave, outcome in samples:
        totals[leave] += outcome
    names = sorted({name for leave in counts for name in leaves.features(leave)})
    columns = {name: column for column, name in enumerate(names)}
    mean = sum(totals.values()) / len(samples)
    # These are the two sides of the normal equations.
    matrix = RIDGE * np.eye(len(names))
    vector = np.zeros(len(names))
    for leave, count in counts.items():
        present = Counter(columns[name] for name in leaves.features(leave))
        indices = list(present)
        times = np.array(list(present.values()))
        matrix[np.ix_(indices, indices)] += count * np.outer(times, times)
        vector[indices] += (totals[leave] - count * mean) * times
    weights = dict(zip(names, np.linalg.solve(matrix, vector), strict=True))
    # Every leave has exactly one feature such as "2 of 5", so this shifts all leaves alike.
    empty_leave = weights[leaves.features("")[0]]
    for name in names:
        if " of " in name:
            weights[name] -= empty_leave
    return {name: round(float(weight), 2) for name, weight in weights.items()}


def exit_with_parent() -> None:
    """Make this worker exit if the script is killed. A pool's workers would wait for ever."""

    def watch() -> None:
        multiprocessing.parent_process().join()
        os._exit(0)

    threading.Thread(target=watch, daemon=True).start()


def learning_pool() -> ProcessPoolExecutor:
    return ProcessPoolExecutor(initializer=exit_with_parent)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, nargs="+", default=[4_000] * 4 + [16_000, 40_000])
    weights: dict[str, float] = {}
    with learning_pool() as pool:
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

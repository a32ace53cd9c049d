"""Learns by self-play what `champion` adds to `expert`'s value for each leave.

A leave is the tiles that stay on the rack after a move.

Each pass finds the best move's worth for every possible rack, on boards from games that are played
with the values so far. A leave is then worth the mean of that over all the ways to fill its rack,
less the mean for a wholly new rack. Likelier racks are tried on more boards.

Run this again whenever learn_leaves.py has changed the weights that it corrects.
"""

import argparse
import lzma
from collections.abc import Iterator
from functools import cache, partial
from math import comb
from random import Random

import numpy as np
from learn_leaves import learning_pool, lexicon

from netboggle.protocol.scrabble.tiles import ALL_TILES, RACK_SIZE
from netboggle.server.kernel import native
from netboggle.server.scrabble import layouts
from netboggle.server.scrabble.rules import MIN_BAG_TO_SWAP, Position, full_bag
from netboggle.server.scrabble.strategy import bots, leaves
from netboggle.server.scrabble.strategy.engine import Engine, anagrams_of
from netboggle.server.scrabble.strategy.generator import kernel_board
from netboggle.server.scrabble.strategy.player_view import PASS, PlayerView

KINDS = leaves.KERNEL_KINDS
COUNTS = np.array([ALL_TILES.count(kind) for kind in KINDS])
RACKS_ON_A_BOARD = 100
RACKS_IN_A_BATCH = 200_000
STEPS_IN_A_POINT = 4  # This is the unit of the kernel's corrections.


@cache
def tile_sets(size: int) -> np.ndarray:
    """Return each set of this many tiles as a sorted row of kinds, in the kernel's order."""
    if size == 0:
        return np.zeros((1, 0), np.uint8)
    shorter = tile_sets(size - 1)
    # The shorter sets that have no kind after `last` come first.
    parts = [
        np.insert(shorter[: comb(last + size - 1, size - 1)], size - 1, last, axis=1)
        for last in range(len(KINDS))
    ]
    return np.concatenate(parts)


def indices_of(sets: np.ndarray) -> np.ndarray:
    """Return where each sorted row stands in `tile_sets`."""
    indices = np.zeros(len(sets), np.int64)
    for place, kinds in enumerate(sets.T):
        indices += np.array([comb(kind + place, place + 1) for kind in range(len(KINDS))])[kinds]
    return indices


def ways_to_draw(sets: np.ndarray) -> np.ndarray:
    """Return the number of ways to draw each set from a full bag. It is 0 for an impossible one."""
    ways = np.ones(len(sets))
    for kind, count in enumerate(COUNTS):
        choices = np.array([comb(count, held) for held in range(RACK_SIZE + 1)])
        ways *= choices[(sets == kind).sum(axis=1)]
    return ways


def as_text(sets: np.ndarray) -> list[str]:
    letters = np.frombuffer(KINDS.encode(), np.uint8)
    return [row.tobytes().decode() for row in letters[sets]]


def boards(table: native.Leaves, random: Random) -> Iterator[native.Grid]:
    """Yield the boards of one game after another, for as long as a swap is allowed."""
    words, layout = lexicon().fastest, layouts.shipped()
    while True:
        position = Position(full_bag(random)).with_another_player().with_another_player()
        while len(position.bag) >= MIN_BAG_TO_SWAP and not position.is_played_out:
            best = Engine(words, PlayerView.of(position, layout)).best_moves(table, 1)
            position = bots.position_after(position, next(iter(best), PASS), random)
            yield native.Grid(anagrams_of(words.trie), kernel_board(position.board, layout))


def try_racks(corrections: bytes, racks: np.ndarray, seed: str) -> np.ndarray:
    """Return each rack's best worth, less the mean of the racks that were tried on its board."""
    table = native.Leaves(leaves.kernel_weights(leaves.learned_weights()), corrections)
    groups = np.array_split(racks, max(1, len(racks) // RACKS_ON_A_BOARD))
    results = []
    for group, grid in zip(groups, boards(table, Random(seed)), strict=False):
        worths = np.array([grid.best_moves(rack, table, True, 1)[0][1] for rack in as_text(group)])
        results.append(worths - worths.mean())
    return np.concatenate(results)


def mean_worths(pool, corrections: bytes, tries: int, seed: int) -> np.ndarray:
    """Return the mean worth of each full rack, from about this many tries in all."""
    racks = tile_sets(RACK_SIZE)
    shares = np.sqrt(ways_to_draw(racks))
    times = np.ceil(shares * tries / shares.sum()).astype(int)
    order = np.random.default_rng(seed).permutation(np.repeat(np.arange(len(racks)), times))
    batches = np.array_split(racks[order], len(order) // RACKS_IN_A_BATCH)
    seeds = [f"corrections {seed} {number}" for number in range(len(batches))]
    worths = np.concatenate(list(pool.map(partial(try_racks, corrections), batches, seeds)))
    return np.bincount(order, worths, len(racks)) / np.maximum(times, 1)


def leave_values(rack_worths: np.ndarray) -> np.ndarray:
    """Return each leave's value, in the kernel's order. It is the mean over the next tile drawn."""
    by_size = [rack_worths]
    for size in reversed(range(RACK_SIZE)):
        sets = tile_sets(size)
        values = np.zeros(len(sets))
        for kind, count in enumerate(COUNTS):
            in_bag = np.maximum(count - (sets == kind).sum(axis=1), 0)
            longer = np.sort(np.insert(sets, size, kind, axis=1), axis=1)
            values += in_bag * by_size[0][indices_of(longer)]
        by_size.insert(0, values / (len(ALL_TILES) - size))
    return np.concatenate(by_size[:RACK_SIZE]) - by_size[0][0]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--millions", type=int, nargs="+", default=[1, 2, 14], help="of tries")
    flags = parser.parse_args()
    every_leave = [tile_sets(size) for size in range(RACK_SIZE)]
    names = ["".join(sorted(leave)) for sets in every_leave for leave in as_text(sets)]
    experts_values = np.array(list(map(leaves.learned_evaluator(), names)))
    is_possible = np.concatenate([ways_to_draw(sets) > 0 for sets in every_leave])
    corrections = bytes(len(names))
    with learning_pool() as pool:
        for number, millions in enumerate(flags.millions, start=1):
            values = leave_values(mean_worths(pool, corrections, millions * 10**6, number))
            steps = np.round((values - experts_values) * STEPS_IN_A_POINT) * is_possible
            corrections = np.clip(steps, -128, 127).astype(np.int8).tobytes()
            shown = (f"{leave} {values[names.index(leave)]:+.1f}" for leave in ("?", "Q", "AEINST"))
            print(f"pass {number}:", ", ".join(shown), flush=True)
    leaves.CORRECTIONS_FILE.write_bytes(lzma.compress(corrections))


if __name__ == "__main__":
    main()

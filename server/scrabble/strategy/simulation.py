"""Judges moves by playing them out against tiles that are drawn from the unseen ones.

A deal is one order of the unseen tiles: the opponent's rack, and then the bag. Every move meets the
same deals, so that luck favours none. Each playout ends in a lead, which is turned into a chance of
winning. So a player who is far behind takes risks, and one who is far ahead takes none.
"""

import math
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from statistics import fmean
from typing import NamedTuple

from ....protocol.scrabble.tiles import without
from ...dictionary.lexicon import Lexicon
from ..rules import shuffled
from . import leaves
from .engine import Engine
from .inference import likely_leaves
from .player_view import PASS, Choice, PlayerView


class _Budget(NamedTuple):
    candidates: int
    searches: int  # It counts positions and not seconds, so a seed gives the same game anywhere.


# In the middle of a game, more candidates or deals gain almost nothing. Near the end, a move of
# little worth is often the one that wins, and playouts take more searches.
_USUAL_BUDGET = _Budget(candidates=12, searches=6_000)
_LATE_BUDGET = _Budget(candidates=32, searches=24_000)
_LATE_BAG_SIZE = 14

_DEALS_IN_A_BATCH = 24
_MAX_DEALS = 600
_MAX_SECONDS = 1.6  # A slow machine reaches this, and so can a late position with blanks.
_DEALS_FOR_A_CHANCE = 240

# These join the leaves that are inferred, so that a handful of those is not trusted far.
_LEAVES_THAT_ASSUME_NOTHING = 10
# A move's worth is a good first guess, so it counts as this many deals.
_WEIGHT_OF_WORTH = 50
# A move is dropped when it is this many standard errors behind the best.
_ERRORS_TO_DROP = 2.0
# This keeps the bot playing for points in a game that is already won or lost.
_CHANCE_FOR_A_POINT = 0.0001

# These are for `chance_of_winning`. They come from a logistic regression on 4,000 games of
# self-play.
_POINTS_FOR_THE_TURN = 19
_SPREAD_FOR_A_TILE = 5.85
_TILES_PLAYED_AFTER_THE_BAG = 10

_SPREAD_AT_THE_END = 5


def chance_of_winning(lead: float, bag_size: int) -> float:
    """Return the chance that this lead wins, when the opponent is to move.

    It is a logistic curve, which is flatter while more tiles are left to play. With an empty bag
    the lead is that at the end of a playout, which may be a few points out.
    """
    if bag_size:
        spread = _SPREAD_FOR_A_TILE * math.sqrt(bag_size + _TILES_PLAYED_AFTER_THE_BAG)
        lead -= _POINTS_FOR_THE_TURN
    else:
        spread = _SPREAD_AT_THE_END
    return (1 + math.tanh(lead / spread / 2)) / 2


def winning_chances(
    lexicon: Lexicon, view: PlayerView, choices: Sequence[Choice]
) -> list[float] | None:
    """Return the mover's chance after each choice. It needs the kernel, and just two players."""
    engine = Engine.of(lexicon.fastest, view)
    if engine is None or view.player_count != 2:
        return None
    count = 1 if view.knows_other_rack else _DEALS_FOR_A_CHANCE
    deals = _deals(view, [], count, _random_for(view))
    chances = []
    for choice in choices:
        playouts = engine.play_out(leaves.champions_table(), choice, deals)
        chances.append(fmean(chance_of_winning(view.lead + gain, bag) for gain, bag, _ in playouts))
    return chances


@dataclass
class _Candidate:
    choice: Choice
    first_guess: float
    outcomes: list[float] = field(default_factory=list)  # There is one for each deal so far.

    @property
    def estimate(self) -> float:
        total = _WEIGHT_OF_WORTH * self.first_guess + sum(self.outcomes)
        return total / (_WEIGHT_OF_WORTH + len(self.outcomes))

    def is_clearly_behind(self, best: "_Candidate") -> bool:
        differences = [a - b for a, b in zip(best.outcomes, self.outcomes, strict=True)]
        mean = fmean(differences)
        variance = fmean([(difference - mean) ** 2 for difference in differences])
        error = math.sqrt(variance / (_WEIGHT_OF_WORTH + len(differences)))
        return best.estimate - self.estimate >= _ERRORS_TO_DROP * error


def best_choice(engine: Engine, clock: Callable[[], float] = time.monotonic) -> Choice:
    """Return the move that is likeliest to win against one opponent, with tiles in the bag."""
    view, table = engine.view, leaves.champions_table()
    deadline = clock() + _MAX_SECONDS
    budget = _LATE_BUDGET if view.bag_size <= _LATE_BAG_SIZE else _USUAL_BUDGET
    candidates = _candidates(view, engine.best_moves(table, budget.candidates))
    random = _random_for(view)
    likely = likely_leaves(engine, random)
    searches = 0
    for _batch in range(_MAX_DEALS // _DEALS_IN_A_BATCH):
        if len(candidates) < 2 or searches >= budget.searches:
            break
        deals = _deals(view, likely, _DEALS_IN_A_BATCH, random)
        for candidate in candidates:
            if clock() >= deadline:
                return candidates[0].choice  # It was the best after the last whole batch.
            for gain, bag_size, cost in engine.play_out(table, candidate.choice, deals):
                candidate.outcomes.append(_outcome(view.lead + gain, bag_size))
                searches += cost
        best, *others = sorted(candidates, key=lambda candidate: -candidate.estimate)
        candidates = [best, *(other for other in others if not other.is_clearly_behind(best))]
    return candidates[0].choice if candidates else PASS


def _candidates(view: PlayerView, worths: Mapping[Choice, float]) -> list[_Candidate]:
    return [
        _Candidate(choice, _outcome(view.lead + worth, view.bag_size))
        for choice, worth in worths.items()
    ]


def _outcome(lead: float, bag_size: int) -> float:
    return chance_of_winning(lead, bag_size) + _CHANCE_FOR_A_POINT * lead


def _random_for(view: PlayerView) -> Random:
    """The position is the seed, so the same position always gets the same deals."""
    return Random(view.board + view.rack)


def _deals(view: PlayerView, likely: list[str], count: int, random: Random) -> tuple[str, ...]:
    """Return orders of the unseen tiles, most of which give the opponent a `likely` leave."""
    unseen = view.unseen
    kept_tiles = likely + [""] * _LEAVES_THAT_ASSUME_NOTHING
    deals = []
    for _ in range(count):
        kept = kept_tiles[int(random.random() * len(kept_tiles))]
        deals.append(kept + shuffled(without(unseen, kept), random))
    return tuple(deals)

"""Guesses what the opponent kept from the play that they made, as a strong player would.

Someone who plays two tiles for 12 points has probably kept good ones, and has no bingo.
"""

from dataclasses import replace
from random import Random

from ....protocol.scrabble.tiles import RACK_SIZE, as_rack
from ..rules import shuffled
from . import leaves
from .engine import Engine

_MAX_TRIES = 1_000
_ENOUGH_LEAVES = 300
_POINTS_FORGIVEN = 3  # The opponent may judge a little differently.


def likely_leaves(engine: Engine, random: Random) -> list[str]:
    """Return random leaves with which the opponent's last play would have been about the best.

    There are none if that play kept nothing, and few or none if it was a poor one.
    """
    view = engine.view
    if view.last_play is None or len(view.last_play.play.used) == RACK_SIZE:
        return []
    play, board_before = view.last_play
    before = Engine(engine.words, replace(view, board=board_before))
    may_swap = replace(view, bag_size=view.bag_size + len(play.used)).may_swap
    leave_value, unseen = leaves.learned_evaluator(), view.unseen
    likely = []
    for _ in range(_MAX_TRIES):
        leave = as_rack(shuffled(unseen, random)[: RACK_SIZE - len(play.used)])
        best = before.best_worth(leave + play.used, leaves.experts_table(), may_swap=may_swap)
        if play.score + leave_value(leave) >= best - _POINTS_FORGIVEN:
            likely.append(leave)
            if len(likely) == _ENOUGH_LEAVES:
                break
    return likely

"""Ranks a turn's moves by worth, which is the score plus the value of the tiles kept."""

from collections.abc import Iterable
from itertools import combinations
from statistics import fmean
from typing import NamedTuple

from ....protocol.scrabble.board import EMPTY, Play, make_play
from ....protocol.scrabble.layout import Layout
from ....protocol.scrabble.messages import Rated
from ....protocol.scrabble.tiles import ALL_TILES, RACK_SIZE, value_of, without
from ...dictionary.labels import is_sensitive
from ...dictionary.lexicon import Lexicon
from . import leaves
from .generator import best_plays, find_plays, ranked
from .player_view import PASS, Choice, PlayerView


class RatedChoice(NamedTuple):
    choice: Choice
    kept: str
    worth: float

    def to_message(self) -> Rated:
        # Adding zero turns a rounded -0.0 into 0.0.
        rated = Rated(kept=self.kept, worth=round(self.worth, 1) + 0.0)
        if isinstance(self.choice, Play):
            rated["play"] = self.choice.to_message()
        elif self.choice != PASS:
            rated["swap"] = self.choice
        return rated


def view_of_board(board: str, layout: Layout, rack: str, player_count: int) -> PlayerView:
    """Return a player's view of a board from a game's record, which does not give the bag."""
    tiles_on_board = len(board) - board.count(EMPTY)
    bag_size = max(0, len(ALL_TILES) - tiles_on_board - RACK_SIZE * player_count)
    return PlayerView(board, layout, rack, bag_size, player_count)


def swaps(view: PlayerView) -> list[str]:
    """Return each different set of tiles that may be swapped, the smallest first."""
    if not view.may_swap:
        return []
    counts = range(1, len(view.rack) + 1)
    every = ("".join(tiles) for count in counts for tiles in combinations(view.rack, count))
    return list(dict.fromkeys(every))


def by_worth(view: PlayerView, choices: Iterable[Choice]) -> list[RatedChoice]:
    """Return the choices from the most worth to the least. Those that tie keep their order."""
    leave_value = leaves.learned_evaluator() if view.bag_size else _leave_value_with_empty_bag(view)

    def rate(choice: Choice) -> RatedChoice:
        used, score = (choice.used, choice.score) if isinstance(choice, Play) else (choice, 0)
        kept = without(view.rack, used)
        if view.bag_size and len(kept) == RACK_SIZE:
            # No value was learned for keeping a whole rack, so a pass gets the mean for six tiles.
            return RatedChoice(choice, kept, fmean(leave_value(without(kept, t)) for t in kept))
        return RatedChoice(choice, kept, score + leave_value(kept))

    return sorted(map(rate, choices), key=lambda rated: -rated.worth)


def best_by_worth(lexicon: Lexicon, view: PlayerView) -> RatedChoice:
    """Return the play or swap of most worth that makes no sensitive word, or else a pass."""
    position = (lexicon.fastest, view.board, view.layout, view.rack)
    rated = by_worth(view, [*best_plays(*position), *swaps(view)])
    # Listing every play is far slower, and is needed only if the best one is unsuitable.
    if rated and not is_suitable(view, rated[0].choice):
        rated = by_worth(view, [*ranked(find_plays(*position)), *swaps(view)])
    for each in rated:
        if is_suitable(view, each.choice):
            return each
    return by_worth(view, [PASS])[0]


def is_suitable(view: PlayerView, choice: Choice) -> bool:
    """Return whether a choice may be suggested, which is if it makes no sensitive word."""
    if not isinstance(choice, Play):
        return True
    _, words = make_play(view.board, view.layout, choice.new_on(view.board), choice.down)
    return not any(is_sensitive(word.lower()) for word in words)


def _leave_value_with_empty_bag(view: PlayerView) -> leaves.Evaluator:
    """Return an evaluator for the last turns of a game.

    Going out wins the value of the other racks. A tile that is kept is likely to count twice: once
    against this player, and once for whoever goes out.
    """
    other_racks_value = value_of(view.unseen)
    return lambda leave: -2 * value_of(leave) if leave else other_racks_value

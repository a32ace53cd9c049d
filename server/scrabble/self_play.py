"""Plays games between bots, with no room and no clock."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

from ...protocol.scrabble.layout import Layout
from ..dictionary.lexicon import Lexicon
from . import bots
from .rules import Position, full_bag


@dataclass(frozen=True)
class Tally:
    """Holds the two scores of each game in a match between two bots."""

    scores: list[tuple[int, int]]

    @property
    def wins(self) -> list[int]:
        """Return how many games each bot won. A draw is a win for neither."""
        first_wins = sum(1 for first, second in self.scores if first > second)
        second_wins = sum(1 for first, second in self.scores if second > first)
        return [first_wins, second_wins]

    @property
    def mean_scores(self) -> list[float]:
        return [sum(pair[bot] for pair in self.scores) / len(self.scores) for bot in (0, 1)]


def positions(
    lexicon: Lexicon, layout: Layout, levels: Sequence[str], random: Random
) -> Iterator[Position]:
    """Play one game between bots of these levels, and yield each position from the deal on."""
    position = Position(full_bag(random))
    for _level in levels:
        position = position.with_another_player()
    yield position
    while not position.is_played_out:
        choose = bots.LEVELS[levels[position.mover]]
        choice = choose(lexicon, bots.PlayerView.of(position, layout))
        position = bots.position_after(position, choice, random)
        yield position


def play_game(
    lexicon: Lexicon, layout: Layout, levels: Sequence[str], seed: int, number: int
) -> tuple[int, int]:
    """Play one game of a match, and return the two bots' scores in the order of `levels`."""
    # The bots take turns to have the first move.
    is_reversed = number % 2 == 1
    turn_order = levels[::-1] if is_reversed else levels
    *_, end = positions(lexicon, layout, turn_order, Random(f"match {seed} {number}"))
    first, second = end.final_scores
    return (second, first) if is_reversed else (first, second)

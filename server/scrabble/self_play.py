"""Games between bots, with no room and no clock."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

from ...protocol.scrabble.layout import Layout
from ..dictionary.lexicon import Lexicon
from . import bots
from .rules import Position, full_bag


@dataclass(frozen=True)
class Tally:
    """Of a match between two bots. A draw is a win for neither."""

    scores: list[tuple[int, int]]  # By game.

    @property
    def wins(self) -> list[int]:
        return [sum(pair[bot] > pair[1 - bot] for pair in self.scores) for bot in (0, 1)]

    @property
    def mean_scores(self) -> list[float]:
        return [sum(pair[bot] for pair in self.scores) / len(self.scores) for bot in (0, 1)]


def positions(
    lexicon: Lexicon, layout: Layout, levels: Sequence[str], random: Random
) -> Iterator[Position]:
    """Those of one game, from the deal to the end."""
    position = Position(full_bag(random))
    for _level in levels:
        position = position.with_another_player()
    yield position
    while not position.is_played_out:
        choice = bots.LEVELS[levels[position.mover]](lexicon, bots.Sight.of(position, layout))
        position = bots.after(position, choice, random)
        yield position


def play_game(
    lexicon: Lexicon, layout: Layout, levels: Sequence[str], seed: int, number: int
) -> tuple[int, int]:
    """The scores of a match's game. The first move alternates."""
    order = -1 if number % 2 else 1
    *_, last = positions(lexicon, layout, levels[::order], Random(f"match {seed} {number}"))
    first, second = last.final_scores[::order]
    return first, second

"""Plays games between bots, with no room and no clock."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

from ....protocol.scrabble.board import Play
from ....protocol.scrabble.layout import Layout
from ...dictionary.lexicon import Lexicon
from ..rules import Position, full_bag
from . import bots
from .player_view import LastPlay, PlayerView


class Tally:
    """Counts the wins and the points of two bots. A draw is a win for neither."""

    def __init__(self) -> None:
        self.games = 0
        self.wins = [0, 0]
        self._points = [0, 0]

    def add(self, scores: tuple[int, int]) -> None:
        self.games += 1
        for bot, score in enumerate(scores):
            self._points[bot] += score
            if score > min(scores):
                self.wins[bot] += 1

    @property
    def mean_scores(self) -> list[float]:
        return [points / self.games for points in self._points]


def positions(
    lexicon: Lexicon, layout: Layout, levels: Sequence[str], random: Random
) -> Iterator[Position]:
    """Play one game between bots of these levels, and yield each position from the deal on."""
    position = Position(full_bag(random))
    for _level in levels:
        position = position.with_another_player()
    yield position
    last_play = None
    while not position.is_played_out:
        choose = bots.LEVELS[levels[position.mover]]
        choice = choose(lexicon, PlayerView.of(position, layout, last_play))
        last_play = LastPlay(choice, position.board) if isinstance(choice, Play) else None
        position = bots.position_after(position, choice, random)
        yield position


@dataclass(frozen=True)
class Match:
    """Holds the terms of a match. Each game depends only on these and on its number."""

    levels: tuple[str, str]
    layout: Layout
    seed: int
    is_paired: bool = False  # Whether each deal is played twice, once from each side.

    def turn_order(self, number: int) -> Sequence[str]:
        """The bots take turns to have the first move."""
        return self.levels[::-1] if number % 2 else self.levels

    def positions(self, lexicon: Lexicon, number: int) -> Iterator[Position]:
        deal = number // 2 if self.is_paired else number
        random = Random(f"match {self.seed} {deal}")
        return positions(lexicon, self.layout, self.turn_order(number), random)


def play_game(lexicon: Lexicon, match: Match, number: int) -> tuple[int, int]:
    """Play one game of a match, and return the scores in the order of its `levels`."""
    *_, end = match.positions(lexicon, number)
    first, second = end.final_scores
    return (second, first) if number % 2 else (first, second)

"""How a game stands, and how each kind of turn changes that. Players are numbered from 0."""

from __future__ import annotations

from dataclasses import dataclass, replace
from random import Random
from typing import TypeVar

from ...protocol.scrabble.board import EMPTY_BOARD, Play
from ...protocol.scrabble.tiles import ALL_TILES, RACK_SIZE, as_rack, value_of, without

FEWEST_PLAYERS, MOST_PLAYERS = 2, 4
FEWEST_TO_SWAP = 7  # In the bag.
MOST_SCORELESS_TURNS = 6

Item = TypeVar("Item")


@dataclass(frozen=True, slots=True)
class Position:
    bag: str  # In the order of drawing.
    board: str = EMPTY_BOARD
    racks: tuple[str, ...] = ()
    scores: tuple[int, ...] = ()  # Before the adjustments at the end.
    mover: int = 0
    scoreless_turns: int = 0
    resigned: tuple[int, ...] = ()  # The earliest first.

    @property
    def rack(self) -> str:
        return self.racks[self.mover]

    @property
    def active(self) -> list[int]:
        return [player for player in range(len(self.racks)) if player not in self.resigned]

    @property
    def went_out(self) -> int | None:
        return self.racks.index("") if "" in self.racks else None

    @property
    def is_played_out(self) -> bool:
        return self.went_out is not None or self.scoreless_turns >= MOST_SCORELESS_TURNS

    @property
    def adjustments(self) -> list[int]:
        """For the tiles that are left. With two players the rule is the tournaments'."""
        counted = self.active if self.is_played_out else []
        losses = [-value_of(rack) * (player in counted) for player, rack in enumerate(self.racks)]
        if (winner := self.went_out) is None:
            return losses
        if len(self.racks) == 2:
            return [-2 * sum(losses) * (player == winner) for player in range(2)]
        return list(_with(tuple(losses), winner, -sum(losses)))

    @property
    def final_scores(self) -> list[int]:
        return [score + more for score, more in zip(self.scores, self.adjustments, strict=True)]

    def with_another_player(self) -> Position:
        rack, bag = as_rack(self.bag[:RACK_SIZE]), self.bag[RACK_SIZE:]
        return replace(self, bag=bag, racks=(*self.racks, rack), scores=(*self.scores, 0))

    def after_play(self, play: Play) -> Position:
        return replace(
            self._after_drawing_for(play.used),
            board=play.on(self.board),
            scores=_with(self.scores, self.mover, self.scores[self.mover] + play.score),
            scoreless_turns=0 if play.score else self.scoreless_turns + 1,
        )

    def after_swap(self, tiles: str, bag: str) -> Position:
        """`bag` is from `bag_after_swap`."""
        after = self._after_drawing_for(tiles)
        return replace(after, bag=bag, scoreless_turns=self.scoreless_turns + 1)

    def after_pass(self) -> Position:
        return replace(self, mover=self._next_player(), scoreless_turns=self.scoreless_turns + 1)

    def after_resigning(self, player: int) -> Position:
        """Their tiles stay out of play."""
        mover = self._next_player() if player == self.mover else self.mover
        return replace(self, mover=mover, resigned=(*self.resigned, player))

    def bag_after_swap(self, tiles: str, random: Random) -> str:
        """The new tiles are drawn before the old ones go in."""
        return shuffled(self.bag[len(tiles) :] + tiles, random)

    def _after_drawing_for(self, tiles: str) -> Position:
        rack = as_rack(without(self.rack, tiles) + self.bag[: len(tiles)])
        racks = _with(self.racks, self.mover, rack)
        return replace(self, bag=self.bag[len(tiles) :], racks=racks, mover=self._next_player())

    def _next_player(self) -> int:
        return min(self.active, key=lambda player: (player <= self.mover, player))


def shuffled(tiles: str, random: Random) -> str:
    """By `random()` alone, which is the only part of `random` that Python keeps stable."""
    return "".join(sorted(tiles, key=lambda _: random.random()))


def full_bag(random: Random) -> str:
    return shuffled(ALL_TILES, random)


def _with(items: tuple[Item, ...], index: int, item: Item) -> tuple[Item, ...]:
    return (*items[:index], item, *items[index + 1 :])

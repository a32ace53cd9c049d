"""Defines a position, and how each kind of turn changes it. Players are numbered from 0."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from random import Random
from typing import TypeVar

from ...protocol.scrabble.board import EMPTY_BOARD, Play
from ...protocol.scrabble.tiles import ALL_TILES, RACK_SIZE, as_rack, value_of, without

MIN_PLAYERS = 2
MAX_PLAYERS = 4
MIN_BAG_TO_SWAP = 7  # A swap needs this many tiles in the bag.
MAX_SCORELESS_TURNS = 6
POINTS_FOR_A_MINUTE_OVER = 10

Item = TypeVar("Item")


@dataclass(frozen=True, slots=True)
class Position:
    bag: str  # Tiles are drawn from the front.
    board: str = EMPTY_BOARD
    racks: tuple[str, ...] = ()
    scores: tuple[int, ...] = ()  # These do not include the adjustments at the end.
    mover: int = 0
    scoreless_turns: int = 0
    resigned: tuple[int, ...] = ()  # These players resigned, in this order.

    @property
    def rack(self) -> str:
        """Return the rack of the player to move."""
        return self.racks[self.mover]

    @property
    def active(self) -> list[int]:
        """Return the players who have not resigned."""
        return [player for player in range(len(self.racks)) if player not in self.resigned]

    @property
    def went_out(self) -> int | None:
        """Return the player who has played their last tile, if any has."""
        return self.racks.index("") if "" in self.racks else None

    @property
    def is_played_out(self) -> bool:
        """Return whether the game has ended in a way other than by resignation."""
        return self.went_out is not None or self.scoreless_turns >= MAX_SCORELESS_TURNS

    @property
    def adjustments(self) -> list[int]:
        """Return what each player gains or loses at the end for the tiles left on the racks."""
        adjustments = [0] * len(self.racks)
        if not self.is_played_out:
            return adjustments
        rack_values = {player: value_of(self.racks[player]) for player in self.active}
        went_out = self.went_out
        if went_out is not None and len(self.racks) == 2:
            # Two players follow the tournament rule: one gains double, and the other loses nothing.
            adjustments[went_out] = 2 * sum(rack_values.values())
            return adjustments
        for player, value in rack_values.items():
            adjustments[player] = -value
        if went_out is not None:
            adjustments[went_out] = sum(rack_values.values())
        return adjustments

    @property
    def final_scores(self) -> list[int]:
        pairs = zip(self.scores, self.adjustments, strict=True)
        return [score + adjustment for score, adjustment in pairs]

    def with_another_player(self) -> Position:
        rack = as_rack(self.bag[:RACK_SIZE])
        bag = self.bag[RACK_SIZE:]
        return replace(self, bag=bag, racks=(*self.racks, rack), scores=(*self.scores, 0))

    def after_play(self, play: Play) -> Position:
        return replace(
            self._after_drawing_for(play.used),
            board=play.on(self.board),
            scores=_with_item(self.scores, self.mover, self.scores[self.mover] + play.score),
            scoreless_turns=0 if play.score else self.scoreless_turns + 1,
        )

    def after_swap(self, tiles: str, bag: str) -> Position:
        """Return the position after a swap. `bag` must come from `bag_after_swap`."""
        after = self._after_drawing_for(tiles)
        return replace(after, bag=bag, scoreless_turns=self.scoreless_turns + 1)

    def after_pass(self) -> Position:
        return replace(self, mover=self._next_player(), scoreless_turns=self.scoreless_turns + 1)

    def after_withdrawal(self, bag: str) -> Position:
        """Return the position after a play from this one is challenged off."""
        return replace(self.after_pass(), bag=bag)

    def with_bonus(self, player: int, points: int) -> Position:
        return replace(self, scores=_with_item(self.scores, player, self.scores[player] + points))

    def after_resigning(self, player: int) -> Position:
        """Return the position after a player resigns. Their tiles stay out of play."""
        mover = self._next_player() if player == self.mover else self.mover
        return replace(self, mover=mover, resigned=(*self.resigned, player))

    def bag_after_swap(self, tiles: str, random: Random) -> str:
        """Return the bag, shuffled, after the new tiles are drawn and then the old ones put in."""
        return shuffled(self.bag[len(tiles) :] + tiles, random)

    def _after_drawing_for(self, tiles: str) -> Position:
        """Replace these tiles on the mover's rack from the bag, and pass the turn on."""
        rack = as_rack(without(self.rack, tiles) + self.bag[: len(tiles)])
        racks = _with_item(self.racks, self.mover, rack)
        return replace(self, bag=self.bag[len(tiles) :], racks=racks, mover=self._next_player())

    def _next_player(self) -> int:
        active = self.active
        later = [player for player in active if player > self.mover]
        return later[0] if later else active[0]


def time_penalty(seconds_left: float) -> int:
    """Return the points lost by a player whose clock ends at this. A started minute counts."""
    return POINTS_FOR_A_MINUTE_OVER * math.ceil(max(0, -seconds_left) / 60)


def shuffled(tiles: str, random: Random) -> str:
    """Shuffle the tiles using only `random()`, whose results every version of Python repeats."""
    return "".join(sorted(tiles, key=lambda _: random.random()))


def full_bag(random: Random) -> str:
    return shuffled(ALL_TILES, random)


def _with_item(items: tuple[Item, ...], index: int, item: Item) -> tuple[Item, ...]:
    return (*items[:index], item, *items[index + 1 :])

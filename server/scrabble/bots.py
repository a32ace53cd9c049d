"""How each level of bot chooses its move, from no more than a person in its seat could see."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from itertools import combinations
from random import Random

from ...protocol.scrabble.board import Play
from ...protocol.scrabble.layout import Layout
from ...protocol.scrabble.tiles import RACK_SIZE, unseen, value_of, without
from ..dictionary.lexicon import Lexicon
from . import leaves
from .endgame import Endgame
from .generator import best_plays
from .rules import FEWEST_TO_SWAP, Position

# A play, or the tiles to swap, of which none is a pass.
Choice = Play | str

_EASY_CHOICES = 8


@dataclass(frozen=True)
class Sight:
    board: str
    layout: Layout
    rack: str
    bag_size: int
    player_count: int

    @classmethod
    def of(cls, position: Position, layout: Layout) -> Sight:
        return cls(position.board, layout, position.rack, len(position.bag), len(position.racks))

    @property
    def may_swap(self) -> bool:
        return self.bag_size >= FEWEST_TO_SWAP


def easy(lexicon: Lexicon, sight: Sight) -> Choice:
    """One of the better plays that make only common words."""
    plays = best_plays(lexicon.common, sight.board, sight.layout, sight.rack)[:_EASY_CHOICES]
    whim = Random(sight.board + sight.rack).random()
    return plays[int(whim * len(plays))] if plays else _give_up(sight)


def greedy(lexicon: Lexicon, sight: Sight) -> Choice:
    plays = best_plays(lexicon.fastest, sight.board, sight.layout, sight.rack)
    return plays[0] if plays else _give_up(sight)


def expert(lexicon: Lexicon, sight: Sight) -> Choice:
    if sight.bag_size == 0 and sight.player_count == 2:
        # Whatever is not on the board or this rack must be on the other.
        theirs = unseen(sight.board, sight.rack)
        return Endgame(lexicon.fastest, sight.layout).best(sight.board, sight.rack, theirs) or ""
    options = weigh(lexicon, sight, leaves.learned())
    return max(options, key=options.__getitem__, default="")


def weigh(lexicon: Lexicon, sight: Sight, worth: leaves.Valuer) -> dict[Choice, float]:
    """Each choice worth a look, with its score plus the worth of the tiles that it keeps."""
    rack = sight.rack
    plays = best_plays(lexicon.fastest, sight.board, sight.layout, rack)
    if sight.bag_size == 0:
        theirs = value_of(unseen(sight.board, rack))
        kept = {play: without(rack, play.used) for play in plays}
        return {
            play: play.score + (-2 * value_of(kept[play]) if kept[play] else theirs)
            for play in plays
        }
    options: dict[Choice, float] = {
        play: play.score + worth(without(rack, play.used)) for play in plays
    }
    if sight.may_swap:
        for count in range(1, RACK_SIZE + 1):
            for tiles in map("".join, combinations(rack, count)):
                options[tiles] = worth(without(rack, tiles))
    return options


def warm_up(lexicon: Lexicon) -> None:
    """So that the first move is as quick as the rest."""
    _ = lexicon.fastest, lexicon.common, leaves.learned()


def after(position: Position, choice: Choice, random: Random) -> Position:
    if isinstance(choice, Play):
        return position.after_play(choice)
    if choice:
        return position.after_swap(choice, position.bag_after_swap(choice, random))
    return position.after_pass()


def _give_up(sight: Sight) -> str:
    return sight.rack if sight.may_swap else ""


LEVELS: dict[str, Callable[[Lexicon, Sight], Choice]] = {
    "easy": easy,
    "greedy": greedy,
    "expert": expert,
}

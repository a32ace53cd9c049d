"""Chooses the move for each level of bot, from no more than a person in its seat could see."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from itertools import combinations
from random import Random

from ...protocol.scrabble.board import Play, make_play
from ...protocol.scrabble.layout import Layout
from ...protocol.scrabble.tiles import RACK_SIZE, unseen, value_of, without
from ..dictionary.labels import is_sensitive
from ..dictionary.lexicon import Lexicon
from . import leaves
from .endgame import Endgame
from .generator import best_plays, find_plays, ranked
from .rules import MIN_BAG_TO_SWAP, Position

# A choice is a play, or the tiles to swap. Swapping no tiles is a pass.
Choice = Play | str
PASS = ""

_EASY_CHOICES = 8  # The easy bot picks from this many of its best plays.


@dataclass(frozen=True)
class PlayerView:
    """Holds the part of a position that the player to move can see."""

    board: str
    layout: Layout
    rack: str
    bag_size: int
    player_count: int

    @classmethod
    def of(cls, position: Position, layout: Layout) -> PlayerView:
        return cls(position.board, layout, position.rack, len(position.bag), len(position.racks))

    @property
    def may_swap(self) -> bool:
        return self.bag_size >= MIN_BAG_TO_SWAP


Chooser = Callable[[Lexicon, PlayerView], Choice | None]


def easy(lexicon: Lexicon, view: PlayerView) -> Choice:
    """Choose one of the better plays that make only common words."""
    plays = best_plays(lexicon.common, view.board, view.layout, view.rack)[:_EASY_CHOICES]
    if not plays:
        return _swap_or_pass(view)
    # The position is the seed, so the same position always gets the same choice.
    fraction = Random(view.board + view.rack).random()
    return plays[int(fraction * len(plays))]


def greedy(lexicon: Lexicon, view: PlayerView) -> Choice:
    """Choose the play that scores most."""
    plays = best_plays(lexicon.fastest, view.board, view.layout, view.rack)
    return plays[0] if plays else _swap_or_pass(view)


def best_to_suggest(lexicon: Lexicon, view: PlayerView) -> Play | None:
    """Return the play that scores most without making a sensitive word, for a hint or a review."""

    def first_suitable(plays: list[Play]) -> Play | None:
        for play in plays:
            _, words = make_play(view.board, view.layout, play.new_on(view.board), play.down)
            if not any(is_sensitive(word.lower()) for word in words):
                return play
        return None

    position = (lexicon.fastest, view.board, view.layout, view.rack)
    # Listing every play is far slower, and is needed only if the best one is unsuitable.
    best = best_plays(*position)[:1]
    return first_suitable(best) or first_suitable(ranked(find_plays(*position)))


def expert(lexicon: Lexicon, view: PlayerView) -> Choice:
    """Choose the move with the highest equity, or look ahead in the endgame of two players."""
    if view.bag_size == 0 and view.player_count == 2:
        # Whatever is not on the board or on this rack must be on the other rack.
        other_rack = unseen(view.board, view.rack)
        endgame = Endgame(lexicon.fastest, view.layout)
        return endgame.best_play(view.board, view.rack, other_rack) or PASS
    choices = equities(lexicon, view, leaves.learned_evaluator())
    return max(choices, key=choices.__getitem__, default=PASS)


def equities(
    lexicon: Lexicon, view: PlayerView, leave_value: leaves.Evaluator
) -> dict[Choice, float]:
    """Return the equity of each promising choice: its score plus the value of the tiles kept."""
    rack = view.rack
    plays = best_plays(lexicon.fastest, view.board, view.layout, rack)
    if view.bag_size == 0:
        leave_value = _leave_value_with_empty_bag(view)
    choices: dict[Choice, float] = {
        play: play.score + leave_value(without(rack, play.used)) for play in plays
    }
    if view.may_swap:
        for count in range(1, RACK_SIZE + 1):
            for tiles in map("".join, combinations(rack, count)):
                choices[tiles] = leave_value(without(rack, tiles))
    return choices


def warm_up(lexicon: Lexicon) -> None:
    """Build everything that the bots use, so that the first move is as quick as the rest."""
    _ = lexicon.fastest, lexicon.common, leaves.learned_evaluator()


def position_after(position: Position, choice: Choice, random: Random) -> Position:
    if isinstance(choice, Play):
        return position.after_play(choice)
    if choice == PASS:
        return position.after_pass()
    return position.after_swap(choice, position.bag_after_swap(choice, random))


def _leave_value_with_empty_bag(view: PlayerView) -> leaves.Evaluator:
    """Return an evaluator for the last turns of a game.

    Going out wins the value of the other racks. A tile that is kept is likely to count twice: once
    against this player, and once for whoever goes out.
    """
    other_racks_value = value_of(unseen(view.board, view.rack))
    return lambda leave: -2 * value_of(leave) if leave else other_racks_value


def _swap_or_pass(view: PlayerView) -> str:
    return view.rack if view.may_swap else PASS


LEVELS: dict[str, Callable[[Lexicon, PlayerView], Choice]] = {
    "easy": easy,
    "greedy": greedy,
    "expert": expert,
}

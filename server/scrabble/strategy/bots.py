"""Chooses the move for each level of bot, from no more than a person in its seat could see."""

from __future__ import annotations

from collections.abc import Callable, Container
from random import Random

from ....protocol.scrabble.board import Play
from ... import kernel
from ...dictionary.lexicon import Lexicon
from ...dictionary.packed import PackedDictionary
from ..rules import Position
from . import leaves, simulation, worth
from .endgame import Endgame
from .engine import Effort, Engine, anagrams_of
from .generator import best_plays, find_plays, ranked
from .player_view import PASS, Choice, PlayerView

_EASY_CHOICES = 8  # The easy bot picks from this many of its best plays.
_EXPERTS_ENDING = Effort(depth=3, first_width=30, width=6, budget=600)
_CHAMPIONS_ENDING = Effort(depth=6, first_width=60, width=16, budget=10_000)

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
        return next((play for play in plays if worth.is_suitable(view, play)), None)

    position = (lexicon.fastest, view.board, view.layout, view.rack)
    # Listing every play is far slower, and is needed only if the best one is unsuitable.
    best = best_plays(*position)[:1]
    return first_suitable(best) or first_suitable(ranked(find_plays(*position)))


def expert(lexicon: Lexicon, view: PlayerView) -> Choice:
    """Choose the move of most worth, or look ahead in the endgame of two players."""
    engine = Engine.of(lexicon.fastest, view)
    if view.knows_other_rack:
        if engine:
            return engine.best_ending(_EXPERTS_ENDING)
        endgame = Endgame(lexicon.fastest, view.layout)
        return endgame.best_play(view.board, view.rack, view.unseen) or PASS
    if engine and view.bag_size:
        return next(iter(engine.best_moves(leaves.experts_table(), 1)), PASS)
    plays = best_plays(lexicon.fastest, view.board, view.layout, view.rack)
    rated = worth.by_worth(view, [*plays, *worth.swaps(view)])
    return rated[0].choice if rated else PASS


def champion(lexicon: Lexicon, view: PlayerView) -> Choice:
    """Choose the move that wins most often in simulation. Without the kernel, play as `expert`."""
    engine = Engine.of(lexicon.fastest, view)
    if engine and view.knows_other_rack:
        return engine.best_ending(_CHAMPIONS_ENDING)
    if engine is None or not view.bag_size:
        return expert(lexicon, view)
    if view.player_count > 2:
        # The simulation models one opponent, so only the richer values of leaves are used.
        return next(iter(engine.best_moves(leaves.champions_table(), 1)), PASS)
    return simulation.best_choice(engine)


def note_about(levels: Container[str]) -> str:
    """Return what people should know about bots of these levels on this machine, or ""."""
    if "champion" in levels and not kernel.AVAILABLE:
        return "Without the C kernel, champion plays as expert."
    return ""


def warm_up(lexicon: Lexicon) -> None:
    """Build what the quick bots use, so that the first move is as quick as the rest."""
    _ = lexicon.common, leaves.learned_evaluator()
    if isinstance(lexicon.fastest, PackedDictionary):
        _ = anagrams_of(lexicon.fastest.trie), leaves.experts_table()


def warm_up_champion(lexicon: Lexicon) -> None:
    """Build what `champion` uses, in the worker that it has to itself."""
    if isinstance(lexicon.fastest, PackedDictionary):
        _ = anagrams_of(lexicon.fastest.trie), leaves.experts_table(), leaves.champions_table()


def position_after(position: Position, choice: Choice, random: Random) -> Position:
    if isinstance(choice, Play):
        return position.after_play(choice)
    if choice == PASS:
        return position.after_pass()
    return position.after_swap(choice, position.bag_after_swap(choice, random))


def _swap_or_pass(view: PlayerView) -> str:
    return view.rack if view.may_swap else PASS


LEVELS: dict[str, Callable[[Lexicon, PlayerView], Choice]] = {
    "easy": easy,
    "greedy": greedy,
    "expert": expert,
    "champion": champion,
}

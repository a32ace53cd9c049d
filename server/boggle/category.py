"""Which rounds can set a personal best, and which earlier rounds each is compared with."""

from typing import Any

from ...protocol.boggle.board import WILDCARD
from ...protocol.history import CLOCKS, SoloKind
from .play.handicap import Handicap
from .play.state import RoundState
from .solo_spec import SoloSpec


def category_of(
    state: RoundState, solo_spec: SoloSpec | None, player: str, *, is_lesson: bool
) -> dict[str, Any] | None:
    """Return the category of a player's round, or None if their score cannot be a best.

    The keys are stored. A new one must be left out of rounds like those that are stored already.
    """
    kind = solo_spec.kind if solo_spec else None
    knows_words = is_lesson or kind in (SoloKind.GHOST, SoloKind.PRACTICE)
    shares_score = state.scorecards.is_cooperative and len(state.scorecards) > 1
    if knows_words or shares_score or state.scorecards[player].handicap != Handicap():
        return None

    board, rules = state.deal.board, state.deal.rules
    category: dict[str, Any] = {"size": f"{board.height}x{board.width}", "shortest": rules.shortest}
    if kind in CLOCKS:
        category.update(rules=kind, scoring=rules.name)
    else:
        category.update(rules=rules.name, seconds=float(rules.seconds) if rules.seconds else None)
    if wildcards := sum(row.count(WILDCARD) for row in board.rows):
        category["wildcards"] = wildcards
    return category

"""Converts a deal, which is the order of the bag and the settings, to and from its stored form."""

import json

from ...protocol.scrabble.layout import Layout
from ...protocol.scrabble.messages import ChallengeRule
from ..store.records import StoredDeal
from .settings import Settings


def write_deal(bag: str, settings: Settings) -> StoredDeal:
    # A reader of version 1 would skip the clocks and the challenges, and replay another game.
    has_club_rules = settings.game_seconds or settings.challenge_rule is not ChallengeRule.OFF
    version = 2 if has_club_rules else 1
    deal = json.dumps({"version": version, "bag": bag, "layout": str(settings.layout)}).encode()
    setup = {
        "seconds": settings.seconds,
        "hints": settings.hints,
        "game_seconds": settings.game_seconds,
        "challenge": settings.challenge_rule.value,
    }
    return StoredDeal.of(deal, setup)


def read_deal(stored: StoredDeal) -> tuple[str, Settings]:
    """Return the bag and the settings."""
    deal, setup = json.loads(stored.body), stored.setup
    return deal["bag"], Settings(
        Layout.from_line(deal["layout"]),
        setup["seconds"],
        setup["hints"],
        # The first release had neither of these.
        setup.get("game_seconds", 0),
        ChallengeRule(setup.get("challenge", ChallengeRule.OFF)),
    )

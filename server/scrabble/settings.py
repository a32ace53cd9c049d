"""What a host can set for Scrabble, by flag or on the form."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from ...protocol.scrabble.layout import SIDE, Layout, LayoutError
from ...protocol.scrabble.messages import ChallengeRule
from ..errors import InputError
from ..game.form import Field, Form, hints_field, read_time, show_time, time_field
from ..setting_values import MAX_SECONDS, one_of
from . import layouts

TURN_SECONDS = 90


@dataclass(frozen=True)
class Settings:
    layout: Layout = field(default_factory=layouts.shipped)
    seconds: float = TURN_SECONDS  # The time for each turn, or 0 for untimed.
    hints: bool = False
    game_seconds: int = 0  # Each player's time for the whole game, or 0 for no such clock.
    challenge_rule: ChallengeRule = ChallengeRule.OFF


def read_game_time(text: str) -> int:
    """Read minutes, or minutes and seconds such as 12:30, and return the seconds."""
    if text.lower() == "off":
        return 0
    try:
        seconds = read_time(text) if ":" in text else 60 * read_time(text)
    except InputError:
        seconds = None
    if seconds is None or seconds > MAX_SECONDS:
        raise InputError(f"'{text[:40]}' is not a number of minutes, 0 to {MAX_SECONDS // 60}")
    return max(1, round(seconds)) if seconds else 0


def read_challenge_rule(text: str) -> ChallengeRule:
    if text == "5":
        return ChallengeRule.FIVE
    return ChallengeRule(one_of(text, list(ChallengeRule)))


def _show_layout(layout: Layout) -> str:
    names = (name for name in layouts.SHIPPED_NAMES if layouts.shipped(name) == layout)
    return next(names, layout.name)


def _read_layout(text: str) -> Layout:
    """Read a shipped layout's name, or a whole layout. What a client sends never names a file."""
    if len(text) < SIDE**2:
        if layout := layouts.named(text):
            return layout
        choices = ", ".join(layouts.SHIPPED_NAMES)
        raise InputError(f"'{text[:40]}' is not one of {choices}; /layout takes a file that exists")
    try:
        return Layout.from_line(text)
    except LayoutError as error:
        raise InputError(str(error)) from None


FORM = Form[Settings](
    layout=Field(
        label="Layout",
        choices=" ".join(layouts.SHIPPED_NAMES),
        help="Where the premium squares are. For one of your own: /layout FILE",
        show=lambda settings: _show_layout(settings.layout),
        change=lambda settings, text: replace(settings, layout=_read_layout(text)),
        show_exactly=lambda settings: str(settings.layout),
    ),
    time=time_field(
        "Time for a turn", "0:30 1:00 1:30 3:00 5:00", "When it runs out, the turn passes."
    ),
    clock=Field(
        label="Time for the game",
        choices="untimed 5:00 10:00 15:00 25:00",
        help="Each player's. A minute over costs 10 points. Or type minutes, such as 20.",
        show=lambda settings: show_time(settings.game_seconds),
        change=lambda settings, text: replace(settings, game_seconds=read_game_time(text)),
    ),
    challenge=Field(
        label="Challenges",
        choices=" ".join(ChallengeRule),
        help="Non-words can be played. A wrong challenge costs a turn (double) or 5 points.",
        show=lambda settings: settings.challenge_rule.value,
        change=lambda settings, text: replace(settings, challenge_rule=read_challenge_rule(text)),
    ),
    hints=hints_field("The highest-scoring play. The review marks them."),
)

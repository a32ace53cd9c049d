"""What a host can set for Scrabble, by flag or on the form."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from ...protocol.scrabble.layout import SIDE, Layout, LayoutError
from ..errors import InputError
from ..game.form import Field, Form, hints_field, time_field
from . import layouts

TURN_SECONDS = 90


@dataclass(frozen=True)
class Settings:
    layout: Layout = field(default_factory=layouts.shipped)
    seconds: float = TURN_SECONDS  # The time for each turn, or 0 for untimed.
    hints: bool = False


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
    hints=hints_field("The highest-scoring play. The review marks them."),
)

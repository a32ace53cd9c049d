"""What a host can set for Scrabble, by flag or on the form."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from ....protocol.scrabble.layout import SIDE, Layout, LayoutError
from ...errors import InputError
from ...values import on_or_off
from ..form import Form, Line, read_time, show_time
from . import layouts

TURN_SECONDS = 90


@dataclass(frozen=True)
class Settings:
    layout: Layout = field(default_factory=layouts.shipped)
    seconds: float = TURN_SECONDS  # For each turn. 0 is untimed.
    hints: bool = False

    @property
    def values(self) -> dict[str, str]:
        """The form's values, but exact."""
        hints = FORM["hints"].show(self)
        return {"layout": str(self.layout), "time": repr(self.seconds), "hints": hints}

    def summary(self) -> str:
        turn = f"{show_time(self.seconds)} a turn" if self.seconds else "untimed"
        return f"{self.layout.name}, {turn}"


def _show_layout(layout: Layout) -> str:
    names = (name for name in layouts.SHIPPED_NAMES if layouts.shipped(name) == layout)
    return next(names, layout.name)


def _read_layout(text: str) -> Layout:
    """What a client sends never names a file."""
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
    layout=Line(
        "Layout",
        " ".join(layouts.SHIPPED_NAMES),
        "Where the premium squares are. For one of your own: /layout FILE",
        lambda s: _show_layout(s.layout),
        lambda s, text: replace(s, layout=_read_layout(text)),
    ),
    time=Line(
        "Time for a turn",
        "0:30 1:00 1:30 3:00 5:00 untimed",
        "When it runs out, the turn passes. Or type a time, such as 45.",
        lambda s: show_time(s.seconds),
        lambda s, text: replace(s, seconds=read_time(text)),
    ),
    hints=Line(
        "Hints",
        "off on",
        "The highest-scoring play. The review marks them.",
        lambda s: "on" if s.hints else "off",
        lambda s, text: replace(s, hints=on_or_off(text)),
    ),
)

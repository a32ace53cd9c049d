"""A game's settings as the host's form shows and changes them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

from ...protocol.messages import Setting
from ...protocol.text import clock
from ..errors import InputError
from ..setting_values import on_or_off, seconds

Settings = TypeVar("Settings")


@dataclass(frozen=True)
class Field(Generic[Settings]):
    """One setting, and how it goes to and from text."""

    label: str
    choices: str  # The usual values, separated by spaces.
    help: str  # It may have {placeholders}, which `Form.filled_in` fills.
    show: Callable[[Settings], str]
    change: Callable[[Settings, str], Settings]  # It raises InputError for a bad value.
    # It gives text that `change` reads back exactly, where `show` rounds the value or hides it.
    show_exactly: Callable[[Settings], str] | None = None


class Form(dict[str, Field[Settings]]):
    """A game's fields, by key."""

    def filled_in(self, settings: Settings, **placeholders: object) -> list[Setting]:
        return [
            Setting(
                key=key,
                label=field.label,
                value=field.show(settings),
                choices=field.choices.split(),
                help=field.help.format(**placeholders),
            )
            for key, field in self.items()
        ]

    def exact_values(self, settings: Settings) -> dict[str, str]:
        """Return the values from which `changed` would make these settings again."""
        values = {}
        for key, field in self.items():
            show = field.show_exactly or field.show
            values[key] = show(settings)
        return values

    def changed(self, settings: Settings, changes: Mapping[str, str]) -> Settings:
        """Return the settings with these changes made. Raises InputError for a bad change."""
        for key, text in changes.items():
            if key not in self:
                raise InputError(f"there is no setting '{key[:20]}'; /settings lists them")
            try:
                settings = self[key].change(settings, text)
            except InputError as error:
                raise InputError(f"{self[key].label.lower()}: {error}") from None
        return settings


def hints_field(help_text: str) -> Field[Any]:
    """Return the field for settings that have an attribute `hints`."""
    return Field(
        label="Hints",
        choices="off on",
        help=help_text,
        show=lambda settings: "on" if settings.hints else "off",
        change=lambda settings, text: replace(settings, hints=on_or_off(text)),
    )


def time_field(label: str, choices: str, help_text: str) -> Field[Any]:
    """Return the field for settings that have an attribute `seconds`, where 0 is untimed."""
    return Field(
        label=label,
        choices=f"{choices} untimed",
        help=f"{help_text} Or type a time, such as 45 or 2:30.",
        show=lambda settings: show_time(settings.seconds),
        change=lambda settings, text: replace(settings, seconds=read_time(text)),
        show_exactly=lambda settings: repr(settings.seconds),
    )


def show_time(value: float | None) -> str:
    return clock(value) if value else "untimed"


def read_time(text: str) -> float:
    """Return a typed time in seconds, or 0 for untimed."""
    return 0 if text.lower() in ("untimed", "none") else seconds(text)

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
    label: str
    choices: str
    help: str  # It may have {fields}.
    show: Callable[[Settings], str]
    change: Callable[[Settings, str], Settings]
    exact: Callable[[Settings], str] | None = None  # For `change`, if what is shown will not do.


class Form(dict[str, Field[Settings]]):
    """Its lines, by key."""

    def filled_in(self, settings: Settings, **fields: object) -> list[Setting]:
        return [
            Setting(
                key=key,
                label=line.label,
                value=line.show(settings),
                choices=line.choices.split(),
                help=line.help.format(**fields),
            )
            for key, line in self.items()
        ]

    def exact_values(self, settings: Settings) -> dict[str, str]:
        return {key: (line.exact or line.show)(settings) for key, line in self.items()}

    def changed(self, settings: Settings, changes: Mapping[str, str]) -> Settings:
        for key, text in changes.items():
            if key not in self:
                raise InputError(f"there is no setting '{key[:20]}'; /settings lists them")
            try:
                settings = self[key].change(settings, text)
            except InputError as error:
                raise InputError(f"{self[key].label.lower()}: {error}") from None
        return settings


def hints_field(meaning: str) -> Field[Any]:
    """For settings that have `hints`."""
    return Field(
        "Hints",
        "off on",
        meaning,
        lambda s: "on" if s.hints else "off",
        lambda s, text: replace(s, hints=on_or_off(text)),
    )


def time_field(label: str, choices: str, meaning: str) -> Field[Any]:
    """For settings that have `seconds`, of which 0 is untimed."""
    return Field(
        label,
        f"{choices} untimed",
        f"{meaning} Or type a time, such as 45 or 2:30.",
        lambda s: show_time(s.seconds),
        lambda s, text: replace(s, seconds=read_time(text)),
        lambda s: repr(s.seconds),
    )


def show_time(value: float | None) -> str:
    return clock(value) if value else "untimed"


def read_time(text: str) -> float:
    """0 is untimed."""
    return 0 if text.lower() in ("untimed", "none") else seconds(text)

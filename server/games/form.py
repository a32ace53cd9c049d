"""A game's settings as the host's form shows and changes them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Generic, TypeVar

from ...protocol.messages import Setting
from ...protocol.text import clock
from ..errors import InputError
from ..values import seconds

Settings = TypeVar("Settings")


@dataclass(frozen=True)
class Line(Generic[Settings]):
    label: str
    choices: str
    help: str  # It may have {fields}.
    show: Callable[[Settings], str]
    change: Callable[[Settings, str], Settings]


class Form(dict[str, Line[Settings]]):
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

    def changed(self, settings: Settings, changes: Mapping[str, str]) -> Settings:
        for key, text in changes.items():
            if key not in self:
                raise InputError(f"there is no setting '{key[:20]}'; /settings lists them")
            try:
                settings = self[key].change(settings, text)
            except InputError as error:
                raise InputError(f"{self[key].label.lower()}: {error}") from None
        return settings


def show_time(value: float | None) -> str:
    return clock(value) if value else "untimed"


def read_time(text: str) -> float:
    """0 is untimed."""
    return 0 if text.lower() in ("untimed", "none") else seconds(text)

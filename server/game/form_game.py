"""A game whose settings are all on its form, with none secret or for one round only."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from random import Random
from typing import Generic, Self

from ...protocol.messages import Setting
from ..workers.pool import Workshop
from .form import Form, Settings
from .interface import Game


@dataclass(frozen=True)
class Equipment:
    """What all of a server's rounds of a game share."""

    workshop: Workshop
    random: Random


class FormGame(Game, Generic[Settings]):
    lines: Form[Settings]

    def __init__(self, equipment: Equipment, settings: Settings) -> None:
        self.equipment, self.settings = equipment, settings

    @property
    def changes(self) -> Mapping[str, str]:
        return self.lines.exact_values(self.settings)

    def form(self) -> list[Setting]:
        return self.lines.filled_in(self.settings)

    def configured(self, changes: Mapping[str, str]) -> Self:
        return type(self)(self.equipment, self.lines.changed(self.settings, changes))

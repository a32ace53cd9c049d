"""A game whose settings are all on its form, with none secret or for one round only."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from random import Random
from typing import Generic, Self

from ...protocol.messages import Setting
from ..workers.pool import WorkerPool
from .form import Form, Settings
from .interface import Game


@dataclass(frozen=True)
class GameResources:
    """What all of a server's rounds of a game share."""

    workers: WorkerPool
    random: Random


class FormGame(Game, Generic[Settings]):
    lines: Form[Settings]

    def __init__(self, resources: GameResources, settings: Settings) -> None:
        self.resources, self.settings = resources, settings

    @property
    def changes(self) -> Mapping[str, str]:
        return self.lines.exact_values(self.settings)

    def form(self) -> list[Setting]:
        return self.lines.filled_in(self.settings)

    def configured(self, changes: Mapping[str, str]) -> Self:
        return type(self)(self.resources, self.lines.changed(self.settings, changes))

"""A base for a game whose form shows all of its settings. A new game should start from this."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from random import Random
from typing import Generic, Self

from ...protocol.messages import Setting
from ..dictionary.censor import Censor
from ..workers.pool import WorkerPool
from .form import Form, Settings
from .interface import Game


@dataclass(frozen=True)
class GameResources:
    """What all of a server's rounds of a game share."""

    workers: WorkerPool
    random: Random
    has_word: Callable[[str], bool]  # Of English.
    censor: Censor  # Of English.


class FormGame(Game, Generic[Settings]):
    """Implements the parts of `Game` that show, change and store settings, from its `fields`."""

    fields: Form[Settings]

    def __init__(self, resources: GameResources, settings: Settings) -> None:
        self.resources = resources
        self.settings = settings

    @property
    def workers(self) -> WorkerPool:
        return self.resources.workers

    def form(self) -> list[Setting]:
        return self.fields.filled_in(self.settings)

    def configured(self, changes: Mapping[str, str]) -> Self:
        return type(self)(self.resources, self.fields.changed(self.settings, changes))

    @property
    def rules_name(self) -> str:
        return self.name

    @property
    def stored_settings(self) -> Mapping[str, str]:
        return self.fields.exact_values(self.settings)

    def with_stored_settings(self, stored: Mapping[str, str]) -> Self:
        return self.configured(stored)

    @property
    def fingerprint(self) -> str:
        # Every setting is stored, so a room can go on whatever the server's flags have become.
        return ""

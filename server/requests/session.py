"""What the handler of a request is given: who is asking, where they sit, and what it may use."""

from collections.abc import Callable, Coroutine
from dataclasses import dataclass
from typing import Any

from ..game.interface import Round
from ..rooms.dealer import Change
from ..rooms.lobby import Lobby, Place
from ..rooms.seat import Visitor
from ..store import Store
from ..workers.vocabularies import Vocabularies
from .admission import Admission

# The rest of a request, once its handler has finished waiting. It is given the time.
LastStep = Callable[[float], None]
# What a handler returns if it has to wait.
Unfinished = Coroutine[Any, Any, LastStep | None]


@dataclass(frozen=True)
class Services:
    """The parts of the server that all sessions share."""

    lobby: Lobby
    store: Store
    admission: Admission
    vocabularies: Vocabularies


class Session:
    """A client that has been admitted and has a seat."""

    def __init__(self, services: Services, visitor: Visitor, place: Place) -> None:
        self.services = services
        self.visitor = visitor
        self.last_change: Change | None = None  # The latest change of settings that it asked for.
        # The past round that it opened last, whose words it may look up.
        self.reviewed_round: Round | None = None
        self.move_to(place)

    @property
    def place(self) -> Place:
        return Place(self.room, self.seat)

    def move_to(self, place: Place) -> None:
        self.room, self.seat = place

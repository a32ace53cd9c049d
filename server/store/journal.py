"""What has happened on a server since its last commit, and reading it back after a restart."""

import json
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from ..records import Dealt
from . import rounds
from .database import Database
from .rounds import Ending, Event, to_json

State = Mapping[str, Any]

# A server on a port picked by chance seldom comes back. A living one is heard from every second.
_ABANDONED_AFTER_SECONDS = 3600


@dataclass(frozen=True)
class Site:
    """Where a server listens. Its live rounds belong to that place, which no other can hold."""

    address: str
    temporary: bool


@dataclass
class Batch:
    clock: float = 0.0  # The server's, when the batch was taken.
    rounds: list[tuple[int, str, Dealt]] = field(default_factory=list)
    events: list[tuple[int, int, Event]] = field(default_factory=list)
    endings: list[Ending] = field(default_factory=list)
    rooms: dict[str, State | None] = field(default_factory=dict)  # None for one that has gone.


class Journal:
    def __init__(self) -> None:
        self._batch: Batch | None = None
        self._changed_rooms: dict[str, Callable[[], State | None]] = {}

    @property
    def is_empty(self) -> bool:
        return self._batch is None

    def open_batch(self) -> Batch:
        """Even with nothing added, the next commit will record the time."""
        if self._batch is None:
            self._batch = Batch()
        return self._batch

    def room_changed(self, key: str, state: Callable[[], State | None]) -> None:
        """`state` is called once for a batch, however often the room has changed."""
        self.open_batch()
        self._changed_rooms[key] = state

    def take(self, now: float) -> Batch:
        batch, self._batch = self.open_batch(), None
        batch.clock, batch.rooms = now, {key: get() for key, get in self._changed_rooms.items()}
        self._changed_rooms = {}
        return batch


def write(database: Database, site: Site, batch: Batch) -> None:
    now = time.time()
    for new_round in batch.rounds:
        rounds.add(database, *new_round)
    if batch.events:
        rounds.add_events(database, batch.events)
    for ending in batch.endings:
        rounds.end(database, ending, now)
    for key, state in batch.rooms.items():
        if state is None:
            database.execute("DELETE FROM rooms WHERE address = ? AND key = ?", (site.address, key))
        else:
            row = (site.address, key, to_json(state))
            database.execute("INSERT OR REPLACE INTO rooms VALUES (?, ?, ?)", row)
    server = (site.address, batch.clock, now, site.temporary)
    database.execute("INSERT OR REPLACE INTO servers VALUES (?, ?, ?, ?)", server)


def saved_rooms(database: Database, site: Site) -> tuple[float, dict[str, State]]:
    """The server's clock at its last commit, and its rooms as they then stood."""
    key = (site.address,)
    server = database.execute("SELECT clock FROM servers WHERE address = ?", key).fetchone()
    rows = database.execute("SELECT key, state FROM rooms WHERE address = ?", key)
    return server["clock"] if server else 0.0, {key: json.loads(state) for key, state in rows}


def abandoned_sites(database: Database) -> list[Site]:
    query = "SELECT address FROM servers WHERE temporary AND seen_at < ?"
    rows = database.execute(query, (time.time() - _ABANDONED_AFTER_SECONDS,))
    return [Site(address, temporary=True) for (address,) in rows]


def forget(database: Database, site: Site) -> None:
    database.execute("DELETE FROM rooms WHERE address = ?", (site.address,))
    database.execute("DELETE FROM servers WHERE address = ?", (site.address,))

"""What has happened on a server since its last commit, and reading it back after a restart.

The events of live rounds go into a log, a row for each commit. Filing each under its own round
would write a page for every round that had moved, and took ten times as long.
"""

import json
import time
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from . import rounds, saves
from .database import Database
from .records import StoredDeal
from .rounds import Ending, Event, to_json
from .saves import Saving

State = Mapping[str, Any]

# A round that outlasts this many commits is logged afresh, so that they can be deleted.
LONGEST_LOG = 100_000
_MOST_DELETED = 200  # By one commit, which everyone waits for.
_TABLES = ("log", "rooms", "servers")


@dataclass(frozen=True)
class Site:
    """Where a server listens. Its live rounds belong to that place, which no other can hold."""

    host: str
    port: int
    kept_seconds: float  # How long its rooms wait for a restart.

    @property
    def address(self) -> str:
        return f"{self.host} {self.port}"


@dataclass
class Batch:
    number: int
    clock: float = 0.0  # The server's, when the batch was taken.
    stale_before: int = 0  # The log's earlier rows can go.
    begun: list[tuple[int, str, StoredDeal]] = field(default_factory=list)
    events: list[tuple[int, int, Event]] = field(default_factory=list)  # Round, index and event.
    closed: list[tuple[int, list[Event]]] = field(default_factory=list)
    dropped: list[int] = field(default_factory=list)
    endings: list[Ending] = field(default_factory=list)
    savings: list[Saving] = field(default_factory=list)
    rooms: dict[str, State | None] = field(default_factory=dict)  # None for one that has gone.


@dataclass(frozen=True)
class Saved:
    """A server as it stood at its last commit."""

    clock: float
    last_batch: int
    rooms: dict[str, State]
    events: Mapping[int, list[Event]]  # Of its live rounds, by round.


class Journal:
    def __init__(self) -> None:
        self._batch: Batch | None = None
        self._last_batch = self._stale_before = 0
        self._changed_rooms: dict[str, Callable[[], State | None]] = {}
        # For each live round, oldest first: the batch that its log starts in, and its events.
        self._live: dict[int, tuple[int, list[Event]]] = {}

    @property
    def is_empty(self) -> bool:
        return self._batch is None

    def carry_on_from(self, saved: Saved) -> None:
        self._last_batch, self._stale_before = saved.last_batch, saved.last_batch + 1

    def open_batch(self) -> Batch:
        if self._batch is None:
            self._last_batch += 1
            self._batch = Batch(self._last_batch)
        return self._batch

    def note_time(self) -> None:
        """Have the next commit record the clock, though nothing else may have happened."""
        self.open_batch()

    def open_round(self, round_id: int, events: list[Event]) -> None:
        batch = self.open_batch()
        batch.events += ((round_id, index, event) for index, event in enumerate(events))
        self._live[round_id] = batch.number, list(events)

    def add_event(self, round_id: int, event: Event) -> None:
        events = self._live[round_id][1]
        self.open_batch().events.append((round_id, len(events), event))
        events.append(event)

    def events_of(self, round_id: int) -> list[Event]:
        return list(self._live[round_id][1])

    def close_round(self, round_id: int) -> None:
        if live := self._live.pop(round_id, None):
            self.open_batch().closed.append((round_id, live[1]))

    def drop_round(self, round_id: int) -> None:
        """It will have no place in the history."""
        del self._live[round_id]
        self.open_batch().dropped.append(round_id)

    def room_changed(self, key: str, state: Callable[[], State | None]) -> None:
        """`state` is called once for a batch, however often the room has changed."""
        self.open_batch()
        self._changed_rooms[key] = state

    def take(self, now: float) -> Batch:
        batch = self.open_batch()
        oldest = next(iter(self._live), None)
        needed_from = batch.number if oldest is None else self._live[oldest][0]
        if oldest is not None and batch.number - needed_from > LONGEST_LOG:
            self.open_round(oldest, self._live.pop(oldest)[1])
        self._stale_before = min(needed_from, self._stale_before + _MOST_DELETED)
        batch.clock, batch.stale_before = now, self._stale_before
        batch.rooms = {key: state() for key, state in self._changed_rooms.items()}
        self._batch, self._changed_rooms = None, {}
        return batch


def write(database: Database, site: Site, batch: Batch) -> None:
    now, address = time.time(), site.address
    for begun in batch.begun:
        rounds.add(database, *begun)
    if batch.events:
        entry = (address, batch.number, to_json(batch.events))
        database.execute("INSERT INTO log VALUES (?, ?, ?)", entry)
    for closed in batch.closed:
        rounds.close(database, *closed)
    for round_id in batch.dropped:
        database.execute("DELETE FROM rounds WHERE id = ?", (round_id,))
    for ending in batch.endings:
        rounds.end(database, ending, now)
    for saving in batch.savings:
        saves.write(database, saving, now)
    for key, state in batch.rooms.items():
        if state is None:
            database.execute("DELETE FROM rooms WHERE address = ? AND key = ?", (address, key))
        else:
            row = (address, key, to_json(state))
            database.execute("INSERT OR REPLACE INTO rooms VALUES (?, ?, ?)", row)
    database.execute(
        "DELETE FROM log WHERE address = ? AND batch < ?", (address, batch.stale_before)
    )
    server = (address, batch.clock, now, site.kept_seconds)
    database.execute("INSERT OR REPLACE INTO servers VALUES (?, ?, ?, ?)", server)


def read(database: Database, site: Site) -> Saved:
    address, last_batch = (site.address,), 0
    server = database.execute("SELECT clock FROM servers WHERE address = ?", address).fetchone()
    rows = database.execute("SELECT key, state FROM rooms WHERE address = ?", address)
    rooms = {key: json.loads(state) for key, state in rows}
    events = defaultdict[int, list[Event]](list)
    for row in database.execute("SELECT * FROM log WHERE address = ? ORDER BY batch", address):
        last_batch = row["batch"]
        for round_id, index, event in json.loads(row["events"]):
            events[round_id][index:] = [event]  # A round that was logged afresh starts again.
    return Saved(server["clock"] if server else 0.0, last_batch, rooms, events)


def write_last(database: Database, site: Site, batch: Batch) -> None:
    """For a server that will not be back, unless another has just done so."""
    if database.execute("SELECT 1 FROM servers WHERE address = ?", (site.address,)).fetchone():
        write(database, site, batch)
        _forget(database, site)


def sites(database: Database) -> list[tuple[Site, bool]]:
    """Each that is known, and whether it has been silent for longer than its rooms wait."""
    found = []
    for row in database.execute("SELECT * FROM servers").fetchall():
        host, port = row["address"].split()
        is_overdue = time.time() >= row["seen_at"] + row["kept_seconds"]
        found.append((Site(host, int(port), row["kept_seconds"]), is_overdue))
    return found


def has_rooms(database: Database, site: Site) -> bool:
    query = "SELECT 1 FROM rooms WHERE address = ?"
    return database.execute(query, (site.address,)).fetchone() is not None


def move(database: Database, old: Site, new: Site) -> None:
    _forget(database, new)
    for table in _TABLES:
        database.execute(
            f"UPDATE {table} SET address = ? WHERE address = ?", (new.address, old.address)
        )


def _forget(database: Database, site: Site) -> None:
    for table in _TABLES:
        database.execute(f"DELETE FROM {table} WHERE address = ?", (site.address,))

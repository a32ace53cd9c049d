"""Stores a server's rooms and live rounds, a batch at a time, and reads them back after a restart.

The events of live rounds go into a log, with a row for each batch. Storing each event with its
own round would write a page for every round that had a move, and took ten times as long.
"""

import json
import time
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from . import rivals, rounds, saves
from .database import Database, to_json
from .journal import Batch, StoredState
from .records import Event

_TABLES = ("log", "rooms", "servers")


@dataclass(frozen=True)
class Site:
    """Where a server listens. Its rooms are stored under this, which no two servers can share."""

    host: str
    port: int
    kept_seconds: float  # How long its rooms wait for a restart.

    @property
    def address(self) -> str:
        return f"{self.host} {self.port}"


@dataclass(frozen=True)
class ServerState:
    """A server as it stood at its last commit."""

    clock: float
    last_batch: int
    rooms: dict[str, StoredState]
    events: Mapping[int, list[Event]]  # The events of each live round, by the round's id.


def write(database: Database, site: Site, batch: Batch) -> None:
    now = time.time()
    address = site.address
    for round_id, game, deal in batch.begun:
        rounds.add(database, round_id, game, deal)
    for round_id, saved in batch.continued:
        saves.add_continuation(database, round_id, saved)
    if batch.events:
        entry = (address, batch.number, to_json(batch.events))
        database.execute("INSERT INTO log VALUES (?, ?, ?)", entry)
    for round_id, encoded_events in batch.closed:
        rounds.close(database, round_id, encoded_events)
    for round_id in batch.dropped:
        rounds.delete(database, round_id)
    for ending in batch.endings:
        rounds.end(database, ending, now)
    for amendment in batch.amendments:
        rounds.amend(database, amendment)
    rivals.count_some(database)
    for change in batch.save_changes:
        saves.write(database, change, now)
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


def read(database: Database, site: Site) -> ServerState:
    address = (site.address,)
    server = database.execute("SELECT clock FROM servers WHERE address = ?", address).fetchone()
    rows = database.execute("SELECT key, state FROM rooms WHERE address = ?", address)
    rooms = {key: json.loads(state) for key, state in rows}
    last_batch = 0
    events = defaultdict[int, list[Event]](list)
    for row in database.execute("SELECT * FROM log WHERE address = ? ORDER BY batch", address):
        last_batch = row["batch"]
        for round_id, index, event in json.loads(row["events"]):
            # The index goes back to 0 where a round was logged again from its start.
            events[round_id][index:] = [event]
    return ServerState(server["clock"] if server else 0.0, last_batch, rooms, events)


def write_last(database: Database, site: Site, batch: Batch) -> None:
    """Write the last batch of a server that will not be back, and forget that server.

    It does nothing if another server has just done the same.
    """
    if database.execute("SELECT 1 FROM servers WHERE address = ?", (site.address,)).fetchone():
        write(database, site, batch)
        _forget(database, site)


def sites(database: Database) -> list[tuple[Site, bool]]:
    """Return each known site, and whether it has been silent for longer than its rooms wait."""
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
    """Give all that is stored for one site to another."""
    _forget(database, new)
    for table in _TABLES:
        database.execute(
            f"UPDATE {table} SET address = ? WHERE address = ?", (new.address, old.address)
        )


def _forget(database: Database, site: Site) -> None:
    for table in _TABLES:
        database.execute(f"DELETE FROM {table} WHERE address = ?", (site.address,))

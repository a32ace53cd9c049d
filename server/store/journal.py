"""Collects what has happened on a server since its last commit, as the next batch to write.

The journal is in memory, and touches no database. `server_state.py` writes each batch, and reads
a server's state back after a restart.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..steps import Steps
from .database import to_json
from .records import Event, SavedRound, StoredDeal
from .rounds import Amendment, Ending
from .saves import SaveChange

# A room or a part of one, in values that JSON can hold.
StoredState = Mapping[str, Any]

# A round that outlasts this many batches is logged again from its start, so that they can go.
MAX_BATCHES_LOGGED = 100_000
# Everyone waits for a commit, so each deletes only a few old batches.
_MAX_BATCHES_DELETED = 200
_EVENTS_IN_A_STEP = 500


@dataclass
class Batch:
    """All that one commit writes."""

    number: int
    clock: float = 0.0  # The server's time when the batch was taken.
    stale_before: int = 0  # The logged batches with lower numbers can be deleted.
    begun: list[tuple[int, str, StoredDeal]] = field(default_factory=list)  # Round, game and deal.
    events: list[tuple[int, int, Event]] = field(default_factory=list)  # Round, index and event.
    continued: list[tuple[int, SavedRound]] = field(default_factory=list)  # Round and its save.
    closed: list[tuple[int, str]] = field(default_factory=list)  # Round and its events, as JSON.
    dropped: list[int] = field(default_factory=list)
    endings: list[Ending] = field(default_factory=list)
    amendments: list[Amendment] = field(default_factory=list)
    save_changes: list[SaveChange] = field(default_factory=list)
    # The state of each room that has changed, or None for one that has closed.
    rooms: dict[str, StoredState | None] = field(default_factory=dict)


def encode_events(events: list[Event]) -> Steps[str]:
    """Return the events as a JSON array. In one call, that could hold the GIL too long."""
    parts = []
    for start in range(0, len(events), _EVENTS_IN_A_STEP):
        array = to_json(events[start : start + _EVENTS_IN_A_STEP])
        parts.append(array.removeprefix("[").removesuffix("]"))
        yield
    return f"[{','.join(parts)}]"


class _LiveRound(NamedTuple):
    first_batch: int  # The batch in which the log of its events starts.
    events: list[Event]


class Journal:
    def __init__(self) -> None:
        self._batch: Batch | None = None
        self._last_batch = 0
        self._stale_before = 0
        self._changed_rooms: dict[str, Callable[[], StoredState | None]] = {}
        self._live: dict[int, _LiveRound] = {}  # By the round's id, the oldest first.

    @property
    def is_empty(self) -> bool:
        return self._batch is None

    def continue_after(self, last_batch: int) -> None:
        """Number the batches on from those of the server's last run."""
        self._last_batch = last_batch
        self._stale_before = last_batch + 1

    def record_clock(self) -> None:
        """Have the next commit store the time, even if nothing else happens."""
        self._open_batch()

    def begin_round(self, round_id: int, game: str, deal: StoredDeal) -> None:
        self._open_batch().begun.append((round_id, game, deal))
        self.log_round(round_id, [])

    def note_continuation(self, round_id: int, saved: SavedRound) -> None:
        """Note that a round which has just begun goes on from a save in the store."""
        self._open_batch().continued.append((round_id, saved))

    def log_round(self, round_id: int, events: list[Event]) -> None:
        """Start the log of a live round in this batch, with the events that it has had so far."""
        batch = self._open_batch()
        batch.events += ((round_id, index, event) for index, event in enumerate(events))
        self._live[round_id] = _LiveRound(batch.number, list(events))

    def add_event(self, round_id: int, event: Event) -> None:
        events = self._live[round_id].events
        self._open_batch().events.append((round_id, len(events), event))
        events.append(event)

    def events_of(self, round_id: int) -> list[Event]:
        return list(self._live[round_id].events)

    def close_round(self, round_id: int, encoded_events: str = "") -> None:
        """Move a round's events from the log to the round itself, if it is still live.

        A caller that has time for steps gives what `encode_events` made of them.
        """
        if live := self._live.pop(round_id, None):
            self._open_batch().closed.append((round_id, encoded_events or to_json(live.events)))

    def drop_round(self, round_id: int) -> None:
        """Delete a live round, so that it has no place in the history."""
        del self._live[round_id]
        self._open_batch().dropped.append(round_id)

    def add_ending(self, ending: Ending) -> None:
        self._open_batch().endings.append(ending)

    def amend(self, amendment: Amendment) -> None:
        self._open_batch().amendments.append(amendment)

    def change_save(self, change: SaveChange) -> None:
        self._open_batch().save_changes.append(change)

    def room_changed(self, key: str, get_state: Callable[[], StoredState | None]) -> None:
        """Have the next commit store a room. `get_state` is called once for each batch."""
        self._open_batch()
        self._changed_rooms[key] = get_state

    def take_batch(self, now: float) -> Batch:
        """Return all that has been noted, and start again with nothing."""
        batch = self._open_batch()
        oldest_needed = batch.number
        if self._live:
            round_id, oldest = next(iter(self._live.items()))
            oldest_needed = oldest.first_batch
            if batch.number - oldest.first_batch > MAX_BATCHES_LOGGED:
                del self._live[round_id]
                self.log_round(round_id, oldest.events)
        self._stale_before = min(oldest_needed, self._stale_before + _MAX_BATCHES_DELETED)
        batch.clock = now
        batch.stale_before = self._stale_before
        batch.rooms = {key: get_state() for key, get_state in self._changed_rooms.items()}
        self._batch = None
        self._changed_rooms = {}
        return batch

    def _open_batch(self) -> Batch:
        if self._batch is None:
            self._last_batch += 1
            self._batch = Batch(self._last_batch)
        return self._batch

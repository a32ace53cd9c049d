"""Paces what a room sends to everyone: its roster, its details, and the results of a round.

The room notes here that something must be sent, and its next tick sends it. So a burst of
changes costs one message, and a crowd's results are spread over several ticks.
"""

import math
from collections.abc import Iterable, Mapping
from heapq import nlargest
from itertools import islice

from ...protocol.framing import Message, Packed, encode_frame
from . import messages
from .match import Match
from .members import Members
from .recorded_round import RecordedRound
from .seat import Seat, Status
from .settings import RoomSettings

# Without a limit, what a room is sent would grow with the square of its size.
_MAX_LISTED = 50
# The gap between two rosters grows with the room, and is longer if only scores have changed.
_ROSTER_GAP_SECONDS_PER_MEMBER = 0.001
_PROGRESS_GAP_SECONDS = 1.0
_MAX_RESULTS_AT_ONCE = 16


class Broadcasts:
    def __init__(self, members: Members) -> None:
        self._members = members
        self._roster_sent_at = -math.inf
        self.roster_due_at = math.inf
        self._awaiting_details: set[Seat] = set()
        self._awaiting_results: dict[Seat, None] = {}  # It serves as a set that keeps its order.

    @property
    def due_at(self) -> float:
        """When there is next anything to send."""
        if self._awaiting_details or self._awaiting_results:
            return -math.inf
        return self.roster_due_at

    def queue_roster(self, *, progress_only: bool = False) -> None:
        gap = len(self._members) * _ROSTER_GAP_SECONDS_PER_MEMBER
        if progress_only:
            gap = max(gap, _PROGRESS_GAP_SECONDS)
        self.roster_due_at = min(self.roster_due_at, self._roster_sent_at + gap)

    def send_roster(
        self, current: RecordedRound | None, totals: Mapping[str, int], needed: int, now: float
    ) -> None:
        """Send the roster to all. Anyone whom it does not list gets their own row beside it."""
        self._roster_sent_at = now
        self.roster_due_at = math.inf
        rows = {}
        watchers = []
        for seat in self._members:
            if seat.status is not Status.WATCHING:
                rows[seat] = messages.roster_row(seat, current, totals)
            elif seat.peer:
                watchers.append(seat.name)
        listed = list(rows)
        if len(listed) > _MAX_LISTED:
            listed = nlargest(_MAX_LISTED, listed, key=lambda seat: rows[seat]["progress"])
        listed_rows = [rows.pop(seat) for seat in listed]
        host = self._members.host
        roster = {
            "type": "roster",
            # Where many players get a message of their own, the list is encoded only once.
            "players": Packed(listed_rows) if rows else listed_rows,
            "unlisted": len(rows),
            "needed": needed,
            "host": host.name if host else None,
            "watchers": watchers[:_MAX_LISTED],
            "playing": current is not None,
            "headline": current.round.headline() if current else "",
        }
        frame = encode_frame(roster)
        for seat in self._members:
            if seat.peer and seat in rows:
                seat.send({**roster, "you": rows[seat]})
            elif seat.peer:
                seat.peer.send_frame(frame)

    def send_round(self, current: RecordedRound, match: Match, now: float) -> None:
        """Send everyone the round as it stands. Those who are not playing get a watcher's view."""
        watchers_frame = encode_frame(current.view(None, match, now))
        for seat in self._members:
            if seat.peer and seat.status is Status.PLAYING:
                seat.send(current.view(seat.name, match, now))
            elif seat.peer:
                seat.peer.send_frame(watchers_frame)

    def queue_details(self, seats: Iterable[Seat]) -> None:
        self._awaiting_details.update(seats)

    def send_details(self, room_name: str, settings: RoomSettings) -> None:
        if self._awaiting_details:
            message = messages.details(room_name, settings)
            while self._awaiting_details:
                self._awaiting_details.pop().send(message)

    def queue_results(self, seats: Iterable[Seat]) -> None:
        self._awaiting_results.update(dict.fromkeys(seats))

    def send_results(self, limit: int = _MAX_RESULTS_AT_ONCE) -> None:
        """Send the first few queued results. Each takes some work, so the rest wait for a tick."""
        for seat in list(islice(self._awaiting_results, limit)):
            self._send_results_to(seat, {})

    def flush_results(self, seat: Seat) -> None:
        """Send a seat's results now if they are queued, so that nothing overtakes them."""
        if seat in self._awaiting_results:
            self._send_results_to(seat, {})

    def resend_results(self, seat: Seat, match: Match) -> None:
        """Send the results to a client that is back. They include the round, which it may lack."""
        if seat.last_round:
            dealt = seat.last_round.view(_name_in(seat.last_round, seat), match, now=0.0)
            self._send_results_to(seat, {"dealt": dealt})

    def _send_results_to(self, seat: Seat, extra_fields: Message) -> None:
        self._awaiting_results.pop(seat, None)
        finished = seat.last_round
        assert finished
        if seat.peer:
            seat.send({**finished.results(_name_in(finished, seat)), **extra_fields})
        if not self._awaiting_results:
            finished.forget_results()


def _name_in(finished: RecordedRound, seat: Seat) -> str | None:
    """Return the seat's name if it played in the round, or None if it only watched."""
    return seat.name if seat.name in finished.entrants else None

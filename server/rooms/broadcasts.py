"""Paces what a room sends to everyone: its roster, its details, and the results of a round.

The room notes here that something must be sent, and sends it a little later. So a burst of changes
costs one message. What takes some work for each seat is sent in steps.
"""

import math
from collections.abc import Iterable
from heapq import nlargest

from ...protocol.framing import Packed, encode_frame
from ..game.interface import Seating
from ..steps import Steps
from . import messages
from .match import Match
from .members import Members
from .moderation import Moderation
from .recorded_round import RecordedRound
from .seat import Seat, Status
from .settings import RoomSettings

# Without a limit, what a room is sent would grow with the square of its size.
_MAX_LISTED = 50
# The gap between two rosters grows with the room, and is longer if only scores have changed.
_ROSTER_GAP_SECONDS_PER_MEMBER = 0.001
_PROGRESS_GAP_SECONDS = 1.0


class Broadcasts:
    def __init__(self, members: Members) -> None:
        self._members = members
        self._roster_sent_at = -math.inf
        self.roster_due_at = math.inf
        self._awaiting_details: set[Seat] = set()
        # For each seat, whether its results must include the round, which its client may lack.
        self._awaiting_results: dict[Seat, bool] = {}

    @property
    def due_at(self) -> float:
        """When there is next anything to send."""
        if self._awaiting_details:
            return -math.inf
        return self.roster_due_at

    def queue_roster(self, *, progress_only: bool = False) -> None:
        gap = len(self._members) * _ROSTER_GAP_SECONDS_PER_MEMBER
        if progress_only:
            gap = max(gap, _PROGRESS_GAP_SECONDS)
        self.roster_due_at = min(self.roster_due_at, self._roster_sent_at + gap)

    def send_roster(
        self,
        current: RecordedRound | None,
        match: Match,
        moderation: Moderation,
        needed: int,
        now: float,
        *,
        needs_host: bool,
    ) -> Steps[None]:
        """Send the roster to all. Anyone whom it does not list gets their own row beside it."""
        self._roster_sent_at = now
        self.roster_due_at = math.inf
        rows = {}
        watchers: list[Seat] = []
        seats = list(self._members)
        for seat in seats:
            if seat.status is not Status.WATCHING:
                rows[seat] = messages.roster_row(seat, current, match)
                if moderation.is_muted(seat):
                    rows[seat]["muted"] = True
            elif seat.peer and len(watchers) < _MAX_LISTED:
                watchers.append(seat)
            if len(seats) > _MAX_LISTED:
                yield
        listed = list(rows)
        if len(listed) > _MAX_LISTED:
            listed = nlargest(_MAX_LISTED, listed, key=lambda seat: rows[seat]["progress"])
        listed_rows = [rows.pop(seat) for seat in listed]
        host = self._members.host
        roster: dict[str, object] = {
            "type": "roster",
            # Where many players get a message of their own, the list is encoded only once.
            "players": Packed(listed_rows) if rows else listed_rows,
            "unlisted": len(rows),
            "needed": needed,
            "host": host.name if host else None,
            "watchers": [seat.name for seat in watchers],
            "playing": current is not None,
            "headline": current.round.headline() if current else "",
        }
        if needs_host:
            roster["needs_host"] = True
        if match.team_count:
            roster["teams"] = messages.team_rows(current, match)
        if muted_watchers := [seat.name for seat in watchers if moderation.is_muted(seat)]:
            roster["muted_watchers"] = muted_watchers
        if banned := moderation.banned_names:
            roster["banned"] = banned[-_MAX_LISTED:]
        frame = encode_frame(roster)
        for seat in seats:
            if self._roster_sent_at != now:
                return  # A newer roster is being sent, and this one must not come after it.
            if seat.peer and seat in rows:
                seat.send({**roster, "you": rows[seat]})
                yield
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

    def send_clock(
        self, current: RecordedRound, match: Match, seating: Seating, now: float
    ) -> None:
        """Send the round again to all who are shown it, for its time left or its pause."""
        if seating.is_public:
            self.send_round(current, match, now)
            return
        for seat in self._members:
            if seat.status is Status.WATCHING:
                seat.send(current.view(None, match, now))
            elif seat.status in (Status.PLAYING, Status.DONE) and seat.peer:
                seat.send(messages.players_view(current, seat, match, now))

    def queue_details(self, seats: Iterable[Seat]) -> None:
        self._awaiting_details.update(seats)

    def send_details(self, room_name: str, settings: RoomSettings) -> None:
        if self._awaiting_details:
            message = messages.details(room_name, settings)
            while self._awaiting_details:
                self._awaiting_details.pop().send(message)

    def queue_results(self, seats: Iterable[Seat], *, with_round: bool = False) -> None:
        self._awaiting_results.update(dict.fromkeys(seats, with_round))

    def owes_results_to(self, seat: Seat) -> bool:
        return seat in self._awaiting_results

    def send_results(self, match: Match) -> Steps[None]:
        """Send each queued seat the results of its last round."""
        while self._awaiting_results:
            seat = next(iter(self._awaiting_results))
            with_round = self._awaiting_results.pop(seat)
            finished = seat.last_round
            if seat.peer and finished and finished.has_results:
                name = _entrant_name(seat, finished)
                results = yield from finished.results(name)
                if seat in self._awaiting_results:
                    continue  # Its client has reconnected meanwhile, and so it is queued again.
                if with_round:
                    seat.send({**results, "dealt": finished.view(name, match, now=0.0)})
                    if finished.is_amended:
                        # A client ignores results that it has had, but these may have changed.
                        seat.send({**results, "type": "amended"})
                else:
                    seat.send(results)
                yield

    def send_amended(self, finished: RecordedRound) -> Steps[None]:
        """Send a round's changed results to all who have had its results."""
        for seat in list(self._members):
            if seat.peer and seat.last_round is finished and not self.owes_results_to(seat):
                results = yield from finished.results(_entrant_name(seat, finished))
                seat.send({**results, "type": "amended"})
                yield

    def cancel_results(self) -> None:
        self._awaiting_results.clear()


def _entrant_name(seat: Seat, finished: RecordedRound) -> str | None:
    """Return the name under which a seat played a round, or None if it only watched."""
    name = seat.name_in(finished)
    return name if name in finished.entrants else None

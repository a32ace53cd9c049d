"""What a room tells everyone about itself, and when. A burst of changes costs one message."""

from __future__ import annotations

import math
import weakref
from heapq import nlargest
from typing import TYPE_CHECKING

from ...protocol.framing import Packed, encode_frame
from ...protocol.messages import Player, RoomDetails
from . import referee, seating
from .seat import Seat, Status
from .settings import Change, RoomSettings

if TYPE_CHECKING:
    from .room import Room

# Or what a room is sent would grow with the square of its size.
MOST_LISTED = 50
PROGRESS_EVERY_SECONDS = 1.0
_SECONDS_FOR_EACH_READER = 0.001
_RESULTS_AT_ONCE = 16


class Bulletins:
    def __init__(self, room: Room) -> None:
        self._room: Room = weakref.proxy(room)  # So that a closed room is freed at once.
        self._roster_sent_at, self._roster_due_at = -math.inf, math.inf
        self._owed_details: set[Seat] = set()
        self._owed_results: dict[Seat, None] = {}

    @property
    def due_at(self) -> float:
        return -math.inf if self._owed_details or self._owed_results else self._roster_due_at

    def roster_changed(self, *, progress_only: bool = False) -> None:
        gap = len(self._room.members) * _SECONDS_FOR_EACH_READER
        gap = max(gap, PROGRESS_EVERY_SECONDS) if progress_only else gap
        self._roster_due_at = min(self._roster_due_at, self._roster_sent_at + gap)

    def owe_details(self, *seats: Seat) -> None:
        self._owed_details.update(seats)

    def owe_results(self, seats: list[Seat]) -> None:
        self._owed_results.update(dict.fromkeys(seats))

    def send_results(self, most: int = _RESULTS_AT_ONCE) -> None:
        """Each takes some work, so a crowd's go out over several sweeps."""
        for seat in list(self._owed_results)[:most]:
            self.settle_results(seat)

    def settle_results(self, seat: Seat) -> None:
        """Before anything is sent that must come after them."""
        if seat in self._owed_results:
            del self._owed_results[seat]
            self.show_results(seat, with_round=False)

    def show_results(self, seat: Seat, *, with_round: bool) -> None:
        """A client that has just come back may never have seen the round."""
        self._owed_results.pop(seat, None)
        if last := seat.last_round:
            player = seat.name if seat.name in last.entrants else None
            if seat.peer:
                dealt = {"dealt": referee.view(self._room, last, player, 0.0)} if with_round else {}
                seat.send({**last.results(player), **dealt})
            if not self._owed_results:
                last.forget_results()

    def send_details(self) -> None:
        if self._owed_details:
            message = details(self._room.name, self._room.settings)
            while self._owed_details:
                self._owed_details.pop().send(message)

    def send_due(self, now: float) -> None:
        self.send_results()
        self.send_details()
        if now >= self._roster_due_at:
            self._roster_sent_at, self._roster_due_at = now, math.inf
            _send_roster(self._room)


def describe_change(change: Change, settings: RoomSettings) -> str:
    """In the form's own words, which give away no secret."""
    changed = [field for field in settings.form() if field["key"] in change.values]
    values = ", ".join(f"{field['label'].lower()}: {field['value']}" for field in changed)
    return f"{change.by.name} changed {values or 'nothing'}"


def details(name: str, settings: RoomSettings) -> RoomDetails:
    game = settings.game
    return RoomDetails(
        type="room",
        name=name,
        game=game.name,
        summary=settings.summary(),
        settings=settings.form(),
        bot_levels=list(game.bot_levels),
        handicaps=list(game.handicaps),
        most_players=max(game.table_sizes) if game.table_sizes else None,
    )


def _send_roster(room: Room) -> None:
    members, current, host = room.members, room.current, room.members.host
    players = {
        seat: _describe(seat, room) for seat in members if seat.status is not Status.WATCHING
    }
    listed = list(players)
    if len(listed) > MOST_LISTED:
        listed = nlargest(MOST_LISTED, listed, key=lambda seat: players[seat]["progress"])
    watchers = [seat.name for seat in members if seat.status is Status.WATCHING and seat.peer]
    roster = {
        "type": "roster",
        "players": [players.pop(seat) for seat in listed],
        "unlisted": len(players),
        "needed": max(room.players_needed, seating.people_needed(room, members)),
        "host": host.name if host else None,
        "watchers": watchers[:MOST_LISTED],
        "playing": current is not None,
        "headline": current.round.headline() if current else "",
    }
    frame = encode_frame(roster)
    if players:
        roster["players"] = Packed(roster["players"])
    for seat in members:
        if seat.peer:
            you = players.get(seat)
            seat.peer.send_frame(encode_frame({**roster, "you": you}) if you else frame)


def _describe(seat: Seat, room: Room) -> Player:
    player: Player = {
        "name": seat.name,
        "status": seat.status if seat.peer or seat.bot else "offline",
        "progress": room.current.round.progress(seat.name) if room.current else 0,
        "total": room.match.totals.get(seat.name, 0),
    }
    if seat.is_present and not seat.peer:
        player["awaited"] = room.current is None or seat.status is Status.PLAYING
    if seat.bot:
        player["bot"] = seat.bot
    if seat.handicap:
        player["handicap"] = seat.handicap
    if note := room.current and room.current.round.note_on(seat.name):
        player["note"] = note
    if seat.party:
        player["party"] = list(seat.party)
    return player

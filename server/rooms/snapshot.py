"""A room as it is stored, so that it can outlast its server. docs/file-formats.md has the form."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING

from ..store import rounds
from ..store.journal import Saved, State
from . import referee
from .match import Match
from .recorded_round import RecordedRound
from .seat import Seat, Status

if TYPE_CHECKING:
    from .room import Room


def save(room: Room) -> State:
    departed, match = room.members.departed.values(), room.match
    last_rounds = {seat.last_round for seat in (*room.members, *departed)}
    return {
        "name": room.name,
        "game": room.game.name,
        "origin": room.game.origin,
        "settings": room.settings.saved(),
        "players_needed": room.players_needed,
        "match": {
            "rules_name": match.rules_name,
            "rounds": match.rounds,
            "started": match.started,
            "totals": dict(match.totals),
        },
        "current": room.current and room.current.id,
        "rounds": [each.saved() for each in {room.current, *last_rounds} if each],
        "seats": list(map(_save_seat, room.members)),
        "departed": list(map(_save_seat, departed)),
    }


def restore(room: Room, state: State, server: Saved, now: float) -> None:
    """Fill a new room."""
    services, saved_rounds = room.services, {each["id"]: each for each in state["rounds"]}

    @cache
    def replay(round_id: int) -> RecordedRound:
        stored = services.store.now(rounds.load, round_id)
        if round_id == state["current"]:
            stored = replace(stored, events=server.events[round_id])
        game = room.settings.games[stored.game]
        return RecordedRound.replay(
            game, stored, saved_rounds[round_id], server.clock, services.journal
        )

    def restore_seat(saved: State) -> Seat:
        seat = Seat(
            name=saved["name"],
            token=saved["token"],
            owner=saved["owner"],
            counts=saved["counts"],
            status=saved["status"],
            bot=saved["bot"],
            handicap=saved["handicap"],
            has_played=saved["has_played"],
            is_present=saved["is_present"],
            is_on_results=saved["is_on_results"],
            dropped_at=now,
            ready_at=now,
        )
        seat.status, seat.party = Status(seat.status), saved.get("party", ())
        seat.last_round = saved["last_round"] and replay(saved["last_round"])
        return seat

    room.is_suspended = True
    room.players_needed = state["players_needed"]
    match = state["match"]
    room.match = Match(
        match["rules_name"], match["rounds"], match["started"], Counter(match["totals"])
    )
    if current := state["current"]:
        room.current = replay(current)
        services.journal.open_round(current, server.events[current])
        referee.note_deal(room)
    seats, departed = (list(map(restore_seat, state[part])) for part in ("seats", "departed"))
    room.members.departed = {seat.owner: seat for seat in departed if seat.owner}
    for seat in seats:
        room.members.add(seat)
        if not seat.bot:
            services.directory.add(room, seat)


def _save_seat(seat: Seat) -> State:
    fields = {
        "name": seat.name,
        "token": seat.token,
        "owner": seat.owner,
        "counts": seat.counts,
        "status": seat.status,
        "bot": seat.bot,
        "handicap": seat.handicap,
        "has_played": seat.has_played,
        "is_present": seat.is_present,
        "is_on_results": seat.is_on_results,
    }
    return fields | {"last_round": seat.last_round and seat.last_round.id, "party": seat.party}

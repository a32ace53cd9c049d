"""Starts and ends a room's rounds, and shows them to those who are there."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from ...protocol.errors import Code
from ...protocol.framing import Message, encode_frame
from ...protocol.messages import error
from ...protocol.text import counted
from ..errors import InputError
from ..store.records import Entry
from . import seating
from .recorded_round import RecordedRound
from .seat import Seat, Status

if TYPE_CHECKING:
    from .room import Room

# Once this many have come and gone in a round, latecomers wait for the next.
_MOST_PASSERS_BY = 1000


def start_if_ready(room: Room, now: float) -> None:
    if room.current or room.is_closed or not room.dealer.is_ready:
        return
    present = [seat for seat in room.members if seat.is_present and seat.is_person_playing]
    ready = [seat for seat in present if seat.status is Status.READY and seat.peer]
    forced = room.starter is not None and room.starter.peer is not None
    if len(ready) >= seating.people_needed(room, ready) and (
        forced or len(ready) >= max(room.players_needed, len(present))
    ):
        _deal(room, ready, now)


def start(room: Room, current: RecordedRound, now: float) -> None:
    room.players_needed, room.starter, room.current = 1, None, current
    room.match = room.match.go_on(room.game.rules_name, room.settings.rounds)
    room.note_change()
    note_deal(room)
    if room.game.table_sizes and not current.entrants:
        for seat, party in seating.line_up(room, room.game.table_sizes):
            current.join(seat.name, _entry(seat) | {"party": party}, now)
    for seat in room.members:
        is_ready = seat.status is Status.READY and (seat.peer or seat.bot)
        if is_ready or seat.status is Status.WATCHING or room.game.table_sizes:
            enter(room, current, seat, now)
    room.log("round %d began with %s", room.match.started, counted(len(current.entrants), "player"))


def note_deal(room: Room) -> None:
    if room.current and room.game.table_sizes:
        room.services.live_deals.add(room.current.round.dealt().deal_id)


def enter(room: Room, current: RecordedRound, seat: Seat, now: float) -> None:
    room.bulletins.settle_results(seat)
    seat.is_on_results = False
    entry = current.entrants.get(seat.name)
    is_entrant = entry is not None and entry["account"] in (None, seat.owner)
    if seat.status is Status.WATCHING or (room.game.table_sizes and not is_entrant):
        seat.send(view(room, current, None, now))
        return
    if seat.status in (Status.WAITING, Status.READY):
        if not (is_entrant or len(current.entrants) < len(room.members) + _MOST_PASSERS_BY):
            return
        seat.status = Status.PLAYING
        current.join(seat.name, _entry(seat), now)
        if is_entrant and current.round.has_finished(seat.name):
            seat.status = Status.DONE
    current.round.client_address = seat.address or current.round.client_address
    seat.send({**view(room, current, seat.name, now), "done": seat.status is Status.DONE})


def view(room: Room, shown: RecordedRound, player: str | None, now: float) -> Message:
    place = shown.closing["number"] if shown.closing else room.match.started
    extras = {"number": place, "rounds": room.match.rounds, "watching": player is None}
    return {**shown.view(player, now), **extras}


def show_to_all(room: Room, current: RecordedRound, now: float) -> None:
    for_onlookers = encode_frame(view(room, current, None, now))
    for seat in room.members:
        if seat.peer and seat.status is Status.PLAYING:
            seat.send(view(room, current, seat.name, now))
        elif seat.peer:
            seat.peer.send_frame(for_onlookers)


def end(room: Room, finished: RecordedRound) -> None:
    """A round that can go on is put aside instead, and has no results."""
    if finished.round.adjournment():
        _adjourn(room, finished)
        return
    is_public = room.game.table_sizes is not None
    audience = [
        seat
        for seat in room.members
        if not seat.bot
        and (is_public or seat.name in finished.entrants or seat.status is Status.WATCHING)
    ]
    for bot in room.members.bots:
        if bot.status is Status.PLAYING:  # Or stopping early would be a way to beat them.
            finished.play_bot(bot.name, bot.bot, math.inf)
    clear_the_table(room)
    scores = finished.end(stayed=finished.entrants if is_public else {s.name for s in audience})
    if is_public:
        finished.drop_autosave()
    seats = (*room.members, *room.members.departed.values())
    still_here = {name for seat in seats for name in (seat.name, *seat.party)}
    finished.closing = room.match.add_round(scores, still_here)
    room.log("round %d ended", room.match.started)
    for seat in audience:
        seat.last_round, seat.is_on_results = finished, True
    room.bulletins.owe_results(audience)


def clear_the_table(room: Room) -> None:
    if room.current:
        room.services.journal.close_round(room.current.id)
        if room.game.table_sizes:
            room.services.live_deals.discard(room.current.round.dealt().deal_id)
        room.is_suspended, room.load_request = False, None
    room.current = None
    for seat in room.members:
        # Whoever was ready for a full table has since been shown its game, and is asked again.
        looked_on = seat.status is Status.READY and room.game.table_sizes
        if looked_on or seat.status in (Status.PLAYING, Status.DONE):
            seat.status = Status.READY if seat.bot else Status.WAITING
    room.note_change()


def _deal(room: Room, ready: list[Seat], now: float) -> None:
    seating.call_up_ghosts(room)
    game, form = room.game, room.settings.form()
    try:
        dealt = room.dealer.take_round()
    except InputError as failure:
        room.log("could not deal a round: %s", failure)
        room.players_needed, room.starter = 1, None
        room.note_change()
        for seat in ready:
            seat.status = Status.WAITING
            seat.send(error(Code.DEAL_FAILED, str(failure), fatal=False))
        return
    finally:
        if room.game is not game and room.settings.form() != form:
            room.bulletins.owe_details(*room.members)
    start(room, RecordedRound.begin(game, dealt, room.services.journal, now), now)


def _adjourn(room: Room, unfinished: RecordedRound) -> None:
    unfinished.autosave()
    room.services.journal.drop_round(unfinished.id)
    clear_the_table(room)
    room.log("round %d was put aside", room.match.started)
    room.match.started -= 1
    room.members.tell_all({"type": "adjourned", "round": unfinished.id})


def _entry(seat: Seat) -> Entry:
    return Entry(handicap=seat.handicap, bot=seat.bot, account=seat.owner if seat.counts else None)

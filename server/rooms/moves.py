"""Brings moves to the round that they are meant for, whether people or bots make them."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from ...protocol.errors import Code, ProtocolError
from ...protocol.framing import Message
from ...protocol.messages import MAX_ID_LENGTH, Move
from ...protocol.schema import parse
from . import referee
from .recorded_round import RecordedRound
from .seat import Seat, Status

if TYPE_CHECKING:
    from .room import Room


def play(room: Room, seat: Seat, move: Message, now: float) -> None:
    move_id, current = move.get("id"), room.current
    if type(move_id) is str and len(move_id) > MAX_ID_LENGTH:
        raise ProtocolError(Code.BAD_MESSAGE, f"an id has {MAX_ID_LENGTH} characters at most")
    if (
        current
        and now < current.deadline
        and seat.status is Status.PLAYING
        and move.get("round") in (None, current.id)
    ):
        reply, progressed = current.play(seat.name, move, now)
        seat.send(reply)
        if progressed:
            try:
                _progressed(room, current, seat.name, now)
            except Exception as fault:  # The move has had its reply, and must get no other.
                room.fail(fault)
    else:
        room.end_if_out_of_time(now)
        seat.send(_reply_out_of_play(room, seat, parse(Move, move)))


async def prepare(room: Room, seat: Seat, move: Message) -> None:
    """For a slow move, before `play`."""
    if room.current and seat.status is Status.PLAYING:
        room.current.round.client_address = seat.address
        await room.current.round.prepare(seat.name, move)


def let_time_pass(room: Room, current: RecordedRound, now: float) -> None:
    elapsed = current.elapsed(now)
    for bot in room.members.bots:
        if bot.status is Status.PLAYING and current.play_bot(bot.name, bot.bot, elapsed):
            _progressed(room, current, bot.name, now)
    if room.current is current:
        for player in current.let_time_pass(now, room.members.is_playing):
            _progressed(room, current, player, now)


def _progressed(room: Room, current: RecordedRound, mover: str, now: float) -> None:
    room.bulletins.roster_changed(progress_only=True)
    room.tick_due_at = min(room.tick_due_at, room.bulletins.due_at)
    if room.game.table_sizes:
        room.tick_due_at, room.load_request = -math.inf, None
        referee.show_to_all(room, current, now)
    if current.round.has_finished(mover):
        for seat in room.members:
            if seat.status is Status.PLAYING and current.round.has_finished(seat.name):
                seat.status = Status.DONE
        room.changed(now)


def _reply_out_of_play(room: Room, seat: Seat, move: Move) -> Message:
    current, meant = room.current, move.get("round")
    for earlier in filter(None, (current, seat.last_round)):
        is_meant = earlier is (current or seat.last_round) if meant is None else earlier.id == meant
        was_in = is_meant and seat.name in earlier.entrants
        if was_in and (reply := earlier.round.earlier_reply(seat.name, move)):
            return reply
    if current and meant in (None, current.id):
        why = "have finished" if seat.status is Status.DONE else "are not playing in"
        return room.game.refuse(move, f"you {why} this round")
    why = "is over" if room.match.started or meant is not None else "has not started"
    return room.game.refuse(move, f"the round {why}")

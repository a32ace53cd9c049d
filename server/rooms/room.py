"""A room: its comings and goings, and its passing time. It reads no clock, and names no game."""

import logging
import math
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from ...protocol.errors import Code
from ...protocol.framing import Message
from ...protocol.messages import Chat, error
from ...protocol.text import printable
from ..errors import in_one_line
from ..game.interface import Game
from ..store.journal import State
from ..store.records import SavedRound
from . import moves, referee, seating
from . import snapshot as room_state
from .broadcasts import Bulletins, describe_change
from .context import Services
from .match import Match
from .members import Members
from .recorded_round import RecordedRound
from .seat import Peer, Seat, Status
from .settings import Change, Dealer, RoomSettings

SEAT_HOLD_SECONDS = 300
# How long the others wait for a dropped client that is known to come back by itself.
GRACE_SECONDS = 10
_IDLE_TICK_SECONDS = 1.0

log = logging.getLogger(__name__)


class Room:
    def __init__(self, key: str, name: str, settings: RoomSettings, services: Services) -> None:
        self.key, self.name, self.services = key, name, services
        self.members = Members()
        self.tick_due_at = -math.inf
        # At a standstill until somebody is back: after a restart, or when all have dropped.
        self.is_suspended = False
        self.bulletins = Bulletins(self)
        self.is_closed = False
        self._open(settings)

    def _open(self, settings: RoomSettings) -> None:
        self.dealer = Dealer(settings)
        self.players_needed = settings.players_to_start
        self.match = Match(settings.game.rules_name, settings.rounds)
        self.current: RecordedRound | None = None
        # A saved round to replace the current one, and those who have agreed to that.
        self.load_request: tuple[SavedRound, set[str]] | None = None
        self.starter: Seat | None = None  # Who has asked to start without waiting.
        seating.call_up_ghosts(self)
        for level in settings.bots:
            seating.add_bot(self, level)

    @property
    def settings(self) -> RoomSettings:
        return self.dealer.settings

    @property
    def game(self) -> Game:
        return self.dealer.settings.game

    @property
    def is_deserted(self) -> bool:
        """Nobody is here, and there is no round to come back to."""
        return self.current is None and not any(seat.is_present for seat in self.members)

    def start_afresh(self, settings: RoomSettings, newcomer: str) -> None:
        """Back to the first round. Dropped players keep their seats, but for a namesake guest."""
        for seat in {*self.members.bots, self.members.named(newcomer)}:
            if seat and seat.owner is None:
                seating.unseat(self, seat, 0.0, may_return=False)
        self.dealer.close()
        self._open(settings)

    def connect(self, seat: Seat, peer: Peer, welcome: Message, now: float) -> None:
        """Put a peer in a seat, and bring it up to date. Whoever was there is dismissed."""
        displaced, seat.peer, seat.is_present = seat.peer, peer, True
        if displaced and displaced is not peer:
            displaced.dismiss(Code.SEAT_RESUMED, "your seat was taken over from another terminal")
        seat.send(welcome)
        with self.containing_faults():
            if self.is_suspended:
                self._end_suspension(now)
            self.end_if_out_of_time(now)
            self.bulletins.owe_details(seat)
            if seat.is_on_results:
                self.bulletins.show_results(seat, with_round=True)
            if self.current:
                referee.enter(self, self.current, seat, now)
            self.changed(now)

    def drop(self, seat: Seat, now: float) -> None:
        seat.peer, seat.is_present, seat.dropped_at = None, seat.reconnects, now
        self.log("%s disconnected", seat.name)
        with self.containing_faults():
            self.changed(now)
        if surplus := self.services.directory.hold(self, seat, self.services.limits.per_address):
            surplus[0].leave(surplus[1], now, may_return=False)

    def leave(self, seat: Seat, now: float, *, may_return: bool = True) -> None:
        seating.unseat(self, seat, now, may_return=may_return)
        self.log("%s left", seat.name)
        with self.containing_faults():
            self.changed(now)

    def ready(self, seat: Seat, now: float) -> None:
        self.end_if_out_of_time(now)
        self.bulletins.settle_results(seat)
        if seat.status is Status.WAITING:
            seat.status, seat.ready_at = Status.READY, now
            if self.current:  # It was started without them.
                referee.enter(self, self.current, seat, now)
            self.changed(now)

    def done(self, seat: Seat, now: float) -> None:
        if seat.status is Status.PLAYING and not self.game.table_sizes:
            seat.status = Status.DONE
            self.changed(now)

    def start_now(self, seat: Seat, now: float) -> None:
        """Start as soon as there is a deal, with those who are ready. The rest can still join."""
        if self.current is None:
            self.starter = seat
            self.ready(seat, now)
            self.changed(now)

    def configure(self, change: Change) -> None:
        self.dealer.propose(change)
        self._settle_changes()
        self.tick_due_at = -math.inf

    def announce(self, text: str) -> None:
        self.members.tell_all(Chat(type="chat", name=None, text=text))

    def tick(self, now: float) -> None:
        """Let time pass. It need not be called before `tick_due_at`."""
        self.tick_due_at = now + _IDLE_TICK_SECONDS
        with self.containing_faults():
            self.end_if_out_of_time(now)
            if self.current and not self.is_suspended:
                self.services.journal.note_time()
                moves.let_time_pass(self, self.current, now)
            self._give_up_on_the_absent(now)
            self._settle_changes()
            referee.start_if_ready(self, now)
            self.bulletins.send_due(now)
            deadline = self.current.due_at() if self.current else math.inf
            awaits_deal = self.dealer.has_changes or not (self.current or self.dealer.is_ready)
            self.tick_due_at = min(
                now if awaits_deal else now + _IDLE_TICK_SECONDS, deadline, self.bulletins.due_at
            )

    def changed(self, now: float) -> None:
        """Act on a change in who is here, or in how they stand."""
        self.note_change()
        if self.current is None:
            referee.start_if_ready(self, now)
            return
        is_out = self.current.round.has_withdrawn
        playing = (s for s in self.members if s.status is Status.PLAYING and not is_out(s.name))
        if not any(seat.is_present for seat in playing):
            statuses = {seat.status for seat in self.members if not (seat.bot or is_out(seat.name))}
            if Status.PLAYING not in statuses or Status.DONE in statuses:
                referee.end(self, self.current)
                self.bulletins.send_results()
            elif self.current.round.adjournment():
                self.is_suspended = True
                self.current.stop(now)

    def end_if_out_of_time(self, now: float) -> None:
        """The results are left to the sweep, which takes its time if many rooms end together."""
        if self.current and now >= self.current.deadline:
            referee.end(self, self.current)

    def close(self) -> None:
        """End the round, if there is one, and deliver its results."""
        self.is_closed = True
        with self.containing_faults():
            if self.current:
                referee.end(self, self.current)
            self.bulletins.send_results(len(self.members))
        self.dealer.close()
        self.note_change()

    def suspend(self) -> None:
        self.dealer.close()

    @contextmanager
    def containing_faults(self) -> Iterator[None]:
        try:
            yield
        except Exception as fault:
            self.fail(fault)

    def fail(self, fault: Exception) -> None:
        """A fault of ours costs this room its round, and nobody anything else."""
        log.error("[%s] failed: %s", self.name, in_one_line(fault))
        lost = "the server met a fault in this room, and ended its round"
        try:
            if self.current:
                referee.end(self, self.current)
                self.bulletins.send_results()
        except Exception as second:
            log.error("[%s] failed to end its round: %s", self.name, in_one_line(second))
        referee.clear_the_table(self)
        for seat in self.members:
            if seat.status is Status.READY and not seat.bot:
                seat.status = Status.WAITING
        self.members.tell_all(error(Code.ROOM_FAULT, lost, fatal=False))

    def log(self, template: str, *values: object) -> None:
        log.info(f"[%s] {template}", self.name, *values)

    def note_change(self) -> None:
        self.services.journal.room_changed(self.key, self._state)
        self.bulletins.roster_changed()
        self.tick_due_at = -math.inf

    def _state(self) -> State | None:
        try:
            return None if self.is_closed else room_state.save(self)
        except Exception as fault:  # It will not outlast a restart, but the other rooms will.
            log.error("[%s] could not be stored: %s", self.name, in_one_line(fault))
            return None

    def _end_suspension(self, now: float) -> None:
        self.is_suspended = False
        if self.current:
            self.current.run(now)
        for seat in self.members:
            seat.dropped_at = now

    def _give_up_on_the_absent(self, now: float) -> None:
        grace = math.inf if self.is_suspended else GRACE_SECONDS
        for seat in [seat for seat in self.members if not (seat.peer or seat.bot)]:
            if now - seat.dropped_at >= SEAT_HOLD_SECONDS:
                self.leave(seat, now, may_return=False)
            elif seat.is_present and now - seat.dropped_at >= grace:
                seat.is_present = False
                self.changed(now)
        for owner, seat in list(self.members.departed.items()):
            if now - seat.dropped_at >= SEAT_HOLD_SECONDS:
                del self.members.departed[owner]

    def _settle_changes(self) -> None:
        game = self.game
        for change, refusal in self.dealer.settle(partial(seating.check_game, self)):
            if refusal:
                change.by.send(error(Code.BAD_SETTING, printable(str(refusal)), fatal=False))
            else:
                if self.game.name != game.name:
                    game = self.game
                    seating.adapt_to_game(self)
                self.note_change()
                self.bulletins.owe_details(*self.members)
                self.bulletins.send_details()
                self.announce(describe_change(change, self.settings))
                change.by.send({"type": "configured"})

"""A room: comings and goings, and when rounds start and end. It reads no clock, names no game."""

import logging
import math
from collections.abc import Iterator
from contextlib import contextmanager

from ..protocol.errors import Code
from ..protocol.framing import Message
from ..protocol.messages import Chat, error
from ..protocol.text import counted, printable
from . import moves, room_state, seating
from .bulletins import Bulletins, describe_change
from .errors import InputError, in_one_line
from .games.interface import Game
from .match import Match
from .members import Members
from .recorded_round import RecordedRound
from .room_settings import Change, Dealer, RoomSettings
from .seat import Peer, Seat, Status
from .services import Services
from .store.journal import State

SEAT_HOLD_SECONDS = 300
# How long the others wait for a dropped client that is known to come back by itself.
GRACE_SECONDS = 10
_IDLE_TICK_SECONDS = 1.0
# Once this many have come and gone in a round, latecomers wait for the next.
_MOST_PASSERS_BY = 1000

log = logging.getLogger(__name__)


class Room:
    def __init__(self, key: str, name: str, settings: RoomSettings, services: Services) -> None:
        self.key, self.name, self.services = key, name, services
        self.members = Members()
        self.tick_due_at = -math.inf
        # Restored after a restart, and so at a standstill until somebody is back.
        self.is_suspended = False
        self._bulletins = Bulletins(self)
        self._closed = False
        self._open(settings)

    def _open(self, settings: RoomSettings) -> None:
        self._dealer = Dealer(settings)
        self.players_needed = settings.players_to_start
        self.match = Match(settings.game.rules_name, settings.rounds)
        self.current: RecordedRound | None = None
        self._starter: Seat | None = None  # Who has asked to start without waiting.
        seating.call_up_ghosts(self)
        for level in settings.bots:
            seating.add_bot(self, level)

    @property
    def settings(self) -> RoomSettings:
        return self._dealer.settings

    @property
    def game(self) -> Game:
        return self._dealer.settings.game

    @property
    def is_deserted(self) -> bool:
        """Nobody is here, and there is no round to come back to."""
        return self.current is None and not any(seat.is_present for seat in self.members)

    def start_afresh(self, settings: RoomSettings, newcomer: str) -> None:
        """Back to the first round. Dropped players keep their seats, but for a namesake guest."""
        for seat in {*self.members.bots, self.members.named(newcomer)}:
            if seat and seat.owner is None:
                seating.unseat(self, seat, 0.0, may_return=False)
        self._dealer.close()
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
            self._bulletins.owe_details(seat)
            if seat.is_on_results:
                self._bulletins.show_results(seat, with_round=True)
            if self.current:
                self._enter(self.current, seat, now)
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
        self._bulletins.settle_results(seat)
        if seat.status is Status.WAITING:
            seat.status, seat.ready_at = Status.READY, now
            if self.current:  # It was started without them.
                self._enter(self.current, seat, now)
            self.changed(now)

    def done(self, seat: Seat, now: float) -> None:
        if seat.status is Status.PLAYING:
            seat.status = Status.DONE
            self.changed(now)

    def start_now(self, seat: Seat, now: float) -> None:
        """Start as soon as there is a deal, with those who are ready. The rest can still join."""
        if self.current is None:
            self._starter = seat
            self.ready(seat, now)
            self.changed(now)

    def configure(self, change: Change) -> None:
        self._dealer.propose(change)
        self._settle_changes()
        self.tick_due_at = -math.inf

    def announce(self, text: str) -> None:
        self.members.tell_all(Chat(type="chat", name=None, text=text))

    def progressed(self, current: RecordedRound, mover: Seat, now: float) -> None:
        """Act on a move that has changed how the round stands."""
        self._bulletins.roster_changed(progress_only=True)
        self.tick_due_at = min(self.tick_due_at, self._bulletins.due_at)
        if current.round.has_finished(mover.name):
            for seat in self.members:
                if seat.status is Status.PLAYING and current.round.has_finished(seat.name):
                    seat.status = Status.DONE
            self.changed(now)

    def view(self, shown: RecordedRound, player: str | None, now: float) -> Message:
        place = shown.closing["number"] if shown.closing else self.match.started
        extras = {"number": place, "rounds": self.match.rounds, "watching": player is None}
        return {**shown.view(player, now), **extras}

    def tick(self, now: float) -> None:
        """Let time pass. It need not be called before `tick_due_at`."""
        self.tick_due_at = now + _IDLE_TICK_SECONDS
        with self.containing_faults():
            self.end_if_out_of_time(now)
            if self.current and not self.is_suspended:
                self.services.journal.note_time()
                moves.play_bots(self, self.current, now)
            self._give_up_on_the_absent(now)
            self._settle_changes()
            self._start_if_ready(now)
            self._bulletins.send_due(now)
            deadline = self.current.deadline if self.current else math.inf
            awaits_deal = self._dealer.has_changes or not (self.current or self._dealer.is_ready)
            self.tick_due_at = min(
                now if awaits_deal else now + _IDLE_TICK_SECONDS, deadline, self._bulletins.due_at
            )

    def changed(self, now: float) -> None:
        """Act on a change in who is here, or in how they stand."""
        self.note_change()
        if self.current is None:
            self._start_if_ready(now)
        elif not any(seat.is_present and seat.status is Status.PLAYING for seat in self.members):
            statuses = {seat.status for seat in self.members if not seat.bot}
            if Status.PLAYING not in statuses or Status.DONE in statuses:
                self._end(self.current)
                self._bulletins.send_results()

    def end_if_out_of_time(self, now: float) -> None:
        """The results are left to the sweep, which takes its time if many rooms end together."""
        if self.current and now >= self.current.deadline:
            self._end(self.current)

    def close(self) -> None:
        """End the round, if there is one, and deliver its results."""
        self._closed = True
        with self.containing_faults():
            if self.current:
                self._end(self.current)
            self._bulletins.send_results(len(self.members))
        self._dealer.close()
        self.note_change()

    def suspend(self) -> None:
        self._dealer.close()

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
                self._end(self.current)
                self._bulletins.send_results()
        except Exception as second:
            log.error("[%s] failed to end its round: %s", self.name, in_one_line(second))
        self._clear_the_table()
        for seat in self.members:
            if seat.status is Status.READY and not seat.bot:
                seat.status = Status.WAITING
        self.members.tell_all(error(Code.ROOM_FAULT, lost, fatal=False))

    def log(self, template: str, *values: object) -> None:
        log.info(f"[%s] {template}", self.name, *values)

    def note_change(self) -> None:
        self.services.journal.room_changed(self.key, self._state)
        self._bulletins.roster_changed()
        self.tick_due_at = -math.inf

    def _state(self) -> State | None:
        try:
            return None if self._closed else room_state.save(self)
        except Exception as fault:  # It will not outlast a restart, but the other rooms will.
            log.error("[%s] could not be stored: %s", self.name, in_one_line(fault))
            return None

    def _end_suspension(self, now: float) -> None:
        self.is_suspended = False
        if self.current:
            self.current.run(now)
        for seat in self.members:
            seat.dropped_at = now

    def _enter(self, current: RecordedRound, seat: Seat, now: float) -> None:
        self._bulletins.settle_results(seat)
        seat.is_on_results = False
        if seat.status is Status.WATCHING:
            seat.send(self.view(current, None, now))
            return
        if seat.status in (Status.WAITING, Status.READY):
            has_space = len(current.entrants) < len(self.members) + _MOST_PASSERS_BY
            if not (has_space or seat.name in current.entrants):
                return
            seat.status, account = Status.PLAYING, seat.owner if seat.counts else None
            current.join(seat.name, now, handicap=seat.handicap, bot=seat.bot, account=account)
        seat.send({**self.view(current, seat.name, now), "done": seat.status is Status.DONE})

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
        for change, refusal in self._dealer.settle():
            if refusal:
                change.by.send(error(Code.BAD_SETTING, printable(str(refusal)), fatal=False))
            else:
                self.note_change()
                self._bulletins.owe_details(*self.members)
                self._bulletins.send_details()
                self.announce(describe_change(change, self.settings))
                change.by.send({"type": "configured"})

    def _start_if_ready(self, now: float) -> None:
        if self.current or self._closed or not self._dealer.is_ready:
            return
        present = [seat for seat in self.members if seat.is_present and seat.is_person_playing]
        ready = [seat for seat in present if seat.status is Status.READY and seat.peer]
        forced = self._starter is not None and self._starter.peer is not None
        if ready and (forced or len(ready) >= max(self.players_needed, len(present))):
            self._start(ready, now)

    def _start(self, ready: list[Seat], now: float) -> None:
        self.players_needed, self._starter = 1, None
        self.note_change()
        seating.call_up_ghosts(self)
        game, form = self.game, self.settings.form()
        try:
            dealt = self._dealer.take_round()
        except InputError as failure:
            self.log("could not deal a round: %s", failure)
            for seat in ready:
                seat.status = Status.WAITING
                seat.send(error(Code.DEAL_FAILED, str(failure), fatal=False))
            return
        finally:
            if self.game is not game and self.settings.form() != form:
                self._bulletins.owe_details(*self.members)
        self.match = self.match.go_on(game.rules_name, self.settings.rounds)
        self.current = RecordedRound.begin(game, dealt, self.services.journal, now)
        self.log("round %d began with %s", self.match.started, counted(len(ready), "player"))
        for seat in self.members:
            if seat.status is Status.WATCHING or (
                seat.status is Status.READY and (seat.peer or seat.bot)
            ):
                self._enter(self.current, seat, now)

    def _end(self, finished: RecordedRound) -> None:
        audience = [
            seat
            for seat in self.members
            if not seat.bot and (seat.name in finished.entrants or seat.status is Status.WATCHING)
        ]
        for bot in self.members.bots:
            if bot.status is Status.PLAYING:  # Or stopping early would be a way to beat them.
                finished.play_bot(bot.name, bot.bot, math.inf)
        self._clear_the_table()
        scores = finished.end(stayed={seat.name for seat in audience})
        still_here = {seat.name for seat in (*self.members, *self.members.departed.values())}
        finished.closing = self.match.add_round(scores, still_here)
        self.log("round %d ended", self.match.started)
        for seat in audience:
            seat.last_round, seat.is_on_results = finished, True
        self._bulletins.owe_results(audience)

    def _clear_the_table(self) -> None:
        if self.current:
            self.services.journal.close_round(self.current.id)
        self.current = None
        for seat in self.members:
            if seat.status in (Status.PLAYING, Status.DONE):
                seat.status = Status.READY if seat.bot else Status.WAITING
        self.note_change()

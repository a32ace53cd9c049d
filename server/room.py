"""A room: comings and goings, and when rounds start and end. It reads no clock, names no game."""

import logging
import math
import secrets
from collections import Counter

from ..protocol.errors import Code
from ..protocol.framing import Message
from ..protocol.messages import VERSION, Chat, Move, Welcome, error
from ..protocol.schema import parse
from ..protocol.text import counted, printable
from . import bulletins
from .errors import InputError
from .games.interface import Game, Round
from .match import Match
from .members import Members
from .room_settings import Change, Dealer, RoomSettings
from .seat import Peer, Seat, Status

FEATURES = ["resume", "rooms", "roster", "lobby", "settings", "chat", "bots", "watch"]
SEAT_HOLD_SECONDS = 300

log = logging.getLogger(__name__)


class Room:
    def __init__(self, name: str, settings: RoomSettings) -> None:
        self.name = name
        self.members = Members()
        self._closed = False
        self._roster_changed = False
        self._uninformed: set[Seat] = set()  # Those who have not been sent the latest settings.
        self._round_id = 0
        self._open(settings)

    def _open(self, settings: RoomSettings) -> None:
        self._dealer = Dealer(settings)
        self._players_needed = settings.players_to_start
        self._match = Match(settings.game.rules_name, settings.rounds)
        self.round: Round | None = None
        self._starter: Seat | None = None  # Who has asked to start without waiting.
        for level in settings.bots:
            self.members.add_bot(level, reserved=())

    @property
    def settings(self) -> RoomSettings:
        return self._dealer.settings

    @property
    def game(self) -> Game:
        return self.settings.game

    @property
    def is_empty(self) -> bool:
        """Everyone has left, or else nobody is connected and there is no round to come back to."""
        people = self.members.people
        return not people or (self.round is None and not any(seat.peer for seat in people))

    def start_afresh(self, settings: RoomSettings, newcomer: str) -> None:
        """Go back to the first round. Dropped players keep their seats, but for a namesake."""
        for seat in {*self.members.bots, self.members.named(newcomer)}:
            if seat:
                self.members.remove(seat)
        self._dealer.close()
        self._open(settings)

    def join(self, peer: Peer, wanted_name: str, now: float, *, watch: bool = False) -> Seat:
        seat = self.members.add(wanted_name, self._names_in_round())
        self._match.totals.pop(seat.name, None)
        self.seat_as(seat, peer, now, watch=watch)
        return seat

    def seat_as(self, seat: Seat, peer: Peer, now: float, *, watch: bool) -> None:
        """Make someone a player or a watcher. They keep any words, total and handicap."""
        seat.status = Status.WATCHING if watch else Status.WAITING
        seat.has_played |= not watch
        self._log("%s is watching" if watch else "%s joined", seat.name)
        self._connect(seat, peer, now)

    def add_bot(self, level: str) -> Seat:
        seat = self.members.add_bot(level, self._names_in_round())
        self._match.totals.pop(seat.name, None)
        self._roster_changed = True
        return seat

    def resume(self, seat: Seat, peer: Peer, now: float) -> None:
        if old_peer := seat.peer:
            seat.peer = None
            old_peer.dismiss(Code.SEAT_RESUMED, "your seat was resumed from another connection")
        self._log("%s is back", seat.name)
        self._connect(seat, peer, now)

    def drop(self, seat: Seat, now: float) -> None:
        seat.peer, seat.dropped_at = None, now
        self._log("%s disconnected", seat.name)
        self.changed(now)

    def leave(self, seat: Seat, now: float) -> None:
        seat.peer = None
        self.members.remove(seat)
        if self.round is None:
            self._match.totals.pop(seat.name, None)
        self._log("%s left", seat.name)
        self.changed(now)

    def ready(self, seat: Seat, now: float) -> None:
        self._end_if_out_of_time(now)
        if seat.status is Status.WAITING:
            seat.status, seat.ready_at = Status.READY, now
            if self.round:  # It was started without them.
                self._enter(self.round, seat, now)
            self.changed(now)

    def done(self, seat: Seat, now: float) -> None:
        if seat.status is Status.PLAYING:
            seat.status = Status.DONE
            self.changed(now)

    def start_now(self, seat: Seat, now: float) -> None:
        """Start as soon as there is a deal, with those who are ready. The rest can still join."""
        if self.round is None:
            self._starter = seat
            self.ready(seat, now)
            self.changed(now)

    def configure(self, change: Change) -> None:
        self._dealer.propose(change)
        self._settle_changes()

    def announce(self, text: str) -> None:
        self.members.tell_all(Chat(type="chat", name=None, text=text))

    def play(self, seat: Seat, message: Message, now: float) -> None:
        self._end_if_out_of_time(now)
        move = parse(Move, message)
        round_id = move.get("round")
        if round_id is None:
            round_id = self._round_id
        if reply := seat.earlier_reply(round_id, move):
            seat.send(reply)
        elif self.round is None or round_id != self._round_id:
            why = "the round is over" if self._match.started else "the round has not started"
            seat.send(self.game.refuse(move, why))
        elif seat.status is not Status.PLAYING:
            why = "have finished" if seat.status is Status.DONE else "are not playing in"
            seat.send(self.game.refuse(move, f"you {why} this round"))
        elif self._apply(self.round, seat, move) and self.round.has_finished(seat.name):
            self._excuse_the_finished(self.round, now)

    def tick(self, now: float) -> None:
        """Let time pass. Rosters go out here, so that a burst of changes costs one message."""
        self._end_if_out_of_time(now)
        if self.round and self._play_bots(self.round, now):
            self._excuse_the_finished(self.round, now)
        for seat in self.members.people:
            if not seat.peer and now - seat.dropped_at >= SEAT_HOLD_SECONDS:
                self.leave(seat, now)
        self._settle_changes()
        self._start_if_ready(now)
        self._send_bulletins()

    def changed(self, now: float) -> None:
        """Act on a change in who is here, or in how they stand."""
        self._roster_changed = True
        if self.round is None:
            self._start_if_ready(now)
            return
        players = [seat for seat in self.members if seat.is_person_playing]
        if not any(seat.status is Status.PLAYING for seat in players) or (
            any(seat.status is Status.DONE for seat in players)
            and not any(seat.status is Status.PLAYING for seat in self.members.present)
        ):
            self._end(self.round)

    def close(self) -> None:
        """End the round, if there is one, and deliver its results."""
        self._closed = True
        if self.round:
            self._end(self.round)
        self._dealer.close()

    def _connect(self, seat: Seat, peer: Peer, now: float) -> None:
        self._end_if_out_of_time(now)
        seat.peer = peer
        welcome = Welcome(
            type="welcome",
            version=VERSION,
            features=FEATURES,
            name=seat.name,
            token=seat.token,
            room=self.name,
            watching=seat.status is Status.WATCHING,
        )
        seat.send(welcome)
        self._uninformed.add(seat)
        if self.round:
            self._enter(self.round, seat, now)
        elif seat.results:
            seat.send(seat.results)
        self.changed(now)

    def _enter(self, current: Round, seat: Seat, now: float) -> None:
        if seat.status is Status.WATCHING:
            view = {**current.view(None, now), "watching": True}
        else:
            if seat.status in (Status.WAITING, Status.READY):
                seat.enter_round(self._round_id)
                current.join(seat.name, seat.handicap)
            view = {**current.view(seat.name, now), "done": seat.status is Status.DONE}
        seat.send(view | {"number": self._match.started, "rounds": self._match.rounds})

    def _apply(self, current: Round, seat: Seat, move: Move) -> bool:
        """Whether the move took the player further."""
        before = current.progress(seat.name)
        reply = current.play(seat.name, move)
        seat.remember(self._round_id, move, reply)
        seat.send(reply)
        progressed = current.progress(seat.name) != before
        self._roster_changed |= progressed
        return progressed

    def _play_bots(self, current: Round, now: float) -> bool:
        moves = [
            self._apply(current, bot, parse(Move, move))
            for bot in self.members.bots
            if bot.status is Status.PLAYING
            for move in current.bot_moves(bot.name, bot.bot, now)
        ]
        return any(moves)

    def _excuse_the_finished(self, current: Round, now: float) -> None:
        for seat in self.members:
            if seat.status is Status.PLAYING and current.has_finished(seat.name):
                seat.status = Status.DONE
        self.changed(now)

    def _settle_changes(self) -> None:
        for change, refusal in self._dealer.settle():
            if refusal:
                change.by.send(error(Code.BAD_SETTING, printable(str(refusal)), fatal=False))
            else:
                self._uninformed.update(self.members)
                self._send_bulletins()
                self.announce(bulletins.describe_change(change, self.settings))
                change.by.send({"type": "configured"})

    def _start_if_ready(self, now: float) -> None:
        if self.round or self._closed or not self._dealer.is_ready:
            return
        present = self.members.present
        players = [seat for seat in present if seat.status is Status.READY]
        forced = self._starter is not None and self._starter.peer is not None
        if not players or not (forced or len(players) >= max(self._players_needed, len(present))):
            return
        self._roster_changed, self._players_needed, self._starter = True, 1, None
        rules_name, form = self.game.rules_name, self.settings.form()
        try:
            self.round = self._dealer.take_round()
        except InputError as failure:
            self._log("could not deal a round: %s", failure)
            for seat in players:
                seat.status = Status.WAITING
                seat.send(error(Code.DEAL_FAILED, str(failure), fatal=False))
            return
        finally:
            if self.settings.form() != form:
                self._uninformed.update(self.members)
        self._match = self._match.go_on(rules_name, self.settings.rounds)
        # Random, so that no round of another room or an earlier server has the same id.
        self._round_id = secrets.randbits(48)
        self.round.start(self._round_id, now)
        self._log("round %d began with %s", self._match.started, counted(len(players), "player"))
        for seat in self.members:
            if seat.status is Status.WATCHING or (
                seat.status is Status.READY and (seat.peer or seat.bot)
            ):
                self._enter(self.round, seat, now)

    def _end_if_out_of_time(self, now: float) -> None:
        if self.round and self.round.is_over(now):
            self._end(self.round)

    def _end(self, finished: Round) -> None:
        self._play_bots(finished, math.inf)  # Or stopping early would be a way to beat them.
        self.round = None
        match = self._match
        match.totals.update(finished.scores())
        results, state = finished.results(match.totals), match.state()
        match.totals = Counter(
            {
                seat.name: match.totals[seat.name]
                for seat in self.members
                if seat.name in match.totals
            }
        )
        self._log("round %d ended", match.started)
        for seat in self.members:
            watching = seat.status is Status.WATCHING
            outcome = results.get(None if watching else seat.name)
            seat.results = outcome and {**outcome, "match": state}
            if seat.results:
                seat.finished_round = finished
                seat.send(seat.results)
            if not watching:
                seat.status = Status.READY if seat.bot else Status.WAITING
        self._roster_changed = True

    def _send_bulletins(self) -> None:
        if self._uninformed:
            details = bulletins.details(self.name, self.settings)
            while self._uninformed:
                self._uninformed.pop().send(details)
        if self._roster_changed:
            self._roster_changed = False
            roster = bulletins.roster(self.members, self.round, self._match, self._players_needed)
            self.members.tell_all(roster)

    def _names_in_round(self) -> list[str]:
        """Someone who has left keeps their name until the round's standings are out."""
        return list(self.round.scores()) if self.round else []

    def _log(self, template: str, *values: object) -> None:
        log.info(f"[%s] {template}", self.name, *values)

"""A room: who is seated, and when rounds start and end. It reads no clock and names no game."""

import logging
import secrets
from collections import Counter

from ..protocol.errors import Code
from ..protocol.framing import Message
from ..protocol.messages import VERSION, Move, Player, Roster, Welcome, error
from ..protocol.schema import parse
from ..protocol.text import counted
from .errors import InputError
from .games.interface import Game, Round
from .seat import Peer, Seat, Status, clean_name, unique_name

FEATURES = ["resume", "rooms", "roster"]
SEAT_HOLD_SECONDS = 300

log = logging.getLogger(__name__)


class Room:
    def __init__(self, name: str, game: Game, players_to_start: int) -> None:
        self.name = name
        self.game = game
        self.seats: list[Seat] = []
        self._players_to_start = players_to_start
        self._next_round = game.deal(first=True)
        self._round: Round | None = None
        self._round_id = 0
        self._rounds_started = 0
        self._totals: Counter[str] = Counter()
        self._roster_changed = False
        self._closed = False

    @property
    def is_empty(self) -> bool:
        """Everyone has left, or else nobody is connected and there is no round to come back to."""
        return not self.seats or (self._round is None and not self._connected())

    def start_afresh(self, newcomer: str) -> None:
        """Go back to the first round. Dropped players keep their seats, but for a namesake."""
        name = clean_name(newcomer).casefold()
        self.seats = [seat for seat in self.seats if seat.name.casefold() != name]
        self._discard_next_round()
        self._next_round = self.game.deal(first=True)
        self._round, self._rounds_started = None, 0
        self._totals.clear()

    def join(self, peer: Peer, wanted_name: str, now: float) -> Seat:
        # Someone who left keeps their name until the round's standings are out.
        names = [seat.name for seat in self.seats] + list(
            self._round.scores() if self._round else ()
        )
        name = unique_name(clean_name(wanted_name) or "player", set(map(str.casefold, names)))
        seat = Seat(name)
        self._totals.pop(name, None)
        self.seats.append(seat)
        self._log("%s joined", name)
        self._connect(seat, peer, now)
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
        self._changed(now)

    def leave(self, seat: Seat, now: float) -> None:
        self.seats.remove(seat)
        if self._round is None:
            self._totals.pop(seat.name, None)
        self._log("%s left", seat.name)
        self._changed(now)

    def ready(self, seat: Seat, now: float) -> None:
        if seat.status is Status.WAITING:
            seat.status = Status.READY
            self._changed(now)

    def done(self, seat: Seat, now: float) -> None:
        if seat.status is Status.PLAYING:
            seat.status = Status.DONE
            self._changed(now)

    def play(self, seat: Seat, message: Message, now: float) -> None:
        self._end_if_out_of_time(now)
        move = parse(Move, message)
        round_id = move.get("round")
        if round_id is None:
            round_id = self._round_id
        if reply := seat.earlier_reply(round_id, move):
            seat.send(reply)
        elif self._round is None or round_id != self._round_id:
            why = "the round is over" if self._rounds_started else "the round has not started"
            seat.send(self.game.refuse(move, why))
        elif seat.status is Status.DONE:
            seat.send(self.game.refuse(move, "you have finished this round"))
        else:
            before = self._round.progress(seat.name)
            reply = self._round.play(seat.name, move)
            self._roster_changed |= self._round.progress(seat.name) != before
            seat.remember(self._round_id, move, reply)
            seat.send(reply)

    def tick(self, now: float) -> None:
        """Let time pass. Rosters go out here, so that a burst of changes costs one message."""
        self._end_if_out_of_time(now)
        for seat in [seat for seat in self.seats if not seat.peer]:
            if now - seat.dropped_at >= SEAT_HOLD_SECONDS:
                self.leave(seat, now)
        self._start_if_ready(now)
        if self._roster_changed:
            self._send_roster()

    def close(self) -> None:
        """End the round, if there is one, and deliver its results."""
        self._closed = True
        if self._round:
            self._end(self._round)
        self._discard_next_round()

    def _discard_next_round(self) -> None:
        if not self._next_round.cancel():
            self._next_round.exception()  # Or asyncio logs a failed deal that nobody needed.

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
        )
        seat.send(welcome)
        if self._round:
            if seat.status in (Status.WAITING, Status.READY):
                seat.enter_round(self._round_id)
            view = self._round.join(seat.name, now)
            seat.send({**view, "done": True} if seat.status is Status.DONE else view)
        elif seat.results:
            seat.send(seat.results)
        self._changed(now)

    def _changed(self, now: float) -> None:
        self._roster_changed = True
        if self._round is None:
            self._start_if_ready(now)
        elif any(seat.status is Status.DONE for seat in self.seats) and not any(
            seat.status is Status.PLAYING for seat in self._connected()
        ):
            self._end(self._round)

    def _start_if_ready(self, now: float) -> None:
        if self._round or self._closed or not self._next_round.done():
            return
        players = self._connected()
        if len(players) < self._needed() or any(p.status is not Status.READY for p in players):
            return
        dealt = self._next_round
        self._next_round = self.game.deal(first=False)
        self._roster_changed = True
        try:
            self._round = dealt.result()
        except InputError as failure:
            self._log("could not deal a round: %s", failure)
            for seat in players:
                seat.status = Status.WAITING
                seat.send(error(Code.DEAL_FAILED, str(failure), fatal=False))
            return
        # Random, so that no round of another room or an earlier server has the same id.
        self._round_id = secrets.randbits(48)
        self._rounds_started += 1
        self._round.start(self._round_id, self._rounds_started, now)
        self._log("round %d began with %s", self._rounds_started, counted(len(players), "player"))
        for seat in players:
            seat.enter_round(self._round_id)
            seat.send(self._round.join(seat.name, now))

    def _end_if_out_of_time(self, now: float) -> None:
        if self._round and self._round.is_over(now):
            self._end(self._round)

    def _end(self, finished: Round) -> None:
        self._round = None
        self._totals.update(finished.scores())
        results = finished.results(self._totals)
        self._totals = Counter({seat.name: self._totals[seat.name] for seat in self.seats})
        self._log("round %d ended", self._rounds_started)
        for seat in self.seats:
            seat.status, seat.results = Status.WAITING, results.get(seat.name)
            if seat.results:
                seat.send(seat.results)
        self._roster_changed = True

    def _send_roster(self) -> None:
        self._roster_changed = False
        players = [
            Player(
                name=seat.name,
                status=seat.status if seat.peer else "offline",
                progress=self._round.progress(seat.name) if self._round else 0,
                total=self._totals[seat.name],
            )
            for seat in self.seats
        ]
        roster = Roster(type="roster", players=players, needed=self._needed())
        for seat in self.seats:
            seat.send(roster)

    def _needed(self) -> int:
        return 1 if self._rounds_started else self._players_to_start

    def _connected(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.peer]

    def _log(self, template: str, *values: object) -> None:
        log.info(f"[%s] {template}", self.name, *values)

"""A round with its id and its stopwatch, which notes in the journal all that happens to it."""

from __future__ import annotations

import math
import secrets
from collections.abc import Callable, Container, Mapping
from dataclasses import replace
from typing import Any

from ...protocol.framing import Message
from ...protocol.saves import AUTOSAVE
from ..game.interface import Game, Round
from ..store.journal import Journal
from ..store.records import Entry, Fact, SavedRound
from ..store.rounds import Ending, Event, StoredRound
from ..store.saves import Saving
from .match import Closing


class RecordedRound:
    def __init__(self, round_id: int, game: str, play: Round, journal: Journal) -> None:
        """Its stopwatch is stopped until `run`."""
        self.id, self.round = round_id, play
        self.deadline = math.inf
        self.entrants: dict[str, Entry] = {}
        self.closing: Closing | None = None
        self._game, self._journal = game, journal
        self._was_loaded = False
        self._line = str(round_id)  # What its autosave is known by.
        self._started: float | None = None
        self._stopped_at = 0.0
        self._results: Callable[[str | None], Message] | None = None

    @classmethod
    def begin(cls, game: Game, play: Round, journal: Journal, now: float) -> RecordedRound:
        # Random, so that no round of another server has the same id. JavaScript holds 53 bits.
        begun = cls(secrets.randbits(53), game.name, play, journal)
        journal.open_batch().begun.append((begun.id, game.name, play.dealt()))
        journal.open_round(begun.id, [])
        begun.run(now)
        return begun

    @classmethod
    def take_up(cls, game: Game, saved: SavedRound, journal: Journal, now: float) -> RecordedRound:
        """A new round, to which all that happened in the saved one has happened again."""
        elapsed = saved.events[-1]["at"]
        begun = cls.begin(game, game.restore(saved.dealt), journal, now - elapsed)
        for event in saved.events:
            if "loaded" not in event:
                begun._note(event["player"], event["at"], event)
        begun._note("", elapsed, {"loaded": saved.line or begun._line})
        return begun

    @classmethod
    def replay(
        cls,
        game: Game,
        stored: StoredRound,
        state: Mapping[str, Any],
        clock: float,
        journal: Journal,
    ) -> RecordedRound:
        """As it stood when its server's `clock` stopped. `state` is what `saved` gave."""
        replayed = cls(stored.id, game.name, game.restore(stored.dealt), journal)
        for event in stored.events:
            replayed._apply(event)
        started, replayed.closing = state["started"], state["closing"]
        replayed._stopped_at = state["stopped_at"] if started is None else clock - started
        return replayed

    def saved(self) -> Mapping[str, Any]:
        times = {"started": self._started, "stopped_at": self._stopped_at}
        return {"id": self.id, **times, "closing": self.closing}

    def run(self, now: float) -> None:
        self._started = now - self._stopped_at
        self.deadline = self._started + (self.round.seconds or math.inf)

    def stop(self, now: float) -> None:
        self._stopped_at, self._started, self.deadline = self.elapsed(now), None, math.inf

    def give_back(self, seconds: float) -> None:
        if self._started is not None:
            self._started += seconds
            self.deadline += seconds

    def elapsed(self, now: float) -> float:
        return self._stopped_at if self._started is None else now - self._started

    def due_at(self) -> float:
        if self._started is None:
            return math.inf
        return min(self.deadline, self._started + self.round.due_at())

    def join(self, player: str, entry: Entry, now: float) -> None:
        """Joining again changes nothing."""
        if player not in self.entrants:
            self._note(player, self.elapsed(now), {"joins": entry})

    def view(self, player: str | None, now: float) -> Message:
        return self.round.view(player, self.id, self.elapsed(now))

    def play(self, player: str, move: Message, now: float) -> tuple[Message, bool]:
        """The reply, and whether the move changed anything."""
        reply, fact = self.round.judge(player, move)
        if fact is not None:
            self._note(player, self.elapsed(now), fact)
        return reply, fact is not None

    def play_bot(self, player: str, level: str, elapsed: float) -> bool:
        """Whether it has come any further."""
        has_moved = False
        for at, move in self.round.bot_moves(player, level, elapsed):
            if (fact := self.round.judge(player, move)[1]) is not None:
                self._note(player, at, fact)
                has_moved = True
        return has_moved

    def let_time_pass(self, now: float, is_seated: Callable[[str], bool]) -> list[str]:
        """Returns those to whom something has happened."""
        happenings = self.round.happenings(self.elapsed(now), is_seated)
        for player, fact in happenings:
            self._note(player, self.elapsed(now), fact)
        return [player for player, _ in happenings]

    def snapshot(self) -> SavedRound:
        events = self._journal.events_of(self.id)
        return SavedRound(self._game, self.round.adjournment(), self.round.dealt(), events)

    @property
    def has_moves_of_its_own(self) -> bool:
        """As against those that it was loaded with."""
        return self._journal.events_of(self.id)[-1].keys().isdisjoint({"joins", "loaded"})

    def save(self, name: str) -> None:
        self._save(name, self.round.dealt().deal_id, self.snapshot())

    def autosave(self) -> None:
        if self.has_moves_of_its_own:
            self._save(AUTOSAVE, self._line, self.snapshot())

    def drop_autosave(self) -> None:
        self._save(AUTOSAVE, self._line, None)

    def end(self, stayed: Container[str]) -> dict[str, int]:
        """Store the outcome, and return the scores.

        It stays off the record of someone who only looked in, unless that was a look at the daily.
        """
        outcome = self.round.outcome()
        if self._was_loaded:  # Its players may have seen what was to come.
            outcome = replace(outcome, is_ranked=False)
        accounts = {
            name: how["account"]
            for name, how in self.entrants.items()
            if how["account"] and (name in stayed or outcome.players[name].best or outcome.daily)
        }
        bots = {name: how["bot"] for name, how in self.entrants.items() if how["bot"]}
        self._journal.open_batch().endings.append(
            Ending(self.id, self._game, outcome, accounts, bots)
        )
        return {name: performance.score for name, performance in outcome.players.items()}

    def results(self, player: str | None) -> Message:
        """`forget_results` frees what this prepares for the next player."""
        assert self.closing
        self._results = self._results or self.round.results(self.closing["totals"])
        return {**self._results(player), "round": self.id, "match": self.closing["match"]}

    def forget_results(self) -> None:
        self._results = None

    def _save(self, name: str, line: str, saved: SavedRound | None) -> None:
        accounts = [entry["account"] for entry in self.entrants.values() if entry["account"]]
        self._journal.open_batch().savings.append(Saving(name, accounts, line, saved))

    def _note(self, player: str, at: float, fact: Fact) -> None:
        event = {"at": round(at, 3), "player": player, **fact}
        self._apply(event)
        self._journal.add_event(self.id, event)

    def _apply(self, event: Event) -> None:
        if how := event.get("joins"):
            self.round.join(event["player"], how)
            self.entrants[event["player"]] = how
        elif "loaded" in event:
            self._was_loaded, self._line = True, event["loaded"]
        else:
            self.round.apply(event["player"], event)

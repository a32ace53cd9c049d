"""A game's round together with its id and its clock, whose every event goes into the journal."""

from __future__ import annotations

import math
import secrets
from collections.abc import Callable, Container
from dataclasses import replace

from ...protocol.framing import Message
from ...protocol.messages import Paused
from ...protocol.saves import AUTOSAVE
from ..game.interface import Game, ResultsWriter, Round, TurnBasedRound, WordListRound
from ..steps import Steps, run_to_end
from ..store.journal import Journal, StoredState, encode_events
from ..store.records import Entry, Event, Fact, Outcome, SavedRound, is_move, record_name
from ..store.rounds import Amendment, Ending, StoredRound
from ..store.saves import SaveChange
from .match import Match, MatchStanding
from .play_times import PlayTimes

# Ids are random, so that no two servers use the same one. JavaScript's numbers hold 53 bits.
_ID_BITS = 53


class RecordedRound:
    """Converts between the server's time, `now`, and the round's own, `elapsed`.

    Besides the game's facts it records two kinds of event of its own: "joins" when a player
    joins, and "loaded" after the events that came from a saved game.
    """

    def __init__(self, round_id: int, game_name: str, game_round: Round, journal: Journal) -> None:
        """Wrap a round. Its clock is stopped until `start_clock`."""
        self.id = round_id
        self.game_name = game_name
        self.round = game_round
        self.entrants: dict[str, Entry] = {}  # All who have joined, including any who then left.
        self.deadline = math.inf
        self.is_paused = False
        self.is_amended = False  # Whether its results have changed since they were first sent.
        self.match_standing: MatchStanding | None = None  # It is set when the round ends.
        # The round's jobs in the workers take their turns under this address.
        self.client_address: str | None = None

        self._play_times = PlayTimes()
        self._journal = journal
        self._turn_based = game_round if isinstance(game_round, TurnBasedRound) else None
        self._was_loaded = False
        self._autosave_slot = str(round_id)
        # The events of the stored save that this round continues. They are not stored again.
        self._earlier_events: list[Event] = []
        self._started_at: float | None = None  # None while the clock is stopped.
        self._elapsed_when_stopped = 0.0
        self._elapsed_at_last_tick = 0.0
        self._make_results: ResultsWriter | None = None

    @classmethod
    def begin(cls, game: Game, game_round: Round, journal: Journal, now: float) -> RecordedRound:
        recorded = cls(secrets.randbits(_ID_BITS), game.name, game_round, journal)
        journal.begin_round(recorded.id, game.name, game_round.stored_deal())
        recorded.start_clock(now)
        return recorded

    @classmethod
    def replay(cls, game: Game, saved: SavedRound, journal: Journal) -> Steps[RecordedRound]:
        """Return a new round that stands as a saved one did. It records nothing yet."""
        recorded = cls(
            secrets.randbits(_ID_BITS), game.name, game.restore_round(saved.deal), journal
        )
        for event in saved.events:
            if "loaded" not in event:
                recorded._apply(event)
                recorded._earlier_events.append(event)
            yield
        recorded._elapsed_when_stopped = saved.events[-1]["at"]
        return recorded

    def continue_from(self, saved: SavedRound, now: float) -> None:
        """Begin to play and record a round that `replay` made from this saved one."""
        self._journal.begin_round(self.id, self.game_name, self.round.stored_deal())
        if saved.number is None:
            # It came from a file, so the store does not have its events yet.
            self._journal.log_round(self.id, self._earlier_events)
            self._earlier_events = []
        else:
            self._journal.note_continuation(self.id, saved)
        self._record("", self.elapsed(now), {"loaded": saved.autosave_slot or self._autosave_slot})
        self.start_clock(now)

    @classmethod
    def from_stored(
        cls,
        game: Game,
        stored: StoredRound,
        state: StoredState,
        server_clock: float,
        journal: Journal,
    ) -> RecordedRound:
        """Return the round, with its clock stopped, as it stood at a server's last commit.

        `state` is what `to_stored` gave, and `server_clock` is that server's time at the commit.
        """
        recorded = cls(stored.id, game.name, game.restore_round(stored.deal), journal)
        for event in stored.events:
            recorded._apply(event)
        recorded._earlier_events = stored.events[: stored.earlier_count]
        recorded.is_paused = state.get("paused", False)
        recorded.is_amended = state.get("amended", False)
        recorded._play_times.done_at = dict(state.get("done_at", {}))
        recorded.match_standing = state["closing"]
        if recorded.match_standing:
            run_to_end(recorded.prepare_results())
        if state["started"] is None:
            recorded._elapsed_when_stopped = state["stopped_at"]
        else:
            recorded._elapsed_when_stopped = server_clock - state["started"]
        return recorded

    def to_stored(self) -> StoredState:
        """Return what a room's snapshot stores of the round. The keys are part of the format."""
        return {
            "id": self.id,
            "started": self._started_at,
            "stopped_at": self._elapsed_when_stopped,
            "paused": self.is_paused,
            "amended": self.is_amended,
            "done_at": dict(self._play_times.done_at),
            "closing": self.match_standing,
        }

    # The clock

    def start_clock(self, now: float) -> None:
        """Start the clock from where it stopped, unless the round is paused."""
        if self.is_paused:
            return
        self._started_at = now - self._elapsed_when_stopped
        self._set_deadline()

    def _set_deadline(self) -> None:
        if self._started_at is not None:
            self.deadline = self._started_at + (self.round.seconds or math.inf)

    def stop_clock(self, now: float) -> None:
        self._elapsed_when_stopped = self.elapsed(now)
        self._started_at = None
        self.deadline = math.inf

    def pause(self, now: float) -> None:
        self.is_paused = True
        self.stop_clock(now)

    def end_pause(self) -> None:
        """Let the round be seen again. Its clock stays stopped until `start_clock`."""
        self.is_paused = False

    def refund_time(self, seconds: float) -> None:
        if self._started_at is not None:
            self._started_at += seconds
            self.deadline += seconds

    def elapsed(self, now: float) -> float:
        if self._started_at is None:
            return self._elapsed_when_stopped
        return now - self._started_at

    def due_at(self) -> float:
        """Return when something next happens in the round by itself."""
        if self._started_at is not None and self._turn_based:
            return min(self.deadline, self._started_at + self._turn_based.due_at())
        return self.deadline

    # Play

    def join(self, player: str, entry: Entry, now: float) -> None:
        """Add a player, unless they have joined already."""
        if player not in self.entrants:
            self._record(player, self.elapsed(now), {"joins": entry})

    def note_done(self, player: str, now: float) -> None:
        """Note that a player has stopped: they have said so, or their time has run out."""
        self._play_times.done_at[player] = min(self.elapsed(now), self.round.seconds or math.inf)

    def note_back_in(self, player: str) -> None:
        self._play_times.done_at.pop(player, None)

    def name_of(self, account: int) -> str | None:
        """Return the name under which an account has joined, if it has."""
        for name, entry in self.entrants.items():
            if entry["account"] == account:
                return name
        return None

    def team_of(self, player: str) -> int:
        """Return the team in which a player joined, or 0 if they have none."""
        return self.entrants[player].get("team", 0) if player in self.entrants else 0

    def teams(self) -> dict[str, int]:
        """Return each entrant's team. It is empty unless the round is played in teams."""
        return {name: entry["team"] for name, entry in self.entrants.items() if "team" in entry}

    def has_withdrawn(self, player: str) -> bool:
        return self._turn_based is not None and self._turn_based.has_withdrawn(player)

    def view(self, player: str | None, match: Match, now: float) -> Message:
        """Return the `round` message for a player, or for a watcher if `player` is None.

        During a pause it returns `paused` instead, so that nobody is sent the board.
        """
        view = self.round.view(player, self.id, self.elapsed(now))
        if self.is_paused:
            return Paused(type="paused", round=self.id, seconds_left=view["seconds_left"])
        return {
            **view,
            "number": self.match_standing["number"]
            if self.match_standing
            else match.rounds_started,
            "rounds": match.rounds,
            "watching": player is None,
        }

    def play(self, player: str, move: Message, now: float) -> tuple[Message, bool]:
        """Judge a move and apply it. Return the reply, and whether the move changed anything."""
        reply, fact = self.round.judge(player, move)
        if fact is not None:
            self._record(player, self.elapsed(now), fact)
            if self.round.moves_add_time:
                self._set_deadline()
        return reply, fact is not None

    def prepare_bots(self) -> Steps[None]:
        for player, entry in list(self.entrants.items()):
            if entry["bot"]:
                yield from self.round.prepare_bot(player, entry["bot"])

    def play_bot(self, player: str, level: str, elapsed: float) -> Steps[bool]:
        """Play the moves that a bot makes up to this time. Return whether any changed anything."""
        has_moved = False
        for at, move in self.round.bot_moves(player, level, elapsed, self.client_address):
            _, fact = self.round.judge(player, move)
            if fact is not None:
                self._record(player, at, fact)
                has_moved = True
            yield
        return has_moved

    def apply_timed_events(self, now: float, is_seated: Callable[[str], bool]) -> list[str]:
        """Apply what is due without a move, such as a timeout. Return the players it concerns."""
        if self._turn_based is None:
            return []
        elapsed = self._elapsed_at_last_tick = self.elapsed(now)
        events = self._turn_based.timed_events(elapsed, is_seated, self.client_address)
        for player, fact in events:
            self._record(player, elapsed, fact)
        return [player for player, _ in events]

    # Accepted words

    def is_disputed(self, word: str) -> bool:
        return isinstance(self.round, WordListRound) and self.round.is_disputed(word)

    def allow(self, word: str, now: float) -> None:
        """Make a word count in the running round, if it can be played there."""
        if isinstance(self.round, WordListRound) and (fact := self.round.acceptance(word)):
            self._record("", self.elapsed(now), fact)

    def accept(self, word: str, now: float) -> Steps[dict[str, int]]:
        """Make a disputed word count in the finished round. Return the change in each score."""
        assert isinstance(self.round, WordListRound)
        fact = self.round.acceptance(word)
        assert fact
        before = yield from self.round.outcome()
        event = {"at": round(self.elapsed(now), 3), "player": "", **fact}
        self._apply(event)
        self.is_amended = True
        after = yield from self.round.outcome()
        self._journal.amend(Amendment(event, self._ending(after, stayed=self.entrants)))
        return {
            name: performance.score - before.players[name].score
            for name, performance in after.players.items()
        }

    # Saving

    @property
    def is_turn_based(self) -> bool:
        return self._turn_based is not None

    @property
    def can_save(self) -> bool:
        return self._turn_based is not None and self._turn_based.can_save

    @property
    def has_new_moves(self) -> bool:
        """Whether anything has been played since the round began or was loaded."""
        return is_move(self._journal.events_of(self.id)[-1])

    @property
    def deal_id(self) -> str:
        return self.round.stored_deal().id

    def as_saved(self) -> SavedRound:
        """Return the round as a saved game. It must be one that `can_save`."""
        assert self._turn_based
        events = self._earlier_events + self._journal.events_of(self.id)
        if fact := self._turn_based.fact_for_saving():
            # A loaded round goes on from the time of its last event.
            at = max(events[-1]["at"], self._elapsed_at_last_tick, self._elapsed_when_stopped)
            events.append({"at": round(at, 3), "player": "", **fact})
        summary = self._turn_based.save_summary()
        return SavedRound(self.game_name, summary, self.round.stored_deal(), events)

    def named_save(self, name: str) -> SaveChange:
        """Return the change that saves the round as it stands, for each player with an account."""
        return SaveChange(name, self._accounts(), self.deal_id, self.as_saved())

    def autosave(self) -> None:
        if self.has_new_moves:
            change = SaveChange(AUTOSAVE, self._accounts(), self._autosave_slot, self.as_saved())
            self._journal.change_save(change)

    # The end

    @property
    def record_name(self) -> str:
        """What its players' records of it are kept under."""
        return record_name(self.game_name, self.round.alphabet)

    def end(
        self, stayed: Container[str], room_name: str, opening_id: str, *, is_locked: bool
    ) -> Steps[dict[str, int]]:
        """Record the outcome, and return each player's score.

        The round stays off the record of someone who scored nothing and is not among those who
        `stayed`. The daily board is the exception, because to see it uses up one's try.
        """
        outcome = yield from self.round.outcome()
        encoded_events = yield from encode_events(self._journal.events_of(self.id))
        if self._was_loaded:
            # Its players may have seen what was to come.
            outcome = replace(outcome, is_ranked=False)
        if is_locked:
            outcome = replace(outcome, is_private=True)
        self._journal.close_round(self.id, encoded_events)
        ending = self._ending(outcome, stayed)
        self._journal.add_ending(replace(ending, room=room_name, opening_id=opening_id))
        if self._turn_based:
            deletion = SaveChange(AUTOSAVE, self._accounts(), self._autosave_slot, None)
            self._journal.change_save(deletion)
        return {name: performance.score for name, performance in outcome.players.items()}

    def _ending(self, outcome: Outcome, stayed: Container[str]) -> Ending:
        accounts = {}
        bots = {}
        for name, entry in self.entrants.items():
            if entry["bot"]:
                bots[name] = entry["bot"]
            if entry["account"] and (name in stayed or outcome.players[name].best or outcome.daily):
                accounts[name] = entry["account"]
        seconds = {name: self._play_times.seconds(name) for name in accounts}
        return Ending(self.id, self.record_name, outcome, accounts, bots, seconds_played=seconds)

    def prepare_results(self) -> Steps[None]:
        """Do the work that all players' results share. `match_standing` must have been set."""
        assert self.match_standing
        self._make_results = yield from self.round.results(self.match_standing["totals"])

    @property
    def has_results(self) -> bool:
        return self._make_results is not None

    def results(self, player: str | None) -> Steps[Message]:
        """Return the `results` for a player, or for a watcher if `player` is None."""
        assert self.match_standing
        assert self._make_results
        results = {
            **(yield from self._make_results(player)),
            "round": self.id,
            "match": self.match_standing["match"],
        }
        if "teams" in self.match_standing:
            results["teams"] = self.match_standing["teams"]
        return results

    def _accounts(self) -> list[int]:
        return [entry["account"] for entry in self.entrants.values() if entry["account"]]

    def _record(self, player: str, at: float, fact: Fact) -> None:
        event = {"at": round(at, 3), "player": player, **fact}
        self._apply(event)
        self._journal.add_event(self.id, event)

    def _apply(self, event: Event) -> None:
        self._play_times.note(event)
        if "joins" in event:
            self.round.join(event["player"], event["joins"])
            self.entrants[event["player"]] = event["joins"]
        elif "loaded" in event:
            self._was_loaded = True
            self._autosave_slot = event["loaded"]
        else:
            self.round.apply(event["player"], event)

"""A game of Scrabble as a room drives it: with a clock, bots, hints and a review."""

from __future__ import annotations

import asyncio
import math
from collections.abc import Callable, Mapping
from typing import Any

from ...protocol.framing import Message
from ...protocol.messages import Move
from ...protocol.schema import parse
from ...protocol.scrabble.board import Play
from ...protocol.scrabble.messages import GAME, ChallengeRule, Hint, Reason, TakeTurn
from ...protocol.text import counted
from ..game.awards import Feats
from ..game.form_game import GameResources
from ..game.interface import ResultsWriter, TurnBasedRound
from ..game.replies import RefusalError, acceptance, refusal, with_move_id
from ..steps import Steps
from ..store.records import Entry, Fact, Outcome, StoredDeal
from . import statistics, views
from .awards import feats_of
from .background_job import BackgroundJob
from .deal import read_deal, write_deal
from .judge import Judge
from .review import Reviewer
from .settings import Settings
from .strategy import bots
from .strategy.player_view import LastPlay, PlayerView
from .table import Table, points_of

# A person who has been without a seat for this long, while others wait, has resigned.
ABANDON_SECONDS = 120
# A play that goes out can be challenged for this long. There is a limit even in an untimed game,
# since an older client does not know that the game is waiting for it.
LAST_CHALLENGE_SECONDS = 30


class ScrabbleRound(TurnBasedRound):
    def __init__(self, resources: GameResources, settings: Settings, bag: str) -> None:
        self._workers = resources.workers
        self._has_word = resources.has_word
        self._bag = bag
        self.table = Table.dealt(bag, settings)
        self._judge = Judge(self.table, resources)
        self._job = BackgroundJob()
        self._warm_up_job = BackgroundJob()
        self._reviewer = Reviewer(self.table, resources.workers)
        self._absent_since: dict[str, float] = {}

    @classmethod
    def restore(cls, resources: GameResources, deal: StoredDeal) -> ScrabbleRound:
        bag, settings = read_deal(deal)
        return cls(resources, settings, bag)

    @property
    def seconds(self) -> None:
        return None

    def stored_deal(self) -> StoredDeal:
        return write_deal(self._bag, self.table.settings)

    def join(self, player: str, entry: Entry) -> None:
        self.table.join(player, entry)

    def view(self, player: str | None, round_id: int, elapsed: float) -> Message:
        seconds = self._turn_seconds
        clock = (seconds, max(0.0, self._turn_ends - elapsed)) if seconds else None
        return views.round_view(self.table, player, round_id, clock, elapsed)

    def judge(self, player: str, move: Message) -> tuple[Message, Fact | None]:
        move_id = parse(Move, move).get("id")
        if reply := self.earlier_reply(player, move):
            return reply, None
        try:
            if move["type"] == "hint":
                hint, hint_fact = self._hint(player, parse(TakeTurn, move))
                return with_move_id(hint, move), hint_fact
            fact = self._judge.fact_of(player, move)
        except RefusalError as refused:
            return refusal(GAME, move, refused.reason, str(refused), points=0), None
        return _acceptance(move, points_of(fact)), {**fact, "id": move_id}

    def apply(self, player: str, fact: Fact) -> None:
        self.table.apply(player, fact)

    def earlier_reply(self, player: str, move: Message) -> Message | None:
        points = self.table.points_by_move.get((player, move.get("id")))
        return None if points is None else _acceptance(move, points)

    async def prepare(self, player: str, move: Message, client_address: str) -> None:
        if self.table.settings.hints and not self.table.is_over and self.table.mover.seat == player:
            await asyncio.wait([self._choice_of(bots.best_to_suggest, client_address)])

    def bot_moves(
        self, player: str, level: str, elapsed: float, client_address: str | None
    ) -> list[tuple[float, Message]]:
        if self.table.is_over or self.table.mover.seat != player:
            return []
        last_turn = self.table.turn_to_challenge
        if last_turn and last_turn.phonies:
            return [(elapsed, {"type": "challenge"})]
        if self.table.awaits_last_challenge:
            return [(elapsed, {"type": "pass"})]
        job = self._choice_of(bots.LEVELS[level], client_address)
        if not job.done():
            return []
        choice = job.result()
        if isinstance(choice, Play):
            move = {"type": "play", "position": choice.position, "word": choice.word}
        elif choice:
            move = {"type": "swap", "tiles": choice}
        else:
            move = {"type": "pass"}
        return [(elapsed, move)]

    def timed_events(
        self, elapsed: float, is_seated: Callable[[str], bool], client_address: str | None
    ) -> list[tuple[str, Fact]]:
        table = self.table
        if table.is_over:
            return self._review(client_address) if table.best_plays is None else []
        if not table.mover.bot:  # A bot's move should not wait for the worker.
            self._reviewer.catch_up(client_address)
            self._warm_up_champion(client_address)
        if table.awaits_last_challenge:
            return [(table.mover.seat, {"do": "accept"})] if elapsed >= self._turn_ends else []
        for seat in table.seats_of_people():
            if is_seated(seat):
                self._absent_since.pop(seat, None)
            elif elapsed - self._absent_since.setdefault(seat, elapsed) >= ABANDON_SECONDS:
                return [(seat, self._judge.resignation(seat, everyone=True))]
        if elapsed >= self._turn_ends and not table.mover.bot:
            return [(table.mover.seat, {"do": "timeout"})]
        return []

    def due_at(self) -> float:
        if self.table.is_over or self.table.mover.bot:
            return 0.0  # A job is under way, so every tick should see whether it is done.
        return self._turn_ends

    def has_withdrawn(self, player: str) -> bool:
        return not (self.table.is_over or self.table.active_at(player))

    @property
    def can_save(self) -> bool:
        return not self.table.is_over

    def save_summary(self) -> str:
        table = self.table
        scores = zip(table.players, table.position.scores, strict=True)
        standing = ", ".join(f"{player.name} {score}" for player, score in scores)
        return f"{standing}; {len(table.position.bag)} in the bag"

    def fact_for_saving(self) -> Fact | None:
        return {"do": "save"} if self.table.settings.game_seconds else None

    def progress(self, player: str) -> int:
        # A shared seat shows the score of its first player.
        at_seat = self.table.players_at(player)
        return self.table.position.scores[at_seat[0]] if at_seat else 0

    @property
    def can_pause(self) -> bool:
        return not self.table.is_over  # Only the review is left, and a pause would hold it up.

    def has_finished(self, player: str) -> bool:
        # The game is finished for everyone at once, when its review is done.
        return self.table.best_plays is not None

    def shows_word(self, word: str) -> bool:
        if self.table.settings.challenge_rule is not ChallengeRule.OFF and not self.table.is_over:
            return False  # The answer would tell a player whether to challenge.
        return word in views.words_shown(self.table) and self._has_word(word)

    def outcome(self) -> Steps[Outcome]:
        yield  # A game has few turns and players, so one step is enough.
        return statistics.outcome_of(self.table)

    def feats(self) -> Steps[Feats]:
        yield
        return feats_of(self.table)

    def results(self, totals: Mapping[str, int]) -> Steps[ResultsWriter]:
        outcome = yield from self.outcome()

        def write(player: str | None) -> Steps[Message]:
            yield
            return views.results(self.table, player, outcome, totals)

        return write

    @property
    def _turn_seconds(self) -> float:
        """Return the time that the mover has for this turn, or 0 if there is no limit."""
        if self.table.awaits_last_challenge:
            return LAST_CHALLENGE_SECONDS
        return self.table.settings.seconds

    @property
    def _turn_ends(self) -> float:
        return self.table.turn_began + (self._turn_seconds or math.inf)

    def _movers_view(self) -> PlayerView:
        turn = self.table.timeline.latest_move
        last_play = LastPlay(turn.play, turn.before.board) if turn and turn.play else None
        return PlayerView.of(self.table.position, self.table.layout, last_play)

    def _choice_of(self, choose: bots.Chooser, client_address: str | None) -> asyncio.Task[Any]:
        """Return the job that finds what `choose` would do now. It starts if need be."""
        player_view = self._movers_view()
        run = self._workers.run_thinking if choose is bots.champion else self._workers.run_short
        return self._job.get_or_start(
            (choose, player_view), lambda: run(client_address, choose, player_view)
        )

    def _warm_up_champion(self, client_address: str | None) -> None:
        """Start its worker while a person thinks, so that its first move does not wait for that."""
        if any(player.bot == "champion" for player in self.table.players):
            self._warm_up_job.get_or_start(
                "once", lambda: self._workers.run_thinking(client_address, bots.warm_up_champion)
            )

    def _hint(self, player: str, move: TakeTurn) -> tuple[Hint, Fact | None]:
        if not self.table.settings.hints:
            raise RefusalError(Reason.NOT_ALLOWED, "hints are off in this game")
        self._judge.check_is_playing(player)
        self._judge.check_can_use_tiles(player, move)
        # `prepare` has run this job already, unless the position has changed since.
        job = self._job.finished((bots.best_to_suggest, self._movers_view()))
        if job is None:
            raise RefusalError(Reason.NOT_YOUR_TURN, "the board has changed; ask again")
        hint = Hint(type="hint", game=GAME, message="you have no play")
        if play := job.result():
            hint["message"] = f"{play.position} {play.word} scores {play.score}"
            hint["play"] = play.to_message()
        position = self.table.position
        if (position.board, position.rack) in self.table.hinted_positions:
            return hint, None
        return hint, {"do": "hint"}

    def _review(self, client_address: str | None) -> list[tuple[str, Fact]]:
        fact = self._reviewer.fact(client_address)
        return [(self.table.players[0].seat, fact)] if fact else []


def _acceptance(move: Message, points: int) -> Message:
    return acceptance(GAME, move, counted(points, "point"), points=points)

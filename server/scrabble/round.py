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
from ...protocol.scrabble.messages import GAME, Hint, Reason, TakeTurn
from ...protocol.text import counted
from ..game.form_game import GameResources
from ..game.interface import Round
from ..game.replies import RefusalError, acceptance, refusal
from ..store.records import Entry, Fact, Outcome, StoredDeal
from . import bots, statistics, views
from .background_job import BackgroundJob
from .deal import read_deal, write_deal
from .judge import Judge
from .settings import Settings
from .table import Table, points_of

# A person who has been without a seat for this long, while others wait, has resigned.
ABANDON_SECONDS = 120


class ScrabbleRound(Round):
    def __init__(self, resources: GameResources, settings: Settings, bag: str) -> None:
        self._workers, self._settings, self._bag = resources.workers, settings, bag
        self.table = Table.dealt(bag, settings.layout)
        self._judge = Judge(self.table, self._workers.has_word, resources.random)
        self._thought = BackgroundJob()
        self._missed_since: dict[str, float] = {}

    @classmethod
    def restore(cls, resources: GameResources, dealt: StoredDeal) -> ScrabbleRound:
        bag, layout = read_deal(dealt)
        return cls(resources, Settings(layout, dealt.setup["seconds"], dealt.setup["hints"]), bag)

    @property
    def seconds(self) -> None:
        return None

    def dealt(self) -> StoredDeal:
        settings = self._settings
        setup = {"seconds": settings.seconds, "hints": settings.hints}
        return write_deal(self._bag, settings.layout, setup)

    def join(self, player: str, entry: Entry) -> None:
        self.table.join(player, entry)

    def view(self, player: str | None, round_id: int, elapsed: float) -> Message:
        seconds = self._settings.seconds
        clock = (seconds, max(0.0, self._turn_ends - elapsed)) if seconds else None
        return views.round_view(self.table, player, round_id, clock, self._settings.hints)

    def judge(self, player: str, move: Message) -> tuple[Message, Fact | None]:
        move_id = parse(Move, move).get("id")
        if reply := self.earlier_reply(player, move):
            return reply, None
        try:
            if move["type"] == "hint":
                return self._hint(player, parse(TakeTurn, move))
            fact = self._judge.fact_of(player, move)
        except RefusalError as refused:
            return refusal(GAME, move, refused.reason, str(refused), points=0), None
        return _acceptance(move, points_of(fact)), {**fact, "id": move_id}

    def apply(self, player: str, fact: Fact) -> None:
        self.table.apply(player, fact)

    def earlier_reply(self, player: str, move: Message) -> Message | None:
        points = self.table.points_by_move.get((player, move.get("id")))
        return None if points is None else _acceptance(move, points)

    async def prepare(self, player: str, move: Message) -> None:
        if self._settings.hints and not self.table.is_over and self.table.mover.seat == player:
            await asyncio.wait([self._think_as("greedy")])

    def bot_moves(self, player: str, level: str, elapsed: float) -> list[tuple[float, Message]]:
        if self.table.is_over or self.table.mover.seat != player:
            return []
        if not (thinking := self._think_as(level)).done():
            return []
        match choice := thinking.result():
            case Play():
                move = {"type": "play", "position": choice.position, "word": choice.word}
            case _:
                move = {"type": "swap", "tiles": choice} if choice else {"type": "pass"}
        return [(elapsed, move)]

    def happenings(
        self, elapsed: float, is_seated: Callable[[str], bool]
    ) -> list[tuple[str, Fact]]:
        table = self.table
        if table.is_over:
            return self._review() if table.best_plays is None else []
        for seat in table.seats_of_people():
            if is_seated(seat):
                self._missed_since.pop(seat, None)
            elif elapsed - self._missed_since.setdefault(seat, elapsed) >= ABANDON_SECONDS:
                return [(seat, self._judge.resignation(seat, everyone=True))]
        is_late = elapsed >= self._turn_ends and not table.mover.bot
        return [(table.mover.seat, {"do": "timeout"})] if is_late else []

    def due_at(self) -> float:
        return 0.0 if self.table.is_over or self.table.mover.bot else self._turn_ends

    def has_withdrawn(self, player: str) -> bool:
        return not (self.table.is_over or self.table.active_at(player))

    def adjournment(self) -> str:
        table = self.table
        scores = zip(table.players, table.position.scores, strict=True)
        standing = ", ".join(f"{player.name} {score}" for player, score in scores)
        return "" if table.is_over else f"{standing}; {len(table.position.bag)} in the bag"

    def progress(self, player: str) -> int:
        return next((self.table.position.scores[each] for each in self.table.players_at(player)), 0)

    def has_finished(self, player: str) -> bool:
        return self.table.best_plays is not None

    def outcome(self) -> Outcome:
        return statistics.outcome_of(self.table)

    def results(self, totals: Mapping[str, int]) -> Callable[[str | None], Message]:
        outcome = self.outcome()
        return lambda player: views.results(self.table, player, outcome, totals)

    @property
    def _turn_ends(self) -> float:
        return self.table.turn_began + (self._settings.seconds or math.inf)

    def _think_as(self, level: str) -> asyncio.Task[Any]:
        sight = bots.Sight.of(self.table.position, self.table.layout)
        return self._thought.about(
            (level, sight),
            lambda: self._workers.run_short(self.client_address, bots.LEVELS[level], sight),
        )

    def _hint(self, player: str, move: TakeTurn) -> tuple[Hint, Fact | None]:
        if not self._settings.hints:
            raise RefusalError(Reason.NOT_ALLOWED, "hints are off in this game")
        self._judge.check_is_playing(player)
        self._judge.check_turn(player, move)
        if not (thinking := self._think_as("greedy")).done():
            raise RefusalError(Reason.NOT_YOUR_TURN, "the board has changed; ask again")
        hint, play = Hint(type="hint", game=GAME, message="you have no play"), thinking.result()
        if isinstance(play, Play):
            hint["message"] = f"{play.position} {play.word} scores {play.score}"
            hint["play"] = views.placed(play)
        position = self.table.position
        return hint, None if (position.board, position.rack) in self.table.hinted else {
            "do": "hint"
        }

    def _review(self) -> list[tuple[str, Fact]]:
        table = self.table

        async def review() -> list[Play | None]:
            """A job for each turn, so that other rooms' bots do not wait for them all."""
            sights = (bots.Sight.of(turn.before, table.layout) for turn in table.timeline.turns)
            choices = [
                await self._workers.run_short(self.client_address, bots.greedy, sight)
                for sight in sights
            ]
            return [choice if isinstance(choice, Play) else None for choice in choices]

        if not (thinking := self._thought.about("review", review)).done():
            return []
        best = [play and list(play) for play in thinking.result()]
        return [(table.players[0].seat, {"do": "review", "best": best})]


def _acceptance(move: Message, points: int) -> Message:
    return acceptance(GAME, move, counted(points, "point"), points=points)

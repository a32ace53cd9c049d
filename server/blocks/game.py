"""Deals races: on a shipped puzzle, or on a fresh one of some grade."""

from __future__ import annotations

import asyncio
from dataclasses import dataclass, replace

from ...protocol.blocks.messages import GAME, Reason
from ...protocol.framing import Message
from ..game.form import Field, Form, hints_field, show_time, time_field
from ..game.form_game import FormGame
from ..game.interface import Round
from ..game.replies import refusal
from ..setting_values import one_of
from ..store.records import StoredDeal
from . import shipped, statistics
from .deal import Deal, make_deal
from .round import Race

PUZZLES = (*shipped.GRADES, *shipped.NAMES)
RACE_SECONDS = 300


@dataclass(frozen=True)
class Settings:
    puzzle: str = PUZZLES[0]
    seconds: float = RACE_SECONDS  # 0 is untimed.
    hints: bool = False


class Blocks(FormGame[Settings]):
    name = GAME
    lines = Form[Settings](
        puzzle=Field(
            "Puzzle",
            " ".join(PUZZLES),
            "A grade deals a fresh one each round. The numbered ones lead up to Klotski.",
            lambda s: s.puzzle,
            lambda s, text: replace(s, puzzle=one_of(text, PUZZLES)),
        ),
        time=time_field("Time", "2:00 5:00 10:00 20:00", "For the whole race."),
        hints=hints_field("The next move of a shortest solution. The results count them."),
    )
    move_types = frozenset({"slide", "undo", "hint"})
    slow_move_types = frozenset({"hint"})
    digest = staticmethod(statistics.digest)

    def summary(self) -> str:
        return f"{self.settings.puzzle}, {show_time(self.settings.seconds)}"

    def deal(self, client_address: str | None) -> asyncio.Future[Round]:
        return asyncio.create_task(self._deal(client_address))

    def restore(self, dealt: StoredDeal) -> Round:
        return Race(
            self.resources.workers, Deal.read(dealt), dealt.setup["seconds"], dealt.setup["hints"]
        )

    def following(self) -> Blocks:
        """A shipped puzzle is followed by the next, and the last by fresh ones like it."""
        if self.settings.puzzle in shipped.GRADES:
            return self
        onward = (*shipped.NAMES, "expert")
        return self.configured({"puzzle": onward[onward.index(self.settings.puzzle) + 1]})

    def refuse(self, move: Message, why: str) -> Message:
        return refusal(GAME, move, Reason.ROUND_OVER, why)

    async def _deal(self, client_address: str | None) -> Round:
        workers, settings = self.resources.workers, self.settings
        seed = self.resources.random.getrandbits(64)
        deal = await workers.run_short(client_address, make_deal, settings.puzzle, seed)
        return Race(workers, deal, settings.seconds, settings.hints)

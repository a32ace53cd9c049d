"""Sliding blocks as a room sees it. It deals races, on a shipped puzzle or on a new one."""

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
from . import shipped
from .deal import Deal, make_deal
from .round import Race
from .statistics import player_statistics

PUZZLES = (*shipped.GRADES, *shipped.NAMES)
RACE_SECONDS = 300


@dataclass(frozen=True)
class Settings:
    puzzle: str = PUZZLES[0]
    seconds: float = RACE_SECONDS  # 0 is untimed.
    hints: bool = False


class Blocks(FormGame[Settings]):
    name = GAME
    fields = Form[Settings](
        puzzle=Field(
            label="Puzzle",
            choices=" ".join(PUZZLES),
            help="A grade deals a fresh one each round. The numbered ones lead up to Klotski.",
            show=lambda settings: settings.puzzle,
            change=lambda settings, text: replace(settings, puzzle=one_of(text, PUZZLES)),
        ),
        time=time_field("Time", "2:00 5:00 10:00 20:00", "For the whole race."),
        hints=hints_field("The next move of a shortest solution. The results count them."),
    )
    move_types = frozenset({"slide", "undo", "hint"})
    slow_move_types = frozenset({"hint"})
    statistics = staticmethod(player_statistics)

    def summary(self) -> str:
        return f"{self.settings.puzzle}, {show_time(self.settings.seconds)}"

    def deal(self, client_address: str | None) -> asyncio.Future[Round]:
        return asyncio.create_task(self._deal(client_address))

    def restore_round(self, deal: StoredDeal) -> Round:
        return Race(
            self.resources.workers, Deal.read(deal), deal.setup["seconds"], deal.setup["hints"]
        )

    def for_next_round(self) -> Blocks:
        """Return the game with the next shipped puzzle. After the last come new expert ones."""
        if self.settings.puzzle in shipped.GRADES:
            return self
        sequence = (*shipped.NAMES, "expert")
        return self.configured({"puzzle": sequence[sequence.index(self.settings.puzzle) + 1]})

    def refuse(self, move: Message, why: str) -> Message:
        return refusal(GAME, move, Reason.ROUND_OVER, why)

    async def _deal(self, client_address: str | None) -> Round:
        workers = self.resources.workers
        settings = self.settings
        seed = self.resources.random.getrandbits(64)
        deal = await workers.run_short(client_address, make_deal, settings.puzzle, seed)
        return Race(workers, deal, settings.seconds, settings.hints)

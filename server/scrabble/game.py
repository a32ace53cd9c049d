"""Deals games of Scrabble."""

from __future__ import annotations

import asyncio

from ...protocol.framing import Message
from ...protocol.scrabble.messages import GAME, Reason
from ..game.form import show_time
from ..game.form_game import FormGame
from ..game.interface import Round
from ..game.replies import refusal
from ..store.records import StoredDeal
from . import bots, statistics
from .round import ScrabbleRound
from .rules import FEWEST_PLAYERS, MOST_PLAYERS, full_bag
from .settings import FORM, Settings


class Scrabble(FormGame[Settings]):
    name = GAME
    lines = FORM
    move_types = frozenset({"play", "swap", "pass", "resign", "undo", "redo", "agree", "hint"})
    slow_move_types = frozenset({"hint"})
    bot_levels = tuple(bots.LEVELS)
    usual_bot_level = "greedy"
    table_sizes = range(FEWEST_PLAYERS, MOST_PLAYERS + 1)
    digest = staticmethod(statistics.digest)

    def summary(self) -> str:
        seconds = self.settings.seconds
        return f"{self.settings.layout.name}, {show_time(seconds)}{' a turn' * bool(seconds)}"

    def deal(self, client_address: str | None) -> asyncio.Future[Round]:
        return asyncio.create_task(self._deal())

    def restore(self, dealt: StoredDeal) -> Round:
        return ScrabbleRound.restore(self.resources, dealt)

    def refuse(self, move: Message, why: str) -> Message:
        return refusal(GAME, move, Reason.ROUND_OVER, why, points=0)

    async def _deal(self) -> Round:
        await self.resources.workers.run_short(None, bots.warm_up)
        return ScrabbleRound(self.resources, self.settings, full_bag(self.resources.random))

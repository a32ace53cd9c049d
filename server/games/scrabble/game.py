"""Deals games of Scrabble."""

from __future__ import annotations

import asyncio
from collections.abc import Mapping

from ....protocol.framing import Message
from ....protocol.messages import Move, Setting
from ....protocol.schema import parse
from ....protocol.scrabble.messages import GAME, Reason
from ...records import Dealt
from ..interface import Game, Round
from . import bots, statistics
from .round import Equipment, ScrabbleRound, refusal
from .rules import FEWEST_PLAYERS, MOST_PLAYERS, full_bag
from .settings import FORM, Settings


class Scrabble(Game):
    name = GAME
    move_types = frozenset({"play", "swap", "pass", "resign", "undo", "redo", "agree", "hint"})
    slow_move_types = frozenset({"hint"})
    bot_levels = tuple(bots.LEVELS)
    usual_bot_level = "greedy"
    table_sizes = range(FEWEST_PLAYERS, MOST_PLAYERS + 1)
    digest = staticmethod(statistics.digest)

    def __init__(self, equipment: Equipment, settings: Settings) -> None:
        self._equipment, self._settings = equipment, settings

    @property
    def changes(self) -> Mapping[str, str]:
        return self._settings.values

    def summary(self) -> str:
        return self._settings.summary()

    def form(self) -> list[Setting]:
        return FORM.filled_in(self._settings)

    def configured(self, changes: Mapping[str, str]) -> Scrabble:
        return Scrabble(self._equipment, FORM.changed(self._settings, changes))

    def deal(self, payer: str | None) -> asyncio.Future[Round]:
        return asyncio.create_task(self._deal())

    def restore(self, dealt: Dealt) -> Round:
        return ScrabbleRound.restore(self._equipment, dealt)

    def refuse(self, move: Message, why: str) -> Message:
        return refusal(parse(Move, move), Reason.ROUND_OVER, why)

    async def _deal(self) -> Round:
        await self._equipment.workshop.think(bots.warm_up)
        return ScrabbleRound(self._equipment, self._settings, full_bag(self._equipment.random))

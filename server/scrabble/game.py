"""Scrabble as a room sees it. It deals games."""

import asyncio

from ...protocol.framing import Message
from ...protocol.scrabble.messages import GAME, Reason
from ..game.form import show_time
from ..game.form_game import FormGame
from ..game.interface import Bots, Round, Seating
from ..game.replies import refusal
from ..store.records import StoredDeal
from .bots import LEVELS, warm_up
from .round import ScrabbleRound
from .rules import MAX_PLAYERS, MIN_PLAYERS, full_bag
from .settings import FORM, Settings
from .statistics import player_statistics


class Scrabble(FormGame[Settings]):
    name = GAME
    fields = FORM
    move_types = frozenset({"play", "swap", "pass", "resign", "undo", "redo", "agree", "hint"})
    slow_move_types = frozenset({"hint"})
    bots: Bots = Bots(tuple(LEVELS), usual_level="greedy")
    seating = Seating(
        min_players=MIN_PLAYERS,
        max_players=MAX_PLAYERS,
        has_fixed_players=True,
        can_share_seats=True,
        is_public=True,
    )
    statistics = staticmethod(player_statistics)

    def summary(self) -> str:
        seconds = self.settings.seconds
        time = f"{show_time(seconds)} a turn" if seconds else "untimed"
        return f"{self.settings.layout.name}, {time}"

    def deal(self, client_address: str | None) -> asyncio.Future[Round]:
        return asyncio.create_task(self._deal())

    def restore_round(self, deal: StoredDeal) -> Round:
        return ScrabbleRound.restore(self.resources, deal)

    def refuse(self, move: Message, why: str) -> Message:
        return refusal(GAME, move, Reason.ROUND_OVER, why, points=0)

    async def _deal(self) -> Round:
        # The worker is started now, so that a bot's first move does not wait for it.
        await self.resources.workers.run_short(None, warm_up)
        return ScrabbleRound(self.resources, self.settings, full_bag(self.resources.random))

"""Scrabble as a room sees it. It deals games.

Every start imports this file, even for Boggle. So the round, the bots and the statistics, which
are most of Scrabble's code, are imported late.
"""

import asyncio
from collections.abc import Mapping
from datetime import date
from typing import Self

from ...protocol.framing import Message
from ...protocol.scrabble.messages import CHALLENGE_RULE_NAMES, GAME, Reason
from ..errors import InputError
from ..game.form import show_time
from ..game.form_game import FormGame
from ..game.interface import Bots, Round, Seating
from ..game.replies import refusal
from ..store.player_record import PlayerRecord
from ..store.records import PlayerMarks, StoredDeal
from ..store.rounds import StoredRound
from .rules import MAX_PLAYERS, MIN_PLAYERS, full_bag
from .settings import FORM, Settings


class Scrabble(FormGame[Settings]):
    name = GAME
    fields = FORM
    move_types = frozenset(
        {"play", "swap", "pass", "challenge", "resign", "undo", "redo", "agree", "hint"}
    )
    slow_move_types = frozenset({"hint"})
    bots: Bots = Bots(("easy", "greedy", "expert", "champion"), usual_level="greedy")
    seating = Seating(
        min_players=MIN_PLAYERS,
        max_players=MAX_PLAYERS,
        has_fixed_players=True,
        can_share_seats=True,
        is_public=True,
    )
    is_english_only = True

    @staticmethod
    def statistics(record: PlayerRecord, today: date) -> Message:
        from .statistics import player_statistics

        return player_statistics(record, today)

    @staticmethod
    def marks(stored: StoredRound) -> Mapping[str, PlayerMarks]:
        from .statistics import marks_of

        return marks_of(stored)

    def summary(self) -> str:
        settings = self.settings
        times = []
        if settings.game_seconds:
            times.append(f"{show_time(settings.game_seconds)} each")
        if settings.seconds:
            times.append(f"{show_time(settings.seconds)} a turn")
        parts = [settings.layout.name, *(times or ["untimed"])]
        if rule := CHALLENGE_RULE_NAMES.get(settings.challenge_rule):
            parts.append(rule)
        return ", ".join(parts)

    @property
    def shown_name(self) -> str:
        return self.settings.layout.name

    def configured(self, changes: Mapping[str, str]) -> Self:
        if "language" in changes:
            raise InputError("scrabble is played in English only")
        return super().configured(changes)

    def deal(self, client_address: str | None) -> asyncio.Future[Round]:
        return asyncio.create_task(self._deal())

    def restore_round(self, deal: StoredDeal) -> Round:
        from .round import ScrabbleRound

        return ScrabbleRound.restore(self.resources, deal)

    def refuse(self, move: Message, why: str) -> Message:
        return refusal(GAME, move, Reason.ROUND_OVER, why, points=0)

    async def _deal(self) -> Round:
        from .round import ScrabbleRound
        from .strategy.bots import warm_up

        # The worker is started now, so that a bot's first move does not wait for it.
        await self.resources.workers.run_short(None, warm_up)
        return ScrabbleRound(self.resources, self.settings, full_bag(self.resources.random))

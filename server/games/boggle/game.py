"""Deals Boggle rounds: on a board that the host gave, or else on one made to order."""

from __future__ import annotations

import asyncio
from collections.abc import Mapping
from dataclasses import replace
from random import Random

from ....protocol.boggle.board import Board
from ....protocol.boggle.messages import Guess, Hint, Reason
from ....protocol.framing import Message
from ....protocol.messages import Setting
from ....protocol.schema import parse
from ...errors import InputError
from ...worker import DictionaryWorker
from ..interface import Game, Round
from . import bots, handicap
from .deal import Deal, make_board, solve_board
from .generator import LONGEST_QUOTED
from .round import BoggleRound, refusal
from .settings import Settings

# About a millisecond of work, after which the event loop gets a turn.
_WORDS_PER_TURN = 500


class Boggle(Game):
    name = "boggle"
    move_types = frozenset({"guess", "hint"})
    question_types = frozenset({"define"})
    bot_levels = tuple(bots.LEVELS)
    usual_bot_level = "medium"
    handicaps = handicap.USUAL

    def __init__(self, worker: DictionaryWorker, settings: Settings, random: Random) -> None:
        self._worker = worker
        self._settings = settings
        self._random = random
        self._given_deal: Deal | None = None  # A given board is solved once, for every room.

    @property
    def rules_name(self) -> str:
        return self._settings.rules.name

    def summary(self) -> str:
        return self._settings.summary()

    def form(self) -> list[Setting]:
        return self._settings.form()

    def configured(self, changes: Mapping[str, str]) -> Boggle:
        return Boggle(self._worker, self._settings.configured(changes), self._random)

    def read_handicap(self, text: str) -> str:
        return str(handicap.Handicap.read(text))

    def deal(self) -> asyncio.Future[Round]:
        if self._given_deal:
            dealt: asyncio.Future[Round] = asyncio.Future()
            dealt.set_result(self._round_of(self._given_deal))
            return dealt
        return asyncio.create_task(self._deal_anew())

    def following(self) -> Boggle:
        if not self._settings.given_board:
            return self
        return Boggle(self._worker, replace(self._settings, board=None, code=None), self._random)

    def refuse(self, move: Message, why: str) -> Message:
        if move["type"] == "hint":
            return Hint(type="hint", message=why)
        return refusal(parse(Guess, move), Reason.ROUND_OVER, why)

    async def _deal_anew(self) -> Round:
        settings, rules = self._settings, self._settings.rules
        board = settings.given_board
        if board is None:
            board = await self._roll(settings)
        elif (later := self.following()._settings).order.can_fail:
            # Find out now, while there is someone to tell, if later rounds cannot be rolled.
            await self._roll(later)
        solution = await self._worker.run(solve_board, board, rules)
        answers = self._worker.backend(())
        for count, word in enumerate(solution.words, start=1):
            answers.add(word)
            if count % _WORDS_PER_TURN == 0:
                await asyncio.sleep(0)
        deal = Deal(board, rules, solution, answers)
        if settings.given_board:
            self._given_deal = deal
        return self._round_of(deal)

    async def _roll(self, settings: Settings) -> Board:
        order, seed = settings.order, self._random.getrandbits(64)
        try:
            return order.shape.board(
                await self._worker.run(make_board, order, settings.rules, seed)
            )
        except InputError as refusal:
            # Players may be told this, so only its cause names a hidden word.
            text = str(refusal)
            for word in sorted(order.hidden_words, key=len, reverse=True):
                text = text.replace(word[:LONGEST_QUOTED].upper(), "the word")
            raise InputError(text) from refusal

    def _round_of(self, deal: Deal) -> Round:
        return BoggleRound(deal, self._random.getrandbits(64), hints=self._settings.hints)

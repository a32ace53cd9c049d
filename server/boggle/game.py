"""Deals Boggle rounds: on a board that the host gave, or else on one made to order."""

from __future__ import annotations

import asyncio
import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from random import Random
from typing import Any
from weakref import WeakValueDictionary

from ...protocol.boggle.board import Board
from ...protocol.boggle.messages import Guess, Hint, Reason
from ...protocol.framing import Message
from ...protocol.history import SoloKind
from ...protocol.messages import Setting, Solo
from ...protocol.schema import parse
from ..dictionary import Backend, Dictionary
from ..dictionary.simple import SimpleDictionary
from ..errors import InputError
from ..game.interface import Game, Round
from ..setting_values import one_of
from ..store import Store, history
from ..store.accounts import Account
from ..store.records import Dealt
from ..workers.pool import Workshop
from . import solo_rounds, statistics
from .deal import MOST_WORDS_LISTED, Deal, make_board, read_record, solve_board
from .generation.generator import LONGEST_QUOTED
from .play import bots, handicap
from .play.verdicts import clean_word, refusal
from .round import BoggleRound
from .settings import Settings


@dataclass(frozen=True)
class Equipment:
    """What all of a server's games of Boggle share."""

    workshop: Workshop
    usual: Settings  # From the server's flags.
    random: Random
    restored: WeakValueDictionary[str, Deal] = field(default_factory=WeakValueDictionary)

    @cached_property
    def origin(self) -> str:
        given = self.usual.given_board
        facts = (self.workshop.words_digest, given and given.rows)
        return hashlib.sha256(repr(facts).encode()).hexdigest()[:16]


class Boggle(Game):
    name = "boggle"
    move_types = frozenset({"guess", "hint"})
    question_types = frozenset({"define"})
    bot_levels = tuple(bots.LEVELS)
    usual_bot_level = "medium"
    handicaps = handicap.USUAL
    digest = staticmethod(statistics.digest)

    def __init__(self, equipment: Equipment, settings: Settings | None = None) -> None:
        self._equipment, self._workshop = equipment, equipment.workshop
        self._settings = settings or equipment.usual
        self._given_deal: Deal | None = None  # A given board is solved once, for every room.

    @property
    def rules_name(self) -> str:
        return self._settings.rules.name

    @property
    def origin(self) -> str:
        return self._equipment.origin

    @property
    def ghosts(self) -> list[str]:
        return list(self._settings.occasion.ghosts) if self._settings.occasion else []

    @cached_property
    def changes(self) -> Mapping[str, str]:
        usual = self._equipment.usual.values
        return {key: text for key, text in self._settings.values.items() if text != usual[key]}

    def with_changes(self, changes: Mapping[str, str]) -> Boggle:
        return Boggle(self._equipment, self._settings.changed(changes)) if changes else self

    def summary(self) -> str:
        return self._settings.summary()

    def form(self) -> list[Setting]:
        return self._settings.form()

    def configured(self, changes: Mapping[str, str]) -> Boggle:
        return Boggle(self._equipment, self._settings.configured(changes))

    def read_handicap(self, text: str) -> str:
        return str(handicap.Handicap.read(text))

    def deal(self, payer: str | None) -> asyncio.Future[Round]:
        if self._given_deal:
            dealt: asyncio.Future[Round] = asyncio.Future()
            dealt.set_result(self._round_of(self._given_deal))
            return dealt
        return asyncio.create_task(self._deal_anew(None if self._settings.is_quick else payer))

    def restore(self, dealt: Dealt) -> Round:
        deal = self._equipment.restored.get(dealt.deal_id)
        if deal is None:
            board, rules, solution = read_record(dealt.deal)
            answers = _answers(self._workshop.backend, solution.goal.words)
            deal = self._equipment.restored[dealt.deal_id] = Deal(board, rules, solution, answers)
        return BoggleRound.restore(deal, dealt.setup)

    def following(self) -> Boggle:
        return self._without_given_board if self._settings.given_board else self

    def refuse(self, move: Message, why: str) -> Message:
        if move["type"] == "hint":
            return Hint(type="hint", message=why)
        guess = parse(Guess, move)
        return refusal(guess, clean_word(guess["word"]), Reason.ROUND_OVER, why)

    async def solo(
        self, request: Solo, account: Account | None, payer: str, store: Store, day: str
    ) -> Boggle:
        usual, workshop, daily = self.following()._settings, self._workshop, self.daily_name(day)
        match one_of(request["kind"], list(SoloKind)):
            case SoloKind.DAILY:
                made = await solo_rounds.daily(workshop, store, account, day, daily)
            case SoloKind.GHOST:
                made = await store.read(solo_rounds.ghost_race, account, request.get("of"), daily)
            case _:
                seed = self._equipment.random.getrandbits(64)
                made = await solo_rounds.practice(workshop, store, account, payer, usual, seed)
        settings = replace(usual, code=(made.board, made.rules), occasion=made.occasion)
        return Boggle(self._equipment, settings)

    def daily_name(self, day: str) -> str:
        return history.daily_name(self.name, day, self._workshop.words_digest)

    @cached_property
    def _without_given_board(self) -> Boggle:
        return Boggle(
            self._equipment, replace(self._settings, board=None, code=None, occasion=None)
        )

    async def _deal_anew(self, payer: str | None) -> Round:
        settings, rules = self._settings, self._settings.rules
        board = settings.given_board
        if board is None:
            board = await self._roll(settings, payer)
        elif (later := self.following()._settings).order.can_fail:
            # Find out now, while there is someone to tell, if later rounds cannot be rolled.
            await self._roll(later, payer)
        solution = await self._workshop.run(payer, solve_board, board, rules)
        deal = Deal(board, rules, solution, _answers(self._workshop.backend, solution.goal.words))
        self._workshop.count_against(payer, deal, len(solution.goal.words))
        if settings.given_board:
            self._given_deal = deal
        return self._round_of(deal)

    async def _roll(self, settings: Settings, payer: str | None) -> Board:
        order, seed = settings.order, self._equipment.random.getrandbits(64)
        try:
            faces = await self._workshop.run(payer, make_board, order, settings.rules, seed)
        except InputError as refusal:
            # Players may be told this, so only its cause names a hidden word.
            text = str(refusal)
            for word in sorted(order.hidden_words, key=len, reverse=True):
                text = text.replace(word[:LONGEST_QUOTED].upper(), "the word")
            raise InputError(text) from refusal
        return order.shape.board(faces)

    def _round_of(self, deal: Deal) -> Round:
        occasion, seed = self._settings.occasion, self._equipment.random.getrandbits(64)
        hints = occasion.kind == SoloKind.PRACTICE if occasion else self._settings.hints
        return BoggleRound(deal, seed, hints, occasion)


def _answers(backend: Backend, words: Sequence[str]) -> Dictionary[Any]:
    if backend is SimpleDictionary or len(words) > MOST_WORDS_LISTED:
        return SimpleDictionary.over(words)
    return backend(words)

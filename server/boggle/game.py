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
from ..store.records import StoredDeal
from ..workers.pool import WorkerPool
from . import solo_rounds, statistics
from .deal import MOST_WORDS_LISTED, Deal, make_board, read_record, solve_board
from .generation.generator import LONGEST_QUOTED
from .play import bots, handicap
from .play.verdicts import clean_word, refusal
from .round import BoggleRound
from .settings import Settings


@dataclass(frozen=True)
class BoggleResources:
    """What all of a server's games of Boggle share."""

    workers: WorkerPool
    usual: Settings  # From the server's flags.
    random: Random
    restored: WeakValueDictionary[str, Deal] = field(default_factory=WeakValueDictionary)

    @cached_property
    def origin(self) -> str:
        given = self.usual.given_board
        facts = (self.workers.words_digest, given and given.rows)
        return hashlib.sha256(repr(facts).encode()).hexdigest()[:16]


class Boggle(Game):
    name = "boggle"
    move_types = frozenset({"guess", "hint"})
    question_types = frozenset({"define"})
    bot_levels = tuple(bots.LEVELS)
    usual_bot_level = "medium"
    handicaps = handicap.USUAL
    digest = staticmethod(statistics.digest)

    def __init__(self, resources: BoggleResources, settings: Settings | None = None) -> None:
        self._resources, self._workers = resources, resources.workers
        self._settings = settings or resources.usual
        self._given_deal: Deal | None = None  # A given board is solved once, for every room.

    @property
    def rules_name(self) -> str:
        return self._settings.rules.name

    @property
    def origin(self) -> str:
        return self._resources.origin

    @property
    def ghosts(self) -> list[str]:
        return list(self._settings.solo_spec.ghosts) if self._settings.solo_spec else []

    @cached_property
    def changes(self) -> Mapping[str, str]:
        usual = self._resources.usual.values
        return {key: text for key, text in self._settings.values.items() if text != usual[key]}

    def with_changes(self, changes: Mapping[str, str]) -> Boggle:
        return Boggle(self._resources, self._settings.changed(changes)) if changes else self

    def summary(self) -> str:
        return self._settings.summary()

    def form(self) -> list[Setting]:
        return self._settings.form()

    def configured(self, changes: Mapping[str, str]) -> Boggle:
        return Boggle(self._resources, self._settings.configured(changes))

    def read_handicap(self, text: str) -> str:
        return str(handicap.Handicap.read(text))

    def deal(self, client_address: str | None) -> asyncio.Future[Round]:
        if self._given_deal:
            dealt: asyncio.Future[Round] = asyncio.Future()
            dealt.set_result(self._round_of(self._given_deal))
            return dealt
        return asyncio.create_task(
            self._deal_anew(None if self._settings.is_quick else client_address)
        )

    def restore(self, dealt: StoredDeal) -> Round:
        deal = self._resources.restored.get(dealt.deal_id)
        if deal is None:
            board, rules, solution = read_record(dealt.deal)
            answers = _answers(self._workers.backend, solution.goal.words)
            deal = self._resources.restored[dealt.deal_id] = Deal(board, rules, solution, answers)
        return BoggleRound.restore(deal, dealt.setup)

    def following(self) -> Boggle:
        return self._without_given_board if self._settings.given_board else self

    def refuse(self, move: Message, why: str) -> Message:
        if move["type"] == "hint":
            return Hint(type="hint", message=why)
        guess = parse(Guess, move)
        return refusal(guess, clean_word(guess["word"]), Reason.ROUND_OVER, why)

    async def solo(
        self, request: Solo, account: Account | None, client_address: str, store: Store, day: str
    ) -> Boggle:
        usual, workers, daily = self.following()._settings, self._workers, self.daily_name(day)
        match one_of(request["kind"], list(SoloKind)):
            case SoloKind.DAILY:
                made = await solo_rounds.daily(workers, store, account, day, daily)
            case SoloKind.GHOST:
                made = await store.read(solo_rounds.ghost_race, account, request.get("of"), daily)
            case _:
                seed = self._resources.random.getrandbits(64)
                made = await solo_rounds.practice(
                    workers, store, account, client_address, usual, seed
                )
        settings = replace(usual, code=(made.board, made.rules), solo_spec=made.solo_spec)
        return Boggle(self._resources, settings)

    def daily_name(self, day: str) -> str:
        return history.daily_name(self.name, day, self._workers.words_digest)

    @cached_property
    def _without_given_board(self) -> Boggle:
        return Boggle(
            self._resources, replace(self._settings, board=None, code=None, solo_spec=None)
        )

    async def _deal_anew(self, client_address: str | None) -> Round:
        settings, rules = self._settings, self._settings.rules
        board = settings.given_board
        if board is None:
            board = await self._roll(settings, client_address)
        elif (later := self.following()._settings).order.can_fail:
            # Find out now, while there is someone to tell, if later rounds cannot be rolled.
            await self._roll(later, client_address)
        solution = await self._workers.run(client_address, solve_board, board, rules)
        deal = Deal(board, rules, solution, _answers(self._workers.backend, solution.goal.words))
        self._workers.count_against(client_address, deal, len(solution.goal.words))
        if settings.given_board:
            self._given_deal = deal
        return self._round_of(deal)

    async def _roll(self, settings: Settings, client_address: str | None) -> Board:
        order, seed = settings.order, self._resources.random.getrandbits(64)
        try:
            faces = await self._workers.run(client_address, make_board, order, settings.rules, seed)
        except InputError as refusal:
            # Players may be told this, so only its cause names a hidden word.
            text = str(refusal)
            for word in sorted(order.hidden_words, key=len, reverse=True):
                text = text.replace(word[:LONGEST_QUOTED].upper(), "the word")
            raise InputError(text) from refusal
        return order.shape.board(faces)

    def _round_of(self, deal: Deal) -> Round:
        solo_spec, seed = self._settings.solo_spec, self._resources.random.getrandbits(64)
        hints = solo_spec.kind == SoloKind.PRACTICE if solo_spec else self._settings.hints
        return BoggleRound(deal, seed, hints, solo_spec)


def _answers(backend: Backend, words: Sequence[str]) -> Dictionary[Any]:
    if backend is SimpleDictionary or len(words) > MOST_WORDS_LISTED:
        return SimpleDictionary.over(words)
    return backend(words)

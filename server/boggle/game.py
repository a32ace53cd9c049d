"""Boggle as a room sees it. It deals rounds, on a board that the host gave or on a rolled one."""

from __future__ import annotations

import asyncio
import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from random import Random
from weakref import WeakValueDictionary

from ...protocol.boggle.board import Board
from ...protocol.boggle.messages import Guess, Hint, Reason
from ...protocol.framing import Message
from ...protocol.history import SoloKind
from ...protocol.messages import Setting, Solo
from ...protocol.schema import parse
from ..dictionary.glossary import Glossary
from ..errors import InputError
from ..game.interface import Bots, Game, Handicaps, Round, SoloModes
from ..game.replies import with_move_id
from ..setting_values import one_of
from ..store.accounts import Account
from ..store.game_history import GameHistory
from ..store.history import daily_name
from ..store.records import StoredDeal
from ..workers.pool import WorkerPool
from . import solo_rounds
from .deal import Deal, make_board, read_record, solve_board
from .generation.generator import LONGEST_QUOTED
from .play import handicap
from .play.bots import LEVELS
from .play.verdicts import clean_word, refusal
from .round import BoggleRound
from .settings import Settings
from .statistics import player_statistics

# This stands for every edition of the shipped dictionary, so that stored rooms go on after an
# upgrade. It is the digest of the first edition, which those rooms may have been stored with.
_SHIPPED_WORDS_ID = "ada5bd7c7aeba72c"


@dataclass(frozen=True)
class BoggleResources:
    """What all of a server's games of Boggle share."""

    workers: WorkerPool
    glossary: Glossary
    server_settings: Settings
    random: Random
    has_shipped_words: bool = False  # No flag has changed the dictionary.
    # The deals that were read from the store, by id, so that restored rounds can share them.
    restored_deals: WeakValueDictionary[str, Deal] = field(default_factory=WeakValueDictionary)


class Boggle(Game):
    name = "boggle"
    move_types = frozenset({"guess", "hint"})
    bots: Bots = Bots(tuple(LEVELS), usual_level="medium")
    handicaps = Handicaps(
        handicap.SUGGESTED, normalize=lambda text: str(handicap.Handicap.read(text))
    )
    statistics = staticmethod(player_statistics)

    def __init__(self, resources: BoggleResources, settings: Settings | None = None) -> None:
        self._resources = resources
        self._workers = resources.workers
        self._settings = settings or resources.server_settings
        self._given_deal: Deal | None = None  # A given board is solved once, for every room.

    @cached_property
    def solo(self) -> SoloModes:
        return BoggleSolo(self._resources, self._settings)

    def summary(self) -> str:
        return self._settings.summary()

    def form(self) -> list[Setting]:
        return self._settings.form()

    def configured(self, changes: Mapping[str, str]) -> Boggle:
        return Boggle(self._resources, self._settings.configured(changes))

    @property
    def rules_name(self) -> str:
        return self._settings.rules.name

    def deal(self, client_address: str | None) -> asyncio.Future[Round]:
        if self._given_deal:
            dealt: asyncio.Future[Round] = asyncio.Future()
            dealt.set_result(self._new_round(self._given_deal))
            return dealt
        # A quick deal is not worth charging to anyone.
        return asyncio.create_task(self._deal(None if self._settings.is_quick else client_address))

    def for_next_round(self) -> Boggle:
        return self._without_given_board if self._settings.given_board else self

    def refuse(self, move: Message, why: str) -> Message:
        if move["type"] == "hint":
            return with_move_id(Hint(type="hint", message=why), move)
        guess = parse(Guess, move)
        return refusal(guess, clean_word(guess["word"]), Reason.ROUND_OVER, why)

    @cached_property
    def stored_settings(self) -> Mapping[str, str]:
        # Only the room's own changes are stored, so the rest follow the flags of the next start.
        usual = self._resources.server_settings.exact_values
        own = self._settings.exact_values
        return {key: text for key, text in own.items() if text != usual[key]}

    def with_stored_settings(self, stored: Mapping[str, str]) -> Boggle:
        return Boggle(self._resources, self._settings.changed(stored)) if stored else self

    @cached_property
    def fingerprint(self) -> str:
        given = self._resources.server_settings.given_board
        is_shipped = self._resources.has_shipped_words
        words_id = _SHIPPED_WORDS_ID if is_shipped else self._workers.words_digest
        facts = (words_id, given.rows if given else None)
        return hashlib.sha256(repr(facts).encode()).hexdigest()[:16]

    def restore_round(self, deal: StoredDeal) -> Round:
        restored = self._resources.restored_deals.get(deal.id)
        if restored is None:
            board, rules, solution = read_record(deal.body)
            restored = Deal(board, rules, solution, self._workers.backend)
            self._resources.restored_deals[deal.id] = restored
        return BoggleRound.restore(restored, self._resources.glossary, deal.setup)

    @cached_property
    def _without_given_board(self) -> Boggle:
        return Boggle(self._resources, self._settings.without_given_board())

    async def _deal(self, client_address: str | None) -> Round:
        settings = self._settings
        later = settings.without_given_board()
        board = settings.given_board
        if board is None:
            board = await self._roll(settings, client_address)
        elif later.constraints.can_fail:
            # Find out now, while there is someone to tell, if later rounds cannot be rolled.
            await self._roll(later, client_address)
        solution = await self._workers.run(client_address, solve_board, board, settings.rules)
        deal = Deal(board, settings.rules, solution, self._workers.backend)
        self._workers.count_against(client_address, deal, len(solution.words))
        if settings.given_board:
            self._given_deal = deal
        return self._new_round(deal)

    async def _roll(self, settings: Settings, client_address: str | None) -> Board:
        constraints = settings.constraints
        seed = self._resources.random.getrandbits(64)
        try:
            faces = await self._workers.run(
                client_address, make_board, constraints, settings.rules, seed
            )
        except InputError as failure:
            # Players may be shown this, so hidden words are taken out. Its cause still has them.
            text = str(failure)
            for word in sorted(constraints.hidden_words, key=len, reverse=True):
                text = text.replace(word[:LONGEST_QUOTED].upper(), "the word")
            raise InputError(text) from failure
        return constraints.shape.board(faces)

    def _new_round(self, deal: Deal) -> Round:
        solo_spec = self._settings.solo_spec
        hints = solo_spec.kind == SoloKind.PRACTICE if solo_spec else self._settings.hints
        seed = self._resources.random.getrandbits(64)
        return BoggleRound(deal, self._resources.glossary, seed, hints, solo_spec)


class BoggleSolo(SoloModes):
    def __init__(self, resources: BoggleResources, settings: Settings) -> None:
        self._resources = resources
        self._settings = settings

    async def game_for(
        self,
        request: Solo,
        account: Account | None,
        client_address: str,
        history: GameHistory,
        day: str,
    ) -> Boggle:
        usual = self._settings.without_given_board()
        workers = self._resources.workers
        match one_of(request["kind"], list(SoloKind)):
            case SoloKind.DAILY:
                made = await solo_rounds.daily(workers, history, account, day, self.daily_name(day))
            case SoloKind.GHOST:
                made = await solo_rounds.ghost_race(history, account, request.get("of"), day)
            case _:
                seed = self._resources.random.getrandbits(64)
                made = await solo_rounds.practice(
                    workers, history, account, client_address, usual, seed
                )
        settings = replace(usual, code=(made.board, made.rules), solo_spec=made.spec)
        return Boggle(self._resources, settings)

    def daily_name(self, day: str) -> str:
        return daily_name(Boggle.name, day, self._resources.workers.words_digest)

    @property
    def ghosts(self) -> list[str]:
        spec = self._settings.solo_spec
        return list(spec.ghosts) if spec else []

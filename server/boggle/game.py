"""Boggle as a room sees it. It deals rounds, on a given board, a rolled one or a lesson's."""

from __future__ import annotations

import asyncio
import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from random import Random
from weakref import WeakValueDictionary

from ...protocol.alphabet import Alphabet
from ...protocol.boggle.board import Board
from ...protocol.boggle.messages import Guess, Hint, Reason, SetLesson
from ...protocol.framing import Message
from ...protocol.history import CLOCKS, SoloKind
from ...protocol.messages import Setting, Solo
from ...protocol.schema import parse
from ..dictionary.censor import Censor
from ..errors import InputError
from ..game.interface import Bots, Game, Handicaps, LessonChange, Round, SoloModes
from ..game.replies import with_move_id
from ..game.typed_words import clean_word
from ..setting_values import one_of
from ..store.accounts import Account
from ..store.game_history import GameHistory
from ..store.history import FinishedRound, daily_name
from ..store.records import StoredDeal
from ..workers.pool import WorkerPool
from ..workers.vocabularies import Vocabularies
from ..workers.vocabulary import Vocabulary
from . import solo_rounds
from .deal import Deal, make_board, read_board_and_rules, read_record, solve_board
from .generation.generator import quoted_word
from .lesson.fit import check_fit
from .lesson.part import LessonPart
from .lesson.progress import Progress
from .lesson.upload import read_upload
from .lesson.words import Lesson
from .past_round import marks_of
from .play import handicap
from .play.bots import LEVELS
from .play.verdicts import refusal
from .round import BoggleRound
from .settings import UNUSED_CONDITIONS_NOTE, Settings
from .statistics import player_statistics

# This stands for every edition of the shipped dictionary, so that stored rooms go on after an
# upgrade. It is the digest of the first edition, which those rooms may have been stored with.
_SHIPPED_WORDS_ID = "ada5bd7c7aeba72c"
_PROGRESS_KEY = "lesson_progress"  # Among the stored settings.


@dataclass(frozen=True)
class BoggleResources:
    """What all of a server's games of Boggle share."""

    vocabularies: Vocabularies
    server_settings: Settings
    random: Random
    # The deals that were read from the store, by id, so that restored rounds can share them.
    restored_deals: WeakValueDictionary[str, Deal] = field(default_factory=WeakValueDictionary)


class Boggle(Game):
    name = "boggle"
    move_types = frozenset({"guess", "hint"})
    bots: Bots = Bots(tuple(LEVELS), usual_level="medium")
    handicaps = Handicaps(
        handicap.SUGGESTED, normalize=lambda text: str(handicap.Handicap.read(text))
    )
    has_teams = True
    has_languages = True
    statistics = staticmethod(player_statistics)
    marks = staticmethod(marks_of)

    def __init__(
        self,
        resources: BoggleResources,
        settings: Settings | None = None,
        progress: Progress | None = None,
    ) -> None:
        """If `progress` is not that of the lesson in `settings`, the lesson is at its start."""
        self._resources = resources
        self._settings = settings or resources.server_settings
        # A given board is solved once, for every room.
        self._given: tuple[Deal, LessonPart | None] | None = None
        lesson = self._settings.lesson
        if lesson is None:
            progress = None
        elif progress is None or progress.lesson_id != lesson.id:
            progress = Progress(lesson.id)
        # A deal adds its plan to the progress, and notes what that will be once it is played. So
        # a deal that fails or is thrown away skips no board.
        self._progress = self._progress_if_played = progress

    @property
    def workers(self) -> WorkerPool:
        return self._resources.vocabularies.own.pool

    @property
    def alphabet(self) -> Alphabet:
        return self._settings.language.alphabet

    @property
    def next_alphabet(self) -> Alphabet:
        return self._settings.next_alphabet

    @property
    def has_words_to_load(self) -> bool:
        return not self._vocabulary(self.next_alphabet).is_loaded

    @property
    def has_lesson(self) -> bool:
        return self._settings.lesson is not None

    @cached_property
    def solo(self) -> SoloModes:
        return BoggleSolo(self._resources, self._settings, self._progress)

    def summary(self) -> str:
        return self._settings.summary()

    def form(self) -> list[Setting]:
        return self._settings.form()

    def configured(self, changes: Mapping[str, str]) -> Boggle:
        return Boggle(self._resources, self._settings.configured(changes), self._progress)

    async def read_lesson(
        self, request: Message, censor: Censor, client_address: str
    ) -> LessonChange:
        sent = parse(SetLesson, request)
        data = sent.get("data")
        if data is None:
            return LessonChange(partial(self._with_lesson, None), [])
        workers = await self._vocabulary(self.alphabet).workers()
        lesson, notes = await read_upload(workers, client_address, sent.get("name"), data, censor)
        later = self._settings.with_lesson(lesson).without_given_board()
        notes += check_fit(lesson, later.constraints, later.rules)
        if later.has_unused_conditions:
            notes.append(UNUSED_CONDITIONS_NOTE)
        return LessonChange(partial(self._with_lesson, lesson), notes)

    @property
    def rules_name(self) -> str:
        return self._settings.rules.name

    def deal(self, client_address: str | None) -> asyncio.Future[Round]:
        if self._given:
            dealt: asyncio.Future[Round] = asyncio.Future()
            dealt.set_result(self._new_round(*self._given))
            return dealt
        return asyncio.create_task(self._deal(client_address))

    def for_next_round(self) -> Boggle:
        if self._settings.is_language_gone and not self._settings.code:
            return self  # No round was dealt, so any next board waits for the language too.
        if self._progress:
            later = self._settings
            if later.given_board:
                later = later.without_given_board()
            return Boggle(self._resources, later, self._progress_if_played)
        return self._without_given_board if self._settings.given_board else self

    def refuse(self, move: Message, why: str) -> Message:
        if move["type"] == "hint":
            return with_move_id(Hint(type="hint", message=why), move)
        guess = parse(Guess, move)
        return refusal(guess, clean_word(guess["word"], self.next_alphabet), Reason.ROUND_OVER, why)

    @property
    def stored_settings(self) -> Mapping[str, str]:
        stored = self._settings.stored_changes(self._resources.server_settings)
        if self._progress:
            stored[_PROGRESS_KEY] = self._progress.stored
        return stored

    def with_stored_settings(self, stored: Mapping[str, str]) -> Boggle:
        if not stored:
            return self
        changes = dict(stored)
        stored_progress = changes.pop(_PROGRESS_KEY, None)
        settings = self._settings.with_stored(changes)
        if stored_progress and settings.lesson:
            progress = Progress.from_stored(stored_progress)
            if progress.lesson_id == settings.lesson.id:
                return Boggle(self._resources, settings, progress)
        # The server's lesson may have changed. Its start is planned already.
        return Boggle(self._resources, settings, self._progress)

    @cached_property
    def fingerprint(self) -> str:
        if not self.alphabet.is_english:
            # The room must go on even if its language is gone, and so its words cannot be known.
            return self.alphabet.code
        given = self._resources.server_settings.in_language(self._settings.language).given_board
        word_list = self._resources.vocabularies.english.word_list
        words_id = _SHIPPED_WORDS_ID if word_list.is_shipped else word_list.digest
        facts = (words_id, given.rows if given else None)
        return hashlib.sha256(repr(facts).encode()).hexdigest()[:16]

    def restore_round(self, deal: StoredDeal) -> Round:
        restored = self._resources.restored_deals.get(deal.id)
        if restored is None:
            board, rules, solution = read_record(deal.body)
            restored = Deal(board, rules, solution, self.workers.backend)
            self._resources.restored_deals[deal.id] = restored
        glossary = self._vocabulary(restored.board.alphabet).glossary
        return BoggleRound.restore(restored, glossary, deal.setup)

    def _vocabulary(self, alphabet: Alphabet) -> Vocabulary:
        return self._resources.vocabularies.of(alphabet)

    @cached_property
    def _without_given_board(self) -> Boggle:
        return Boggle(self._resources, self._settings.without_given_board())

    def _with_lesson(self, lesson: Lesson | None, game: Game) -> Game:
        """Return the game at the start of a lesson. It may have changed while that was read."""
        if not isinstance(game, Boggle):
            raise InputError(f"{game.name} has no lessons")
        if lesson and game.alphabet != self.alphabet:
            raise InputError("the language has changed meanwhile; send the lesson again")
        return Boggle(game._resources, game._settings.with_lesson(lesson))

    async def _deal(self, client_address: str | None) -> Round:
        settings = self._settings
        # A round code in another language is no part of the lesson.
        is_apart = settings.solo_spec or self.next_alphabet.code != self.alphabet.code
        if settings.lesson and self._progress and not is_apart:
            return await self._deal_lesson(settings.lesson, self._progress, client_address)
        later = settings.without_given_board()
        board_address = self._charged_for_board(client_address)
        board = settings.given_board
        if board is None:
            board = await self._roll(settings, board_address)
        elif later.constraints.can_fail and not settings.lesson:
            # Find out now, while there is someone to tell, if later rounds cannot be rolled.
            await self._roll(later, board_address)
        return await self._round_on(board, None, board_address)

    def _charged_for_board(self, client_address: str | None) -> str | None:
        """Return the address to charge. A quick board is not worth charging to anyone."""
        return None if self._settings.is_quick else client_address

    async def _deal_lesson(
        self, lesson: Lesson, progress: Progress, client_address: str | None
    ) -> Round:
        # This is imported late, so that a server with no lesson starts without loading the planner.
        from .lesson.dealing import LessonDealer

        later = self._settings.without_given_board()
        dealer = LessonDealer(
            await self._vocabulary(self.alphabet).workers(),
            self._resources.random,
            lesson,
            later.constraints,
            later.rules,
            client_address,
            self._charged_for_board(client_address),
        )
        if board := self._settings.given_board:
            dealt = await dealer.given_board(progress, board, self._settings.rules)
        else:
            dealt = await dealer.next_board(progress)
        new_round = await self._round_on(dealt.board, dealt.part, dealer.board_address)
        self._progress, self._progress_if_played = dealt.if_unplayed, dealt.if_played
        return new_round

    async def _round_on(
        self, board: Board, part: LessonPart | None, client_address: str | None
    ) -> Round:
        settings = self._settings
        workers = await self._vocabulary(board.alphabet).workers()
        solution = await workers.run(client_address, solve_board, board, settings.rules)
        deal = Deal(board, settings.rules, solution, workers.backend)
        workers.count_against(client_address, deal, len(solution.words))
        if settings.given_board:
            self._given = deal, part
        return self._new_round(deal, part)

    async def _roll(self, settings: Settings, client_address: str | None) -> Board:
        constraints = settings.constraints
        seed = self._resources.random.getrandbits(64)
        workers = await self._vocabulary(self.alphabet).workers()
        try:
            faces = await workers.run(client_address, make_board, constraints, settings.rules, seed)
        except InputError as failure:
            # Players may be shown this, so hidden words are taken out. Its cause still has them.
            text = str(failure)
            for word in sorted(constraints.hidden_words, key=len, reverse=True):
                text = text.replace(quoted_word(word, self.alphabet), "the word")
            raise InputError(text) from failure
        return constraints.shape.board(faces)

    def _new_round(self, deal: Deal, part: LessonPart | None) -> Round:
        solo_spec = self._settings.solo_spec
        hints = solo_spec.kind == SoloKind.PRACTICE if solo_spec else self._settings.allows_hints
        seed = self._resources.random.getrandbits(64)
        # Only a rolled board was made to hold the hidden words.
        is_rolled = not (self._settings.given_board or part)
        hidden = self._settings.conditions.hidden_words if is_rolled else ()
        glossary = self._vocabulary(deal.board.alphabet).glossary
        return BoggleRound(deal, glossary, seed, hints, solo_spec, part, hidden)


class BoggleSolo(SoloModes):
    def __init__(
        self, resources: BoggleResources, settings: Settings, progress: Progress | None
    ) -> None:
        self._resources = resources
        self._settings = settings
        self._progress = progress  # Any lesson goes on from here, after the solo round.

    async def game_for(
        self,
        request: Solo,
        account: Account | None,
        client_address: str,
        history: GameHistory,
        day: str,
        *,
        is_arriving: bool = False,
    ) -> Boggle:
        usual = self._settings.without_given_board()
        workers = await self._vocabulary.workers()
        match one_of(request["kind"], list(SoloKind)):
            case SoloKind.DAILY:
                name = await self.daily_name(day)
                made = await solo_rounds.daily(workers, history, account, usual.language, day, name)
            case SoloKind.GHOST:
                made = await solo_rounds.ghost_race(history, account, request.get("of"), day)
            case kind if kind in CLOCKS:
                # Someone who has been here for a while may have seen the given board already.
                settings = self._settings if is_arriving else usual
                seed = self._resources.random.getrandbits(64)
                made = await solo_rounds.against_the_clock(
                    workers, kind, client_address, settings, seed
                )
            case _:
                seed = self._resources.random.getrandbits(64)
                made = await solo_rounds.practice(
                    workers, history, account, client_address, usual, seed
                )
        alphabet = made.board.alphabet
        if usual.languages.matching(alphabet) is None:
            raise InputError(f"that round is in {alphabet.name}, which is not available here")
        settings = replace(usual, code=(made.board, made.rules), solo_spec=made.spec)
        return Boggle(self._resources, settings, self._progress)

    async def check_may_see(
        self, past: FinishedRound, account: Account, history: GameHistory, day: str
    ) -> None:
        board, _ = read_board_and_rules(past.stored.deal.body)
        await solo_rounds.check_not_untried_daily(history, account, past, board, day)

    def in_language(self, alphabet: Alphabet) -> SoloModes:
        language = self._settings.language_for(alphabet)
        if language == self._settings.language:
            return self
        return BoggleSolo(self._resources, self._settings.in_language(language), progress=None)

    async def daily_name(self, day: str) -> str:
        digest = await self._vocabulary.digest()
        return daily_name(Boggle.name, day, digest, self._settings.language.alphabet)

    @property
    def _vocabulary(self) -> Vocabulary:
        return self._resources.vocabularies.of(self._settings.language.alphabet)

    @property
    def ghosts(self) -> list[str]:
        spec = self._settings.solo_spec
        return list(spec.ghosts) if spec else []

"""Deals Boggle rounds: the host's board first, if there is one, and then boards made to order."""

import asyncio
from random import Random

from ....protocol.boggle.board import Board
from ....protocol.boggle.messages import Guess, Reason
from ....protocol.framing import Message
from ....protocol.schema import parse
from ...dictionary.lexicon import Lexicon
from ...worker import DictionaryWorker
from ..interface import Game, Round
from .dice import Chance
from .generator import Generator
from .order import Order
from .round import BoggleRound, Deal, refusal
from .rules import Rules
from .solver import dictionary_for, solve

# About a millisecond of work, after which the event loop gets a turn.
_WORDS_PER_TURN = 500


class Boggle(Game):
    name = "boggle"
    move_types = frozenset({"guess"})

    def __init__(
        self, worker: DictionaryWorker, rules: Rules, order: Order, random: Random
    ) -> None:
        self._worker = worker
        self._rules = rules
        self._order = order
        self._random = random
        self._opening: Deal | None = None

    async def open_with(self, board: Board) -> None:
        """Make `board` the first round of every room."""
        self._opening = await self._solve(board)

    def deal(self, *, first: bool) -> asyncio.Future[Round]:
        if first and self._opening:
            dealt: asyncio.Future[Round] = asyncio.Future()
            dealt.set_result(BoggleRound(self._opening))
            return dealt
        return asyncio.create_task(self._roll())

    def refuse(self, move: Message, why: str) -> Message:
        return refusal(parse(Guess, move), Reason.ROUND_OVER, why)

    async def _roll(self) -> Round:
        seed = self._random.getrandbits(64)
        faces = await self._worker.run(make_board, self._order, self._rules, seed)
        return BoggleRound(await self._solve(self._order.shape.board(faces)))

    async def _solve(self, board: Board) -> Deal:
        words = await self._worker.run(words_on, board, self._rules.shortest)
        answers = self._worker.backend(())
        for count, word in enumerate(words, start=1):
            answers.add(word)
            if count % _WORDS_PER_TURN == 0:
                await asyncio.sleep(0)
        return Deal(board, self._rules, words, answers)


def make_board(lexicon: Lexicon, order: Order, rules: Rules, seed: int) -> list[str]:
    return Generator(lexicon, order, rules).make(Chance(seed))


def words_on(lexicon: Lexicon, board: Board, shortest: int) -> list[str]:
    return list(solve(dictionary_for(lexicon, board), board, shortest))

"""Deals the next board of a lesson. The slow parts run in a worker."""

from dataclasses import dataclass, replace
from random import Random

from ....protocol.boggle.board import Board
from ...workers.pool import WorkerPool
from ..generation.constraints import BoardConstraints
from ..rules import Rules
from .fit import check_fit, fitting_words
from .part import LessonPart
from .plan import find_words, make_lesson_board, place_words
from .progress import Plan, Progress, name_of_grid
from .words import Lesson


@dataclass(frozen=True)
class DealtBoard:
    board: Board
    part: LessonPart | None  # A given board may hold none of the lesson's words.
    if_unplayed: Progress  # It is as before, except that it keeps any new plan.
    if_played: Progress


@dataclass(frozen=True)
class LessonDealer:
    """Its methods raise InputError if no word fits. Their errors never name a word."""

    workers: WorkerPool
    random: Random
    lesson: Lesson
    constraints: BoardConstraints
    rules: Rules
    client_address: str | None  # It is charged for any planning.
    board_address: str | None  # It is charged for the board, unless that is sure to be quick.

    async def next_board(self, progress: Progress) -> DealtBoard:
        start, words = self._left_to_deal(progress)
        plan = await self._plan(words, progress.plan)
        first, *later = plan.placements
        board, held = await self.workers.run(
            self.board_address,
            make_lesson_board,
            first,
            self.lesson,
            self.constraints,
            self.rules,
            self.random.getrandbits(64),
        )
        number = start.boards_dealt + 1
        later_plan = replace(plan, placements=tuple(later))
        played = Progress(self.lesson.id, start.dealt.union(first.paths), number, later_plan)
        part = LessonPart(held, number, number + len(later))
        return DealtBoard(board, part, replace(progress, plan=plan), played)

    async def given_board(self, progress: Progress, board: Board, rules: Rules) -> DealtBoard:
        """Deal a board that the host gave. It is the lesson's next if it holds any word."""
        start, words = self._left_to_deal(progress)
        held = await self.workers.run(self.board_address, find_words, board, self.lesson, rules)
        plan = await self._plan([word for word in words if word not in held], progress.plan)
        if not held:
            waiting = replace(progress, plan=plan)
            return DealtBoard(board, None, waiting, waiting)
        number = start.boards_dealt + 1
        played = Progress(self.lesson.id, start.dealt.union(held), number, plan)
        part = LessonPart(held, number, number + len(plan.placements))
        return DealtBoard(board, part, progress, played)

    def _left_to_deal(self, progress: Progress) -> tuple[Progress, list[str]]:
        """Return the progress to go on from, and its words. After the last, they all come again."""
        check_fit(self.lesson, self.constraints, self.rules, name_words=False)
        fitting = fitting_words(self.lesson, self.constraints, self.rules)
        if left := [word for word in fitting if word not in progress.dealt]:
            return progress, left
        return Progress(self.lesson.id), fitting

    async def _plan(self, words: list[str], old: Plan) -> Plan:
        if old.is_for(words, self.constraints):
            return old
        seed = self.random.getrandbits(64)
        placements = await self.workers.run(
            self.client_address, place_words, words, self.constraints, seed
        )
        return Plan(name_of_grid(self.constraints), tuple(placements))

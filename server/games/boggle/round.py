"""A round of Boggle: what was dealt, who found what, and what each player is told."""

from collections import deque
from collections.abc import Container, Mapping
from random import Random

from ....protocol.boggle import messages
from ....protocol.boggle.messages import (
    Define,
    Definition,
    Guess,
    Hint,
    Reason,
    Sense,
    Sharing,
    Verdict,
)
from ....protocol.framing import Message
from ....protocol.schema import parse
from ....protocol.text import counted, fold, printable
from ...dictionary import Match
from ...dictionary.definitions import define
from ...errors import InputError
from ..interface import Round
from . import bots
from .deal import Deal
from .handicap import Handicap
from .hints import give_hint
from .reasons import why_not_on_board
from .results import results_for_all
from .rules import STANDARD
from .sheet import Sheet, Sheets


class BoggleRound(Round):
    def __init__(self, deal: Deal, seed: int, *, hints: bool) -> None:
        self._deal, self._rules = deal, deal.rules
        self._seed = seed
        self._allows_hints = hints
        self._id, self._started = 0, 0.0
        self._sheets = Sheets(deal.rules.sharing)
        self._plans: dict[str, deque[tuple[float, str]]] = {}

    def start(self, round_id: int, now: float) -> None:
        self._id, self._started = round_id, now

    def join(self, player: str, handicap: str) -> None:
        self._sheets.setdefault(player, self._blank_sheet(handicap))

    def view(self, player: str | None, now: float) -> messages.Round:
        sheet = self._blank_sheet("") if player is None else self._sheets[player]
        seconds = self._rules.seconds
        return messages.Round(
            type="round",
            id=self._id,
            board=self._deal.board.labels(),
            seconds=seconds,
            seconds_left=None if seconds is None else round(self._started + seconds - now, 3),
            shortest=sheet.shortest,
            possible_by_length=self._deal.goal(sheet.shortest).possible_by_length,
            found=list(sheet.found),
            found_points=list(sheet.found.values()),
            rules=self._rules.name,
            sharing=self._rules.sharing,
            factor=sheet.handicap.factor,
            hints=self._allows_hints,
            code=self._deal.code,
        )

    def play(self, player: str, move: Message) -> Verdict | Hint:
        if move["type"] == "hint":
            return self._hint(player)
        verdict = self._judge(self._sheets[player], parse(Guess, move))
        if verdict["valid"]:
            self._sheets.record(player, verdict["word"], verdict["points"])
        return verdict

    def bot_moves(self, player: str, level: str, now: float) -> list[Message]:
        if player not in self._plans:
            goal, random = self._deal.goal(self._sheets[player].shortest), self._random(player)
            self._plans[player] = deque(bots.plan(self._deal, goal, bots.LEVELS[level], random))
        plan, moves = self._plans[player], list[Message]()
        while plan and self._started + plan[0][0] <= now:
            moves.append(Guess(type="guess", word=plan.popleft()[1]))
        return moves

    def progress(self, player: str) -> int:
        return len(self._sheets[player].found) if player in self._sheets else 0

    def headline(self) -> str:
        if self._rules.sharing is not Sharing.TEAM:
            return ""
        return f"team: {len(self._sheets.finders):,} of {len(self._deal.solution.words):,}"

    def has_finished(self, player: str) -> bool:
        sheet = self._sheets[player]
        taken = self._taken(sheet)
        return all(word in taken for word in self._deal.goal(sheet.shortest).words)

    def is_over(self, now: float) -> bool:
        return self._rules.seconds is not None and now >= self._started + self._rules.seconds

    def scores(self) -> dict[str, int]:
        return self._sheets.scores()

    def results(self, totals: Mapping[str, int]) -> dict[str | None, Message]:
        return results_for_all(self._deal, self._sheets, totals)

    def answer(self, question: Message) -> Definition:
        word = _word(parse(Define, question)["word"])
        if word not in self._deal.word_set:
            raise InputError(f"{word[:30].upper()} was not on the last board")
        senses = [
            Sense(base=sense.base, part=sense.part, text=sense.text) for sense in define(word)
        ]
        return Definition(type="definition", word=word, senses=senses)

    def _blank_sheet(self, handicap: str) -> Sheet:
        terms = Handicap.read(handicap)
        return Sheet(terms, max(self._rules.shortest, terms.shortest))

    def _random(self, purpose: str) -> Random:
        return Random(f"{self._seed} {purpose}")

    def _judge(self, sheet: Sheet, guess: Guess) -> Verdict:
        word = _word(guess["word"])
        if len(word) < sheet.shortest:
            usual = sheet.shortest == STANDARD.shortest
            why = "too short" if usual else f"too short: you need {sheet.shortest} letters"
            return refusal(guess, Reason.TOO_SHORT, why)
        if word in sheet.found:
            return refusal(guess, Reason.REPEATED, "already found")
        if Match.WORD in self._deal.answers.search(word):
            points = self._rules.points(word)
            verdict = _verdict(guess, valid=True, points=points, message=counted(points, "point"))
            if self._rules.sharing is Sharing.TEAM and (finders := self._sheets.finders.get(word)):
                verdict["teammate"], verdict["message"] = finders[0], f"{finders[0]} has it already"
            return verdict
        if fault := why_not_on_board(self._deal.board, word):
            return refusal(guess, Reason.NOT_ON_BOARD, fault)
        return refusal(guess, Reason.NOT_A_WORD, "not in the dictionary")

    def _hint(self, player: str) -> Hint:
        if not self._allows_hints:
            return Hint(type="hint", message="hints are off; the host can turn them on")
        sheet = self._sheets[player]
        random = self._random(f"{player} {len(sheet.hinted)}")
        return give_hint(self._deal, sheet, self._taken(sheet), random)

    def _taken(self, sheet: Sheet) -> Container[str]:
        """The words that a player need look for no more."""
        return self._sheets.finders if self._rules.sharing is Sharing.TEAM else sheet.found


def refusal(guess: Guess, reason: Reason, message: str) -> Verdict:
    verdict = _verdict(guess, valid=False, points=0, message=message)
    verdict["reason"] = reason
    return verdict


def _verdict(guess: Guess, *, valid: bool, points: int, message: str) -> Verdict:
    word, guess_id = _word(guess["word"]), guess.get("id")
    return Verdict(
        type="verdict", word=word, id=guess_id, valid=valid, points=points, message=message
    )


def _word(text: str) -> str:
    return fold(printable(text)).strip()

"""A round of Boggle: what was dealt, who found what, and what each player is told."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ....protocol.boggle import messages
from ....protocol.boggle.board import Board
from ....protocol.boggle.messages import Guess, Reason, Results, Standing, Verdict
from ....protocol.framing import Message
from ....protocol.schema import parse
from ....protocol.text import counted, fold, printable
from ...dictionary import Dictionary, Match
from ..interface import Round
from .reasons import why_not_on_board
from .rules import Rules


@dataclass(frozen=True)
class Deal:
    """A solved board. It never changes, so rounds can share one."""

    board: Board
    rules: Rules
    words: list[str]  # In alphabetical order.
    answers: Dictionary[Any]  # The same words, which guesses are judged against.

    @cached_property
    def word_points(self) -> list[int]:
        return [self.rules.points(word) for word in self.words]

    @cached_property
    def possible_by_length(self) -> list[int]:
        counts = Counter(map(len, self.words))
        return [counts[length] for length in range(max(counts, default=0) + 1)]


class BoggleRound(Round):
    def __init__(self, deal: Deal) -> None:
        self._deal = deal
        self._id = self._number = 0
        self._deadline: float | None = None
        # Each player's words with their points, in the order found.
        self._found: dict[str, dict[str, int]] = {}

    def start(self, round_id: int, number: int, now: float) -> None:
        self._id, self._number = round_id, number
        if self._deal.rules.seconds is not None:
            self._deadline = now + self._deal.rules.seconds

    def join(self, player: str, now: float) -> messages.Round:
        found = self._found.setdefault(player, {})
        return messages.Round(
            type="round",
            id=self._id,
            number=self._number,
            board=self._deal.board.labels(),
            seconds=self._deal.rules.seconds,
            seconds_left=None if self._deadline is None else round(self._deadline - now, 3),
            shortest=self._deal.rules.shortest,
            possible_by_length=self._deal.possible_by_length,
            found=list(found),
            found_points=list(found.values()),
        )

    def play(self, player: str, move: Message) -> Verdict:
        verdict = self._judge(player, parse(Guess, move))
        if verdict["valid"]:
            self._found[player][verdict["word"]] = verdict["points"]
        return verdict

    def _judge(self, player: str, guess: Guess) -> Verdict:
        word, rules = _word(guess), self._deal.rules
        if len(word) < rules.shortest:
            return refusal(guess, Reason.TOO_SHORT, "too short")
        if word in self._found[player]:
            return refusal(guess, Reason.REPEATED, "already found")
        if Match.WORD in self._deal.answers.search(word):
            points = rules.points(word)
            return _verdict(guess, valid=True, points=points, message=counted(points, "point"))
        if fault := why_not_on_board(self._deal.board, word):
            return refusal(guess, Reason.NOT_ON_BOARD, fault)
        return refusal(guess, Reason.NOT_A_WORD, "not in the dictionary")

    def progress(self, player: str) -> int:
        return len(self._found.get(player, ()))

    def is_over(self, now: float) -> bool:
        return self._deadline is not None and now >= self._deadline

    def scores(self) -> dict[str, int]:
        return {player: sum(found.values()) for player, found in self._found.items()}

    def results(self, totals: Mapping[str, int]) -> dict[str, Message]:
        words, scores = self._deal.words, self.scores()
        standings = self._standings(scores, totals)
        return {
            player: Results(
                type="results",
                words=words,
                word_points=self._deal.word_points,
                found=sorted(found),
                found_count=len(found),
                possible_count=len(words),
                percent=100 * len(found) / len(words) if words else 0.0,
                score=scores[player],
                standings=standings,
            )
            for player, found in self._found.items()
        }

    def _standings(self, scores: Mapping[str, int], totals: Mapping[str, int]) -> list[Standing]:
        ranks: dict[int, int] = {}  # Equal scores share a rank.
        return [
            Standing(
                rank=ranks.setdefault(scores[player], place),
                name=player,
                score=scores[player],
                total=totals[player],
                found_count=len(self._found[player]),
                best_word=max(self._found[player], key=len, default=None),
            )
            for place, player in enumerate(sorted(scores, key=lambda p: -scores[p]), start=1)
        ]


def refusal(guess: Guess, reason: Reason, message: str) -> Verdict:
    verdict = _verdict(guess, valid=False, points=0, message=message)
    verdict["reason"] = reason
    return verdict


def _verdict(guess: Guess, *, valid: bool, points: int, message: str) -> Verdict:
    word, guess_id = _word(guess), guess.get("id")
    return Verdict(
        type="verdict", word=word, id=guess_id, valid=valid, points=points, message=message
    )


def _word(guess: Guess) -> str:
    return fold(printable(guess["word"])).strip()

"""A round of Boggle: what was dealt, who found what, and what each player is told."""

import math
from collections import deque
from collections.abc import Collection, Mapping
from random import Random
from typing import cast

from ...protocol.boggle import messages
from ...protocol.boggle.messages import Guess, Hint, Sharing, Verdict
from ...protocol.framing import Message
from ...protocol.schema import parse
from ..dictionary.glossary import Glossary
from ..game.interface import GHOST, ResultsWriter, WordListRound, seconds_left
from ..game.replies import with_move_id
from ..steps import Steps
from ..store.records import Entry, Fact, Outcome, StoredDeal
from .deal import Deal
from .play import bots
from .play.handicap import Handicap
from .play.hints import next_hint
from .play.results import prepare_results
from .play.scorecards import Scorecard, Scorecards
from .play.verdicts import earlier_verdict, judge_guess
from .solo_spec import SoloSpec
from .statistics import outcome_of

# Each word found and each hint is stored, so a round has only so many. A player who reaches either
# limit has finished.
MAX_MOVES_EACH = 20_000
MAX_MOVES_IN_ALL = 200_000
# The ghost of a program may have thousands of words due together. A tick plays only this many.
_MAX_BOT_MOVES_AT_ONCE = 25


class BoggleRound(WordListRound):
    def __init__(
        self, deal: Deal, glossary: Glossary, seed: int, hints: bool, solo_spec: SoloSpec | None
    ) -> None:
        self._deal = deal
        self._glossary = glossary
        self._rules = deal.rules
        self._seed = seed  # Bots' plans and hints come from it, so a restored round repeats them.
        self._allows_hints = hints
        self._solo_spec = solo_spec
        self._scorecards = Scorecards(deal.rules.sharing)
        self._move_count = 0
        # The words that each bot has yet to play, each with its time.
        self._plans: dict[str, deque[tuple[float, str]]] = {}

    @classmethod
    def restore(cls, deal: Deal, glossary: Glossary, setup: Fact) -> "BoggleRound":
        solo_spec = SoloSpec.from_stored(setup["occasion"]) if setup["occasion"] else None
        return cls(deal, glossary, setup["seed"], setup["hints"], solo_spec)

    @property
    def seconds(self) -> float | None:
        return self._rules.seconds

    def stored_deal(self) -> StoredDeal:
        solution = self._deal.solution
        solo_spec = self._solo_spec.to_stored() if self._solo_spec else None
        setup = {"seed": self._seed, "hints": self._allows_hints, "occasion": solo_spec}
        return StoredDeal(solution.record_id, solution.record, setup)

    def join(self, player: str, entry: Entry) -> None:
        # The daily board ranks everyone's scores together, so it allows no handicap.
        is_daily = self._solo_spec and self._solo_spec.daily
        self._scorecards[player] = self._blank_scorecard("" if is_daily else entry["handicap"])

    def view(self, player: str | None, round_id: int, elapsed: float) -> messages.RoundMessage:
        scorecard = self._blank_scorecard("") if player is None else self._scorecards[player]
        seconds = self._rules.seconds
        view = messages.RoundMessage(
            type="round",
            id=round_id,
            board=cast(list[list[str]], self._deal.packed_board),
            seconds=seconds,
            seconds_left=seconds_left(seconds, elapsed),
            shortest=scorecard.shortest,
            possible_by_length=self._deal.goal(scorecard.shortest).possible_by_length,
            found=list(scorecard.found),
            found_points=list(scorecard.found.values()),
            rules=self._rules.name,
            sharing=self._rules.sharing,
            factor=scorecard.handicap.factor,
            hints=self._allows_hints,
            code=self._deal.code,
        )
        if self._solo_spec:
            view["kind"] = self._solo_spec.kind
            view["title"] = self._solo_spec.title
        return view

    def judge(self, player: str, move: Message) -> tuple[Message, Fact | None]:
        if move["type"] == "hint":
            hint, fact = self._hint(player)
            return with_move_id(hint, move), fact
        return judge_guess(self._deal, self._scorecards, player, parse(Guess, move))

    def apply(self, player: str, fact: Fact) -> None:
        self._move_count += 1
        if "hint" in fact:
            self._scorecards.record_hint(player, fact["hint"])
            return
        word = fact["word"]
        is_common = word in self._deal.solution.common
        self._scorecards.record(player, word, fact["points"], is_common=is_common)
        if fact["id"] is not None:
            self._scorecards[player].guess_ids[word] = fact["id"]

    def earlier_reply(self, player: str, move: Message) -> Verdict | None:
        if move["type"] != "guess":
            return None
        return earlier_verdict(self._deal, self._scorecards, player, parse(Guess, move))

    def prepare_bot(self, player: str, level: str) -> Steps[None]:
        if player in self._plans:
            return
        scorecard = self._scorecards[player]
        if level == GHOST:
            plan = self._solo_spec.ghosts[player] if self._solo_spec else ()
        else:
            goal = self._deal.goal(scorecard.shortest)
            plan = yield from bots.plan(self._deal, goal, bots.LEVELS[level], self._random(player))
        # In a restored round, the bot has played some of its words already.
        unplayed = deque((time, word) for time, word in plan if word not in scorecard.found)
        self._plans.setdefault(player, unplayed)

    def bot_moves(
        self, player: str, level: str, elapsed: float, client_address: str | None
    ) -> list[tuple[float, Message]]:
        plan = self._plans.get(player)
        moves: list[tuple[float, Message]] = []
        limit = _MAX_BOT_MOVES_AT_ONCE if elapsed < math.inf else math.inf
        while plan and plan[0][0] <= elapsed and len(moves) < limit:
            time, word = plan.popleft()
            moves.append((time, Guess(type="guess", word=word)))
        return moves

    def progress(self, player: str) -> int:
        return len(self._scorecards[player].found) if player in self._scorecards else 0

    def headline(self) -> str:
        if self._rules.sharing is not Sharing.TEAM:
            return ""
        return f"team: {len(self._scorecards.finders):,} of {len(self._deal.solution.words):,}"

    def has_finished(self, player: str) -> bool:
        scorecard = self._scorecards[player]
        if self._move_count >= MAX_MOVES_IN_ALL:
            return True
        if len(scorecard.found) + scorecard.hint_count >= MAX_MOVES_EACH:
            return True
        return self._scorecards.count_taken(player) >= self._deal.goal(scorecard.shortest).count

    def outcome(self) -> Steps[Outcome]:
        return outcome_of(self._deal, self._scorecards, self._solo_spec)

    def results(self, totals: Mapping[str, int]) -> Steps[ResultsWriter]:
        planted = self._solo_spec.planted if self._solo_spec else ()
        return prepare_results(self._deal, self._scorecards, totals, planted)

    def lists_word(self, word: str) -> bool:
        return word in self._deal.solution.words

    def _blank_scorecard(self, handicap: str) -> Scorecard:
        terms = Handicap.read(handicap)
        return Scorecard(terms, max(self._rules.shortest, terms.shortest))

    def _random(self, purpose: str) -> Random:
        return Random(f"{self._seed} {purpose}")

    def _hint(self, player: str) -> tuple[Hint, Fact | None]:
        if not self._allows_hints:
            when = "in this round" if self._solo_spec else "until the host turns them on"
            return Hint(type="hint", message=f"hints are off {when}"), None
        scorecard = self._scorecards[player]
        random = self._random(f"{player} {len(scorecard.hinted)}")
        hint, word = next_hint(
            self._deal, self._glossary, scorecard, self._taken(scorecard), random
        )
        fact = {"hint": word} if word else None
        return hint, fact

    def _taken(self, scorecard: Scorecard) -> Collection[str]:
        """Return the words that a player no longer needs to find."""
        return self._scorecards.finders if self._rules.sharing is Sharing.TEAM else scorecard.found

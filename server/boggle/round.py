"""A round of Boggle: what was dealt, who found what, and what each player is told."""

import math
from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from random import Random
from typing import cast

from ...protocol.alphabet import Alphabet, with_language
from ...protocol.boggle import messages
from ...protocol.boggle.messages import Guess, Hint, Reason, Verdict
from ...protocol.framing import Message
from ...protocol.schema import parse
from ..dictionary.glossary import Glossary
from ..game.awards import Feats
from ..game.interface import GHOST, ResultsWriter, WordListRound, seconds_left
from ..game.replies import with_move_id
from ..game.typed_words import clean_word
from ..steps import Steps
from ..store.records import Entry, Fact, Outcome, StoredDeal
from .category import category_of
from .deal import Deal
from .formats.round_code import write_code
from .lesson import reports as lesson_reports
from .lesson.part import LessonPart
from .play import bots
from .play.awards import feats_of
from .play.hints import next_hint
from .play.not_on_board import why_not_on_board
from .play.results import prepare_results
from .play.state import RoundState, hidden_in
from .play.verdicts import earlier_verdict, judge_guess
from .rules import RULES
from .solo_spec import SoloSpec
from .statistics import outcome_of

# Each word found and each hint is stored, so a round has only so many. A player who reaches either
# limit has finished.
MAX_MOVES_EACH = 20_000
MAX_MOVES_IN_ALL = 200_000
# A guess that only the dictionary refuses is stored for the host to accept, up to these limits.
MAX_TRIES_EACH = 100
_MAX_WORDS_TRIED = 3_000
# The ghost of a program may have thousands of words due together. A tick plays only this many.
_MAX_BOT_MOVES_AT_ONCE = 25


class BoggleRound(WordListRound):
    def __init__(
        self,
        deal: Deal,
        glossary: Glossary,
        seed: int,
        hints: bool,
        solo_spec: SoloSpec | None,
        lesson: LessonPart | None,
        hidden_words: Sequence[str],
    ) -> None:
        self._state = RoundState(deal, solo_spec, lesson.words if lesson else (), hidden_words)
        self._scorecards = self._state.scorecards
        self._clock = self._state.clock
        self.moves_add_time = bool(self._clock and self._clock.seconds)
        self._glossary = glossary
        self._rules = deal.rules
        self._seed = seed  # Bots' plans and hints come from it, so a restored round repeats them.
        self._allows_hints = hints
        self._solo_spec = solo_spec
        self._lesson = lesson
        self._practice_words = solo_spec.planted if solo_spec else ()
        # The words that each bot has yet to play, each with its time.
        self._plans: dict[str, deque[tuple[float, str]]] = {}

    @classmethod
    def restore(cls, deal: Deal, glossary: Glossary, setup: Fact) -> "BoggleRound":
        solo_spec, lesson = SoloSpec.in_setup(setup), LessonPart.in_setup(setup)
        return cls(
            deal, glossary, setup["seed"], setup["hints"], solo_spec, lesson, hidden_in(setup)
        )

    @property
    def _deal(self) -> Deal:
        return self._state.deal

    @property
    def alphabet(self) -> Alphabet:
        return self._deal.board.alphabet

    @property
    def seconds(self) -> float | None:
        return self._clock.seconds if self._clock else self._rules.seconds

    def stored_deal(self) -> StoredDeal:
        solution = self._deal.solution
        solo_spec = self._solo_spec.to_stored() if self._solo_spec else None
        setup: dict[str, object] = {
            "seed": self._seed,
            "hints": self._allows_hints,
            "occasion": solo_spec,
        }
        if self._lesson:
            setup["lesson"] = asdict(self._lesson)
        if self._state.hidden_words:
            setup["hidden"] = self._state.hidden_words
        return StoredDeal(solution.record_id, solution.record, setup)

    def join(self, player: str, entry: Entry) -> None:
        self._state.join(player, entry)

    def view(self, player: str | None, round_id: int, elapsed: float) -> messages.RoundMessage:
        scorecard = self._state.blank_scorecard() if player is None else self._scorecards[player]
        seconds = self.seconds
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
            levels=self._state.levels(scorecard.shortest),
            level_points=scorecard.level_points,
        )
        if hidden := [word for word in self._state.hidden_words if len(word) >= scorecard.shortest]:
            view["hidden_count"] = len(hidden)
            view["hidden_found"] = [word for word in hidden if word in scorecard.found]
        if self._practice_words:
            view["practice_count"] = len(self._practice_words)
            view["practice_found"] = [
                word for word in scorecard.found if word in self._practice_words
            ]
        if self._solo_spec:
            view["kind"] = self._solo_spec.kind
            view["title"] = self._solo_spec.title
        if self._clock:
            # A code cannot hold a clock, so it gives this board with the usual time of its rules.
            usual_time = replace(self._rules, seconds=RULES[self._rules.name].seconds)
            view["code"] = write_code(self._deal.board, usual_time)
            if counter := self._clock.terms.counter:
                view[counter] = self._clock.left
        if scorecard.team:
            first_finders = self._scorecards.team_finds[scorecard.team]
            view["team"] = scorecard.team
            view["found_points"] = [
                points if first_finders[word] == player else 0
                for word, points in scorecard.found.items()
            ]
        if self._lesson:
            view["lesson"] = lesson_reports.progress(self._lesson, scorecard)
        return with_language(view, self.alphabet)

    def judge(self, player: str, move: Message) -> tuple[Message, Fact | None]:
        if move["type"] == "hint":
            hint, fact = self._hint(player)
            return with_move_id(hint, move), fact
        verdict, fact = judge_guess(self._state.deal, self._scorecards, player, parse(Guess, move))
        self._mark_special_word(player, verdict)
        if self._clock and not self._scorecards[player].is_bot:
            fact = self._clock.fact_for(verdict, fact)
            self._clock.mark_verdict(verdict, fact)
        elif fact is None and verdict.get("reason") is Reason.NOT_A_WORD:
            return verdict, self._dispute(player, verdict["word"])
        return verdict, fact

    def apply(self, player: str, fact: Fact) -> None:
        self._state.apply(player, fact)

    def earlier_reply(self, player: str, move: Message) -> Verdict | None:
        if move["type"] != "guess":
            return None
        guess = parse(Guess, move)
        word = clean_word(guess["word"], self.alphabet)
        verdict = earlier_verdict(self._deal, self._scorecards, player, guess)
        if verdict is None and self._clock and self._clock.has_spent(guess.get("id"), word):
            # The server has restarted since, and knows only the refusals that were facts.
            verdict, _ = judge_guess(self._deal, self._scorecards, player, guess)
        if verdict:
            self._mark_special_word(player, verdict)
            if self._clock:
                self._clock.mark_verdict(verdict, None)
        return verdict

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

    def team_progress(self, team: int) -> int:
        return len(self._scorecards.team_finds.get(team, ()))

    @property
    def can_pause(self) -> bool:
        # A pause would be time to think, on a board where everyone's scores are compared.
        return not self._state.is_daily

    def headline(self) -> str:
        if self._lesson:
            return lesson_reports.headline(self._lesson, self._scorecards)
        if self._scorecards.is_cooperative:
            possible = self._deal.goal(self._rules.shortest).count
            return f"team: {len(self._scorecards.finders):,} of {possible:,}"
        return ""

    def has_finished(self, player: str) -> bool:
        scorecard = self._scorecards[player]
        state = self._state
        if self._clock and self._clock.has_run_out:
            return True
        if state.move_count >= MAX_MOVES_IN_ALL:
            return True
        if len(scorecard.found) + scorecard.hint_count >= MAX_MOVES_EACH:
            return True
        return self._scorecards.count_taken(player) >= state.deal.goal(scorecard.shortest).count

    def category(self, player: str) -> Fact | None:
        return category_of(self._state, self._solo_spec, player, is_lesson=bool(self._lesson))

    @property
    def daily_name(self) -> str | None:
        return self._solo_spec.daily if self._solo_spec else None

    def outcome(self) -> Steps[Outcome]:
        return outcome_of(self._state, self._solo_spec, self.category)

    def results(self, totals: Mapping[str, int]) -> Steps[ResultsWriter]:
        fields: dict[str, object] = {"planted": self.alphabet.sorted(self._planted_words())}
        if self._lesson:
            fields["lesson"] = lesson_reports.finders(self._lesson, self._scorecards, self.alphabet)
        return prepare_results(self._state, totals, with_language(fields, self.alphabet))

    def feats(self) -> Steps[Feats]:
        return feats_of(self._scorecards, self.alphabet)

    @property
    def is_cooperative(self) -> bool:
        return self._scorecards.is_cooperative

    def lists_word(self, word: str) -> bool:
        return self._deal.has_word(word)

    def is_disputed(self, word: str) -> bool:
        return word in self._state.disputed

    def acceptance(self, word: str) -> Fact | None:
        if len(word) < self._rules.shortest or self._deal.has_word(word):
            return None
        if word not in self._state.disputed and why_not_on_board(self._deal.board, word):
            return None
        return {"accepted": word, "points": self._rules.points(word)}

    def _mark_special_word(self, player: str, verdict: Verdict) -> None:
        if not verdict["valid"]:
            return
        word = verdict["word"]
        if self._lesson:
            lesson_reports.mark_verdict(self._lesson, verdict)
        if word in self._state.hidden_words:
            verdict["hidden"] = True
        if word in self._practice_words:
            verdict["practice"] = True
        if word == next(reversed(self._scorecards[player].hinted), None):
            verdict["hinted"] = True

    def _dispute(self, player: str, word: str) -> Fact | None:
        """Return the fact that a player tried a word which is only lacking from the dictionary."""
        tried = self._scorecards[player].tried
        is_full = len(tried) >= MAX_TRIES_EACH or len(self._state.disputed) >= _MAX_WORDS_TRIED
        # Everyone will be shown the word, so it must not be one that the host has kept out.
        if is_full or word in tried or self._solo_spec or self._glossary.is_unwanted(word):
            return None
        return {"tried": word}

    def _planted_words(self) -> Mapping[str, str]:
        """Return the words that the board was made to hold, each with a teacher's meaning or ""."""
        if self._lesson:
            return self._lesson.words
        return dict.fromkeys(self._practice_words, "")

    def _random(self, purpose: str) -> Random:
        return Random(f"{self._seed} {purpose}")

    def _hint(self, player: str) -> tuple[Hint, Fact | None]:
        if not self._allows_hints:
            when = "in this round" if self._solo_spec else "until the host turns them on"
            return Hint(type="hint", message=f"hints are off {when}"), None
        scorecard = self._scorecards[player]
        random = self._random(f"{player} {len(scorecard.hinted)}")
        taken = self._scorecards.taken(player)
        hint, word = next_hint(
            self._deal, self._glossary, scorecard, taken, self._planted_words(), random
        )
        fact = {"hint": word} if word else None
        return hint, fact

"""Reviews the turns of a game: what else could have been played, and what each move cost.

Turns are reviewed while people think, so little is left to do when the game ends. Nothing that is
found is stored or sent before then.
"""

import asyncio
from typing import NamedTuple

from ...protocol.scrabble.board import Play
from ...protocol.scrabble.messages import ByWorth, Kind
from ..dictionary.lexicon import Lexicon
from ..store.records import Fact
from ..workers.pool import WorkerPool
from .background_job import BackgroundJob
from .strategy import worth
from .strategy.bots import best_to_suggest
from .strategy.player_view import Choice, PlayerView
from .strategy.simulation import winning_chances
from .table import Table
from .timeline import Turn


class Decision(NamedTuple):
    view: PlayerView
    made: Choice | None  # It is None for a bot's turn or a resignation, which no review shows.
    is_phony: bool = False


class Findings(NamedTuple):
    highest_scoring: Play | None
    by_worth: ByWorth | None


def review_turn(lexicon: Lexicon, decision: Decision) -> Findings:
    """Return what the review says of one turn. This runs in a worker."""
    view = decision.view
    highest_scoring = best_to_suggest(lexicon, view)
    if decision.made is None:
        return Findings(highest_scoring, None)

    [made] = worth.by_worth(view, [decision.made])
    best = worth.best_by_worth(lexicon, view)
    # A move that would never be suggested, such as a sensitive word, can beat all that would.
    if made.worth >= best.worth and not decision.is_phony:
        best = made
    made_message, best_message = made.to_message(), best.to_message()
    choices = list(dict.fromkeys([made.choice, best.choice]))
    if chances := winning_chances(lexicon, view, choices):
        made_message["chance"] = round(chances[0], 3)
        best_message["chance"] = round(chances[-1], 3)
    cost = max(0.0, round(best_message["worth"] - made_message["worth"], 1))
    return Findings(highest_scoring, ByWorth(made=made_message, best=best_message, cost=cost))


class Reviewer:
    def __init__(self, table: Table, workers: WorkerPool) -> None:
        self._table = table
        self._workers = workers
        self._job = BackgroundJob()
        self._findings: dict[Decision, Findings] = {}

    def catch_up(self, client_address: str | None) -> asyncio.Task[list[Findings]]:
        """Return the job that reviews the turns so far. It starts if need be."""
        return self._job.get_or_start(self._table.state, lambda: self._review(client_address))

    def fact(self, client_address: str | None) -> Fact | None:
        """Return the fact that holds a finished game's review, or None until that is ready."""
        job = self.catch_up(client_address)
        if not job.done():
            return None
        return {
            "do": "review",
            "best": [list(play) if play else None for play, _ in job.result()],
            "worth": [by_worth for _, by_worth in job.result()],
        }

    async def _review(self, client_address: str | None) -> list[Findings]:
        decisions = [self._decision_of(turn) for turn in self._table.timeline.turns]
        # This forgets the turns that have been taken back.
        known = self._findings
        self._findings = {decision: known[decision] for decision in decisions if decision in known}
        for decision in decisions:
            if decision not in self._findings:
                # Each turn is a job of its own, so that other rooms' bots do not wait for them all.
                found = await self._workers.run_short(client_address, review_turn, decision)
                self._findings[decision] = found
        return [self._findings[decision] for decision in decisions]

    def _decision_of(self, turn: Turn) -> Decision:
        view = PlayerView.of(turn.before, self._table.layout)
        if turn.kind is Kind.RESIGN or self._table.players[turn.player].bot:
            return Decision(view, None)
        return Decision(view, turn.play or turn.swapped, is_phony=bool(turn.play and turn.phonies))

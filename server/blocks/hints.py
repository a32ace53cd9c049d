"""Works out a race's hints. Each player keeps the solution that their last hint came from."""

import math
from typing import NamedTuple

from ...protocol.blocks.puzzle import Puzzle
from ..workers.pool import WorkerPool
from . import solution
from .deal import HINT_SECONDS, Deal, solve_from
from .solution import Shift


class Advice(NamedTuple):
    position: Puzzle
    moves: list[Shift]  # They solve it from there. There are none if the search found nothing.
    is_shortest: bool


class Adviser:
    def __init__(self, workers: WorkerPool, deal: Deal) -> None:
        self._workers = workers
        self._deal = deal
        self._latest: dict[str, Advice] = {}

    async def prepare(self, player: str, position: Puzzle, client_address: str) -> None:
        advice = self._known(player, position) or await self._search(position, client_address)
        self._latest[player] = advice

    def prepared(self, player: str, position: Puzzle) -> Advice | None:
        """Return what `prepare` worked out, unless the player has moved since."""
        advice = self._latest.get(player)
        return advice if advice and advice.position == position else None

    def _known(self, player: str, position: Puzzle) -> Advice | None:
        """Return the advice that needs no search, if there is any.

        A solution that is not a shortest one must be kept to. Otherwise hints could go in circles.
        """
        latest = self._latest.get(player)
        if latest and latest.position == position:
            return latest
        if latest and solution.after(latest.position, latest.moves[:1]) == position:
            return Advice(position, latest.moves[1:], latest.is_shortest)
        if position == self._deal.puzzle:
            return Advice(position, self._deal.moves, self._deal.is_shortest)
        return None

    async def _search(self, position: Puzzle, client_address: str) -> Advice:
        if self._deal.is_own:
            # This may take seconds, so it must not hold up other rooms' hints and bots.
            found = await self._workers.run(client_address, solve_from, position, HINT_SECONDS)
        else:
            found = await self._workers.run_short(client_address, solve_from, position, math.inf)
        return Advice(position, solution.as_moves(found.slides), found.is_shortest)

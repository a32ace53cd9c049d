"""Keeps a player's own puzzle together with its deal, so that it is searched only once."""

import asyncio
from dataclasses import replace

from ...protocol.blocks.own_puzzle import OwnPuzzle
from ..workers.pool import WorkerPool
from . import shipped
from .deal import DEAL_SECONDS, Deal, deal_own


class OwnDeal:
    """Every round shares it, and so does every room if the puzzle is the server's own."""

    def __init__(self, own: OwnPuzzle) -> None:
        # The lists of rooms and of past rounds must not pass it off as a shipped puzzle.
        self.own = replace(own, name=f"own {own.name}") if own.name in shipped.CHOICES else own
        self._deal: Deal | None = None
        self._lock = asyncio.Lock()

    @property
    def is_searched(self) -> bool:
        return self._deal is not None

    async def get(self, workers: WorkerPool, client_address: str | None) -> Deal:
        """Return the deal. Raises InputError if the puzzle is impossible, or the search refused."""
        async with self._lock:
            if self._deal is None:
                # This takes seconds, so it is metered, and kept from the worker for short jobs.
                self._deal = await workers.run(client_address, deal_own, self.own, DEAL_SECONDS)
            return self._deal

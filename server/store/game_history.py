"""What a game can learn from the store when it makes a round for one player."""

from collections.abc import Callable
from typing import TypeVar

from ...protocol.alphabet import A_TO_Z, Alphabet
from . import Store, accounts, bests, dailies, history, rounds
from .accounts import Account
from .history import FinishedRound
from .player_record import PlayerRecord

Result = TypeVar("Result")


class GameHistory:
    """A view of the store for one game and language. What is missing raises InputError."""

    def __init__(self, store: Store, game: str, alphabet: Alphabet = A_TO_Z) -> None:
        self._store = store
        self._game = game
        self._alphabet = alphabet

    @property
    def daily_secret(self) -> str:
        """The secret from which daily rounds are seeded."""
        return self._store.daily_secret

    async def has_tried(self, account: Account, daily_name: str) -> bool:
        return await self._store.look_up(rounds.has_tried, account.id, daily_name)

    async def note_daily_board(self, daily_name: str, board: str) -> None:
        await self._store.write(dailies.note_board, daily_name, board)

    async def dailies_played_on(self, board: str) -> list[str]:
        return await self._store.look_up(dailies.played_on, board)

    def is_daily_of(self, day: str, daily_name: str) -> bool:
        """Return whether a daily is this day's, in any language and on any server of the store."""
        return bests.day_of(daily_name).isoformat() == day

    async def account_named(self, name: str) -> Account:
        return await self._store.look_up(accounts.named, name)

    async def latest_round_number(self, account: Account) -> int:
        """Return the number of the latest round of this game in which the player scored."""
        return await self._store.look_up(
            history.latest_round_number, account, self._game, self._alphabet
        )

    async def finished_round(self, number: int) -> FinishedRound:
        """Return the round with this number, which may be of another game."""
        return await self._store.read(history.finished_round, number)

    async def ask(self, account: Account, question: Callable[[PlayerRecord], Result]) -> Result:
        """Return the answer to a question about the player's record in this game."""
        return await self._store.read(
            lambda database: question(PlayerRecord(database, account, self._game, self._alphabet))
        )

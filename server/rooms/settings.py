"""A room's settings, and its next round, which is dealt ahead from them."""

from __future__ import annotations

import asyncio
import hmac
import secrets
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace

from ...protocol.messages import MAX_PASSWORD_LENGTH, Setting
from ...protocol.text import counted
from ..errors import InputError
from ..game.interface import Game, Round
from ..setting_values import one_of, whole_number
from ..store.journal import State
from .seat import Seat

MOST_ROUNDS = 99
_MOST_WAITING_CHANGES = 20


@dataclass(frozen=True)
class RoomSettings:
    game: Game
    games: Mapping[str, Game]  # All that the server has, with its own settings, by name.
    rounds: int | None = None  # In a match.
    players_to_start: int = 1
    bots: tuple[str, ...] = ()  # The levels of those that a new room starts with.
    lockable: bool = True
    lock: str = field(default="", repr=False)  # A salt, and the password's digest.
    private: bool = False  # For one player. It is not listed, and cannot be joined.
    client_address: str | None = None  # The address of the client that chose the game's settings.

    def admits(self, password: str) -> bool:
        salt = self.lock.partition(":")[0]
        return not self.lock or hmac.compare_digest(_lock(password, salt), self.lock)

    def locked_with(self, password: str) -> RoomSettings:
        return replace(self, lock=password and _lock(password, secrets.token_hex(8)))

    def saved(self) -> State:
        own = {
            "rounds": self.rounds,
            "lockable": self.lockable,
            "lock": self.lock,
            "private": self.private,
            "payer": self.client_address,
        }
        return {"game": self.game.changes, "room": own}

    def restored(self, game: str, saved: State) -> RoomSettings:
        """The room's bots are among its saved seats."""
        changed = self.games[game].with_changes(saved["game"])
        own = saved["room"]
        return replace(
            self,
            game=changed,
            bots=(),
            rounds=own["rounds"],
            lockable=own["lockable"],
            lock=own["lock"],
            private=own["private"],
            client_address=own["payer"],
        )

    def summary(self) -> str:
        return self.game.summary() + (f", {counted(self.rounds, 'round')}" if self.rounds else "")

    def form(self) -> list[Setting]:
        game = Setting(
            key="game",
            label="Game",
            value=self.game.name,
            choices=list(self.games),
            help="A change of game starts from the server's own settings.",
        )
        rounds = Setting(
            key="rounds",
            label="Rounds in a match",
            value=str(self.rounds or "endless"),
            choices=["endless", "1", "2", "3", "5", "10"],
            help="Totals start again after the last round.",
        )
        password = Setting(
            key="password",
            label="Password",
            value="(set)" if self.lock else "none",
            choices=["none"],
            help="Needed to join or watch. Only a server with TLS gets it encrypted.",
        )
        return [game, *self.game.form(), rounds, *[password] * self.lockable]

    def configured(self, changes: Mapping[str, str], client_address: str) -> RoomSettings:
        settings, for_game = self, dict(changes)
        if (rounds := for_game.pop("rounds", None)) is not None:
            count = 0 if rounds.lower() in ("", "endless") else whole_number(rounds, 0, MOST_ROUNDS)
            settings = replace(settings, rounds=count or None)
        if (password := for_game.pop("password", None)) is not None:
            if not self.lockable:
                raise InputError("this room is open to all; make another to have a password")
            if len(password) > MAX_PASSWORD_LENGTH:
                raise InputError(f"a password has {MAX_PASSWORD_LENGTH} characters at most")
            settings = settings.locked_with("" if password == "none" else password)
        if (name := one_of(for_game.pop("game", self.game.name), self.games)) != self.game.name:
            settings = replace(settings, game=self.games[name], client_address=None)
        if not for_game:
            return settings
        return replace(
            settings, game=settings.game.configured(for_game), client_address=client_address
        )


def _lock(password: str, salt: str) -> str:
    return f"{salt}:{hmac.digest(salt.encode(), password.encode(), 'sha256').hex()}"


@dataclass(frozen=True)
class Change:
    by: Seat
    values: Mapping[str, str]


class Dealer:
    """A change of settings takes effect only once a round has been dealt with it."""

    def __init__(self, settings: RoomSettings) -> None:
        self.settings = settings
        self._next_round = settings.game.deal(settings.client_address)
        self._changes: list[Change] = []
        self._trial: tuple[RoomSettings, asyncio.Future[Round]] | None = None

    @property
    def is_ready(self) -> bool:
        return self._next_round.done() and not self._changes

    @property
    def has_changes(self) -> bool:
        return bool(self._changes)

    def take_round(self) -> Round:
        """Raises InputError if the deal failed. Either way, another deal begins."""
        dealt = self._next_round
        self.settings = replace(self.settings, game=self.settings.game.following())
        self._next_round = self.settings.game.deal(self.settings.client_address)
        return dealt.result()

    def propose(self, change: Change) -> None:
        if len(self._changes) >= _MOST_WAITING_CHANGES:
            raise InputError("too many changes are waiting; try again in a moment")
        self._changes.append(change)

    def settle(self, vet: Callable[[Game], None]) -> Iterator[tuple[Change, InputError | None]]:
        """The changes that have now been made, or refused, in the order proposed.

        `vet` may refuse a game, with InputError.
        """
        while self._changes:
            try:
                if not self._try(self._changes[0], vet):
                    return
            except InputError as refusal:
                yield self._changes.pop(0), refusal
            except Exception:
                self._changes.pop(0)  # Or a fault of ours would be met again on every sweep.
                raise
            else:
                yield self._changes.pop(0), None

    def close(self) -> None:
        _discard(self._next_round)
        if self._trial:
            _discard(self._trial[1])

    def _try(self, change: Change, vet: Callable[[Game], None]) -> bool:
        """Whether the change is made. False means that its deal is still under way."""
        if self._trial is None:
            settings = self.settings.configured(change.values, change.by.address)
            if settings.game is self.settings.game:
                self.settings = settings
                return True
            self._trial = settings, settings.game.deal(settings.client_address)
        settings, deal = self._trial
        if not deal.done():
            return False
        self._trial = None
        deal.result()
        vet(settings.game)
        _discard(self._next_round)
        self.settings, self._next_round = settings, deal
        return True


def _discard(deal: asyncio.Future[Round]) -> None:
    if not deal.cancel() and not deal.cancelled():
        deal.exception()  # Or asyncio logs a failed deal that nobody needed.

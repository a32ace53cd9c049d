"""Deals a room's next round ahead of time, and tries out each change to its settings."""

import asyncio
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ...protocol.messages import Chat, announcement
from ..errors import InputError
from ..game.interface import Game, Round
from .seat import Seat
from .settings import RoomSettings

_MAX_WAITING_CHANGES = 20


@dataclass(frozen=True)
class Change:
    """A host's request to change some settings."""

    by: Seat
    values: Mapping[str, str]
    # It makes a change that text cannot hold. `values` then only name the settings that it changes.
    edit_game: Callable[[Game], Game] | None = None
    decided: asyncio.Event = field(default_factory=asyncio.Event)


class _Trial(NamedTuple):
    """Changed settings, and the deal that will show whether they can be played."""

    settings: RoomSettings
    deal: asyncio.Future[Round]


class Dealer:
    """Holds a room's settings, and the round that is being dealt from them.

    A change to the game takes effect only once a round has been dealt with it, so a room's
    settings can always be played.
    """

    def __init__(self, settings: RoomSettings) -> None:
        self.settings = settings
        self._next_round = settings.game.deal(settings.client_address)
        self._changes: list[Change] = []
        self._trial: _Trial | None = None  # The trial of the first waiting change.

    @property
    def is_ready(self) -> bool:
        return self._next_round.done() and not self._changes

    @property
    def has_changes(self) -> bool:
        return bool(self._changes)

    @property
    def is_loading_words(self) -> bool:
        """Whether a change is waiting for its language, which takes far longer than a deal."""
        return self._trial is not None and self._trial.settings.game.has_words_to_load

    def take_round(self) -> Round:
        """Return the dealt round, and start the next deal. Raises InputError if the deal failed."""
        deal = self._next_round
        self.settings = replace(self.settings, game=self.settings.game.for_next_round())
        self._next_round = self.settings.game.deal(self.settings.client_address)
        return deal.result()

    def lift_restrictions(self) -> None:
        self.settings = replace(self.settings, allows_chat=True, is_closed_to_newcomers=False)
        if self._trial:
            # It was made from the old settings, so it starts again.
            _discard(self._trial.deal)
            self._trial = None

    def propose(self, change: Change) -> None:
        if len(self._changes) >= _MAX_WAITING_CHANGES:
            raise InputError("too many changes are waiting; try again in a moment")
        self._changes.append(change)

    def decide_changes(
        self, check_game: Callable[[Game], None]
    ) -> Iterator[tuple[Change, InputError | None]]:
        """Yield each change that can be decided now, in order, with its refusal if it has one.

        `check_game` can refuse the changed game by raising InputError.
        """
        while self._changes:
            try:
                if not self._try_change(self._changes[0], check_game):
                    return
            except InputError as refusal:
                yield self._take_change(), refusal
            except Exception:
                # The change is dropped, so that the same fault does not come up on every tick.
                self._take_change()
                raise
            else:
                yield self._take_change(), None

    def close(self) -> None:
        _discard(self._next_round)
        if self._trial:
            _discard(self._trial.deal)
        while self._changes:
            self._take_change()

    def _take_change(self) -> Change:
        change = self._changes.pop(0)
        change.decided.set()
        return change

    def _try_change(self, change: Change, check_game: Callable[[Game], None]) -> bool:
        """Make the change and return True, or return False if its deal is still under way."""
        if self._trial is None:
            if change.edit_game:
                game = change.edit_game(self.settings.game)
                settings = replace(self.settings, game=game, client_address=change.by.address)
            else:
                settings = self.settings.configured(change.values, change.by.address)
            if settings.game is self.settings.game:
                self.settings = settings
                return True
            if settings.game.has_words_to_load:
                check_game(settings.game)  # A refusal need not wait for the words.
                change.by.send(loading_notice(settings.game))
            elif notice := settings.game.slow_deal_notice:
                change.by.send(announcement(notice))
            self._trial = _Trial(settings, settings.game.deal(settings.client_address))
        settings, deal = self._trial
        if not deal.done():
            return False
        self._trial = None
        deal.result()  # This raises if the deal failed.
        check_game(settings.game)
        _discard(self._next_round)
        self.settings = settings
        self._next_round = deal
        return True


def loading_notice(game: Game) -> Chat:
    return announcement(f"loading {game.next_alphabet.name}, which can take half a minute")


def _discard(deal: asyncio.Future[Round]) -> None:
    if not deal.done():
        deal.cancel()
    elif not deal.cancelled():
        # Reading the failure keeps asyncio from logging it.
        deal.exception()

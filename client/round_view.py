"""The base class for what the client knows about one round."""

import time
from abc import ABC, abstractmethod

from ..protocol.alphabet import Alphabet
from ..protocol.catalogue import game_of
from ..protocol.framing import Message
from ..protocol.history import SoloKind
from ..protocol.messages import Id
from .letter_keys import keys_of


class RoundView(ABC):
    """One round, as this player sees it. Each game has a subclass that adds its board."""

    def __init__(self, message: Message) -> None:
        self.game = game_of(message)
        self.id: Id = message["id"]
        self.alphabet = Alphabet.from_info(message.get("language"))
        self.letter_keys = keys_of(self.alphabet)
        self.number: int = message.get("number", 1)
        self.rounds_in_match: int | None = message.get("rounds")
        self.title: str = message.get("title", "")
        self.is_watching: bool = message.get("watching", False)
        self.can_pause = message.get("kind") != SoloKind.DAILY
        self.time_limit: float | None = message.get("seconds") or message["seconds_left"]
        self.results_message: Message | None = None  # None until the round is over.
        self.ended_at = 0.0  # In seconds since 1970, once the round is over.
        self.seconds_left_at_end: float | None = None  # Only if a timed round was seen to end.
        self.number_in_history: int | None = None  # Only if it was opened from there.
        self._deadline: float | None = None
        self._stopped_at: float | None = None  # The seconds left, during a pause.

    @property
    def is_my_turn(self) -> bool:
        """Return whether this player is the one to move. Without turns, that is always so."""
        return True

    def is_ready_for(self, command_name: str) -> bool:
        """Return whether a script's line that starts with `command_name` can be run now."""
        return self.is_my_turn

    @property
    @abstractmethod
    def has_progress(self) -> bool:
        """Return whether the player has anything to lose by leaving."""

    @property
    def is_done_final(self) -> bool:
        """Return whether a player who is done must stay so, as when their puzzle is solved."""
        return False

    @property
    def countdown(self) -> str:
        """Return what an untimed round shows in place of the time, such as "2 strikes left"."""
        return ""

    @property
    def solo_to_repeat(self) -> SoloKind | None:
        """Return the kind of solo round that Enter on the results asks for, if it asks for one."""
        return None

    @property
    def notice(self) -> str:
        """Return what the player must see after a verdict, even if the results are showing."""
        return ""

    @abstractmethod
    def refresh(self, message: Message, now: float) -> bool:
        """Apply a later `round` message for this round. Return whether it has news to show."""

    @abstractmethod
    def apply(self, message: Message) -> None:
        """Apply a `verdict` or a `hint`."""

    def finish(self, results: Message) -> None:
        """Apply the `results` message. It is called again for each `amended`."""
        self.results_message = results
        self.ended_at = self.ended_at or time.time()

    def seconds_left(self, now: float) -> float | None:
        """Return the time left on the clock, or None if there is no time limit."""
        if self._stopped_at is not None:
            return self._stopped_at
        if self._deadline is None:
            return None
        return max(0.0, self._deadline - now)

    def seconds_to_move(self, now: float) -> float | None:
        """Return the time that the warnings and the bell go by, or None if there is no limit."""
        return self.seconds_left(now)

    def players_clocks(self, now: float) -> str:
        """Return the time that each player has left, if each has a clock of their own."""
        return ""

    def seconds_until_tick(self, now: float) -> float | None:
        """Return how long until the clock shows another second, or None if it is not running."""
        if self._deadline is None or self._deadline <= now:
            return None
        return (self._deadline - now) % 1 or 1

    def set_clock(self, seconds_left: float | None, now: float) -> None:
        self._deadline = None if seconds_left is None else now + seconds_left
        self._stopped_at = None

    def add_time(self, seconds: float) -> None:
        if self.time_limit:
            self.time_limit += seconds
        if self._deadline is not None:
            self._deadline += seconds

    def stop_clock(self, seconds_left: float | None, now: float) -> None:
        """Hold the clock at `seconds_left` until the next `set_clock`."""
        self._deadline = None
        self._stopped_at = seconds_left

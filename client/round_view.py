"""The base class for what the client knows about one round."""

from abc import ABC, abstractmethod

from ..protocol.catalogue import game_of
from ..protocol.framing import Message
from ..protocol.messages import Id


class RoundView(ABC):
    """One round, as this player sees it. Each game has a subclass that adds its board."""

    def __init__(self, message: Message) -> None:
        self.game = game_of(message)
        self.id: Id = message["id"]
        self.number: int = message.get("number", 1)
        self.rounds_in_match: int | None = message.get("rounds")
        self.title: str = message.get("title", "")
        self.is_watching: bool = message.get("watching", False)
        self.time_limit: float | None = message.get("seconds") or message["seconds_left"]
        self.results_message: Message | None = None  # None until the round is over.
        self._deadline: float | None = None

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
        """Apply the `results` message."""
        self.results_message = results

    def seconds_left(self, now: float) -> float | None:
        """Return the time left on the clock, or None if there is no time limit."""
        if self._deadline is None:
            return None
        return max(0.0, self._deadline - now)

    def set_clock(self, seconds_left: float | None, now: float) -> None:
        self._deadline = None if seconds_left is None else now + seconds_left

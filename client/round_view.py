"""What a round looks like to this player, whatever the game."""

from abc import ABC, abstractmethod

from ..protocol.catalogue import game_of
from ..protocol.framing import Message


class RoundView(ABC):
    def __init__(self, message: Message) -> None:
        self.game, self.id = game_of(message), message["id"]
        self.number, self.rounds = message.get("number", 1), message.get("rounds")
        self.title: str = message.get("title", "")
        self.watched: bool = message.get("watching", False)
        self.seconds: float | None = message.get("seconds") or message["seconds_left"]
        self.deadline: float | None = None
        self.outcome: Message | None = None  # Its `results`.

    @property
    def awaits_me(self) -> bool:
        """Whether it is for this player to act."""
        return True

    def is_ready_for(self, command: str) -> bool:
        """Whether a script's line that starts so should wait no longer."""
        return self.awaits_me

    @property
    @abstractmethod
    def is_under_way(self) -> bool:
        """Whether the player has anything to lose by leaving."""

    @property
    def notice(self) -> str:
        """What the player must see after a verdict, even if the results have covered the round."""
        return ""

    @abstractmethod
    def catch_up(self, message: Message, now: float) -> bool:
        """Take in the same `round` again, and say whether there is anything in it to tell."""

    @abstractmethod
    def take(self, message: Message) -> None:
        """Take in any other message of the game's own."""

    def finish(self, results: Message) -> None:
        self.outcome = results

    def seconds_left(self, now: float) -> float | None:
        return None if self.deadline is None else max(0.0, self.deadline - now)

    def set_clock(self, seconds_left: float | None, now: float) -> None:
        self.deadline = None if seconds_left is None else now + seconds_left

"""What the client knows and says about a sprint, a strikeout or an allotment."""

from ...protocol.alphabet import Alphabet
from ...protocol.framing import Message
from ...protocol.history import SoloKind
from ...protocol.text import clock, counted
from ..phrases import CLOCK_EXPLANATIONS

_LONGEST_QUOTED = 16


class ClockView:
    """How a solo clock stands. A sprint's time left is kept by the round's view."""

    def __init__(self, kind: SoloKind, alphabet: Alphabet) -> None:
        self._alphabet = alphabet
        self.kind = kind
        self.explanation = CLOCK_EXPLANATIONS[kind]
        self._seconds: float | None = None
        self._strikes_left: int | None = None
        self._guesses_left: int | None = None
        self._gains: dict[str, float] = {}  # The seconds that each word added.
        self._strikes: set[object] = set()  # The ids of the guesses that were strikes.
        self._last_strike = "that"  # The guess itself, if this client has seen its verdict.

    def update(self, message: Message) -> None:
        """Take the clock's figures from a `round` or a `verdict`."""
        self._seconds = message.get("seconds", self._seconds)
        self._strikes_left = message.get("strikes_left", self._strikes_left)
        self._guesses_left = message.get("guesses_left", self._guesses_left)

    def apply(self, verdict: Message) -> float:
        """Apply a verdict, and return the seconds that it adds. One sent again adds none."""
        gain = verdict.get("seconds", 0) - (self._seconds or 0)
        strikes_before = self._strikes_left
        self.update(verdict)
        if self._strikes_left != strikes_before:
            self._strikes.add(verdict["id"])
            self._last_strike = self._alphabet.upper(verdict["word"][:_LONGEST_QUOTED])
        if gain <= 0:
            return 0
        self._gains[verdict["word"]] = gain
        return float(gain)

    def status(self) -> str:
        """Return what stands in for the time, such as "2 strikes left", or "" in a sprint."""
        if self._strikes_left is not None:
            return f"{counted(self._strikes_left, 'strike')} left"
        if self._guesses_left is not None:
            return f"{self._guesses_left} {'guess' if self._guesses_left == 1 else 'guesses'} left"
        return ""

    def effect(self, verdict: Message) -> str:
        """Return what an applied verdict did to the clock, such as "+4 s", or "" if little."""
        if verdict["valid"] and verdict["word"] in self._gains:
            return f"+{self._gains[verdict['word']]:g} s"
        return "strike" if verdict["id"] in self._strikes else ""

    def spoken_effect(self, verdict: Message) -> str:
        """Return the same for line mode, which has no other place to show what is left."""
        if self.kind is SoloKind.SPRINT:
            return self.effect(verdict)
        was_counted = "guesses_left" in verdict or verdict["id"] in self._strikes
        return self.status() if was_counted else ""

    def ending(self, seconds_left: float | None) -> str:
        """Return why the finished round ended, or "" if there is nothing to say."""
        if self._strikes_left == 0:
            return f"{self._last_strike} was the third strike"
        if self._guesses_left == 0:
            return "that was the last guess"
        if not self._seconds:
            return ""
        if seconds_left is None:
            return f"the time allowed came to {clock(self._seconds)}"
        if seconds_left < 1:  # The client's clock may be a little behind the server's.
            return f"time ran out after {clock(self._seconds)}"
        return f"you finished with {clock(seconds_left)} left"

"""What the server has told this player so far. Line mode and the screens both show it."""

from collections import Counter
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import cast

from ..protocol.boggle.board import Board
from ..protocol.boggle.messages import Results, Round, Verdict
from ..protocol.errors import Code
from ..protocol.framing import Message
from ..protocol.messages import Player
from .connection import ClientError

# Someone who is typing when time runs out must not dismiss the results with their Enter.
LATE_ENTER_SECONDS = 1.5


class Phase(Enum):
    WAITING = auto()
    PLAYING = auto()
    RESULTS = auto()


class RoundView:
    def __init__(self, message: Round, now: float) -> None:
        try:
            self.board = Board(message["board"])
        except ValueError as fault:
            raise ClientError(f"the server sent a board that cannot be shown: {fault}") from None
        left = message["seconds_left"]
        self.deadline = None if left is None else now + left
        self.seconds = message.get("seconds") or left
        self.number = message.get("number", 1)
        self.shortest = message.get("shortest", 3)
        self.possible_by_length = message.get("possible_by_length", [])
        # Words with their points, in the order found.
        self.found = dict.fromkeys(message["found"], 0)
        self.found.update(zip(message["found"], message.get("found_points", []), strict=False))
        self.verdicts: list[Verdict] = []

    @property
    def score(self) -> int:
        return sum(self.found.values())

    def seconds_left(self, now: float) -> float | None:
        return None if self.deadline is None else max(0.0, self.deadline - now)

    def counts_by_length(self, columns: int) -> list[tuple[str, int, int]]:
        """(length, found, possible) for up to `columns` lengths. The last takes all longer ones."""
        longest = self.shortest + columns - 1
        found = Counter(min(len(word), longest) for word in self.found)
        possible: Counter[int] = Counter()
        for length, count in enumerate(self.possible_by_length):
            possible[min(length, longest)] += count
        return [
            (f"{length}+" if length == longest else str(length), found[length], possible[length])
            for length in range(self.shortest, longest + 1)
            if possible[length]
        ]


@dataclass
class View:
    name: str
    phase: Phase = Phase.WAITING
    # Whether this player has said `ready`, or while playing, `done`.
    waiting_for_others: bool = False
    players: list[Player] = field(default_factory=list)
    players_needed: int = 1
    round: RoundView | None = None
    results: Results | None = None
    last_finished: tuple[int, Results] | None = None  # With its number. It outlasts a new round.

    def apply(self, message: Message, now: float) -> None:
        match message["type"]:
            case "roster":
                self.players, self.players_needed = message["players"], message["needed"]
            case "round":
                self.phase, self.waiting_for_others = Phase.PLAYING, message.get("done", False)
                self.round, self.results = RoundView(cast(Round, message), now), None
            case "verdict" if self.round:
                self.round.verdicts.append(cast(Verdict, message))
                if message["valid"]:
                    self.round.found[message["word"]] = message["points"]
            case "results":
                self.phase, self.waiting_for_others = Phase.RESULTS, False
                self.results = cast(Results, message)
                self.last_finished = (self.round.number if self.round else 1, self.results)
            case "error" if message["code"] == Code.DEAL_FAILED:
                self.waiting_for_others = False  # Nobody is ready any more.

    def others(self, status: str) -> list[str]:
        return [p["name"] for p in self.players if p["status"] == status and p["name"] != self.name]

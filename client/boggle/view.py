"""A round of Boggle, as far as this player has been told of it."""

from collections import Counter
from typing import cast

from ...protocol.boggle.board import Board, Cell
from ...protocol.boggle.messages import Reason, Results, RoundMessage, Sense, Sharing
from ...protocol.framing import Message
from ...protocol.text import listing
from ..errors import ClientError
from ..round_view import RoundView


class BoggleView(RoundView):
    def __init__(self, message: RoundMessage, now: float) -> None:
        super().__init__(message)
        try:
            self.board = self._dealt = Board(message["board"])
        except ValueError as fault:
            raise ClientError(f"the server sent a board that cannot be shown: {fault}") from None
        self.kind = message.get("kind", "")
        self.rules = message.get("rules", "standard")
        self.sharing = message.get("sharing", Sharing.EACH)
        self.shortest, self.factor = message.get("shortest", 3), message.get("factor", 1)
        self.allows_hints = message.get("hints", False)
        self.code = message.get("code", "")
        self.possible_by_length = message.get("possible_by_length", [])
        self.hint: Message | None = None
        self.definitions: dict[str, list[Sense]] = {}
        self._late_words: list[str] = []
        self._turns = 0
        self.catch_up(message, now)

    def catch_up(self, message: Message, now: float) -> bool:
        self.set_clock(message["seconds_left"], now)
        # Words with their points, in the order found.
        self.found: dict[str, int] = dict.fromkeys(message["found"], 0)
        self.found.update(zip(message["found"], message.get("found_points", []), strict=False))
        return False

    def take(self, message: Message) -> None:
        match message["type"]:
            case "verdict" if message.get("reason") == Reason.ROUND_OVER:
                self._late_words.append(message["word"].upper())
            case "verdict" if message["valid"] and message.get("round", self.id) == self.id:
                self.found[message["word"]] = 0 if "teammate" in message else message["points"]
            case "hint":
                self.hint = message
            case "definition":
                self.definitions[message["word"]] = message["senses"]

    @property
    def results(self) -> Results:
        assert self.outcome
        return cast(Results, self.outcome)

    @property
    def is_under_way(self) -> bool:
        return bool(self.found)

    @property
    def notice(self) -> str:
        return f"Too late for {listing(self._late_words, 6)}." if self._late_words else ""

    @property
    def score(self) -> int:
        """Before any cancelling."""
        return int(sum(self.found.values()) * self.factor + 0.5)

    def rotate(self) -> None:
        """A quarter turn clockwise, for this player alone."""
        self.board = Board(zip(*reversed(self.board.rows), strict=True))
        self._turns += 1

    def turned(self, dealt_cell: list[int]) -> Cell:
        """Where a cell that the server names is now."""
        row, column, *_ = *dealt_cell, -1, -1
        height, width = self._dealt.height, self._dealt.width
        for _turn in range(self._turns % 4):
            row, column, height, width = column, height - 1 - row, width, height
        return row, column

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

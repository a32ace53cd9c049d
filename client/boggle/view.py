"""What the client knows about a round of Boggle."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple, cast

from ...protocol.boggle.board import Board, Cell
from ...protocol.boggle.messages import Reason, Results, RoundMessage, Sharing
from ...protocol.boggle.scoring import handicapped_score
from ...protocol.framing import Message
from ...protocol.text import listing
from ..errors import ClientError
from ..round_view import RoundView

MAX_LENGTH_COLUMNS = 6  # How many word lengths are counted separately.
_MAX_LATE_WORDS_NAMED = 6


class LengthCount(NamedTuple):
    """How many words of one length the player has found, and how many the board has."""

    length: str  # Such as "4", or "8+".
    found: int
    possible: int


class BoggleView(RoundView):
    def __init__(self, message: RoundMessage, now: float) -> None:
        super().__init__(message)
        try:
            self._dealt_board = Board(message["board"])
        except ValueError as error:
            raise ClientError(f"the server sent a board that cannot be shown: {error}") from None
        self.board = self._dealt_board  # As this player has rotated it.
        self._quarter_turns = 0

        self.solo_kind = message.get("kind", "")  # A SoloKind, or "" for an ordinary round.
        self.rules = message.get("rules", "standard")
        self.sharing = message.get("sharing", Sharing.EACH)
        self.min_length = message.get("shortest", 3)
        self.score_factor = message.get("factor", 1)
        self.allows_hints = message.get("hints", False)
        self.code = message.get("code", "")
        self._possible_by_length = message.get("possible_by_length", [])

        self.found: dict[str, int] = {}  # Each word's points, in the order of finding.
        self.hint: Message | None = None
        self._late_words: list[str] = []
        self.refresh(message, now)

    def refresh(self, message: Message, now: float) -> bool:
        self.set_clock(message["seconds_left"], now)
        self.found = dict.fromkeys(message["found"], 0)
        self.found.update(zip(message["found"], message.get("found_points", []), strict=False))
        return False

    def apply(self, message: Message) -> None:
        match message["type"]:
            case "verdict" if message.get("reason") == Reason.ROUND_OVER:
                self._late_words.append(message["word"].upper())
            case "verdict" if message["valid"] and message.get("round", self.id) == self.id:
                self.found[message["word"]] = 0 if "teammate" in message else message["points"]
            case "hint":
                self.hint = message

    @property
    def results(self) -> Results:
        assert self.results_message
        return cast(Results, self.results_message)

    @property
    def has_progress(self) -> bool:
        return bool(self.found)

    @property
    def notice(self) -> str:
        if not self._late_words:
            return ""
        return f"Too late for {listing(self._late_words, _MAX_LATE_WORDS_NAMED)}."

    @property
    def score(self) -> int:
        """Return the score before any shared words are cancelled."""
        return handicapped_score([(sum(self.found.values()), self.score_factor)])

    @property
    def hinted_cell(self) -> Cell | None:
        if self.hint and "cell" in self.hint:
            return self.rotated_cell(self.hint["cell"])
        return None

    def rotate(self) -> None:
        """Turn the board a quarter turn clockwise, for this player alone."""
        self.board = Board(zip(*reversed(self.board.rows), strict=True))
        self._quarter_turns = (self._quarter_turns + 1) % 4

    def rotated_cell(self, dealt_cell: Sequence[int]) -> Cell:
        """Return where a cell that the server names is on the rotated board."""
        # The schema allows a list of any length. A short one becomes a cell off the board.
        row, column = [*dealt_cell, -1, -1][:2]
        height, width = self._dealt_board.height, self._dealt_board.width
        for _ in range(self._quarter_turns):
            row, column = column, height - 1 - row
            height, width = width, height
        return row, column

    def counts_by_length(self, max_columns: int) -> list[LengthCount]:
        """Count the words of each length. The last of the columns includes all longer words."""
        longest = self.min_length + max_columns - 1
        found = Counter(min(len(word), longest) for word in self.found)
        possible: Counter[int] = Counter()
        for length, count in enumerate(self._possible_by_length):
            possible[min(length, longest)] += count

        counts = []
        for length in range(self.min_length, longest + 1):
            if possible[length]:
                label = f"{length}+" if length == longest else str(length)
                counts.append(LengthCount(label, found[length], possible[length]))
        return counts

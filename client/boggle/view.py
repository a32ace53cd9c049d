"""What the client knows about a round of Boggle."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple, cast

from ...protocol.boggle.board import Board, Cell
from ...protocol.boggle.messages import Reason, Results, RoundMessage, SharedWord, Sharing
from ...protocol.boggle.scoring import handicapped_score
from ...protocol.framing import Message
from ...protocol.history import CLOCKS, SoloKind
from ...protocol.text import listing
from ..errors import ClientError
from ..round_view import RoundView
from .clocks import ClockView
from .levels import LevelProgress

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
            self._dealt_board = Board(message["board"], self.alphabet)
        except ValueError as error:
            raise ClientError(f"the server sent a board that cannot be shown: {error}") from None
        self.board = self._dealt_board  # As this player has rotated it.
        self._quarter_turns = 0

        self.solo_kind = message.get("kind", "")  # A SoloKind, or "" for an ordinary round.
        self.clock: ClockView | None = None
        if self.solo_kind in CLOCKS:
            self.clock = ClockView(SoloKind(self.solo_kind), self.alphabet)
        self.rules = message.get("rules", "standard")
        self.sharing = message.get("sharing", Sharing.EACH)
        self.min_length = message.get("shortest", 3)
        self.score_factor = message.get("factor", 1)
        self.allows_hints = message.get("hints", False)
        self.code = message.get("code", "")
        self._possible_by_length = message.get("possible_by_length", [])

        self.found: dict[str, int] = {}  # Each word's points, in the order of finding.
        self.team: int | None = None
        self.lesson = message.get("lesson")
        self.lesson_found: list[str] = []  # In the order of finding.
        self.level: LevelProgress | None = None  # None for a watcher, or with an older server.
        self.level_reached_by: dict[str, str] = {}  # Each word that raised the level, and to what.
        self.hidden_count = message.get("hidden_count", 0)
        self.hidden_found: set[str] = set()
        self.practice_count = message.get("practice_count", 0)
        self.practice_found: list[str] = []  # In the order of finding.
        self.hint: Message | None = None
        # A word stays here after the host has accepted it, so that the list does not shift.
        self.disputed: dict[str, SharedWord] = {}
        self.results_before_amendment: Results | None = None
        self._late_words: list[str] = []
        self.refresh(message, now)

    def refresh(self, message: Message, now: float) -> bool:
        self.set_clock(message["seconds_left"], now)
        if self.clock:
            self.clock.update(message)
            self.time_limit = message.get("seconds")
        self.found = dict.fromkeys(message["found"], 0)
        self.found.update(zip(message["found"], message.get("found_points", []), strict=False))
        self.team = message.get("team")
        self.hidden_found = set(message.get("hidden_found", ()))
        self.practice_found = list(message.get("practice_found", ()))
        self._read_level(message)
        if "lesson" in message:
            self.lesson_found = list(message["lesson"]["found"])
        return False

    def apply(self, message: Message) -> None:
        if self.clock and message["type"] == "verdict":
            self.add_time(self.clock.apply(message))
        match message["type"]:
            case "verdict" if message.get("reason") == Reason.ROUND_OVER:
                self._late_words.append(self.alphabet.upper(message["word"]))
            case "verdict" if message["valid"] and message.get("round", self.id) == self.id:
                word = message["word"]
                if word not in self.found:  # A verdict may come again after a reconnection.
                    self._raise_level(word, message.get("level_points", message["points"]))
                if message.get("hidden"):
                    self.hidden_found.add(word)
                if message.get("practice") and word not in self.practice_found:
                    self.practice_found.append(word)
                if message.get("hinted"):
                    self.hint = None
                self.found[word] = 0 if "teammate" in message else message["points"]
                if message.get("lesson") and word not in self.lesson_found:
                    self.lesson_found.append(word)
            case "hint":
                self.hint = message

    def _read_level(self, message: Message) -> None:
        if message.get("levels") and not self.is_watching:
            self.level = LevelProgress(message["levels"], message.get("level_points", 0))

    def _raise_level(self, word: str, points: int) -> None:
        if self.level is None:
            return
        old_number = self.level.number
        self.level.points += points
        if self.level.number > old_number:
            self.level_reached_by[word] = self.level.name

    def finish(self, results: Message) -> None:
        """Apply `results`, or the `amended` message that replaces them."""
        if self.results_message:
            self.results_before_amendment = self.results
        super().finish(results)
        self._read_level(results)
        for tried in self.results.get("disputed", ()):
            self.disputed[tried["word"]] = tried

    @property
    def results(self) -> Results:
        assert self.results_message
        return cast(Results, self.results_message)

    @property
    def has_progress(self) -> bool:
        return bool(self.found)

    @property
    def is_done_final(self) -> bool:
        """Return whether the player has found every word."""
        return 0 < sum(self._possible_by_length[self.min_length :]) <= len(self.found)

    @property
    def countdown(self) -> str:
        return self.clock.status() if self.clock else ""

    @property
    def solo_to_repeat(self) -> SoloKind | None:
        return self.clock.kind if self.clock else None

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
    def longest_length(self) -> int:
        """Return the length of the board's longest word, or 0 if that is not known."""
        lengths = (length for length, count in enumerate(self._possible_by_length) if count)
        return max(lengths, default=0)

    @property
    def has_all_lesson_words(self) -> bool:
        return self.lesson is not None and 0 < self.lesson["count"] <= len(self.lesson_found)

    @property
    def is_cooperative(self) -> bool:
        """Return whether all of the players are one team, with one score."""
        has_teams = self.team or (self.results_message and self.results.get("teams"))
        return self.sharing == Sharing.TEAM and not has_teams

    @property
    def hinted_cell(self) -> Cell | None:
        if self.hint and "cell" in self.hint:
            return self.rotated_cell(self.hint["cell"])
        return None

    def rotate(self) -> None:
        """Turn the board a quarter turn clockwise, for this player alone."""
        self.board = Board(zip(*reversed(self.board.rows), strict=True), self.alphabet)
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

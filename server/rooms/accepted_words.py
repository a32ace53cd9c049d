"""The words that a room's hosts have accepted. Each counts in its language's later rounds too."""

from __future__ import annotations

from dataclasses import dataclass, field

from ...protocol.alphabet import ENGLISH, Alphabet
from ..errors import InputError
from ..store.journal import StoredState
from .recorded_round import RecordedRound

# Each is looked for on every new board.
MAX_WORDS = 200
# To amend a round changes the record of each pair of its players, and all rooms wait for that.
MAX_PLAYERS = 64


@dataclass
class AcceptedWords:
    by_language: dict[str, list[str]] = field(default_factory=dict)  # By the language's code.
    # The id of the round whose words can be accepted. That ends when another round starts.
    open_round_id: int | None = None

    def words_in(self, alphabet: Alphabet) -> list[str]:
        return self.by_language.get(alphabet.code, [])

    def add(self, word: str, finished: RecordedRound | None) -> RecordedRound:
        """Accept a word from the host's last round, and return that round. Raises InputError."""
        if finished is None or finished.id != self.open_round_id:
            raise InputError("a word can be accepted only from the results, before the next round")
        if not finished.is_disputed(word):
            quoted = finished.round.alphabet.upper(word[:30])
            raise InputError(f"{quoted} is not one of this round's disputed words")
        if len(finished.entrants) > MAX_PLAYERS:
            raise InputError(f"no word can be accepted in a round of over {MAX_PLAYERS} players")
        words = self.by_language.setdefault(finished.round.alphabet.code, [])
        if len(words) >= MAX_WORDS:
            raise InputError(f"a room can accept {MAX_WORDS} words at most")
        words.append(word)
        return finished

    def to_stored(self) -> StoredState:
        """Return this as a room's snapshot stores it. The keys are part of the format."""
        others = dict(self.by_language)
        stored = {"words": others.pop(ENGLISH, []), "round": self.open_round_id}
        return {**stored, "other_languages": others} if others else stored

    @classmethod
    def from_stored(cls, stored: StoredState) -> AcceptedWords:
        by_language = {ENGLISH: stored.get("words", []), **stored.get("other_languages", {})}
        return cls(by_language, stored.get("round"))

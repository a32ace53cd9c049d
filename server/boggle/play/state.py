"""How a round stands after the facts so far. It needs no dictionary."""

from collections.abc import Iterable

from ....protocol.boggle.messages import Level
from ...store.records import Entry, Fact
from ..deal import Deal
from ..solo_spec import SoloSpec
from .clocks import TERMS, SoloClock
from .handicap import Handicap
from .levels import levels_for, words_in
from .scorecards import Scorecard, Scorecards


class RoundState:
    """It applies five kinds of fact, each known by one of its keys:

    word       A player found a word.
    hint       A player was given a hint for a word.
    tried      A player guessed a word that is on the board, but not in the dictionary.
    refused    A refused guess cost a player a strike, or one of their guesses.
    accepted   The host made a word count. Everyone who has tried it now finds it.
    """

    def __init__(
        self,
        deal: Deal,
        solo_spec: SoloSpec | None,
        lesson_words: Iterable[str],
        hidden_words: Iterable[str],
    ) -> None:
        self.deal = deal.with_words(lesson_words)
        # The host had the board made to hold these.
        self.hidden_words = deal.board.alphabet.sorted(set(hidden_words))
        self.is_daily = solo_spec is not None and solo_spec.daily is not None
        self.scorecards = Scorecards(deal.rules.sharing)
        terms = TERMS.get(solo_spec.kind) if solo_spec else None
        self.clock = SoloClock(terms) if terms else None
        self.move_count = 0
        self.disputed: dict[str, list[str]] = {}  # The players who tried each word, in order.
        self.accepted: list[str] = []
        self._levels: dict[int, list[Level]] = {}

    def levels(self, shortest: int) -> list[Level]:
        """Return the levels of a player whose words must have at least `shortest` letters."""
        if shortest not in self._levels:
            if self.clock:
                most_words: float = self.clock.terms.par_words
            else:
                most_words = words_in(self.deal.rules.nominal_seconds)
            self._levels[shortest] = levels_for(self.deal, shortest, most_words)
        return self._levels[shortest]

    def join(self, player: str, entry: Entry) -> None:
        # The daily board ranks everyone's scores together, so it allows no handicap.
        scorecard = self.blank_scorecard("" if self.is_daily else entry["handicap"])
        scorecard.team = entry.get("team", 0)
        scorecard.is_bot = bool(entry["bot"])
        self.scorecards.add(player, scorecard)

    def blank_scorecard(self, handicap: str = "") -> Scorecard:
        terms = Handicap.read(handicap)
        return Scorecard(terms, max(self.deal.rules.shortest, terms.shortest))

    def apply(self, player: str, fact: Fact) -> None:
        self.move_count += 1
        if self.clock:
            self.clock.apply(fact)
        if "word" in fact:
            word = fact["word"]
            is_common = word in self.deal.solution.common
            self.scorecards.record(player, word, fact["points"], is_common=is_common)
            if fact["id"] is not None:
                self.scorecards[player].guess_ids[word] = fact["id"]
        elif "hint" in fact:
            self.scorecards.record_hint(player, fact["hint"])
        elif "tried" in fact:
            self.scorecards[player].tried.add(fact["tried"])
            self.disputed.setdefault(fact["tried"], []).append(player)
        elif "accepted" in fact:
            self._accept(fact["accepted"], fact["points"])

    def _accept(self, word: str, points: int) -> None:
        self.deal = self.deal.with_words([word])
        self.accepted.append(word)
        for player in self.disputed.pop(word, []):
            self.scorecards.record(player, word, points, is_common=False)


def hidden_in(setup: Fact) -> list[str]:
    """Return the hidden words of a stored round. Its setup has the key only if there are some."""
    return list(setup.get("hidden", ()))

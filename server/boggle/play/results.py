"""Builds the results message that each player gets when a round is over."""

from collections.abc import Mapping, Sequence
from heapq import nlargest, nsmallest

from ....protocol.boggle.messages import NearMiss, SharedWord, Sharing, Standing
from ....protocol.framing import Message, Packed
from ...game.standings import Standings
from ...store.records import ranks
from ..deal import MAX_WORDS_LISTED, Deal
from .handicap import Handicap
from .near_misses import Edit, NearWords
from .scorecards import Scorecard, Scorecards, round_half_up

_MAX_NEAR_MISSES = 60
# Near misses are sought from this many of a player's longest words. On a huge board each is slower.
_WORDS_EXAMINED = 100
_WORDS_EXAMINED_ON_A_HUGE_BOARD = 5
_MAX_FINDERS_NAMED = 8
# One word changes at most one rival's score, so only a player's two best rivals can stop a win.
# The top three include those two, even if the player is among them.
_LEADERS_COMPARED = 3


class ResultsWriter:
    """The results of one round. The parts that all players share are built once."""

    def __init__(
        self, deal: Deal, scorecards: Scorecards, totals: Mapping[str, int], planted: Sequence[str]
    ) -> None:
        self._deal = deal
        self._scorecards = scorecards
        self._scores = scorecards.scores()
        ranking = ranks({player: (score,) for player, score in self._scores.items()})
        self._leaders = list(ranking)[:_LEADERS_COMPARED]
        self._standings = Standings(
            [self._standing(player, rank, totals[player]) for player, rank in ranking.items()]
        )
        shared = [
            SharedWord(word=word, players=players[:_MAX_FINDERS_NAMED], count=len(players))
            for word, players in sorted(scorecards.finders.items())
            if len(players) > 1
        ]
        self._shared_fields = {
            "type": "results",
            "shared": Packed(shared),
            "route": Packed(deal.solution.route),
            "planted": sorted(planted),
        }
        self._near_words = NearWords(deal)

    def results(self, player: str | None) -> Message:
        """Return the results message for a player, or for a watcher if `player` is None."""
        if player is None:
            scorecard = Scorecard(Handicap(), self._deal.rules.shortest)
        else:
            scorecard = self._scorecards[player]
        goal = self._deal.goal(scorecard.shortest)
        found = scorecard.found
        return {
            **self._shared_fields,
            **goal.result_fields,
            **self._standings.for_player(player),
            "found": sorted(found),
            "found_count": len(found),
            "possible_count": len(goal.words),
            "percent": percent(len(found), len(goal.words)),
            "score": 0 if player is None else self._scores[player],
            "common_percent": percent(sum(map(goal.is_common, found)), len(goal.common)),
            "so_close": [] if player is None else self._near_misses(player),
            "hinted": sorted(scorecard.hinted),
        }

    def _standing(self, player: str, rank: int, total: int) -> Standing:
        scorecard = self._scorecards[player]
        return Standing(
            rank=rank,
            name=player,
            score=self._scores[player],
            total=total,
            found_count=len(scorecard.found),
            best_word=max(scorecard.found, key=len, default=None),
            unique=sorted(
                word for word in scorecard.found if len(self._scorecards.finders[word]) == 1
            ),
            hints=sum(scorecard.hinted.values()),
            handicap=str(scorecard.handicap),
        )

    def _near_misses(self, player: str) -> list[NearMiss]:
        """Return the missed words that are closest to the player's own, the closest first."""
        goal = self._deal.solution.goal

        def rank(edit: Edit) -> tuple[float, bool, int]:
            """Order by distance, and then put common words and long words first."""
            return edit.distance, not goal.is_common(edit.word), -len(edit.word)

        edits = self._edits_to_missed_words(self._scorecards[player])
        earned = self._scorecards.earned(player)
        return [
            NearMiss(
                word=edit.word,
                yours=edit.source,
                how=edit.describe(),
                would_win=self._would_win(player, earned, edit.word),
            )
            for edit in nsmallest(_MAX_NEAR_MISSES, edits, key=rank)
        ]

    def _edits_to_missed_words(self, scorecard: Scorecard) -> list[Edit]:
        """Return the smallest edit to each missed word that is near a word on the scorecard."""
        is_huge = len(self._deal.solution.goal.words) > MAX_WORDS_LISTED
        count = _WORDS_EXAMINED_ON_A_HUGE_BOARD if is_huge else _WORDS_EXAMINED
        smallest: dict[str, Edit] = {}
        for found_word in nlargest(count, scorecard.found, key=len):
            for edit in self._near_words.edits_from(found_word):
                if edit.word in scorecard.found or len(edit.word) < scorecard.shortest:
                    continue
                if edit.word not in smallest or edit.distance < smallest[edit.word].distance:
                    smallest[edit.word] = edit
        return list(smallest.values())

    def _would_win(self, player: str, earned: float, word: str) -> bool:
        """Return whether a player who did not win alone would have done so with `word`."""
        scorecards = self._scorecards
        rivals = {name: self._scores[name] for name in self._leaders if name != player}
        if scorecards.sharing is Sharing.TEAM or not rivals:
            return False
        if self._scores[player] > max(rivals.values()):
            return False
        points = self._deal.rules.points(word)
        finders = scorecards.finders.get(word, [])
        if scorecards.sharing is Sharing.EACH or not finders:
            earned += points * scorecards[player].handicap.factor
        elif len(finders) == 1 and finders[0] in rivals:
            # The word would have been cancelled, so its only finder would have lost its points.
            rival = finders[0]
            lost = points * scorecards[rival].handicap.factor
            rivals[rival] = round_half_up(scorecards.earned(rival) - lost)
        return round_half_up(earned) > max(rivals.values())


def percent(part: int, total: int) -> float:
    return 100 * part / total if total else 0.0

"""What each player is told when a round is over."""

from collections.abc import Mapping, Sequence
from heapq import nlargest, nsmallest

from ....protocol.boggle.messages import NearMiss, SharedWord, Sharing, Standing
from ....protocol.framing import Message, Packed
from ...game.standings import Standings
from ...store.records import ranks
from ..deal import MOST_WORDS_LISTED, Deal
from .handicap import Handicap
from .near_misses import NearWords, Step
from .scorecards import Scorecard, Scorecards, whole

_MOST_NEAR_MISSES = 60
# Near misses are sought from this many of a player's words, the longest. A huge board is slower.
_MOST_WORDS_EXAMINED, _FEWER_WORDS_EXAMINED = 100, 5
_MOST_FINDERS_NAMED = 8


class ResultsWriter:
    def __init__(
        self, deal: Deal, scorecards: Scorecards, totals: Mapping[str, int], planted: Sequence[str]
    ) -> None:
        self._deal, self._scorecards, self._scores = deal, scorecards, scorecards.scores()
        ranking = ranks({player: (score,) for player, score in self._scores.items()})
        self._leaders = list(ranking)[:3]
        self._standings = Standings(
            [self._standing(player, rank, totals[player]) for player, rank in ranking.items()]
        )
        shared = [
            SharedWord(word=word, players=players[:_MOST_FINDERS_NAMED], count=len(players))
            for word, players in sorted(scorecards.finders.items())
            if len(players) > 1
        ]
        self._for_everyone = {
            "type": "results",
            "shared": Packed(shared),
            "route": Packed(deal.solution.route),
            "planted": sorted(planted),
        }
        self._near = NearWords(deal)

    def results(self, player: str | None) -> Message:
        deal = self._deal
        scorecard = (
            Scorecard(Handicap(), deal.rules.shortest)
            if player is None
            else self._scorecards[player]
        )
        goal, found = deal.goal(scorecard.shortest), scorecard.found
        return {
            **self._for_everyone,
            **goal.for_results,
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
        scorecard, nearest = self._scorecards[player], dict[str, tuple[Step, str]]()
        is_huge = len(self._deal.solution.goal.words) > MOST_WORDS_LISTED
        for yours in nlargest(
            _FEWER_WORDS_EXAMINED if is_huge else _MOST_WORDS_EXAMINED, scorecard.found, key=len
        ):
            for step in self._near.steps_from(yours):
                missed = step.word not in scorecard.found and len(step.word) >= scorecard.shortest
                if missed and (
                    step.word not in nearest or step.distance < nearest[step.word][0].distance
                ):
                    nearest[step.word] = step, yours

        def nearness(word: str) -> tuple[float, bool, int]:
            return (
                nearest[word][0].distance,
                not self._deal.solution.goal.is_common(word),
                -len(word),
            )

        earned = self._scorecards.earned(player)
        return [
            NearMiss(
                word=word,
                yours=nearest[word][1],
                how=nearest[word][0].how(nearest[word][1]),
                would_win=self._would_win(player, earned, word),
            )
            for word in nsmallest(_MOST_NEAR_MISSES, nearest, key=nearness)
        ]

    def _would_win(self, player: str, earned: float, word: str) -> bool:
        """Whether that one word more would have made the player the sole winner, who was not."""
        scorecards, points = self._scorecards, self._deal.rules.points(word)
        # One word changes one rival's score at most, so only the best two matter.
        rivals = {name: self._scores[name] for name in self._leaders if name != player}
        if (
            scorecards.sharing is Sharing.TEAM
            or not rivals
            or self._scores[player] > max(rivals.values())
        ):
            return False
        finders = scorecards.finders.get(word, [])
        if scorecards.sharing is Sharing.EACH or not finders:
            earned += points * scorecards[player].handicap.factor
        elif len(finders) == 1 and (loser := finders[0]) in rivals:
            rivals[loser] = whole(
                scorecards.earned(loser) - points * scorecards[loser].handicap.factor
            )
        return whole(earned) > max(rivals.values())


def percent(part: int, whole_count: int) -> float:
    return 100 * part / whole_count if whole_count else 0.0

"""What each player is told when a round is over."""

from collections.abc import Mapping, Sequence
from heapq import nlargest, nsmallest

from ....protocol.boggle.messages import NearMiss, SharedWord, Sharing, Standing
from ....protocol.framing import Message, Packed
from .deal import MOST_WORDS_LISTED, Deal
from .handicap import Handicap
from .near_misses import NearWords, Step
from .sheet import Sheet, Sheets, whole

_MOST_NEAR_MISSES = 60
# Near misses are sought from this many of a player's words, the longest. A huge board is slower.
_MOST_WORDS_EXAMINED, _FEWER_WORDS_EXAMINED = 100, 5
# Or what a room is sent would grow with the square of its size.
_MOST_STANDINGS, _MOST_FINDERS_NAMED = 100, 8


class ResultsWriter:
    def __init__(
        self, deal: Deal, sheets: Sheets, totals: Mapping[str, int], planted: Sequence[str]
    ) -> None:
        self._deal, self._sheets, self._scores = deal, sheets, sheets.scores()
        self._ranking = sorted(sheets, key=lambda player: -self._scores[player])
        standings = self._rank(totals)
        self._unlisted = {row["name"]: row for row in standings[_MOST_STANDINGS:]}
        shared = [
            SharedWord(word=word, players=players[:_MOST_FINDERS_NAMED], count=len(players))
            for word, players in sorted(sheets.finders.items())
            if len(players) > 1
        ]
        self._for_everyone = {
            "type": "results",
            "standings": Packed(standings[:_MOST_STANDINGS]),
            "player_count": len(standings),
            "shared": Packed(shared),
            "route": Packed(deal.solution.route),
            "planted": sorted(planted),
        }
        self._near = NearWords(deal)

    def results(self, player: str | None) -> Message:
        deal = self._deal
        sheet = Sheet(Handicap(), deal.rules.shortest) if player is None else self._sheets[player]
        goal, found = deal.goal(sheet.shortest), sheet.found
        return {
            **self._for_everyone,
            **goal.for_results,
            **({"you": self._unlisted[player]} if player in self._unlisted else {}),
            "found": sorted(found),
            "found_count": len(found),
            "possible_count": len(goal.words),
            "percent": percent(len(found), len(goal.words)),
            "score": 0 if player is None else self._scores[player],
            "common_percent": percent(sum(map(goal.is_common, found)), len(goal.common)),
            "so_close": [] if player is None else self._near_misses(player),
            "hinted": sorted(sheet.hinted),
        }

    def _rank(self, totals: Mapping[str, int]) -> list[Standing]:
        ranks: dict[int, int] = {}  # Equal scores share a rank.
        standings = []
        for place, player in enumerate(self._ranking, start=1):
            sheet, score = self._sheets[player], self._scores[player]
            standing = Standing(
                rank=ranks.setdefault(score, place),
                name=player,
                score=score,
                total=totals[player],
                found_count=len(sheet.found),
                best_word=max(sheet.found, key=len, default=None),
                unique=sorted(word for word in sheet.found if len(self._sheets.finders[word]) == 1),
                hints=sum(sheet.hinted.values()),
                handicap=str(sheet.handicap),
            )
            standings.append(standing)
        return standings

    def _near_misses(self, player: str) -> list[NearMiss]:
        sheet, nearest = self._sheets[player], dict[str, tuple[Step, str]]()
        is_huge = len(self._deal.solution.goal.words) > MOST_WORDS_LISTED
        for yours in nlargest(
            _FEWER_WORDS_EXAMINED if is_huge else _MOST_WORDS_EXAMINED, sheet.found, key=len
        ):
            for step in self._near.steps_from(yours):
                missed = step.word not in sheet.found and len(step.word) >= sheet.shortest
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

        earned = self._sheets.earned(player)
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
        sheets, points = self._sheets, self._deal.rules.points(word)
        # One word changes one rival's score at most, so only the best two matter.
        rivals = {name: self._scores[name] for name in self._ranking[:3] if name != player}
        if (
            sheets.sharing is Sharing.TEAM
            or not rivals
            or self._scores[player] > max(rivals.values())
        ):
            return False
        finders = sheets.finders.get(word, [])
        if sheets.sharing is Sharing.EACH or not finders:
            earned += points * sheets[player].handicap.factor
        elif len(finders) == 1 and (loser := finders[0]) in rivals:
            rivals[loser] = whole(sheets.earned(loser) - points * sheets[loser].handicap.factor)
        return whole(earned) > max(rivals.values())


def percent(part: int, whole_count: int) -> float:
    return 100 * part / whole_count if whole_count else 0.0

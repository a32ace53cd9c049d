"""Builds the results message that each player gets when a round is over."""

from collections.abc import Mapping
from heapq import nlargest, nsmallest

from ....protocol.alphabet import Alphabet
from ....protocol.boggle.messages import NearMiss, SharedWord, Sharing, Standing
from ....protocol.framing import ListPacker, Message, Packed
from ...game.interface import ResultsWriter
from ...game.standings import Standings
from ...steps import Steps
from ...store.records import ranks
from ..deal import Deal
from .handicap import Handicap
from .levels import level_reached
from .near_misses import Edit, NearWords
from .scorecards import Scorecard, Scorecards
from .state import RoundState

_MAX_NEAR_MISSES = 60
# Near misses are sought from this many of a player's longest words. On a huge board each is slower.
_WORDS_EXAMINED = 100
_WORDS_EXAMINED_ON_A_HUGE_BOARD = 5
_MAX_FINDERS_NAMED = 8
_MAX_DISPUTED = 100
# One word changes at most one rival's score, so only a player's two best rivals can stop a win.
# The top three include those two, even if the player is among them.
_LEADERS_COMPARED = 3


def prepare_results(
    state: RoundState, totals: Mapping[str, int], round_fields: Message
) -> Steps[ResultsWriter]:
    """Build the parts that all players share, and return what adds a player's own part.

    `round_fields` are any other fields that everyone gets.
    """
    deal, scorecards = state.deal, state.scorecards
    scores = scorecards.scores()
    standings = []
    for player, rank in ranks({player: (score,) for player, score in scores.items()}).items():
        standings.append(_standing(state, player, rank, scores[player], totals[player]))
        yield
    word_lists = {}
    for shortest in {deal.rules.shortest, *(card.shortest for card in scorecards.values())}:
        word_lists[shortest] = yield from deal.goal(shortest).result_fields()
    shared_fields = {
        "type": "results",
        "shared": (yield from _shared_words(deal, scorecards)),
        "route": Packed(deal.solution.route),
        "disputed": _disputed_words(state.disputed, deal.board.alphabet),
        "accepted": deal.board.alphabet.sorted(state.accepted),
        "hidden": state.hidden_words,
        **round_fields,
    }
    return _Results(state, standings, word_lists, shared_fields).results


def _standing(state: RoundState, player: str, rank: int, score: int, total: int) -> Standing:
    scorecards = state.scorecards
    scorecard = scorecards[player]
    unique = (word for word in scorecard.found if len(scorecards.claimants(word)) == 1)
    standing = Standing(
        rank=rank,
        name=player,
        score=score,
        total=total,
        found_count=len(scorecard.found),
        best_word=scorecards.best_word(player),
        unique=state.deal.board.alphabet.sorted(unique),
        hints=scorecard.hint_count,
        handicap=str(scorecard.handicap),
    )
    if scorecard.team:
        standing["team"] = scorecard.team
    return standing


def _shared_words(deal: Deal, scorecards: Scorecards) -> Steps[Packed]:
    """Return the words that several players, or several teams, found.

    The board's own order spares sorting them.
    """
    packer = ListPacker()
    for batch in deal.goal(deal.rules.shortest).batches():
        found = filter(scorecards.finders.__contains__, batch)
        shared = [word for word in found if len(scorecards.claimants(word)) > 1]
        packer.extend([_with_players(word, scorecards.finders[word]) for word in shared])
        yield
    return packer.packed()


def _disputed_words(disputed: Mapping[str, list[str]], alphabet: Alphabet) -> list[SharedWord]:
    """Return the words that the most players tried."""
    words = nsmallest(
        _MAX_DISPUTED, disputed, key=lambda word: (-len(disputed[word]), alphabet.sort_key(word))
    )
    return [_with_players(word, disputed[word]) for word in words]


def _with_players(word: str, players: list[str]) -> SharedWord:
    return SharedWord(word=word, players=players[:_MAX_FINDERS_NAMED], count=len(players))


class _Results:
    def __init__(
        self,
        state: RoundState,
        standings: list[Standing],
        word_lists: Mapping[int, Message],
        shared_fields: Message,
    ) -> None:
        """`standings` has the best first. `word_lists` is keyed by a player's shortest word."""
        self._state = state
        self._deal = state.deal
        self._alphabet = state.deal.board.alphabet
        self._scorecards = state.scorecards
        self._scores = {row["name"]: row["score"] for row in standings}
        self._leaders = [row["name"] for row in standings[:_LEADERS_COMPARED]]
        self._standings = Standings(standings)
        self._word_lists = word_lists
        self._shared_fields = shared_fields

    def results(self, player: str | None) -> Steps[Message]:
        """Return the results message for a player, or for a watcher if `player` is None."""
        if player is None:
            scorecard = Scorecard(Handicap(), self._deal.rules.shortest)
        else:
            scorecard = self._scorecards[player]
        goal = self._deal.goal(scorecard.shortest)
        near_misses = [] if player is None else (yield from self._near_misses(player))
        found = self._alphabet.sorted(scorecard.found)
        levels, level_points = self._state.levels(scorecard.shortest), scorecard.level_points
        yield
        return {
            **self._shared_fields,
            **self._word_lists[scorecard.shortest],
            **self._standings.for_player(player),
            "found": found,
            "found_count": len(found),
            "possible_count": goal.count,
            "percent": percent(len(found), goal.count),
            "score": 0 if player is None else self._scores[player],
            "common_percent": percent(scorecard.common_count, goal.common_count),
            "so_close": near_misses,
            "hinted": self._alphabet.sorted(scorecard.hinted),
            "level": level_reached(levels, level_points),
            "level_points": level_points,
            "levels": levels,
        }

    def _near_misses(self, player: str) -> Steps[list[NearMiss]]:
        """Return the missed words that are closest to the player's own, the closest first."""
        goal = self._deal.solution.goal

        def rank(edit: Edit) -> tuple[float, bool, int]:
            """Order by distance, and then put common words and long words first."""
            return edit.distance, not goal.is_common(edit.word), -len(edit.word)

        edits = yield from self._edits_to_missed_words(self._scorecards[player])
        return [
            NearMiss(
                word=edit.word,
                yours=edit.source,
                how=edit.describe(self._alphabet),
                would_win=self._would_win(player, edit.word),
            )
            for edit in nsmallest(_MAX_NEAR_MISSES, edits, key=rank)
        ]

    def _edits_to_missed_words(self, scorecard: Scorecard) -> Steps[list[Edit]]:
        """Return the smallest edit to each missed word that is near a word on the scorecard."""
        count = _WORDS_EXAMINED_ON_A_HUGE_BOARD if self._deal.solution.is_huge else _WORDS_EXAMINED
        near_words = NearWords(self._deal)
        smallest: dict[str, Edit] = {}
        for found_word in nlargest(count, scorecard.found, key=len):
            for edit in near_words.edits_from(found_word):
                if edit.word in scorecard.found or len(edit.word) < scorecard.shortest:
                    continue
                if edit.word not in smallest or edit.distance < smallest[edit.word].distance:
                    smallest[edit.word] = edit
            yield
        return list(smallest.values())

    def _would_win(self, player: str, word: str) -> bool:
        """Return whether a player who did not win alone would have done so with `word`."""
        scorecards = self._scorecards
        rivals = {name: self._scores[name] for name in self._leaders if name != player}
        if scorecards.sharing is Sharing.TEAM or scorecards.team_finds or not rivals:
            return False
        if self._scores[player] > max(rivals.values()):
            return False
        points = self._deal.rules.points(word)
        finders = scorecards.finders.get(word, [])
        if scorecards.sharing is Sharing.EACH or not finders:
            return scorecards[player].score_with(points) > max(rivals.values())
        if len(finders) == 1 and finders[0] in rivals:
            # The word would have been cancelled, so its only finder would have lost its points.
            rivals[finders[0]] = scorecards[finders[0]].score_with(-points)
        return self._scores[player] > max(rivals.values())


def percent(part: int, total: int) -> float:
    return 100 * part / total if total else 0.0

"""What the history keeps of a round of Boggle, and what it says about a player."""

from collections.abc import Callable
from datetime import date

from ...protocol.framing import Message
from ...protocol.history import MissedWord, PastRound, words_per_minute
from ..dictionary.labels import is_sensitive
from ..game.form import show_time
from ..steps import Steps
from ..store.player_record import PlayerRecord
from ..store.records import Fact, Outcome, Performance
from .play.results import percent
from .play.state import RoundState
from .solo_spec import SoloSpec

_WORDS_LISTED = 20
# On a board with more common words than this, missing one says nothing about the player.
_MAX_COMMON_WORDS = 1_000


def outcome_of(
    state: RoundState, solo_spec: SoloSpec | None, category_of: Callable[[str], Fact | None]
) -> Steps[Outcome]:
    deal, scorecards = state.deal, state.scorecards
    performances = {}
    for player, score in scorecards.scores().items():
        found = scorecards[player].found
        goal = deal.goal(scorecards[player].shortest)
        missed = []
        if goal.common_count <= _MAX_COMMON_WORDS:
            missed = [word for word in goal.common_words() if word not in found]
        performances[player] = Performance(
            score=score,
            percent=percent(len(found), goal.count),
            best=max(found, key=len, default=""),
            details={"found": list(found), "missed": missed},
            category=category_of(player),
        )
        yield

    name = solo_spec.kind if solo_spec else deal.rules.name
    seconds = state.clock.seconds if state.clock else deal.rules.seconds
    is_unranked_solo = solo_spec is not None and solo_spec.daily is None
    summary = f"{name}, {deal.board.height}x{deal.board.width}, {show_time(seconds)}"
    if not deal.board.alphabet.is_english:
        summary += f", {deal.board.alphabet.name}"
    return Outcome(
        summary=summary,
        players=performances,
        is_contest=not (scorecards.is_cooperative or scorecards.team_finds),
        is_ranked=not (is_unranked_solo or deal.extra_words),
        daily=solo_spec.daily if solo_spec else None,
        is_private=solo_spec is not None and solo_spec.is_private,
    )


def player_statistics(record: PlayerRecord, today: date) -> Message:
    paces = record.paces("found")
    statistics: dict[str, object] = {
        "history": [_with_details(past, paces) for past in record.recent_rounds],
        "bests": record.personal_bests(),
        "streak": record.daily_streak(today),
        "best_words": record.longest_moves("found", _WORDS_LISTED),
        "most_missed": most_missed(record),
    }
    if paces:
        counts, times = zip(*paces.values(), strict=True)
        statistics["words_per_minute"] = words_per_minute(sum(counts), sum(times))
    return statistics


def _with_details(past: PastRound, paces: dict[int, tuple[int, float]]) -> PastRound:
    detailed = past.copy()
    # Every version has begun the summary with the kind, as `outcome_of` does.
    detailed["kind"] = past["summary"].partition(",")[0]
    if past["number"] in paces:
        count, seconds = paces[past["number"]]
        detailed["found_count"] = count
        detailed["seconds"] = seconds
        detailed["words_per_minute"] = words_per_minute(count, seconds)
    return detailed


def most_missed(record: PlayerRecord, limit: int = _WORDS_LISTED) -> list[MissedWord]:
    """Return the common words that the player has missed most often since last finding them."""
    counts = record.most_often_listed("missed", since="found", limit=limit)
    # Old rounds were stored when some sensitive words were still labelled common.
    return [
        MissedWord(word=word, times=times)
        for word, times in counts
        if not is_sensitive(word, record.alphabet)
    ]

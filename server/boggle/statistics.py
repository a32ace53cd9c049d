"""What the history keeps of a round of Boggle, and what it says about a player."""

from ...protocol.boggle.messages import Sharing
from ...protocol.framing import Message
from ...protocol.history import MissedWord
from ..dictionary.labels import is_sensitive
from ..game.form import show_time
from ..steps import Steps
from ..store.history import FinishedRound
from ..store.player_record import PlayerRecord
from ..store.records import Outcome, Performance
from .deal import Deal, read_record
from .play.results import percent
from .play.scorecards import Scorecards
from .solo_spec import SoloSpec

_WORDS_LISTED = 20
# On a board with more common words than this, missing one says nothing about the player.
_MAX_COMMON_WORDS = 1_000


def outcome_of(deal: Deal, scorecards: Scorecards, solo_spec: SoloSpec | None) -> Steps[Outcome]:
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
        )
        yield

    name = solo_spec.kind if solo_spec else deal.rules.name
    return Outcome(
        summary=f"{name}, {deal.board.height}x{deal.board.width}, {show_time(deal.rules.seconds)}",
        players=performances,
        is_contest=deal.rules.sharing is not Sharing.TEAM,
        is_ranked=solo_spec is None or solo_spec.daily is not None,
        daily=solo_spec.daily if solo_spec else None,
        is_private=solo_spec is not None and solo_spec.is_private,
    )


def describe_round(past: FinishedRound) -> Message:
    """Return a past round in full. It uses only the store, so the dictionary may have changed."""
    board, _, solution = read_record(past.stored.deal.body)
    ranking = sorted(past.standings, key=lambda row: -row["score"])
    players = {row["name"]: {**row, "found": []} for row in ranking}
    for event in past.stored.events:
        if "word" in event:
            find = {"word": event["word"], "points": event["points"], "at": event["at"]}
            players[event["player"]]["found"].append(find)
    return {
        "board": board.labels(),
        "players": list(players.values()),
        "words": list(solution.words),
    }


def player_statistics(record: PlayerRecord) -> Message:
    return {
        "best_words": record.longest_moves("found", _WORDS_LISTED),
        "most_missed": most_missed(record),
    }


def most_missed(record: PlayerRecord) -> list[MissedWord]:
    """Return the common words that the player has missed most often since last finding them."""
    counts = record.most_often_listed("missed", since="found", limit=_WORDS_LISTED)
    # Old rounds were stored when some sensitive words were still labelled common.
    return [MissedWord(word=word, times=times) for word, times in counts if not is_sensitive(word)]

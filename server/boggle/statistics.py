"""What is noted of a finished round, and what the notes say of a player."""

from ...protocol.boggle.messages import Sharing
from ...protocol.framing import Message
from ...protocol.history import MissedWord
from ...protocol.text import clock
from ..store import Database
from ..store.accounts import Account
from ..store.history import RECENT_ROUNDS, FinishedRound
from ..store.records import Outcome, Performance
from .deal import Deal, read_record
from .play.results import percent
from .play.scorecards import Scorecards
from .solo_spec import SoloSpec

_WORDS_LISTED = 20
# On a board with more common words than this, to miss one says nothing.
_MOST_COMMON_WORDS = 1_000
_RECENT = f"""
    WITH mine AS (SELECT * FROM plays WHERE account = :account AND game = 'boggle'),
        recent AS (SELECT * FROM mine ORDER BY ending DESC LIMIT {RECENT_ROUNDS})
"""


def outcome_of(deal: Deal, scorecards: Scorecards, solo_spec: SoloSpec | None) -> Outcome:
    scores, board, rules = scorecards.scores(), deal.board, deal.rules

    def performance(player: str) -> Performance:
        found, goal = scorecards[player].found, deal.goal(scorecards[player].shortest)
        common = goal.common if len(goal.common) <= _MOST_COMMON_WORDS else []
        details = {"found": list(found), "missed": [word for word in common if word not in found]}
        best = max(found, key=len, default="")
        return Performance(scores[player], percent(len(found), len(goal.words)), best, details)

    name = solo_spec.kind if solo_spec else rules.name
    time = clock(rules.seconds) if rules.seconds else "untimed"
    return Outcome(
        summary=f"{name}, {board.height}x{board.width}, {time}",
        players={player: performance(player) for player in scorecards},
        is_contest=rules.sharing is not Sharing.TEAM,
        is_ranked=solo_spec is None or solo_spec.daily is not None,
        daily=solo_spec.daily if solo_spec else None,
    )


def retell(past: FinishedRound) -> Message:
    """From the store alone, so it reads the same whatever has become of the dictionary."""
    board, _, solution = read_record(past.stored.dealt.deal)
    ranking = sorted(past.standings, key=lambda row: -row["score"])
    players = {row["name"]: {**row, "found": []} for row in ranking}
    for event in past.stored.events:
        if "word" in event:
            players[event["player"]]["found"].append(
                {key: event[key] for key in ("word", "points", "at")}
            )
    return {
        "board": board.labels(),
        "players": list(players.values()),
        "words": list(solution.goal.words),
    }


def digest(database: Database, account: Account) -> Message:
    best = database.execute(
        f"""{_RECENT}
        SELECT word FROM (
            SELECT best AS word FROM mine WHERE best != ''
            UNION SELECT value FROM recent, json_each(details, '$.found')
        )
        ORDER BY length(word) DESC, word LIMIT {_WORDS_LISTED}
        """,
        {"account": account.id},
    )
    return {"best_words": [word for (word,) in best], "most_missed": most_missed(database, account)}


def most_missed(database: Database, account: Account) -> list[MissedWord]:
    """The common words of the recent rounds, by how often each was missed since it was found."""
    rows = database.execute(
        f"""{_RECENT},
            seen AS (
                SELECT value AS word, ending, 0 AS found FROM recent, json_each(details, '$.missed')
                UNION ALL SELECT value, ending, 1 FROM recent, json_each(details, '$.found')
            )
        SELECT word, count(*) AS times
        FROM (SELECT *, max(ending * found) OVER (PARTITION BY word) AS last_found FROM seen)
        WHERE ending > last_found
        GROUP BY word ORDER BY times DESC, length(word) DESC, word LIMIT {_WORDS_LISTED}
        """,
        {"account": account.id},
    )
    return [MissedWord(word=word, times=times) for word, times in rows]

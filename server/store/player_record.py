"""The questions that a game can ask about one player's finished rounds of that game.

A game stores what it likes in the `details` of each `Performance`. Where a question takes a key,
that is a key of those details. For example, with details such as

    {"found": ["cat"], "missed": ["scat"], "plays": [["qi", 22]], "hints": 1}

a game can ask for `longest_moves("found", 20)`, `most_often_listed("missed", "found", 20)`,
`highest_scoring_moves("plays", 20)` and `total_of("hints")`. So the SQL stays in the store, and the
store names no game.
"""

from typing import Any

from .accounts import Account
from .database import Database

RECENT_ROUNDS = 100

_PLAYS = f"""
    WITH mine AS (SELECT * FROM plays WHERE account = :account AND game = :game),
        recent AS (SELECT * FROM mine ORDER BY ending DESC LIMIT {RECENT_ROUNDS})
"""


class PlayerRecord:
    """One player's rounds of one game. Its methods block, so call them on a store's thread."""

    def __init__(self, database: Database, account: Account, game: str) -> None:
        self._database = database
        self._player = {"account": account.id, "game": game}

    def mean_score(self) -> float:
        return float(self._value("SELECT avg(score) FROM mine") or 0)

    def best_score(self) -> int:
        return int(self._value("SELECT max(score) FROM mine") or 0)

    def total_of(self, key: str) -> int:
        """Return the sum, over all rounds, of the number under `key`."""
        query = "SELECT total(json_extract(details, '$.' || :key)) FROM mine"
        return int(self._value(query, key=key))

    def count_rounds(self, min_score: int, without: str = "") -> int:
        """Count the rounds that scored this much, except any with a number under `without`."""
        query = """
            SELECT count(*) FROM mine WHERE score >= :min_score
                AND (:without = '' OR NOT json_extract(details, '$.' || :without))
        """
        return int(self._value(query, min_score=min_score, without=without))

    def longest_moves(self, key: str, limit: int) -> list[str]:
        """Return the longest of each round's best move and the recent moves listed under `key`."""
        query = """
            SELECT move FROM (
                SELECT best AS move FROM mine WHERE best != ''
                UNION SELECT value FROM recent, json_each(details, '$.' || :listed_under)
            )
            ORDER BY length(move) DESC, move LIMIT :limit
        """
        return [move for (move,) in self._rows(query, listed_under=key, limit=limit)]

    def highest_scoring_moves(self, key: str, limit: int) -> list[tuple[str, int]]:
        """Return the best of the [move, score] pairs listed under `key`, with each move once."""
        query = """
            SELECT json_extract(value, '$[0]') AS move, max(json_extract(value, '$[1]')) AS points
            FROM mine, json_each(details, '$.' || :listed_under)
            GROUP BY move ORDER BY points DESC, move LIMIT :limit
        """
        return self._rows(query, listed_under=key, limit=limit)

    def most_often_listed(self, key: str, since: str, limit: int) -> list[tuple[str, int]]:
        """Return the moves that recent rounds list most often under `key`, each with its count.

        A move's count starts again after a round that lists it under the key `since`.
        """
        query = """,
            seen AS (
                SELECT value AS move, ending, 0 AS resets
                FROM recent, json_each(details, '$.' || :listed_under)
                UNION ALL SELECT value, ending, 1 FROM recent, json_each(details, '$.' || :since)
            )
            SELECT move, count(*) AS times
            FROM (SELECT *, max(ending * resets) OVER (PARTITION BY move) AS last_reset FROM seen)
            WHERE ending > last_reset
            GROUP BY move ORDER BY times DESC, length(move) DESC, move LIMIT :limit
        """
        return self._rows(query, listed_under=key, since=since, limit=limit)

    def _rows(self, query: str, **values: object) -> list[Any]:
        return [tuple(row) for row in self._database.execute(_PLAYS + query, self._player | values)]

    def _value(self, query: str, **values: object) -> Any:
        return self._rows(query, **values)[0][0]

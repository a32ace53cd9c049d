"""The questions that a game can ask about one player's finished rounds of that game.

A game stores what it likes in the `details` of each `Performance`. Where a question takes a key,
that is a key of those details. For example, with details such as

    {"found": ["cat"], "missed": ["scat"]}

a game can ask for `longest_moves("found", 20)` and `most_often_listed("missed", "found", 20)`.

No question reads more than the player's recent rounds. A figure for all of their rounds comes from
the running totals of `totals_schema.py`, which know three keys: `plays`, `bingos` and `hints`.
Personal bests come from the indexes of `bests_schema.py`.
"""

import json
from contextlib import closing
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Any, cast

from ...protocol.alphabet import A_TO_Z, Alphabet
from ...protocol.history import PastRound, PersonalBest
from . import bests
from .accounts import Account
from .database import Database
from .records import Fact, encode_category, record_name

RECENT_ROUNDS = 100

_RECENT = f"""
    WITH recent AS (
        SELECT ending, details FROM plays WHERE account = :account AND game = :game
        ORDER BY ending DESC LIMIT {RECENT_ROUNDS}
    )
"""


@dataclass(frozen=True)
class Totals:
    """Figures for all of one player's rounds of one game."""

    rounds: int = 0
    wins: int = 0
    mean_percent: float = 0.0
    mean_score: float = 0.0
    best_score: int = 0
    scoring_rounds: int = 0  # Those with a score above 0.
    perfect_rounds: int = 0  # Those with a score of 100 or more, and 0 `hints`.
    bingos: int = 0
    last_with_move: int | None = None  # The number of the latest round that has a best move.


class PlayerRecord:
    """One player's rounds of one game in one language. It blocks: use a store's thread."""

    def __init__(
        self, database: Database, account: Account, game: str, alphabet: Alphabet = A_TO_Z
    ) -> None:
        self.alphabet = alphabet
        self._database = database
        self._account = account
        self._game = record_name(game, alphabet)
        self._player = {"account": account.id, "game": self._game}

    def totals(self) -> Totals:
        query = """
            SELECT rounds, wins, percent / rounds AS mean_percent,
                CAST(score AS REAL) / rounds AS mean_score, best_score,
                scoring_rounds, perfect_rounds, bingos, last_with_move
            FROM totals WHERE account = :account AND game = :game AND rounds > 0
        """
        row = self._database.execute(query, self._player).fetchone()
        return Totals(**row) if row else Totals()

    @cached_property
    def recent_rounds(self) -> list[PastRound]:
        """The player's recent rounds, the latest first."""
        query = f"""
            SELECT number, ended_at AS ended, summary, score, percent, best, place, player_count
            FROM plays JOIN endings ON number = ending
            WHERE account = :account AND game = :game ORDER BY ending DESC LIMIT {RECENT_ROUNDS}
        """
        return [cast(PastRound, dict(row)) for row in self._database.execute(query, self._player)]

    def paces(self, key: str) -> dict[int, tuple[int, float]]:
        """Return how many moves each recent round lists under `key`, and the seconds they took.

        The rounds are known by their numbers. Those whose time was not stored are left out.
        """
        query = """
            SELECT recent.ending, json_array_length(details, '$.' || :listed_under), seconds
            FROM recent CROSS JOIN efforts ON account = :account AND efforts.ending = recent.ending
            WHERE seconds IS NOT NULL
        """
        rows = self._rows(query, listed_under=key)
        return {number: (count, seconds) for number, count, seconds in rows}

    def personal_bests(self) -> list[PersonalBest]:
        return bests.personal_bests(self._database, self._account.id, self._game)

    def best_in(self, category: Fact) -> tuple[int, Fact] | None:
        """Return the score and the details of the player's best round in a category, if any."""
        query = """
            SELECT efforts.score, details FROM efforts CROSS JOIN plays USING (account, ending)
            WHERE efforts.account = :account AND efforts.game = :game AND category = :category
            ORDER BY efforts.score DESC, efforts.ending LIMIT 1
        """
        values = self._player | {"category": encode_category(category)}
        row = self._database.execute(query, values).fetchone()
        return (row["score"], json.loads(row["details"])) if row else None

    def daily_streak(self, today: date) -> int:
        return bests.daily_streak(self._database, self._account.id, self._game, today)

    def longest_moves(self, key: str, limit: int) -> list[str]:
        """Return the longest of each round's best move and the recent moves listed under `key`."""
        query = """,
            longest AS (
                SELECT move FROM moves
                WHERE account = :account AND game = :game AND measure = 'length' AND times > 0
                ORDER BY amount DESC, move LIMIT :limit
            )
            SELECT move FROM (
                SELECT move FROM longest
                UNION SELECT value FROM recent, json_each(details, '$.' || :listed_under)
            )
            ORDER BY length(move) DESC, move LIMIT :limit
        """
        return [move for (move,) in self._rows(query, listed_under=key, limit=limit)]

    def highest_scoring_moves(self, limit: int) -> list[tuple[str, int]]:
        """Return the best of the [move, score] pairs listed under `plays`, with each move once."""
        query = """
            SELECT move, amount FROM moves
            WHERE account = :account AND game = :game AND measure = 'points' AND times > 0
            ORDER BY amount DESC, move
        """
        best: dict[str, int] = {}
        with closing(self._database.execute(query, self._player)) as rows:
            for move, points in rows:
                best.setdefault(move, points)
                if len(best) == limit:
                    break
        return list(best.items())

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
        rows = self._database.execute(_RECENT + query, self._player | values)
        return [tuple(row) for row in rows]

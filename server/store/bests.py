"""Reads a player's best scores and daily streak. `bests_schema.py` explains categories."""

import json
from contextlib import closing
from datetime import date, timedelta
from typing import cast

from ...protocol.history import PersonalBest
from .database import Database
from .records import Fact, encode_category

_MAX_CATEGORIES = 200
_ONE_DAY = timedelta(days=1)


def personal_bests(database: Database, account: int, game: str) -> list[PersonalBest]:
    """Return the best round of each category. The category that was played last comes first."""
    # Each step jumps to the next category in the index, so the rounds in between are never read.
    rows = database.execute(
        """
        WITH RECURSIVE categories (name) AS (
            VALUES ('')
            UNION ALL
            SELECT (
                SELECT min(category) FROM efforts
                WHERE account = :account AND game = :game AND category > name
            )
            FROM categories WHERE name IS NOT NULL LIMIT :limit + 1
        )
        SELECT name, score, number, ended_at
        FROM categories
            CROSS JOIN efforts ON account = :account AND ending = (
                SELECT ending FROM efforts
                WHERE account = :account AND game = :game AND category = name
                ORDER BY score DESC, ending LIMIT 1
            )
            CROSS JOIN endings ON number = ending
        WHERE score > 0
        ORDER BY (
            SELECT max(ending) FROM efforts
            WHERE account = :account AND game = :game AND category = name
        ) DESC
        """,
        {"account": account, "game": game, "limit": _MAX_CATEGORIES},
    )
    return [
        cast(PersonalBest, {**json.loads(name), "score": score, "number": number, "ended": ended})
        for name, score, number, ended in rows
    ]


def score_to_beat(
    database: Database, account: int, game: str, category: Fact, round_id: int
) -> int | None:
    """Return the player's best score in a category, leaving out one round, which may be over."""
    row = database.execute(
        """
        SELECT score FROM efforts
        WHERE account = ? AND game = ? AND category = ? AND score > 0
            AND ending IS NOT (SELECT number FROM endings WHERE round = ?)
        ORDER BY score DESC LIMIT 1
        """,
        (account, game, encode_category(category), round_id),
    ).fetchone()
    return row["score"] if row else None


def is_second_try(database: Database, account: int, daily_name: str, round_id: int) -> bool:
    """Return whether some other round was the player's first try at a daily board."""
    query = """
        SELECT 1 FROM plays JOIN endings ON number = ending
        WHERE plays.daily = ? AND account = ? AND round != ?
    """
    return database.execute(query, (daily_name, account, round_id)).fetchone() is not None


def daily_streak(database: Database, account: int, game: str, today: date) -> int:
    """Return how many days in a row the player has tried the daily board.

    The row may end today or yesterday, since today's board can still be played.
    """
    through_today = days_in_a_row(database, account, game, today)
    return through_today or days_in_a_row(database, account, game, today - _ONE_DAY)


def days_in_a_row(database: Database, account: int, game: str, last_day: date) -> int:
    """Count back from a day to the first one without a daily. No earlier round is read."""
    query = """
        SELECT daily FROM plays WHERE account = ? AND daily BETWEEN ? AND ? ORDER BY daily DESC
    """
    bounds = (f"{game} ", f"{game} {last_day} ~")
    count = 0
    with closing(database.execute(query, (account, *bounds))) as rows:
        for (name,) in rows:
            days_before = (last_day - day_of(name)).days
            if days_before > count:
                break
            # Servers with different word lists can give a player two boards on one day.
            count = days_before + 1
    return count


def day_of(daily_name: str) -> date:
    """Return the day in a name that `history.daily_name` made."""
    return date.fromisoformat(daily_name.split()[1])

"""Reads finished rounds: a player's statistics, the leaderboard, and a single round."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, cast

from ...protocol.framing import Message
from ...protocol.history import DailyScore, Leader, Leaderboard, PastRound, Stats
from ..errors import InputError
from . import rivals, rounds
from .accounts import Account
from .database import Database
from .player_record import RECENT_ROUNDS, PlayerRecord
from .rounds import StoredRound

_MAX_ROWS = 100


@dataclass(frozen=True)
class FinishedRound:
    number: int
    ended_at: float
    summary: str
    daily: str | None
    is_private: bool
    standings: list[Mapping[str, Any]]
    stored: StoredRound


def stats(
    database: Database, account: Account, game: str, game_fields: Callable[[PlayerRecord], Message]
) -> Message:
    """Return a player's `stats` message. `game_fields` gives the game's own part of it."""
    record = PlayerRecord(database, account, game)
    totals = record.totals()
    history = database.execute(
        """
        SELECT number, ended_at AS ended, summary, score, percent, best, place, player_count
        FROM plays JOIN endings ON number = ending
        WHERE account = ? AND game = ? ORDER BY ending DESC LIMIT ?
        """,
        (account.id, game, RECENT_ROUNDS),
    )
    shared = Stats(
        type="stats",
        game=game,
        name=account.name,
        rounds=totals.rounds,
        wins=totals.wins,
        mean_percent=totals.mean_percent,
        history=[cast(PastRound, dict(row)) for row in history],
        head_to_head=rivals.most_met(database, account.id, game, _MAX_ROWS),
    )
    return {**shared, **game_fields(record)}


def leaderboard(database: Database, game: str, day: str, daily: str | None) -> Leaderboard:
    """Return a game's leaderboard. `daily` is the name of the day's board, if the game has one."""
    leaders = database.execute(
        """
        SELECT rank() OVER (ORDER BY wins DESC, round(mean_percent, 9) DESC) AS rank, * FROM (
            SELECT name, ranked_rounds AS rounds, ranked_wins AS wins,
                ranked_percent / ranked_rounds AS mean_percent
            FROM totals WHERE game = ? AND ranked_rounds > 0
            ORDER BY ranked_wins DESC, round(1.0 * ranked_percent / ranked_rounds, 9) DESC, name
            LIMIT ?
        )
        ORDER BY rank, name
        """,
        (game, _MAX_ROWS),
    )
    today = database.execute(
        """
        SELECT rank() OVER (ORDER BY score DESC) AS rank, name, score, percent
        FROM accounts JOIN (
            SELECT account, ending, score, percent FROM plays WHERE daily = ?
            ORDER BY score DESC, ending LIMIT ?
        ) ON id = account
        ORDER BY rank, ending
        """,
        (daily, _MAX_ROWS),
    )
    return Leaderboard(
        type="leaderboard",
        game=game,
        leaders=[cast(Leader, dict(row)) for row in leaders],
        day=day,
        daily=[cast(DailyScore, dict(row)) for row in today],
    )


def daily_name(game: str, day: str, variant: str) -> str:
    """Return the name of a daily board. Servers that share a store may have different variants."""
    return f"{game} {day} {variant}"


def latest_daily(database: Database, game: str, day: str) -> str:
    """Return the name of whichever of the day's boards was played last."""
    start = daily_name(game, day, "")
    query = "SELECT daily FROM plays WHERE daily BETWEEN ? AND ? ORDER BY ending DESC LIMIT 1"
    row = database.execute(query, (start, f"{start}~")).fetchone()
    return str(row["daily"]) if row else start


def latest_round_number(database: Database, account: Account, game: str) -> int:
    """Return the number of the latest round in which the player scored."""
    number = PlayerRecord(database, account, game).totals().last_with_move
    if number is None:
        raise InputError(f"{account.name} has not scored in a round yet")
    return number


def finished_round(database: Database, number: int) -> FinishedRound:
    row = None
    if 0 < number < 2**63:  # SQLite cannot even compare a larger integer.
        row = database.execute("SELECT * FROM endings WHERE number = ?", (number,)).fetchone()
    if row is None:
        raise InputError(f"there is no round {number} in the history")
    private_query = "SELECT 1 FROM private_endings WHERE number = ?"
    return FinishedRound(
        number=number,
        ended_at=row["ended_at"],
        summary=row["summary"],
        daily=row["daily"],
        is_private=database.execute(private_query, (number,)).fetchone() is not None,
        standings=json.loads(row["standings"]),
        stored=rounds.load(database, row["round"]),
    )

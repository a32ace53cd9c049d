"""Reads finished rounds: a player's statistics, the leaderboard, and a single round."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, cast

from ...protocol.framing import Message
from ...protocol.history import DailyScore, Leader, Leaderboard, PastRound, Rivalry, Stats
from ..errors import InputError
from . import rounds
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
    standings: list[Mapping[str, Any]]
    stored: StoredRound


def stats(
    database: Database, account: Account, game: str, game_fields: Callable[[PlayerRecord], Message]
) -> Message:
    """Return a player's `stats` message. `game_fields` gives the game's own part of it."""
    who = (account.id, game)
    count, wins, mean = database.execute(
        "SELECT count(*), total(won), avg(percent) FROM plays WHERE account = ? AND game = ?", who
    ).fetchone()
    history = database.execute(
        """
        SELECT number, ended_at AS ended, summary, score, percent, best, place, player_count
        FROM plays JOIN endings ON number = ending
        WHERE account = ? AND game = ? ORDER BY ending DESC LIMIT ?
        """,
        (*who, RECENT_ROUNDS),
    )
    rivals = database.execute(
        """
        SELECT name,
            sum(mine.place < theirs.place) AS wins,
            sum(mine.place > theirs.place) AS losses,
            sum(mine.place = theirs.place) AS draws
        FROM plays AS mine
            JOIN plays AS theirs ON theirs.ending = mine.ending AND theirs.account != mine.account
            JOIN accounts ON id = theirs.account
        WHERE mine.account = ? AND mine.game = ? AND mine.place IS NOT NULL
        GROUP BY id ORDER BY count(*) DESC, name LIMIT ?
        """,
        (*who, _MAX_ROWS),
    )
    shared = Stats(
        type="stats",
        game=game,
        name=account.name,
        rounds=count,
        wins=int(wins),
        mean_percent=mean or 0.0,
        history=[cast(PastRound, dict(row)) for row in history],
        head_to_head=[cast(Rivalry, dict(row)) for row in rivals],
    )
    return {**shared, **game_fields(PlayerRecord(database, account, game))}


def leaderboard(database: Database, game: str, day: str, daily: str | None) -> Leaderboard:
    """Return a game's leaderboard. `daily` is the name of the day's board, if the game has one."""
    leaders = database.execute(
        """
        SELECT rank() OVER (ORDER BY wins DESC, mean_percent DESC) AS rank,
            name, rounds, wins, mean_percent
        FROM accounts JOIN (
            SELECT account, count(*) AS rounds, sum(won) AS wins, avg(percent) AS mean_percent
            FROM plays WHERE game = ? AND ranked GROUP BY account
        ) ON id = account
        ORDER BY rank, name LIMIT ?
        """,
        (game, _MAX_ROWS),
    )
    today = database.execute(
        """
        SELECT rank() OVER (ORDER BY score DESC) AS rank, name, score, percent
        FROM plays JOIN accounts ON id = account WHERE daily = ? ORDER BY rank, ending LIMIT ?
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
    query = "SELECT daily FROM plays WHERE daily BETWEEN ? AND ? ORDER BY ending DESC"
    row = database.execute(query, (start, f"{start}~")).fetchone()
    return str(row["daily"]) if row else start


def latest_round_number(database: Database, account: Account, game: str) -> int:
    """Return the number of the latest round in which the player scored."""
    number: int | None = database.execute(
        "SELECT max(ending) FROM plays WHERE account = ? AND game = ? AND best != ''",
        (account.id, game),
    ).fetchone()[0]
    if number is None:
        raise InputError(f"{account.name} has not scored in a round yet")
    return number


def finished_round(database: Database, number: int) -> FinishedRound:
    row = None
    if 0 < number < 2**63:  # SQLite cannot even compare a larger integer.
        row = database.execute("SELECT * FROM endings WHERE number = ?", (number,)).fetchone()
    if row is None:
        raise InputError(f"there is no round {number} in the history")
    return FinishedRound(
        number=number,
        ended_at=row["ended_at"],
        summary=row["summary"],
        daily=row["daily"],
        standings=json.loads(row["standings"]),
        stored=rounds.load(database, row["round"]),
    )

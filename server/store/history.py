"""Questions about finished rounds."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, cast

from ...protocol.history import DailyScore, Leader, Leaderboard, PastRound, Rivalry, Stats
from ..errors import InputError
from . import rounds
from .accounts import Account
from .database import Database
from .rounds import StoredRound

RECENT_ROUNDS = 100
_MOST_ROWS = 100


@dataclass(frozen=True)
class FinishedRound:
    number: int
    ended_at: float
    summary: str
    daily: str | None
    standings: list[Mapping[str, Any]]
    stored: StoredRound


# A game's own part of someone's statistics.
Digest = Callable[[Database, Account], Mapping[str, Any]]


def stats(database: Database, account: Account, game: str, digest: Digest) -> Mapping[str, Any]:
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
        (*who, _MOST_ROWS),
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
    return {**shared, **digest(database, account)}


def leaderboard(database: Database, game: str, day: str, daily: str) -> Leaderboard:
    """`daily` names the board of the `day`."""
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
        (game, _MOST_ROWS),
    )
    today = database.execute(
        """
        SELECT rank() OVER (ORDER BY score DESC) AS rank, name, score, percent
        FROM plays JOIN accounts ON id = account WHERE daily = ? ORDER BY rank, ending LIMIT ?
        """,
        (daily, _MOST_ROWS),
    )
    return Leaderboard(
        type="leaderboard",
        game=game,
        leaders=[cast(Leader, dict(row)) for row in leaders],
        day=day,
        daily=[cast(DailyScore, dict(row)) for row in today],
    )


def daily_name(game: str, day: str, variant: str) -> str:
    """Servers that share a store may have different boards for a day."""
    return f"{game} {day} {variant}"


def latest_daily(database: Database, game: str, day: str) -> str:
    """The name of the day's board that was played last."""
    start = daily_name(game, day, "")
    query = "SELECT daily FROM plays WHERE daily BETWEEN ? AND ? ORDER BY ending DESC"
    row = database.execute(query, (start, f"{start}~")).fetchone()
    return str(row["daily"]) if row else start


def latest_number(database: Database, account: Account, game: str) -> int:
    """That of the player's latest round in which they scored."""
    number: int | None = database.execute(
        "SELECT max(ending) FROM plays WHERE account = ? AND game = ? AND best != ''",
        (account.id, game),
    ).fetchone()[0]
    if number is None:
        raise InputError(f"{account.name} has not scored in a round yet")
    return number


def finished_round(database: Database, number: int) -> FinishedRound:
    fits = 0 < number < 2**63
    row = fits and database.execute("SELECT * FROM endings WHERE number = ?", (number,)).fetchone()
    if not row:
        raise InputError(f"there is no round {number} in the history")
    standings, stored = json.loads(row["standings"]), rounds.load(database, row["round"])
    return FinishedRound(number, row["ended_at"], row["summary"], row["daily"], standings, stored)

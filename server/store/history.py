"""Reads finished rounds: a player's statistics, the leaderboard, and a single round."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import date
from typing import Any, cast

from ...protocol.alphabet import A_TO_Z, ENGLISH, Alphabet, with_language
from ...protocol.framing import Message
from ...protocol.history import DailyScore, Leader, Leaderboard, Stats
from ..errors import InputError
from . import rivals, rounds
from .accounts import Account
from .database import Database
from .player_record import PlayerRecord
from .records import record_name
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
    database: Database,
    account: Account,
    game: str,
    game_fields: Callable[[PlayerRecord, date], Message],
    today: date,
    alphabet: Alphabet = A_TO_Z,
) -> Message:
    """Return a player's `stats` message. `game_fields` gives the game's own part of it."""
    record = PlayerRecord(database, account, game, alphabet)
    totals = record.totals()
    shared = Stats(
        type="stats",
        game=game,
        name=account.name,
        rounds=totals.rounds,
        wins=totals.wins,
        mean_percent=totals.mean_percent,
        history=record.recent_rounds,
        head_to_head=rivals.most_met(database, account.id, record_name(game, alphabet), _MAX_ROWS),
    )
    return with_language({**shared, **game_fields(record, today)}, alphabet)


def languages_played(database: Database, account: Account, game: str) -> list[str]:
    """Return the codes of the languages in which a player has finished a round of a game."""
    query = "SELECT game FROM totals WHERE account = ? AND rounds > 0"
    names = [row["game"].partition(":") for row in database.execute(query, (account.id,))]
    return sorted(code or ENGLISH for name, _, code in names if name == game)


def leaderboard(
    database: Database, game: str, day: str, daily: str | None, alphabet: Alphabet = A_TO_Z
) -> Leaderboard:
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
        (record_name(game, alphabet), _MAX_ROWS),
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
    message = Leaderboard(
        type="leaderboard",
        game=game,
        leaders=[cast(Leader, dict(row)) for row in leaders],
        day=day,
        daily=[cast(DailyScore, dict(row)) for row in today],
    )
    return with_language(message, alphabet)


def daily_name(game: str, day: str, variant: str, alphabet: Alphabet = A_TO_Z) -> str:
    """Return the name of a daily board. Servers that share a store may have different variants."""
    return f"{record_name(game, alphabet)} {day} {variant}"


def latest_daily(database: Database, game: str, day: str, alphabet: Alphabet = A_TO_Z) -> str:
    """Return the name of whichever of the day's boards was played last."""
    start = daily_name(game, day, "", alphabet)
    query = "SELECT daily FROM plays WHERE daily BETWEEN ? AND ? ORDER BY ending DESC LIMIT 1"
    row = database.execute(query, (start, f"{start}~")).fetchone()
    return str(row["daily"]) if row else start


def latest_round_number(
    database: Database, account: Account, game: str, alphabet: Alphabet = A_TO_Z
) -> int:
    """Return the number of the latest round in which the player scored."""
    number = PlayerRecord(database, account, game, alphabet).totals().last_with_move
    if number is None:
        language = "" if alphabet.is_english else f" in {alphabet.name}"
        raise InputError(f"{account.name} has not scored in a round{language} yet")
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

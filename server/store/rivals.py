"""Head-to-head records: how often each player has beaten, lost to and drawn with each other one.

A round of n players changes n * (n - 1) rows of `rivals`. A trigger does that at once for a small
round. For 250 players it would hold up the commit, so a crowded round is listed in
`crowded_rounds`, and each later commit counts it for a few more players, in the order of their
accounts. `counted_to` is the last account that is done. A query adds what is not counted yet, so
its answer is always complete.
"""

from typing import cast

from ...protocol.history import Rivalry
from .database import Database

MAX_PLAYERS_COUNTED_AT_ONCE = 16
# Everyone waits for a commit, so each writes only about this many rows for crowded rounds.
_ROWS_PER_COMMIT = 500


def count_later(database: Database, ending: int) -> None:
    """Keep the trigger from counting a round's meetings. Call this before adding its plays."""
    database.execute("INSERT INTO crowded_rounds VALUES (?, 0)", (ending,))


def count_some(database: Database) -> None:
    """Count the oldest crowded round, if there is one, for a few more of its players."""
    crowded = database.execute("SELECT * FROM crowded_rounds ORDER BY ending LIMIT 1").fetchone()
    if crowded is None:
        return
    ending, counted_to = crowded
    rows = database.execute("SELECT account FROM plays WHERE ending = ? ORDER BY 1", (ending,))
    players = [account for (account,) in rows]
    waiting = [account for account in players if account > counted_to]
    chosen = waiting[: 1 + _ROWS_PER_COMMIT // max(1, len(players))]
    database.executemany(
        """
        INSERT INTO rivals
        SELECT account, game, name, wins, losses, draws FROM meetings
        WHERE ending = ? AND account = ?
        ON CONFLICT (account, game, name) DO UPDATE SET
            wins = wins + excluded.wins,
            losses = losses + excluded.losses,
            draws = draws + excluded.draws
        """,
        [(ending, account) for account in chosen],
    )
    if chosen == waiting:
        database.execute("DELETE FROM crowded_rounds WHERE ending = ?", (ending,))
    else:
        update = "UPDATE crowded_rounds SET counted_to = ? WHERE ending = ?"
        database.execute(update, (chosen[-1], ending))


def most_met(database: Database, account: int, game: str, limit: int) -> list[Rivalry]:
    """Return the player's record against each of those whom they have met most often."""
    # Only a rival with uncounted meetings can overtake those who lead in the counted ones.
    rows = database.execute(
        """
        WITH uncounted AS (
            SELECT name, wins, losses, draws FROM meetings
            WHERE account = :account AND game = :game
                AND ending IN (SELECT ending FROM crowded_rounds WHERE counted_to < :account)
        ), usual AS (
            SELECT name FROM rivals WHERE account = :account AND game = :game
            ORDER BY wins + losses + draws DESC, name LIMIT :limit
        ), counted AS (
            SELECT name, wins, losses, draws FROM rivals
            WHERE account = :account AND game = :game
                AND name IN (SELECT name FROM usual UNION SELECT name FROM uncounted)
        )
        SELECT name, sum(wins) AS wins, sum(losses) AS losses, sum(draws) AS draws
        FROM (SELECT * FROM counted UNION ALL SELECT * FROM uncounted)
        GROUP BY name HAVING sum(wins + losses + draws) > 0
        ORDER BY sum(wins + losses + draws) DESC, name LIMIT :limit
        """,
        {"account": account, "game": game, "limit": limit},
    )
    return [cast(Rivalry, dict(row)) for row in rows]

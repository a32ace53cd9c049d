"""What the servers that share a store must agree on about the daily boards."""

import time

from .database import Database
from .rounds import has_tried

# A try is claimed just before its room is stored. If no room follows, the claim lapses.
_SECONDS_TO_OPEN_A_ROOM = 10


def note_board(database: Database, daily_name: str, board: str) -> None:
    database.execute("INSERT OR IGNORE INTO daily_boards VALUES (?, ?)", (board, daily_name))


def played_on(database: Database, board: str) -> list[str]:
    """Return the names of the dailies that had this board."""
    rows = database.execute("SELECT daily FROM daily_boards WHERE board = ?", (board,))
    return [name for (name,) in rows]


def counted_try(database: Database, account: int, daily_name: str) -> int | None:
    """Return the number of the round that was the player's first try, if that is over."""
    query = "SELECT min(ending) FROM plays WHERE daily = ? AND account = ?"
    number: int | None = database.execute(query, (daily_name, account)).fetchone()[0]
    return number


def claim_try(database: Database, account: int, daily_name: str, room_key: str) -> bool:
    """Note that the try which counts is to be in this room. Return False if it is open elsewhere.

    Once that try is over, the player may open the board as often as they like.
    """
    if has_tried(database, account, daily_name):
        return True
    now = time.time()
    is_open = database.execute(
        """
        SELECT 1 FROM daily_claims WHERE account = ? AND daily = ?
            AND (claimed_at > ? OR room IN (SELECT key FROM rooms))
        """,
        (account, daily_name, now - _SECONDS_TO_OPEN_A_ROOM),
    ).fetchone()
    if is_open:
        return False
    claim = (account, daily_name, room_key, now)
    database.execute("INSERT OR REPLACE INTO daily_claims VALUES (?, ?, ?, ?)", claim)
    return True

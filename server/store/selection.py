"""Picks finished rounds out of the history, for an export."""

import json
import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from ...protocol.text import name_key
from .database import Database

# Rounds are read a page at a time. A query that stayed open while its reader was slow would keep
# a server from emptying the write-ahead log.
_PAGE_SIZE = 200
_ENDINGS = """
    SELECT number, round, game, ended_at, summary, ifnull(room, '') AS room, standings
    FROM endings JOIN rounds ON rounds.id = round LEFT JOIN ending_rooms USING (number)
"""


@dataclass(frozen=True)
class Selection:
    """A round is selected if it meets every condition that is given."""

    room: str | None = None
    since: float = -math.inf
    number: int | None = None
    game: str | None = None


@dataclass(frozen=True)
class ListedRound:
    """A finished round, without its deal and events."""

    number: int
    round_id: int
    game: str
    ended_at: float
    summary: str
    room: str  # It is empty for a round from before version 4 of the database.
    standings: list[Mapping[str, Any]]


def selected(database: Database, selection: Selection) -> Iterator[ListedRound]:
    """Yield the selected rounds, oldest first. Any that end meanwhile are left out."""
    room_key = None if selection.room is None else name_key(selection.room)
    if selection.number is None:
        after = 0
        [last] = database.execute("SELECT ifnull(max(number), 0) FROM endings").fetchone()
    else:
        after, last = selection.number - 1, selection.number
    query = f"""
        {_ENDINGS} WHERE number > ? AND number <= ? AND ended_at >= ? AND game = ifnull(?, game)
        ORDER BY number LIMIT {_PAGE_SIZE}
    """
    conditions = (last, selection.since, selection.game)
    while page := database.execute(query, (after, *conditions)).fetchall():
        for row in page:
            if room_key is None or name_key(row["room"]) == room_key:
                yield _listed(row)
        after = page[-1]["number"]


def latest_of_opening(database: Database, opening_id: str, limit: int) -> list[ListedRound]:
    """Return the latest rounds that a room has finished since it was opened, newest first."""
    query = f"{_ENDINGS} WHERE opening_id = ? ORDER BY ending_rooms.number DESC LIMIT ?"
    return [_listed(row) for row in database.execute(query, (opening_id, limit))]


def latest_rooms(database: Database, limit: int) -> list[str]:
    """Return the names of the rooms that have finished a round most recently."""
    query = "SELECT room FROM ending_rooms GROUP BY room ORDER BY max(number) DESC LIMIT ?"
    return [room for (room,) in database.execute(query, (limit,))]


def accepted_words(database: Database, round_id: int) -> list[str]:
    """Return the words that a host accepted in a finished round."""
    # The search for the text is far quicker than parsing, and rules out nearly every round.
    query = """
        SELECT json_extract(value, '$.accepted') AS word FROM rounds, json_each(events)
        WHERE rounds.id = ? AND instr(events, '"accepted":') AND word IS NOT NULL
    """
    return [word for (word,) in database.execute(query, (round_id,))]


def _listed(row: Mapping[str, Any]) -> ListedRound:
    return ListedRound(
        number=row["number"],
        round_id=row["round"],
        game=row["game"],
        ended_at=row["ended_at"],
        summary=row["summary"],
        room=row["room"],
        standings=json.loads(row["standings"]),
    )

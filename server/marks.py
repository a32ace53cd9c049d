"""Turns finished rounds into marks: CSV with a row for each person in each round."""

import zlib
from collections.abc import Callable, Mapping
from contextlib import closing
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from ..protocol.text import name_key
from .errors import InputError
from .spreadsheet import as_text, csv_rows
from .store import rounds, selection
from .store.database import Database, as_store_errors, connect_to_read
from .store.records import PlayerMarks
from .store.rounds import StoredRound
from .store.selection import ListedRound

# The limits on what a host is sent. `boggle export` has none.
MAX_ROUNDS_SENT = 200
MAX_BYTES_SENT = 2 * 1024 * 1024

# Each game's `Game.marks`, by the game's name.
Markers = Mapping[str, Callable[[StoredRound], Mapping[str, PlayerMarks]]]


class Row(NamedTuple):
    """The names of its fields are the headings of the columns, which scripts rely on."""

    round: int
    ended: str
    date: str  # LibreOffice reads this as a date even where it leaves `ended` as text.
    room: str
    game: str
    player: str
    team: int | None
    place: int | None
    score: int
    found: int | None
    possible: int | None
    percent: float
    lesson_count: int | None
    lesson_possible: int | None
    lesson_found: str
    lesson_missed: str
    words: str
    settings: str
    language: str


class RoomMarks(NamedTuple):
    csv: str
    rounds: int
    is_complete: bool  # False if older rounds were left out, to keep within the limits.


def headings(*, semicolons: bool = False) -> str:
    return (";" if semicolons else ",").join(Row._fields) + "\r\n"


def rows_of(database: Database, listed: ListedRound, markers: Markers) -> list[Row]:
    """Return a row for each person in a round, in the order of their names. Bots have none."""
    people = [standing for standing in listed.standings if not standing["bot"]]
    people.sort(key=lambda standing: name_key(standing["name"]))
    try:
        marks = markers[listed.game](rounds.load(database, listed.round_id))
        return [
            _row(listed, each["name"], each["place"], each["score"], marks[each["name"]])
            for each in people
        ]
    except (LookupError, TypeError, ValueError, zlib.error):
        raise InputError(f"round {listed.number} is damaged in the history") from None


def marks_of_opening(_lexicon: object, path: Path, opening_id: str, markers: Markers) -> RoomMarks:
    """Return the marks of a room's latest rounds, oldest first. This is a job for a worker."""
    size = len(headings())
    parts: list[str] = []
    with as_store_errors(path), closing(connect_to_read(path)) as database:
        latest = selection.latest_of_opening(database, opening_id, MAX_ROUNDS_SENT + 1)
        for listed in latest[:MAX_ROUNDS_SENT]:
            part = csv_rows(rows_of(database, listed, markers))
            size += len(part.encode())
            if size > MAX_BYTES_SENT:
                break
            parts.append(part)
    text = headings() + "".join(reversed(parts))
    return RoomMarks(text, len(parts), is_complete=len(parts) == len(latest))


def _row(listed: ListedRound, name: str, place: int | None, score: int, marks: PlayerMarks) -> Row:
    ended = datetime.fromtimestamp(listed.ended_at)
    lesson_size = len(marks.lesson_found) + len(marks.lesson_missed)
    return Row(
        round=listed.number,
        ended=ended.isoformat(" ", "seconds"),
        date=ended.date().isoformat(),
        room=as_text(listed.room),
        game=listed.game,
        player=as_text(name),
        team=marks.team,
        place=place,
        score=score,
        found=None if marks.found is None else len(marks.found),
        possible=marks.possible,
        percent=round(marks.percent, 1),
        lesson_count=len(marks.lesson_found) if lesson_size else None,
        lesson_possible=lesson_size or None,
        lesson_found=_list_cell(marks.lesson_found),
        lesson_missed=_list_cell(marks.lesson_missed),
        words=_list_cell(marks.found or []),
        settings=as_text(listed.summary),
        language=as_text(marks.language or ""),
    )


def _list_cell(words: list[str]) -> str:
    return as_text(" ".join(words))

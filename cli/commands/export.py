"""The `boggle export` command, which writes the history's marks as CSV."""

import argparse
import io
import math
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, datetime, timedelta
from pathlib import Path
from typing import TextIO

from ...protocol.alphabet import Alphabet
from ...protocol.text import counted, listing
from ...server import marks
from ...server.boggle.deal import read_board_and_rules
from ...server.errors import InputError
from ...server.language import Language
from ...server.setting_values import one_of
from ...server.spreadsheet import csv_rows
from ...server.store import Database, rounds, selection
from ...server.store.selection import Selection
from ..arguments.flag_types import flag_type, number_from
from ..arguments.flags import add_language_flag
from ..arguments.game_flags import GAME_TYPES
from ..common import runner
from ..common.folders import add_data_flag, existing_store
from ..common.output_file import check_target, whole_file
from ..common.streams import is_terminal

_DAYS_AGO = {"today": 0, "yesterday": 1}
_WORKBOOK_SUFFIXES = (".xlsx", ".xls", ".ods")
_MAX_ROOMS_NAMED = 8
_LONGEST_QUOTED = 40


def main(arguments: list[str]) -> None:
    flags = _parser().parse_args(arguments)
    output = None if flags.output in (None, "-") else Path(flags.output)
    if output and output.suffix.lower() in _WORKBOOK_SUFFIXES:
        raise InputError(f"this writes plain text, not a workbook; try {output.stem}.csv")
    wanted = Selection(flags.room, flags.since, flags.round, flags.game)

    with existing_store(flags.data, will_write=False) as store:
        if output:
            check_target(output, [f"{store.path}{ending}" for ending in ("", "-wal", "-shm")])
        # Without a byte-order mark, Excel reads the file in the system's code page.
        with _opened(output, "utf-8" if flags.accepted else "utf-8-sig") as file:
            if flags.accepted:
                written = store.run_blocking(_write_accepted, wanted, flags.language, file)
            else:
                written = store.run_blocking(
                    _write_marks, wanted, flags.language, file, flags.semicolons
                )
        if not written:
            runner.note(store.run_blocking(_why_nothing, wanted, flags.accepted))
        elif output:
            runner.note(f"{written}; written to {output}")


def _parser() -> argparse.ArgumentParser:
    parser = runner.Parser(
        "boggle export", "Write marks as CSV, with a row for each person in each finished round."
    )
    add = parser.add_argument
    add("--room", help="only the rounds of this room")
    add(
        "--since",
        type=flag_type(_read_moment),
        default=Selection.since,
        metavar="DATE",
        help='only the rounds from then on: today, yesterday, 2030-01-31 or "2030-01-31 14:00"',
    )
    add("--round", type=number_from(1, 2**62), metavar="N", help="only this round")
    add(
        "--game",
        type=flag_type(lambda text: one_of(text, GAME_TYPES)),
        metavar="NAME",
        help=f"only this game: {', '.join(GAME_TYPES)}",
    )
    add_language_flag(parser, "only this language")
    form = parser.add_mutually_exclusive_group()
    form.add_argument(
        "--semicolons", action="store_true", help="for a spreadsheet that writes a half as 0,5"
    )
    form.add_argument(
        "--accepted",
        action="store_true",
        help="in place of marks, list the words that hosts accepted, for --add-words",
    )
    add_data_flag(parser)
    add("-o", "--output", metavar="FILE", help="write to this file")
    return parser


def _read_moment(text: str) -> float:
    """Return the time that a local date stands for, in seconds since 1970."""
    moment = text.strip()
    if moment.lower() in _DAYS_AGO:
        moment = (date.today() - timedelta(days=_DAYS_AGO[moment.lower()])).isoformat()
    try:
        parsed = datetime.fromisoformat(moment)
        # Windows cannot convert dates outside these years, and no round has such a date.
        if parsed.year >= 3000:
            return math.inf
        return parsed.timestamp() if parsed.year > 1970 else 0.0
    except (OSError, OverflowError, ValueError):
        raise InputError(
            f"'{text[:_LONGEST_QUOTED]}' is not a date; write it as {date.today()}, or as today"
        ) from None


@contextmanager
def _opened(output: Path | None, encoding: str) -> Iterator[TextIO]:
    if output:
        with whole_file(output, encoding) as file:
            yield file
    else:
        if isinstance(sys.stdout, io.TextIOWrapper) and not is_terminal(sys.stdout):
            sys.stdout.reconfigure(encoding=encoding, newline="")
        yield sys.stdout


def _write_marks(
    database: Database, wanted: Selection, language: Language | None, file: TextIO, semicolons: bool
) -> str:
    """Write the marks. Return how many there were, in words, or "" if there were none."""
    markers = {name: game.marks for name, game in GAME_TYPES.items()}
    file.write(marks.headings(semicolons=semicolons))
    round_count = row_count = 0
    for listed in selection.selected(database, wanted):
        rows = marks.rows_of(database, listed, markers)
        if language and not any(row.language == language.code for row in rows):
            continue
        file.write(csv_rows(rows, semicolons=semicolons))
        round_count += 1
        row_count += len(rows)
    return f"{counted(row_count, 'row')} from {counted(round_count, 'round')}" if row_count else ""


def _write_accepted(
    database: Database, wanted: Selection, language: Language | None, file: TextIO
) -> str:
    """Write the accepted words. Return how many there were, in words, or "" if there were none."""
    words: set[str] = set()
    alphabets: dict[str, Alphabet] = {}
    for listed in selection.selected(database, wanted):
        if accepted := selection.accepted_words(database, listed.round_id):
            board, _ = read_board_and_rules(rounds.load(database, listed.round_id).deal.body)
            if language is None or board.alphabet.code == language.code:
                words.update(accepted)
                alphabets[board.alphabet.code] = board.alphabet
    if len(alphabets) > 1:
        raise InputError(
            f"words were accepted in {listing(sorted(alphabets))}; choose one with --language"
        )
    if not words:
        return ""
    [alphabet] = alphabets.values()
    file.writelines(f"{word}\n" for word in alphabet.sorted(words))
    return counted(len(words), "word")


def _why_nothing(database: Database, wanted: Selection, is_for_accepted: bool) -> str:
    if next(selection.selected(database, Selection()), None) is None:
        return "The history has no finished round; if the server was given --data, give it here."
    if is_for_accepted and next(selection.selected(database, wanted), None):
        return "No host accepted a word in those rounds."
    rooms = selection.latest_rooms(database, _MAX_ROOMS_NAMED)
    if wanted.room is not None and rooms:
        return f"No round matches. Rounds were last played in {listing(rooms, _MAX_ROOMS_NAMED)}."
    return "No round matches."

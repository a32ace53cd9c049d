"""Tests `boggle export`. Most tests call its `main`, since a process for each would be slow."""

import csv
import io
import json
import os
import sqlite3
import subprocess
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from netboggle.cli.commands import export
from netboggle.server.errors import InputError
from netboggle.server.store import selection
from netboggle.server.store.database import FILE_NAME

from support import PATIENCE
from support.markers import needs_links
from support.platforms import IS_WINDOWS
from support.processes import command, run

MARKS = Path("marks.csv")


def rows_in(data, **options):
    assert data.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline=""), **options))


def write(*flags, data="table", output=MARKS):
    export.main(["--data", data, "-o", str(output), *map(str, flags)])


def column(name, *flags, data="table"):
    write(*flags, data=data)
    return [row[name] for row in rows_in(MARKS.read_bytes())]


def change(table, statement, *values):
    table.store.run_blocking(lambda database: database.execute(statement, values))


@pytest.fixture
async def played(table):
    """Three rounds, of which the second is in main, and the others are in Class B."""
    for name, room in (("ana", "Class B"), ("bo", "main"), ("cy", "Class B")):
        table.join(name, room=room).does("ready").does("done", "leave")
        await table.wait()
    table.commit()
    return table


def test_a_pipe_gets_utf_8_and_local_time_while_a_server_runs(start_server, connect):
    wire = connect(start_server())
    wire.play("Zoë Łoś")
    wire.guess("friend")
    wire.send("done")
    wire.expect("results")
    environment = {**os.environ, "PYTHONIOENCODING": "ascii", "TZ": "JST-9"}
    result = subprocess.run(
        command("boggle", "export"), capture_output=True, env=environment, timeout=PATIENCE
    )
    assert (result.returncode, result.stderr) == (0, b"")
    [row] = rows_in(result.stdout)
    assert (row["player"], row["room"], row["score"]) == ("Zoë Łoś", "main", "3")
    ended = datetime.strptime(row["ended"], "%Y-%m-%d %H:%M:%S").replace(tzinfo=UTC)
    assert round((ended - datetime.now(UTC)) / timedelta(hours=1)) == 9
    assert row["date"] == row["ended"][:10]


def test_the_flags_select_rounds(played, monkeypatch):
    monkeypatch.setattr(selection, "_PAGE_SIZE", 1)
    noon = datetime(2020, 1, 31, 12).timestamp()
    change(played, "UPDATE endings SET ended_at = ? WHERE number = 1", noon)
    assert column("player") == ["ana", "bo", "cy"]
    assert column("player", "--room", "class b") == ["ana", "cy"]
    assert column("player", "--round", 2) == ["bo"]
    assert column("player", "--since", "2020-01-31", "--game", "boggle") == ["ana", "bo", "cy"]
    assert column("player", "--since", "2020-01-31 12:01") == ["bo", "cy"]
    assert column("player", "--since", "yesterday", "--room", "Class B") == ["cy"]
    write("--semicolons")
    assert rows_in(MARKS.read_bytes(), delimiter=";")[0]["percent"] == "0,0"


@pytest.mark.parametrize(
    ("flags", "note"),
    [
        (["--room", "class c"], "No round matches. Rounds were last played in Class B and main."),
        (["--round", 2, "--game", "blocks"], "No round matches."),
        (["--since", "9000-01-01"], "No round matches."),
    ],
)
def test_one_line_says_that_nothing_matches(played, capsys, flags, note):
    assert column("player", *flags) == []
    assert capsys.readouterr().err == f"{note}\n"


def test_rounds_of_an_old_store_have_no_room(tmp_path):
    dump = Path(__file__).parents[2] / "server/store/stores/1.sql"
    with closing(sqlite3.connect(FILE_NAME)) as database:
        database.executescript(dump.read_text())
    write(data=".")
    ana, bo = rows_in(MARKS.read_bytes())
    assert (ana["room"], ana["words"], ana["possible"], bo["player"]) == ("", "friend", "9", "bo")


def test_a_failure_leaves_the_earlier_file_as_it_was(played):
    MARKS.write_text("last week's")
    change(played, "UPDATE rounds SET events = '[]' WHERE id IN (SELECT max(id) FROM rounds)")
    with pytest.raises(InputError, match=r"round \d is damaged"):
        write()
    assert sorted(os.listdir()) == ["marks.csv", "table"]
    assert MARKS.read_text() == "last week's"


@needs_links
def test_a_link_and_a_private_file_stay_so(played):
    MARKS.touch(mode=0o600)
    Path("link.csv").symlink_to(MARKS)
    write(output="link.csv")
    assert (len(rows_in(MARKS.read_bytes())), MARKS.stat().st_mode & 0o777) == (3, 0o600)


@pytest.mark.parametrize(
    ("flags", "why"),
    [
        (["--since", "31/1/2030"], "is not a date"),
        (["--data", "nowhere"], "check --data"),
        (["-o", "table"], "is a folder"),
        (["-o", "no/marks.csv"], "there is no folder no"),
        (["-o", "x" * 300], "cannot write to x" if IS_WINDOWS else "name too long"),
        (["-o", "marks.xlsx"], "try marks.csv"),
        (["-o", f"table/{FILE_NAME}"], "would overwrite"),
        (["-o", f"table/{FILE_NAME}-wal"], "would overwrite"),
    ],
)
def test_refusals(table, monkeypatch, flags, why):
    monkeypatch.setattr("sys.argv", ["boggle"])  # The parser would look through pytest's flags.
    with pytest.raises(InputError, match=why):
        write(*flags)


def test_accepted_words_of_two_languages_are_never_mixed():
    Path("words.txt").write_text("pan")
    for code, word in (("en", "ano"), ("es", "año")):
        flags = ("--data", "mixed", "--language", code, "--words", "words.txt", "-b", "AÑO/PAN")
        assert run("boggle", *flags, "--name", "ana", stdin=f"pan {word}").returncode == 0
        event = json.dumps({"at": 9, "player": "ana", "accepted": word, "points": 1})
        with closing(sqlite3.connect(Path("mixed", FILE_NAME))) as database, database:
            database.execute(
                "UPDATE rounds SET events = rtrim(events, ']') || ? "
                "WHERE id = (SELECT round FROM endings ORDER BY number DESC)",
                (f",{event}]",),
            )
    with pytest.raises(InputError, match="accepted in en and es; choose one with --language"):
        write("--accepted", data="mixed")
    write("--accepted", "--language", "es", data="mixed")
    assert MARKS.read_bytes() == "año\n".encode()


async def test_accepted_words_count_in_the_marks_and_are_listed_once(table, capsys):
    for room in ("den", "nook"):
        ana = table.join("ana", room=room).does("ready")
        ana.guess("rent"), ana.guess("fries"), ana.guess("dent")
        ana.does("done")
    table.commit()
    write("--accepted")
    assert capsys.readouterr().err == "No host accepted a word in those rounds.\n"
    for word in ("rent", "fries"):
        event = json.dumps({"at": 9, "player": "ana", "accepted": word, "points": 1})
        change(table, "UPDATE rounds SET events = rtrim(events, ']') || ?", f",{event}]")
    assert column("words") == ["fries rent"] * 2
    assert column("possible") == ["11"] * 2
    write("--accepted")
    assert MARKS.read_bytes() == b"fries\nrent\n"

"""`boggle backup`, and restoring from its copy."""

import errno
import json
import os
import shutil
import sqlite3
import stat
import subprocess
from contextlib import closing
from pathlib import Path

import pytest

from netboggle.server.store import Store, StoreError, accounts, backup
from netboggle.server.store.database import FILE_NAME

from support import PATIENCE
from support.markers import needs_limits, needs_links, needs_modes
from support.platforms import IS_WINDOWS
from support.processes import assert_refused, command, limit_file_size, run

OLD_STORE = Path(__file__).parents[2] / "server/store/stores/1.sql"


@pytest.fixture
def data(tmp_path):
    with closing(Store(tmp_path / "data")) as store:
        store.run_blocking(accounts.claim, ["ana"], b"key" * 99_999)
    (tmp_path / "out").mkdir()
    return tmp_path / "data"


def test_a_backup_made_during_play_restores_names_history_and_rounds(data, start_server, connect):
    with closing(sqlite3.connect(data / FILE_NAME)) as database, database:
        database.execute("INSERT INTO deals VALUES ('padding', zeroblob(20000000))")
    server = start_server("--data", data, "--max-rate", 0)
    run("boggle-client", server.address, "--name", "bo", "--room", "den", stdin="frost")
    cy, busy = connect(server), connect(server)
    token, _ = cy.play("cy")
    assert cy.guess("friend")["valid"]

    busy.hello("di", room="0")
    commits = 0
    with subprocess.Popen(command("boggle", "backup", "out/copy", "--data", data)) as copying:
        while copying.poll() is None:
            commits += 1
            busy.send("join", room=str(commits))
            busy.expect("welcome")
    assert (copying.returncode, os.listdir("out")) == (0, ["copy"])
    assert commits > 1
    assert cy.guess("rid")["valid"]
    server.stop()

    shutil.rmtree(data)
    data.mkdir()
    shutil.copy("out/copy", data / FILE_NAME)
    server = start_server("--data", data, "--port", server.port)
    cy = connect(server)
    cy.hello("cy", resume=token)
    assert cy.expect("round")["found"] == ["friend"]
    run("boggle-client", server.address, "--name", "bo", "--room", "attic", stdin="rid")
    stats = json.loads(run("boggle", "stats", "bo", "--json", "--data", data).stdout)
    assert (stats["rounds"], stats["best_words"]) == (2, ["frost", "rid"])


def test_an_old_database_is_copied_as_it_is(tmp_path):
    # These characters mean something in SQLite's URIs. Windows allows no ? or : in a name.
    folder = tmp_path / ("odd #%name" if IS_WINDOWS else "odd ?#%name")
    target = folder / ("it's" if IS_WINDOWS else "file:it's")
    folder.mkdir()
    with closing(sqlite3.connect(folder / FILE_NAME)) as database:
        database.executescript(OLD_STORE.read_text())
        rows = sorted(database.iterdump())
    before = (folder / FILE_NAME).read_bytes()
    backup.back_up(folder, target)
    assert (folder / FILE_NAME).read_bytes() == before
    with closing(sqlite3.connect(target)) as copy:
        assert sorted(copy.iterdump()) == rows
        assert copy.execute("PRAGMA user_version").fetchone() == (1,)


@needs_modes
def test_the_copy_is_private_and_has_another_name_until_it_is_whole(data, cleanup):
    cleanup.callback(os.umask, os.umask(0))
    seen = set()

    def look():
        seen.update((path.suffix, path.stat().st_mode & 0o777) for path in Path("out").iterdir())

    with closing(sqlite3.connect(data / FILE_NAME)) as database:
        database.set_progress_handler(look, 20)
        backup.write_copy(database, data / FILE_NAME, Path("out/copy"))
    assert {(".partial", 0o600)} <= seen <= {(".partial", 0o600), (".partial-journal", 0o600)}
    assert stat.S_IMODE(os.stat("out/copy").st_mode) == 0o600


@pytest.mark.parametrize("has_links", [True, False])
def test_a_file_that_appears_during_the_copy_is_kept(data, monkeypatch, has_links):
    def refuse(*_):
        raise PermissionError(errno.EPERM, "Operation not permitted")

    if not has_links:
        monkeypatch.setattr(os, "link", refuse)
    backup.back_up(data, Path("out/first"))
    monkeypatch.setattr(backup, "check_for_damage", lambda *_: Path("out/late").write_text("mine"))
    with pytest.raises(StoreError, match="exists already"):
        backup.back_up(data, Path("out/late"))
    assert (sorted(os.listdir("out")), Path("out/late").read_text()) == (["first", "late"], "mine")


def test_with_no_database_none_is_made(tmp_path):
    assert_refused(run("boggle", "backup", "copy"), "there is no database in")
    assert os.listdir(tmp_path) == []


@pytest.mark.parametrize(
    ("target", "cause"),
    [
        ("out", "is a folder"),
        (f"data/{FILE_NAME}", "exists already"),
        ("typo/copy", "cannot write typo.copy: No such file"),
        ("out/" + "n" * 300, "cannot write out" if IS_WINDOWS else "too long"),
    ],
    ids=["folder", "source", "typo", "long"],
)
def test_a_name_that_cannot_be_used(data, target, cause):
    with pytest.raises(StoreError, match=cause):
        backup.back_up(data, Path(target))
    assert os.listdir("out") == []


@needs_links
def test_a_link_to_nothing_is_not_followed(data):
    os.symlink("out/nothing", "dangling")
    with pytest.raises(StoreError, match="exists already"):
        backup.back_up(data, Path("dangling"))
    assert os.listdir("out") == []


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda content: b"", "there is no database"),
        (lambda content: b"my notes\n" * 99, "is no database"),
        (lambda content: content[:-8192] + b"\xff" * 8192, "is damaged"),
    ],
)
def test_a_damaged_database_gives_no_backup(data, spoil, cause):
    (data / FILE_NAME).write_bytes(spoil((data / FILE_NAME).read_bytes()))
    with pytest.raises(StoreError, match=cause):
        backup.back_up(data, Path("out/copy"))
    assert os.listdir("out") == []


@needs_limits
def test_a_full_disk_leaves_no_file(data):
    result = subprocess.run(
        command("boggle", "backup", "out/copy", "--data", data),
        preexec_fn=lambda: limit_file_size(200_000),
        capture_output=True,
        encoding="utf-8",
        timeout=PATIENCE,
    )
    assert_refused(result, "out/copy", "full")
    assert os.listdir("out") == []

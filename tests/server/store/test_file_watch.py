"""A database that is deleted or replaced while it is in use."""

import os
import re
import shutil
import stat
from contextlib import closing
from pathlib import Path

import pytest

from netboggle.server.store import Store, StoreError, accounts, file_watch
from netboggle.server.store.backup import back_up
from netboggle.server.store.database import FILE_NAME

from support import PATIENCE
from support.markers import needs_unlink
from support.processes import run


def names_in(folder):
    with closing(Store(folder)) as store:
        rows = store.run_blocking(lambda db: db.execute("SELECT name FROM accounts").fetchall())
        return sorted(name for (name,) in rows)


def restore_rescued(message, folder):
    rescued = Path(re.search(r"rescued to (.*\.sqlite3)", message)[1])
    assert stat.S_IMODE(rescued.stat().st_mode) == 0o600
    folder.mkdir()
    shutil.move(rescued, folder / FILE_NAME)
    return folder


@pytest.fixture
async def store(tmp_path):
    """Has ana and bo. The file `backup` has only ana."""
    with closing(Store(tmp_path / "home" / "data")) as store:
        await store.write(accounts.claim, ["ana"], b"a")
        back_up(store.path.parent, tmp_path / "backup")
        await store.write(accounts.claim, ["bo"], b"b")
        assert not store.has_lost_file()
        yield store


async def refusal(store):
    assert store.has_lost_file()
    messages = set()
    for _ in range(2):
        with pytest.raises(StoreError) as refused:
            await store.write(accounts.claim, ["cy"], b"c")
        messages.add(str(refused.value))
    store.close()
    [message] = messages
    return message


@pytest.mark.parametrize(
    "lose",
    [
        lambda path: shutil.rmtree(path.parent),
        lambda path: shutil.rmtree(path.parent.parent),
        lambda path: path.parent.rename("elsewhere"),
        lambda path: path.unlink(),
        lambda path: os.unlink(f"{path}-wal"),
        lambda path: os.unlink(f"{path}-shm"),
    ],
    ids=["folder", "parent", "moved", "file", "wal", "shm"],
)
@needs_unlink
async def test_all_that_was_committed_is_rescued(store, tmp_path, monkeypatch, lose):
    monkeypatch.setattr(file_watch.tempfile, "tempdir", str(tmp_path))
    lose(store.path)
    message = await refusal(store)
    assert "deleted or replaced while in use" in message
    assert names_in(restore_rescued(message, tmp_path / "restored")) == ["ana", "bo"]


@needs_unlink
async def test_a_file_that_is_moved_into_place_is_not_mixed_with_the_old_one(store, tmp_path):
    os.replace("backup", store.path)
    message = await refusal(store)
    assert names_in(store.path.parent) == ["ana"]
    assert names_in(restore_rescued(message, tmp_path / "restored")) == ["ana", "bo"]


async def test_a_backup_that_is_copied_over_the_file_is_not_mixed_with_it(store):
    shutil.copyfile("backup", store.path)
    assert "overwritten while in use" in await refusal(store)
    assert store.path.read_bytes() == Path("backup").read_bytes()
    assert names_in(store.path.parent) == ["ana"]


@needs_unlink
async def test_a_rescue_that_fails_is_admitted(store, monkeypatch):
    monkeypatch.setattr(file_watch.tempfile, "tempdir", "nowhere")
    shutil.rmtree(store.path.parent.parent)
    assert "could not be rescued" in await refusal(store)


async def test_other_programs_and_checkpoints_are_no_loss(store):
    assert run("boggle", "release", "ana", "--data", store.path.parent).returncode == 0
    store.run_blocking(lambda database: database.execute("PRAGMA wal_checkpoint(TRUNCATE)"))
    store.run_blocking(lambda database: database.execute("VACUUM"))
    await store.write(accounts.claim, ["cy"], b"c")
    assert not store.has_lost_file()


@needs_unlink
def test_a_server_stops_and_its_round_goes_on_from_the_rescued_file(
    start_server, connect, tmp_path
):
    server = start_server("--data", "data")
    ana = connect(server)
    token, _ = ana.play("ana")
    assert ana.guess("friend")["valid"]
    shutil.rmtree("data")
    ana.send("guess", word="frost")
    assert server.process.wait(PATIENCE) == 2
    line = server.stop().splitlines()[-1]
    folder = restore_rescued(line, tmp_path / "restored")

    ana = connect(start_server("--data", folder, "--port", server.port))
    ana.hello("ana", resume=token)
    assert ana.expect("round")["found"] == ["friend"]

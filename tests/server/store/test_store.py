"""The database file: its versions, and what is said when it cannot be used."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from netboggle.server.store import Store, StoreError, accounts, database
from netboggle.server.store.database import FILE_NAME
from netboggle.server.store.schema import MIGRATIONS

from support.platforms import assert_mode


def make(folder, *statements):
    with closing(Store(folder)) as store:
        for number in range(300):
            store.run_blocking(accounts.claim, [f"player {number}"], b"key %d" % number)
        for statement in statements:
            store.run_blocking(sqlite3.Connection.execute, statement)
        return store.path


def newer(folder):
    make(folder, f"PRAGMA user_version = {len(MIGRATIONS) + 1}")


def foreign(folder):
    with closing(sqlite3.connect(folder / FILE_NAME)) as other:
        other.execute("CREATE TABLE recipes (name)")


def overwritten(folder):
    data = make(folder).read_bytes()
    (folder / FILE_NAME).write_bytes(data[:-4096] + b"\xff" * 4096)


def cut_short(folder):
    (folder / FILE_NAME).write_bytes(make(folder).read_bytes()[:20_000])


def text(folder):
    (folder / FILE_NAME).write_text("my notes\n" * 99)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (newer, "from a newer netboggle"),
        (foreign, "another program's"),
        (overwritten, "damaged"),
        (cut_short, "damaged"),
        (text, "no database"),
    ],
)
def test_a_file_that_cannot_be_used_is_named_and_left_as_it_is(tmp_path, spoil, cause):
    spoil(tmp_path)
    before = (tmp_path / FILE_NAME).read_bytes()
    with pytest.raises(StoreError, match=cause) as refusal:
        Store(tmp_path)
    assert FILE_NAME in str(refusal.value)
    assert (tmp_path / FILE_NAME).read_bytes() == before


def test_a_migration_is_made_whole_or_not_at_all(tmp_path, monkeypatch):
    make(tmp_path)
    step = "ALTER TABLE accounts ADD COLUMN colour TEXT DEFAULT 'red';"
    monkeypatch.setattr(database, "MIGRATIONS", (*MIGRATIONS, step + "DROP TABLE nothing;"))
    with pytest.raises(StoreError):
        Store(tmp_path)
    monkeypatch.setattr(database, "MIGRATIONS", (*MIGRATIONS, step))
    for _ in range(2):
        with closing(Store(tmp_path)) as store:
            query = "SELECT count(*) FROM accounts WHERE colour = 'red'"
            assert store.run_blocking(sqlite3.Connection.execute, query).fetchone()[0] == 300


def test_servers_that_start_together_make_one_private_store(tmp_path):
    def server_id(_):
        with closing(Store(tmp_path / "new")) as store:
            return store.server_id

    with ThreadPoolExecutor(6) as pool:
        assert len(set(pool.map(server_id, range(6)))) == 1
    assert_mode(tmp_path / "new" / FILE_NAME, 0o600)


async def test_a_full_disk_is_named_and_its_write_is_undone(tmp_path):
    def overfill(database):
        accounts.claim(database, ["ana"], b"key")
        database.execute("PRAGMA max_page_count = 1")
        accounts.claim(database, ["bo"], b"key" * 99_999)

    with closing(Store(tmp_path)) as store:
        with pytest.raises(StoreError, match=r"the disk that holds .* is full"):
            await store.write(overfill)
        assert store.run_blocking(accounts.find, "ana") is None


def test_an_old_sqlite_is_named_before_anything_is_made(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 27, 2))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.27.2")
    with pytest.raises(StoreError, match=r"needs SQLite 3\.28\.0 or later.* has 3\.27\.2"):
        Store(tmp_path / "new")
    assert not (tmp_path / "new").exists()


def test_a_sqlite_without_json_is_named(tmp_path, monkeypatch):
    class WithoutJson(sqlite3.Connection):
        def execute(self, statement):
            return super().execute(statement.replace("json_", "missing_"))

    monkeypatch.setattr(sqlite3, "connect", WithoutJson)
    with pytest.raises(StoreError, match=r"JSON functions.* without them"):
        Store(tmp_path)


def test_a_command_that_only_reads_does_not_search_the_whole_file_for_damage(tmp_path):
    overwritten(tmp_path)
    Store(tmp_path, will_write=False).close()

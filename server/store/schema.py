"""The database's tables. docs/database.md describes them."""

from .bests_schema import PERSONAL_BESTS
from .totals_schema import RUNNING_TOTALS

APPLICATION_ID = 0x4E426F67  # "NBog"

# A round that goes on from a save refers to the save's events, and does not copy them. If the save
# is deleted, its events are kept for as long as any round refers to them.
_CONTINUATIONS = """
    CREATE TABLE continuations (round INTEGER PRIMARY KEY, save INTEGER NOT NULL);
    CREATE INDEX continuations_by_save ON continuations (save);
    CREATE TABLE deleted_saves (number INTEGER PRIMARY KEY, events TEXT NOT NULL);
    CREATE TRIGGER keep_continued_save AFTER DELETE ON saves
    WHEN EXISTS (SELECT 1 FROM continuations WHERE save = old.number) BEGIN
        INSERT INTO deleted_saves VALUES (old.number, old.events);
    END;
    CREATE TRIGGER forget_continuation AFTER DELETE ON rounds BEGIN
        DELETE FROM deleted_saves
        WHERE number = (SELECT save FROM continuations WHERE round = old.id)
            AND NOT EXISTS (SELECT 1 FROM continuations WHERE save = number AND round != old.id);
        DELETE FROM continuations WHERE round = old.id;
    END;
"""

# `name_looks` is filled by `accounts.record_looks`, since SQL cannot tell how a name looks.
_PRIVACY = """
    CREATE TABLE name_looks (
        look TEXT NOT NULL,
        account INTEGER NOT NULL,
        PRIMARY KEY (look, account)
    ) WITHOUT ROWID;
    CREATE INDEX name_looks_by_account ON name_looks (account);
    CREATE TABLE private_endings (number INTEGER PRIMARY KEY);
    CREATE TABLE daily_boards (
        board TEXT NOT NULL,
        daily TEXT NOT NULL,
        PRIMARY KEY (board, daily)
    ) WITHOUT ROWID;
    CREATE TABLE daily_claims (
        account INTEGER NOT NULL,
        daily TEXT NOT NULL,
        room TEXT NOT NULL,
        claimed_at REAL NOT NULL,
        PRIMARY KEY (account, daily)
    ) WITHOUT ROWID;
"""

# These are not columns of `endings`, so that an older server which is still running can add to it.
_ENDING_ROOMS = """
    CREATE TABLE ending_rooms (
        number INTEGER PRIMARY KEY,
        room TEXT NOT NULL,
        opening_id TEXT NOT NULL
    );
    CREATE INDEX endings_by_opening ON ending_rooms (opening_id);
"""

# Step n takes a database from version n to n + 1. A step that has been released never changes.
MIGRATIONS = (
    """
    CREATE TABLE identity (server_id TEXT NOT NULL, daily_secret TEXT NOT NULL);
    INSERT INTO identity VALUES (lower(hex(randomblob(16))), lower(hex(randomblob(16))));

    CREATE TABLE accounts (
        id INTEGER PRIMARY KEY,
        name TEXT NOT NULL,
        name_key TEXT NOT NULL UNIQUE,
        public_key BLOB
    );
    CREATE INDEX accounts_by_key ON accounts (public_key);

    CREATE TABLE deals (id TEXT PRIMARY KEY, body BLOB NOT NULL);
    CREATE TABLE rounds (
        id INTEGER PRIMARY KEY,
        game TEXT NOT NULL,
        deal TEXT NOT NULL,
        setup TEXT NOT NULL,
        events TEXT
    );

    CREATE TABLE endings (
        number INTEGER PRIMARY KEY,
        round INTEGER NOT NULL UNIQUE,
        ended_at REAL NOT NULL,
        summary TEXT NOT NULL,
        daily TEXT,
        player_count INTEGER NOT NULL,
        standings TEXT NOT NULL
    );
    CREATE TABLE plays (
        account INTEGER NOT NULL,
        ending INTEGER NOT NULL,
        game TEXT NOT NULL,
        score INTEGER NOT NULL,
        percent REAL NOT NULL,
        best TEXT NOT NULL,
        place INTEGER,
        won INTEGER NOT NULL,
        ranked INTEGER NOT NULL,
        daily TEXT,
        details TEXT NOT NULL,
        PRIMARY KEY (account, ending)
    );
    CREATE INDEX plays_by_ending ON plays (ending);
    CREATE INDEX ranked_plays ON plays (game, account, won, percent) WHERE ranked;
    CREATE UNIQUE INDEX daily_tries ON plays (daily, account) WHERE daily IS NOT NULL;

    CREATE TABLE servers (
        address TEXT PRIMARY KEY,
        clock REAL NOT NULL,
        seen_at REAL NOT NULL,
        kept_seconds REAL NOT NULL
    );
    CREATE TABLE rooms (
        address TEXT NOT NULL,
        key TEXT NOT NULL,
        state TEXT NOT NULL,
        PRIMARY KEY (address, key)
    );
    CREATE TABLE log (
        address TEXT NOT NULL,
        batch INTEGER NOT NULL,
        events TEXT NOT NULL,
        PRIMARY KEY (address, batch)
    );
    """,
    """
    CREATE TABLE saves (
        number INTEGER PRIMARY KEY AUTOINCREMENT,
        account INTEGER NOT NULL,
        line TEXT NOT NULL,
        deal TEXT NOT NULL,
        name TEXT NOT NULL,
        name_key TEXT NOT NULL,
        game TEXT NOT NULL,
        saved_at REAL NOT NULL,
        summary TEXT NOT NULL,
        setup TEXT NOT NULL,
        events TEXT NOT NULL,
        UNIQUE (account, line, name_key)
    );
    """,
    RUNNING_TOTALS + _CONTINUATIONS + _PRIVACY,
    _ENDING_ROOMS + PERSONAL_BESTS,
)

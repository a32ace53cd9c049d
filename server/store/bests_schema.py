"""The table that version 4 of the database adds for personal bests and for the time played.

A *category* is what a round's score can fairly be compared within: its rules, its size and so on.
The game describes it as a map, and the store keeps that as JSON with sorted keys. So a game can add
a key without a migration, if it leaves the key out wherever it has its usual value.
"""

import json
import zlib

from .records import encode_category

# These are not columns of `plays`, so that an older server which is still running can add to it.
_TABLES = """
    CREATE TABLE efforts (
        account INTEGER NOT NULL,
        ending INTEGER NOT NULL,
        game TEXT NOT NULL,
        category TEXT,
        score INTEGER NOT NULL,
        seconds REAL,
        PRIMARY KEY (account, ending)
    ) WITHOUT ROWID;
    CREATE INDEX best_efforts ON efforts (account, game, category, score DESC, ending)
    WHERE category IS NOT NULL;
    CREATE INDEX latest_efforts ON efforts (account, game, category, ending)
    WHERE category IS NOT NULL;
    CREATE INDEX dailies_by_player ON plays (account, daily) WHERE daily IS NOT NULL;

    CREATE TRIGGER change_effort AFTER UPDATE ON plays BEGIN
        UPDATE efforts SET account = new.account, score = new.score
        WHERE account = old.account AND ending = old.ending;
    END;
    CREATE TRIGGER delete_effort AFTER DELETE ON plays BEGIN
        DELETE FROM efforts WHERE account = old.account AND ending = old.ending;
    END;
"""

# Ghost races, practice, second tries at a daily, handicaps and shared scores set no best.
# Searching the text of the events is far quicker than parsing them again for each player.
_ADD_OLD_PLAYS = """
    INSERT INTO efforts
    SELECT account, ending, plays.game, old_boggle_category(body), score, NULL
    FROM plays
        JOIN endings ON number = ending
        JOIN rounds ON rounds.id = round
        JOIN deals ON deals.id = deal
    WHERE plays.game = 'boggle' AND (
        plays.daily IS NOT NULL OR (
            json_extract(setup, '$.occasion') IS NULL
            AND NOT (summary LIKE 'coop,%' AND player_count > 1)
            AND instr(events, '"joins":{"handicap":"","bot":"","account":' || account || '}')
        )
    );
"""

# A shipped puzzle is a category, but a grade is not. Hints used to cost nothing, so those scores
# set no best. The summary of a race is such as "blocks, easy-1, possible in 8".
_ADD_OLD_RACES = """
    INSERT INTO efforts
    SELECT account, ending, game, json_object('puzzle', puzzle), score, NULL
    FROM (
        SELECT account, ending, game, score,
            substr(summary, 9, instr(summary, ', possible') - 9) AS puzzle
        FROM plays JOIN endings ON number = ending
        WHERE game = 'blocks' AND score > 0 AND json_extract(details, '$.hints') IS 0
    )
    WHERE puzzle NOT IN ('easy', 'medium', 'hard', 'expert');
"""

PERSONAL_BESTS = _TABLES + _ADD_OLD_PLAYS + _ADD_OLD_RACES


def old_boggle_category(deal_body: bytes) -> str | None:
    """Return the category of a deal from before version 4. SQL cannot decompress one.

    This is part of a migration, so it must not follow later changes to the game.
    """
    try:
        first_line, _, _ = zlib.decompress(deal_body).partition(b"\n")
    except zlib.error:
        return None  # One damaged deal must not keep the whole history from opening.
    stored = json.loads(first_line)
    board, rules = stored["board"], stored["rules"]
    category = {
        "rules": rules["name"],
        "size": f"{len(board)}x{len(board[0])}",
        "seconds": float(rules["seconds"]) if rules["seconds"] else None,
        "shortest": rules["shortest"],
    }
    if wildcards := sum(row.count("*") for row in board):
        category["wildcards"] = wildcards
    return encode_category(category)

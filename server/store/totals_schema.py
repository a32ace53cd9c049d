"""The running totals that version 3 of the database adds, so that no query reads a whole history.

Triggers keep the totals equal to what `plays` holds, whichever program changes that table. SQLite
has no procedures, so the view `play_changes` stands in for one. A play that is inserted into it
with a `sign` of 1 is added to the totals, and with -1 it is taken off. The view stores nothing.

`totals` and `rivals` hold copies of names, so that their indexes can put equal rows in order. An
account's name never changes.
"""

_TABLES = """
    DROP INDEX ranked_plays;
    DROP INDEX plays_by_ending;
    CREATE INDEX plays_by_ending ON plays (ending, account, game, place);
    CREATE INDEX plays_by_player ON plays (account, game, ending);
    CREATE INDEX daily_scores ON plays (daily, score DESC, ending) WHERE daily IS NOT NULL;

    CREATE TABLE totals (
        account INTEGER NOT NULL,
        game TEXT NOT NULL,
        name TEXT NOT NULL,
        rounds INTEGER NOT NULL DEFAULT 0,
        wins INTEGER NOT NULL DEFAULT 0,
        percent REAL NOT NULL DEFAULT 0,
        ranked_rounds INTEGER NOT NULL DEFAULT 0,
        ranked_wins INTEGER NOT NULL DEFAULT 0,
        ranked_percent REAL NOT NULL DEFAULT 0,
        score INTEGER NOT NULL DEFAULT 0,
        scoring_rounds INTEGER NOT NULL DEFAULT 0,
        perfect_rounds INTEGER NOT NULL DEFAULT 0,
        bingos INTEGER NOT NULL DEFAULT 0,
        best_score INTEGER,
        last_with_move INTEGER,
        PRIMARY KEY (account, game)
    ) WITHOUT ROWID;
    -- The mean is rounded so that the order in which its terms were added cannot break a tie.
    -- Without the 1.0, SQLite 3.28 divides a whole number here as an integer.
    CREATE INDEX leaders ON totals (
        game, ranked_wins DESC, round(1.0 * ranked_percent / ranked_rounds, 9) DESC, name
    ) WHERE ranked_rounds > 0;

    CREATE TABLE moves (
        account INTEGER NOT NULL,
        game TEXT NOT NULL,
        measure TEXT NOT NULL,
        amount INTEGER NOT NULL,
        move TEXT NOT NULL,
        times INTEGER NOT NULL,
        PRIMARY KEY (account, game, measure, amount DESC, move)
    ) WITHOUT ROWID;

    CREATE TABLE rivals (
        account INTEGER NOT NULL,
        game TEXT NOT NULL,
        name TEXT NOT NULL,
        wins INTEGER NOT NULL,
        losses INTEGER NOT NULL,
        draws INTEGER NOT NULL,
        PRIMARY KEY (account, game, name)
    ) WITHOUT ROWID;
    CREATE INDEX usual_rivals ON rivals (account, game, wins + losses + draws DESC, name);
    CREATE TABLE crowded_rounds (ending INTEGER PRIMARY KEY, counted_to INTEGER NOT NULL);

    CREATE VIEW meetings AS
    SELECT mine.ending AS ending, mine.account AS account, mine.game AS game, name,
        mine.place < theirs.place AS wins,
        mine.place > theirs.place AS losses,
        mine.place = theirs.place AS draws
    FROM plays AS mine
        JOIN plays AS theirs ON theirs.ending = mine.ending AND theirs.account != mine.account
        JOIN accounts ON id = theirs.account
    WHERE mine.place IS NOT NULL AND theirs.place IS NOT NULL;

    CREATE VIEW play_changes AS
    SELECT 1 AS sign, rowid AS play,
        account, ending, game, score, percent, best, place, won, ranked, details
    FROM plays WHERE 0;
"""

_COUNT_PLAY = """
    CREATE TRIGGER count_play INSTEAD OF INSERT ON play_changes BEGIN
        INSERT INTO totals (account, game, name)
        SELECT id, new.game, name FROM accounts WHERE id = new.account
        ON CONFLICT (account, game) DO NOTHING;

        UPDATE totals SET
            rounds = rounds + new.sign,
            wins = wins + new.sign * new.won,
            percent = percent + new.sign * new.percent,
            ranked_rounds = ranked_rounds + new.sign * new.ranked,
            ranked_wins = ranked_wins + new.sign * new.ranked * new.won,
            ranked_percent = ranked_percent + new.sign * new.ranked * new.percent,
            score = score + new.sign * new.score,
            scoring_rounds = scoring_rounds + new.sign * (new.score > 0),
            perfect_rounds = perfect_rounds
                + new.sign * (new.score >= 100 AND json_extract(new.details, '$.hints') IS 0),
            bingos = bingos + new.sign * ifnull(json_extract(new.details, '$.bingos'), 0),
            best_score = CASE WHEN best_score > new.score THEN best_score ELSE new.score END,
            last_with_move = CASE
                WHEN new.best = '' OR last_with_move > new.ending THEN last_with_move
                ELSE new.ending
            END
        WHERE account = new.account AND game = new.game;

        -- A greatest value cannot be undone by subtraction, so it is looked for again.
        UPDATE totals SET best_score = (
            SELECT max(score) FROM plays WHERE account = new.account AND game = new.game
        )
        WHERE new.sign < 0 AND account = new.account AND game = new.game AND best_score = new.score;
        UPDATE totals SET last_with_move = (
            SELECT max(ending) FROM plays
            WHERE account = new.account AND game = new.game AND best != ''
        )
        WHERE new.sign < 0 AND account = new.account AND game = new.game;

        INSERT INTO moves
        SELECT new.account, new.game, 'length', length(new.best), new.best, new.sign
        WHERE new.best != ''
        ON CONFLICT (account, game, measure, amount, move) DO UPDATE SET times = times + new.sign;

        INSERT INTO moves
        SELECT new.account, new.game, 'points',
            json_extract(value, '$[1]'), json_extract(value, '$[0]'), new.sign
        FROM json_each(new.details, '$.plays') WHERE 1
        ON CONFLICT (account, game, measure, amount, move) DO UPDATE SET times = times + new.sign;
    END;
"""

_COUNT_OLD_PLAYS = """
    INSERT INTO play_changes
    SELECT 1, rowid, account, ending, game, score, percent, best, place, won, ranked, details
    FROM plays ORDER BY rowid;

    INSERT INTO crowded_rounds SELECT ending, 0 FROM plays GROUP BY ending HAVING count(place) > 16;
    INSERT INTO rivals
    SELECT account, game, name, sum(wins), sum(losses), sum(draws) FROM meetings
    WHERE ending NOT IN (SELECT ending FROM crowded_rounds) GROUP BY account, game, name;
"""

# This comes after the old plays are counted, since it would count each of their meetings twice.
# rivals.py explains `crowded_rounds`.
_COUNT_MEETINGS = """
    CREATE TRIGGER count_meetings INSTEAD OF INSERT ON play_changes
    WHEN new.place IS NOT NULL
        AND NOT EXISTS (SELECT 1 FROM crowded_rounds WHERE ending = new.ending AND counted_to = 0)
    BEGIN
        -- The others go on this player's record.
        INSERT INTO rivals
        SELECT new.account, new.game, name,
            new.sign * (new.place < place),
            new.sign * (new.place > place),
            new.sign * (new.place = place)
        FROM plays JOIN accounts ON id = account
        WHERE ending = new.ending AND plays.rowid != new.play AND place IS NOT NULL AND NOT EXISTS (
            SELECT 1 FROM crowded_rounds WHERE ending = new.ending AND counted_to < new.account
        )
        ON CONFLICT (account, game, name) DO UPDATE SET
            wins = wins + excluded.wins,
            losses = losses + excluded.losses,
            draws = draws + excluded.draws;

        -- This player goes on the others' records.
        INSERT INTO rivals
        SELECT account, game, name,
            new.sign * (place < new.place),
            new.sign * (place > new.place),
            new.sign * (place = new.place)
        FROM plays JOIN accounts ON id = new.account
        WHERE ending = new.ending AND plays.rowid != new.play AND place IS NOT NULL
            AND account <= ifnull(
                (SELECT counted_to FROM crowded_rounds WHERE ending = new.ending),
                (SELECT max(id) FROM accounts)
            )
        ON CONFLICT (account, game, name) DO UPDATE SET
            wins = wins + excluded.wins,
            losses = losses + excluded.losses,
            draws = draws + excluded.draws;
    END;
"""

_ADD_NEW = """
        INSERT INTO play_changes VALUES (
            1, new.rowid, new.account, new.ending, new.game, new.score, new.percent,
            new.best, new.place, new.won, new.ranked, new.details
        );
"""
_SUBTRACT_OLD = """
        INSERT INTO play_changes VALUES (
            -1, old.rowid, old.account, old.ending, old.game, old.score, old.percent,
            old.best, old.place, old.won, old.ranked, old.details
        );
"""
_WATCH_PLAYS = f"""
    CREATE TRIGGER play_added AFTER INSERT ON plays BEGIN {_ADD_NEW} END;
    CREATE TRIGGER play_deleted AFTER DELETE ON plays BEGIN {_SUBTRACT_OLD} END;
    CREATE TRIGGER play_changed AFTER UPDATE ON plays BEGIN {_SUBTRACT_OLD} {_ADD_NEW} END;
"""

RUNNING_TOTALS = _TABLES + _COUNT_PLAY + _COUNT_OLD_PLAYS + _COUNT_MEETINGS + _WATCH_PLAYS

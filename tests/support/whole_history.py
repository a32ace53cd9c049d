"""An oracle for the statistics: the release's queries, which read every play."""

MAX_ROWS = 100

_PLAYS = """
    WITH mine AS (SELECT * FROM plays WHERE account = :account AND game = :game),
        recent AS (SELECT * FROM mine ORDER BY ending DESC LIMIT 100)
"""
_TOTALS = {
    "boggle": "",
    "scrabble": """,
        ifnull(avg(score), 0.0) AS mean_score, ifnull(max(score), 0) AS best_score,
        ifnull(sum(json_extract(details, '$.bingos')), 0) AS bingos
    """,
    "blocks": """,
        ifnull(sum(score >= 1), 0) AS solved,
        ifnull(sum(score >= 100 AND NOT json_extract(details, '$.hints')), 0) AS perfect
    """,
}


def stats(database, account, game):
    """Return those fields of a `stats` message that depend on all of the player's rounds."""

    def rows(query):
        values = {"account": account, "game": game, "limit": MAX_ROWS}
        return [dict(row) for row in database.execute(_PLAYS + query, values)]

    [fields] = rows(
        f"""
        SELECT count(*) AS rounds, ifnull(sum(won), 0) AS wins,
            ifnull(avg(percent), 0.0) AS mean_percent {_TOTALS[game]}
        FROM mine
        """
    )
    fields["head_to_head"] = rows(
        """
        SELECT name,
            sum(mine.place < theirs.place) AS wins,
            sum(mine.place > theirs.place) AS losses,
            sum(mine.place = theirs.place) AS draws
        FROM mine
            JOIN plays AS theirs ON theirs.ending = mine.ending AND theirs.account != mine.account
            JOIN accounts ON id = theirs.account
        WHERE mine.place IS NOT NULL
        GROUP BY id ORDER BY count(*) DESC, name LIMIT :limit
        """
    )
    if game == "boggle":
        longest = rows(
            """
            SELECT move FROM (
                SELECT best AS move FROM mine WHERE best != ''
                UNION SELECT value FROM recent, json_each(details, '$.found')
            )
            ORDER BY length(move) DESC, move LIMIT 20
            """
        )
        fields["best_words"] = [row["move"] for row in longest]
    if game == "scrabble":
        fields["best_plays"] = rows(
            """
            SELECT json_extract(value, '$[0]') AS word, max(json_extract(value, '$[1]')) AS score
            FROM mine, json_each(details, '$.plays')
            GROUP BY word ORDER BY 2 DESC, word LIMIT 20
            """
        )
    return fields


def leaders(database, game):
    query = """
        SELECT rank() OVER (ORDER BY wins DESC, mean_percent DESC) AS rank,
            name, rounds, wins, mean_percent
        FROM accounts JOIN (
            SELECT account, count(*) AS rounds, sum(won) AS wins, avg(percent) AS mean_percent
            FROM plays WHERE game = ? AND ranked GROUP BY account
        ) ON id = account
        ORDER BY rank, name LIMIT ?
    """
    return [dict(row) for row in database.execute(query, (game, MAX_ROWS))]


def daily(database, name):
    query = """
        SELECT rank() OVER (ORDER BY score DESC) AS rank, name, score, percent
        FROM plays JOIN accounts ON id = account WHERE daily = ? ORDER BY rank, ending LIMIT ?
    """
    return [dict(row) for row in database.execute(query, (name, MAX_ROWS))]


def latest_round_number(database, account, game):
    query = "SELECT max(ending) FROM plays WHERE account = ? AND game = ? AND best != ''"
    return database.execute(query, (account, game)).fetchone()[0]

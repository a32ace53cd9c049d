"""The running totals give the answers that reading every play gives, and do far less work."""

import random
from contextlib import closing
from datetime import date

import pytest

from netboggle.cli.serving.lobby import GAME_TYPES
from netboggle.server.errors import InputError
from netboggle.server.store import accounts, history, rivals, rounds
from netboggle.server.store.accounts import Account
from netboggle.server.store.database import connect, prepare
from netboggle.server.store.records import Outcome, Performance
from netboggle.server.store.schema import APPLICATION_ID, MIGRATIONS

from support import whole_history

PLAYERS = 30
WORDS = [letter * length for letter in "abcdefgé" for length in range(3, 8)]


@pytest.fixture(autouse=True)
def short_lists(monkeypatch):
    """Make the lists shorter than the number of players, so that ties fall across their ends."""
    monkeypatch.setattr(history, "_MAX_ROWS", 7)
    monkeypatch.setattr(whole_history, "MAX_ROWS", 7)


def new_database(path, players=PLAYERS):
    database = connect(path)
    path.touch()
    prepare(database, path)
    database.execute("BEGIN")
    for number in range(players):
        # The order of the names is not that of the accounts.
        accounts.claim(database, [f"p{number * 7919 % 10007}"], b"%d" % number)
    return database


@pytest.fixture
def database(tmp_path):
    with closing(new_database(tmp_path / "new")) as database:
        yield database


def performance(chance, game):
    words = chance.sample(WORDS, chance.randrange(4))
    details = {
        "boggle": {"found": words, "missed": chance.sample(WORDS, 3)},
        "scrabble": {
            "plays": [[word, chance.randrange(5)] for word in words],
            "bingos": chance.randrange(3),
        },
        "blocks": {"moves": 9, "seconds": None, "hints": chance.randrange(2)},
    }
    score = chance.choice([-3, 0, 0, 1, 50, 100, 100, chance.randrange(400)])
    percent = chance.choice([0.0, 12.5, 100.0, chance.uniform(0, 100)])
    category = {"rules": "classic" if words else "standard", "size": "4x4"}
    best = max(words, key=len, default="")
    return Performance(score, percent, best, details[game], category=category)


def end_round(database, chance, game, players, daily=None):
    names = {f"seat {account}": account for account in players}
    outcome = Outcome(
        summary="a round",
        players={name: performance(chance, game) for name in [*names, "guest"]},
        is_contest=chance.random() < 0.9,
        is_ranked=chance.random() < 0.8,
        daily=daily,
    )
    rounds.end(database, rounds.Ending(chance.getrandbits(50), game, outcome, names, {}), 0.0)


def play(database, chance, count):
    for _ in range(count):
        size = chance.choice([1, 1, 1, 2, 2, 3, 5, 16, 17, PLAYERS - 1])
        game = chance.choice(list(GAME_TYPES))
        daily = "boggle today 1" if size == 1 and game == "boggle" else None
        # The last account never plays.
        end_round(database, chance, game, chance.sample(range(1, PLAYERS), size), daily)


def nearly(value):
    """Allow for the order in which floating-point numbers were added."""
    if isinstance(value, dict):
        return {key: nearly(item) for key, item in value.items()}
    if isinstance(value, list):
        return [nearly(item) for item in value]
    return pytest.approx(value, rel=1e-12, abs=1e-12) if isinstance(value, float) else value


def latest_round_number(database, account, game):
    try:
        return history.latest_round_number(database, account, game)
    except InputError:
        return None


def check(database):
    assert database.execute("PRAGMA integrity_check").fetchone()[0] == "ok"
    for game, game_type in GAME_TYPES.items():
        board = history.leaderboard(database, game, "today", "boggle today 1")
        assert board["leaders"] == nearly(whole_history.leaders(database, game))
        assert board["daily"] == whole_history.daily(database, "boggle today 1")
        for row in database.execute("SELECT id, name FROM accounts").fetchall():
            account = Account(*row)
            stats = history.stats(database, account, game, game_type.statistics, date.today())
            expected = whole_history.stats(database, account.id, game)
            assert {key: stats[key] for key in expected} == nearly(expected)
            assert all(type(stats[key]) is type(expected[key]) for key in expected)
            latest = whole_history.latest_round_number(database, account.id, game)
            assert latest_round_number(database, account, game) == latest


def crowded_rounds(database):
    return database.execute("SELECT count(*) FROM crowded_rounds").fetchone()[0]


@pytest.mark.parametrize("seed", range(2))
def test_the_answers_are_whole_before_during_and_after_the_counting_of_crowds(database, seed):
    chance = random.Random(seed)
    check(database)
    play(database, chance, 80)
    check(database)
    half = crowded_rounds(database) // 2
    query = "SELECT 1 FROM crowded_rounds WHERE counted_to > 0"
    while crowded_rounds(database) > half or not database.execute(query).fetchone():
        rivals.count_some(database)
        assert crowded_rounds(database)
    check(database)
    while crowded_rounds(database):
        rivals.count_some(database)
    check(database)


def test_the_totals_follow_plays_that_another_program_changes(database):
    chance = random.Random(3)
    end_round(database, chance, "boggle", range(1, PLAYERS))
    rivals.count_some(database)
    assert database.execute("SELECT counted_to FROM crowded_rounds").fetchone()[0] > 0
    play(database, chance, 60)
    for statement in (
        "UPDATE plays SET score = score - 7, percent = 25, won = NOT won WHERE rowid % 3 = 0",
        "UPDATE plays SET place = place % 3 + 1, best = '', ranked = 1 WHERE rowid % 4 = 0",
        "DELETE FROM plays WHERE rowid % 5 = 0 OR account = 2",
        f"UPDATE plays SET account = {PLAYERS} WHERE account = 3",
    ):
        database.execute(statement)
    check(database)
    while crowded_rounds(database):
        rivals.count_some(database)
    check(database)


@pytest.mark.parametrize("version", [1, 2])
def test_a_migration_counts_the_plays_that_are_there(database, tmp_path, version):
    chance = random.Random(version)
    play(database, chance, 80)
    database.commit()
    with closing(connect(tmp_path / "old")) as old:
        old.executescript(
            f"""
            BEGIN;
            {"".join(MIGRATIONS[:version])}
            COMMIT;
            PRAGMA application_id = {APPLICATION_ID};
            PRAGMA user_version = {version};
            ATTACH '{tmp_path / "new"}' AS played;
            INSERT INTO accounts SELECT id, name, name_key, public_key FROM played.accounts;
            INSERT INTO endings
                SELECT number, round, ended_at, summary, daily, player_count, standings
                FROM played.endings;
            INSERT INTO plays SELECT * FROM played.plays;
            DETACH played;
            """
        )
        prepare(old, tmp_path / "old")
        check(old)
        play(old, chance, 20)
        while crowded_rounds(old):
            rivals.count_some(old)
        check(old)


def test_equal_records_share_a_rank_in_whatever_order_they_were_played(database):
    for account, percents in ((1, [0.1, 0.2, 0.3]), (2, [0.3, 0.2, 0.1])):
        for number, percent in enumerate(percents):
            outcome = Outcome("", {"ana": Performance(1, percent, "", {})}, True, True)
            ending = rounds.Ending(10 * account + number, "boggle", outcome, {"ana": account}, {})
            rounds.end(database, ending, 0.0)
    leaders = history.leaderboard(database, "boggle", "", None)["leaders"]
    assert [row["rank"] for row in leaders] == [1, 1]


def steps(database, job, *arguments):
    """Return how many instructions SQLite runs for a job, in tens."""
    calls = []
    database.set_progress_handler(lambda: calls.append(1), 10)
    job(database, *arguments)
    database.set_progress_handler(None, 0)
    return len(calls)


@pytest.mark.parametrize("game", GAME_TYPES)
def test_no_answer_takes_more_work_for_more_rounds_accounts_or_rivals(tmp_path, game):
    def work(count):
        chance = random.Random(0)
        with closing(new_database(tmp_path / str(count), players=count)) as database:
            for rival in range(2, count):
                end_round(database, chance, game, [rival], daily="today")
                end_round(database, chance, game, [1, rival])
            ana = Account(1, "ana")
            return [
                steps(
                    database, history.stats, ana, game, GAME_TYPES[game].statistics, date.today()
                ),
                steps(database, history.leaderboard, game, "", "today"),
                steps(database, history.latest_round_number, ana, game),
            ]

    for few, many in zip(work(110), work(660), strict=True):
        assert many <= 1.2 * few + 2


def test_the_work_of_ending_a_round_does_not_grow_with_the_square_of_its_players(tmp_path):
    with closing(new_database(tmp_path / "new", players=250)) as database:
        few = steps(database, end_round, random.Random(0), "boggle", range(1, 26))
        many = steps(database, end_round, random.Random(1), "boggle", range(1, 251))
        assert crowded_rounds(database) == 2
        assert many < 12 * few

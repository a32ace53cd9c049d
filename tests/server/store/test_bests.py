"""Personal bests, words a minute, the daily streak and the choice of practice words."""

import sqlite3
from contextlib import closing
from datetime import date
from itertools import product
from pathlib import Path

import pytest

from netboggle.protocol.boggle.board import Board
from netboggle.protocol.history import CLOCKS
from netboggle.server.blocks.statistics import list_puzzles
from netboggle.server.boggle.practice_words import worth_practising
from netboggle.server.boggle.rules import RULES
from netboggle.server.boggle.statistics import player_statistics
from netboggle.server.store import accounts, bests, history
from netboggle.server.store.accounts import Account
from netboggle.server.store.database import FILE_NAME
from netboggle.server.store.player_record import PlayerRecord
from netboggle.server.store.schema import MIGRATIONS

from support import BOARD1
from support.table import Table

TESTS = Path(__file__).parents[2]
OLD_STORES = {
    1: TESTS / "server/store/stores/1.sql",
    2: TESTS / "server/store/stores/2.sql",
    3: TESTS / "compatibility/2d39914/database.sql",
}


async def play(table, player, words, **settings):
    await player.sets(**{"board": BOARD1, **settings})
    player.does("ready").finds(words).does("done")
    await table.wait()


def best_scores(stats):
    return [
        (best["rules"], best["size"], best["seconds"], best["score"]) for best in stats["bests"]
    ]


def to_beat(player):
    player.table.commit()
    return player.asks("best", round=player.last("round")["id"]).last("best")


async def test_each_category_has_its_own_best_and_the_latest_comes_first(table):
    ana = table.join("ana", key="a")
    for words in ("friend", "friendly", "rid", "friendly"):
        await play(table, ana, words)
    await play(table, ana, "frost", time="untimed")
    await play(table, ana, "", time="1:00")
    await play(table, ana, "rid", rules="wordhunt", time="1:20")
    await play(table, ana, "rid", rules="standard", time="3:00", board="RID/E*A")
    await play(table, ana, "rid")
    stats = ana.stats()
    assert best_scores(stats) == [
        ("standard", "4x4", 180, 11),
        ("standard", "2x3", 180, 1),
        ("wordhunt", "4x4", 80, 100),
        ("standard", "4x4", None, 2),
    ]
    assert (stats["bests"][0]["number"], stats["bests"][1]["wildcards"]) == (2, 1)


async def test_a_score_that_is_not_the_players_own_work_is_no_best(table):
    ana = table.join("ana", key="a")
    await play(table, ana, "rid")
    await play(table, ana.asks("handicap", player="ana", handicap="x3"), "friendly")
    assert to_beat(ana)["score"] is None
    ana.asks("handicap", player="ana", handicap="none")

    bo = table.join("bo", key="b")
    await ana.sets(rules="coop", board=BOARD1)
    ana.does("ready"), bo.does("ready").finds("friendly").does("done"), ana.does("done")
    (await ana.plays("ghost", 1)).finds("friendly").does("done")
    (await ana.plays("practice")).finds("frost").does("done")
    assert ana.stats()["rounds"] == 5
    assert best_scores(ana.stats()) == [("standard", "4x4", 180, 1)]


async def test_each_clock_has_its_own_best(table):
    words = ["".join(letters) for letters in product("aeinorst", repeat=3)]
    await table.open(words=words)
    ana = table.join("ana", key="a")
    scores = {}
    for clock in CLOCKS:
        board = Board((await ana.plays(clock)).last("round")["board"])
        assert to_beat(ana)["score"] is None
        word = next(word for word in words if board.trace(word).length == 3)
        scores[clock] = ana.finds(word).does("done").last("results")["score"]
    assert {best["rules"]: best["score"] for best in ana.stats()["bests"]} == scores
    assert to_beat(await ana.plays("sprint"))["score"] == scores["sprint"]


async def test_a_lesson_sets_no_best(table):
    ana = table.join("ana", key="a")
    await ana.asks_slowly("lesson", name="words.txt", data=b"friend")
    await table.wait()
    ana.does("ready").finds("friend").does("done")
    assert (ana.stats()["history"][0]["score"], ana.stats()["bests"]) == (3, [])


async def test_only_the_first_try_at_a_daily_counts(table):
    word = (await table.join("cy").plays("daily")).does("done").last("results")["words"][0]
    ana = table.join("ana", key="a")
    await play(table, ana, "friendly")
    (await ana.plays("daily")).does("done")
    assert (to_beat(ana)["score"], to_beat(ana)["streak"]) == (11, 1)
    await ana.plays("daily")
    assert (to_beat(ana)["score"], to_beat(ana)["streak"]) == (None, 1)

    bo = table.join("bo", key="b")
    (await bo.plays("daily")).does("done")
    (await bo.plays("daily")).finds(word).does("done")
    assert bo.stats()["bests"] == []


async def test_the_score_to_beat_is_the_same_after_the_round_and_after_a_restart(table):
    ana = table.join("ana", key="a")
    await play(table, ana, "friend")
    assert to_beat(ana)["score"] is None
    await ana.sets(board=BOARD1)
    ana.does("ready").finds("friendly")
    request = {"round": ana.last("round")["id"]}
    assert to_beat(ana)["score"] == 3
    assert to_beat(ana.does("done"))["score"] == 3
    await table.restart()
    ana = ana.comes_back()
    assert ana.asks("best", **request).last("best")["score"] == 3
    assert ana.asks("best", round="other").last("best")["score"] is None
    assert table.join("guest").asks("best", **request).last("best")["score"] is None


async def test_an_accepted_word_raises_the_best_and_the_pace(table):
    ana = table.join("ana", key="a").does("ready").finds("rid")
    assert ana.guess("fried")["reason"] == "not_a_word"
    await table.wait(30)
    ana.does("done")
    await table.wait(100)
    await ana.asks_slowly("accept", word="fried")
    stats = ana.stats()
    assert (stats["bests"][0]["score"], stats["words_per_minute"]) == (3, 4.0)


async def test_words_a_minute_go_by_the_time_that_each_player_played(table):
    ana, bo, cy = [table.join(name, key=name) for name in ("ana", "bo", "cy")]
    for player in (ana, bo, cy):
        player.does("ready")
    await table.wait(30)
    ana.finds("rid ride").does("done")
    bo.finds("rid ride rides").does("done", "keep_playing")
    cy.finds("rid")
    ana.asks("pause", paused=True)
    await table.wait(20)
    ana.asks("pause", paused=False)
    await table.wait(30)
    cy.does("leave")
    di = table.join("di", key="di").finds("rid")
    await table.restart()
    ana, bo, di = (player.comes_back() for player in (ana, bo, di))
    await table.wait(500)
    await table.wait()
    table.commit()
    rounds = [
        table.store.run_blocking(
            history.stats, each.account, "boggle", player_statistics, date.today()
        )
        for each in (ana, bo, cy, di)
    ]
    paces = [(r["history"][0]["seconds"], r["history"][0]["words_per_minute"]) for r in rounds]
    assert paces == [(30, 4.0), (180, 1.0), (30, 2.0), (120, 0.5)]


async def test_a_streak_lasts_until_a_whole_day_is_missed(table):
    ana = table.join("ana", key="a")
    streaks = []
    for table.day in ("2029-12-28", "2029-12-30", "2029-12-31", "2029-12-31", "2030-01-01"):
        (await ana.plays("daily")).does("done")
        streaks.append(to_beat(ana)["streak"])
    assert streaks == [1, 1, 2, 2, 3]
    days = [date(2029, 12, 31), *(date(2030, 1, day) for day in (1, 2, 3))]
    ask = table.store.run_blocking
    assert [ask(bests.daily_streak, ana.account.id, "boggle", day) for day in days] == [2, 3, 3, 0]
    assert ana.stats()["streak"] == 3  # On the table's day, whatever today is.

    table.day = date.today().isoformat()
    (await ana.plays("daily")).does("done")
    assert ana.stats()["streak"] == ana.asks("leaderboard").last("leaderboard")["streak"] == 1


@pytest.mark.parametrize("version", OLD_STORES)
async def test_the_rounds_of_earlier_versions_count(tmp_path, version):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as database:
        database.executescript(OLD_STORES[version].read_text())
        if version == 3:  # No release had this version, so it is made from the one before.
            database.executescript(f"{MIGRATIONS[2]}; PRAGMA user_version = 3")
        assert database.execute("PRAGMA user_version").fetchone() == (version,)
        ids = dict(database.execute("SELECT name, id FROM accounts"))

    with closing(Table(tmp_path)) as table:
        await table.open()

        def stats(name):
            table.commit()
            account = Account(ids[name], name)
            return table.store.run_blocking(
                history.stats, account, "boggle", player_statistics, date.today()
            )

        expected = ("classic", "4x4", 3000, 1) if version == 3 else ("standard", "4x4", 180, 3)
        assert best_scores(stats("ana")) == [expected]
        assert "words_per_minute" not in stats("ana")
        if version == 3:
            assert best_scores(stats("cy")) == [("classic", "4x4", 3000, 13)]
            assert stats("bo")["history"][0]["score"] > 0
            assert stats("bo")["bests"] == []  # He had a handicap.
            gus = Account(ids["gus"], "gus")
            listed = table.store.run_blocking(
                lambda database: list_puzzles(PlayerRecord(database, gus, "blocks"))
            )
            assert listed["puzzles"][0]["best"] == {"score": 100, "moves": 8}

        # A new round is in the same category as the old one.
        table.store.run_blocking(accounts.release, "ana")
        ana = table.join("ana", key="new")
        if version == 3:
            await ana.sets(rules="classic", time="50:00", shortest="4")
        assert to_beat(ana.does("ready"))["score"] == expected[-1]


def test_practice_prefers_what_is_worth_most_and_keeps_families_together():
    missed = {"bet": 9, "ion": 8, "ride": 1, "rider": 1, "rides": 2, "frost": 1, "friendly": 1}
    assert worth_practising(missed, RULES["standard"], max_length=16) == [
        *("friendly", "rider", "rides", "ride", "frost", "bet", "ion"),
    ]
    assert worth_practising(missed, RULES["big"], max_length=6) == [
        *("rider", "rides", "ride", "frost"),
    ]


async def test_the_hints_of_a_practice_round_lead_to_its_words(table):
    ana = table.join("ana", key="a")
    await play(table, ana, "friendly friend frost trend rides ride rid")
    await ana.plays("practice")
    for _ in range(6):
        hint = ana.asks("hint").last("hint")
        assert hint["message"].startswith("a word to learn")
    results = ana.finds("deal lend").does("done").last("results")
    assert sorted(results["hinted"]) == results["planted"] == ["deal", "lend"]

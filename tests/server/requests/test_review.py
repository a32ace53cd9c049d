"""Tests opening a past round. Its results must be those that the player had at the time."""

import sqlite3
from contextlib import closing
from dataclasses import replace
from datetime import date
from pathlib import Path

import pytest

from netboggle.client.net.link import checked
from netboggle.protocol.boggle.board import Board
from netboggle.server.blocks import shipped, solution
from netboggle.server.boggle import solo_rounds
from netboggle.server.requests import review
from netboggle.server.store import dailies
from netboggle.server.store.accounts import Account

from support import BOARD1, WORDS
from support.table import Table

RELEASED_DATABASE = Path(__file__).parents[2] / "compatibility/2d39914/database.sql"


async def opened(player, number):
    """Return the `review`, or the text of the refusal."""
    player.table.commit()
    await player.asks_slowly("review", number=number)
    reply = player.inbox[-1]
    return reply["message"] if reply["type"] == "error" else checked(reply)


def assert_same_results(past, results):
    expected = {key: value for key, value in results.items() if key not in ("type", "match")}
    assert {key: past.get(key) for key in expected} == expected


async def play(player, words):
    player.does("ready").finds(words).does("done")
    await player.table.wait()


async def test_teams_a_handicap_and_an_accepted_word(table):
    ana, bo, cy = (table.join(name, key=name) for name in ("ana", "bo", "cy"))
    await ana.sets(teams="2", rules="classic")
    ana.asks("handicap", player="bo", handicap="5+ x2")
    for player in (ana, bo, cy):
        player.does("ready")
    ana.finds("rid friend").guess("fries"), bo.finds("friend frost"), cy.finds("rid")
    for player in (ana, bo, cy):
        player.does("done")
    await table.wait()
    await ana.asks_slowly("accept", word="fries")
    await table.wait()
    for player in (ana, bo, cy):
        past = await opened(player, 1)
        assert_same_results(past, player.last("amended"))
        assert (past["name"], past["accepted"]) == (player.key, ["fries"])


async def test_a_lesson(table):
    ana = table.join("ana", key="ana")
    await ana.sets(board="none")
    await ana.asks_slowly("lesson", name="week.txt", data=b"true\nmay")
    await table.wait()
    await play(ana, "true")
    assert_same_results(await opened(ana, 1), ana.last("results"))


async def test_nothing_is_judged_again_with_a_new_dictionary(table):
    ana = table.join("ana", key="ana")
    await play(ana, "friend rid")
    await table.restart(words=[word for word in WORDS if word != "friend"])
    assert_same_results(await opened(table.join("ana", key="ana"), 1), ana.last("results"))


async def test_scrabble(table, deal):
    ana, bo = await deal(ana="CATSDOG", bo="HELLOXE")
    ana.lays("8G", "CAT")
    bo.tries("resign")
    await table.settle()
    past = await opened(bo, 1)
    assert_same_results(past, bo.last("results"))
    assert past["dealt"]["turns"] == bo.last("round")["turns"]


async def test_sliding_blocks(table):
    ana = table.join("ana", key="ana")
    await ana.sets(game="blocks", puzzle="easy-1")
    ana.does("ready")
    for block, *to in solution.shortest(shipped.puzzle("easy-1")):
        ana.tries("slide", block=block, to=to)
    await table.settle()
    assert_same_results(await opened(ana, 1), ana.last("results"))


async def test_only_its_own_players_may_open_a_round(table):
    await play(table.join("ana", key="ana"), "rid")
    bo = table.join("bo", key="bo")
    for number in (1, 2, 0, -1, 2**63):
        assert await opened(bo, number) == f"there is no round {number} in your history"
    assert await opened(table.join("guest"), 1) == "a guest has no record"


async def test_a_running_round_is_neither_disturbed_nor_given_away(table):
    ana, bo = table.join("ana", key="ana"), table.join("bo", key="bo")
    ana.does("ready"), bo.does("ready")
    ana.finds("rid").does("done"), bo.does("done")
    await ana.sets(board=BOARD1)
    ana.does("ready"), bo.does("ready")
    assert "has the answers to the round" in await opened(ana, 1)

    # After one round on another board, her last results no longer list FRIEND.
    ana.does("done"), bo.does("done")
    await ana.sets(board="CAFE/QUIT/ZEBR/XXXA")
    ana.does("ready"), bo.does("ready")
    await table.settle()
    ana.does("done"), bo.does("done")
    await ana.sets(board="CAFE/QUIT/ZEBR/XXXA")
    ana.does("ready"), bo.does("ready")
    await table.wait()
    told_count = len(bo.inbox)
    assert ana.asks("define", word="friend").inbox[-1]["type"] == "error"
    assert (await opened(ana, 1))["found"] == ["rid"]
    assert ana.asks("define", word="friend").inbox[-1]["type"] == "definition"
    assert ana.asks("define", word="dead").inbox[-1]["type"] == "error"
    await table.wait()
    assert bo.inbox[told_count:] == []
    assert ana.guess("cafe")["valid"]


async def test_an_untried_daily_board_is_not_given_away(table):
    table.day = date.today().isoformat()
    ana = table.join("ana", key="ana")
    await play(ana, "rid")
    board_key = solo_rounds._board_key(Board(ana.last("round")["board"]))
    daily = await table.game.solo.daily_name(table.day)
    table.commit()
    table.store.run_blocking(dailies.note_board, daily, board_key)
    assert await opened(ana, 1) == "that was today's daily board; play it yourself first"


@pytest.mark.parametrize("limit", ["MAX_DEAL_BYTES", "MAX_EVENT_BYTES"])
async def test_a_huge_round_is_refused(table, monkeypatch, limit):
    ana = table.join("ana", key="ana")
    await play(ana, "rid")
    monkeypatch.setattr(review, limit, 10)
    assert "too large to open here; boggle export --round 1" in await opened(ana, 1)


async def test_a_damaged_round_is_named(table):
    ana = table.join("ana", key="ana")
    await play(ana, "rid")
    table.commit()
    table.store.run_blocking(lambda database: database.execute("UPDATE deals SET body = x'00'"))
    assert await opened(ana, 1) == "round 1 is damaged in the history"


@pytest.mark.parametrize("version", [1, 2])
async def test_rounds_of_every_game_from_an_older_database(tmp_path, version):
    with closing(sqlite3.connect(tmp_path / "netboggle.sqlite3")) as database:
        database.executescript(RELEASED_DATABASE.read_text(encoding="utf-8"))
        if version == 1:  # It differs only in having no saves.
            database.executescript("DROP TABLE saves; PRAGMA user_version = 1;")
    table = Table(tmp_path)
    await table.open()
    player = table.join("visitor")
    rounds = [(1, 2, "bo", 4), (2, 4, "di", 4), (3, 7, "gus", 100), (4, 9, "ivy", 0)]
    for number, account_id, name, score in rounds:
        player.session.visitor = replace(player.visitor, account=Account(account_id, name))
        past = await opened(player, number)
        assert {row["name"]: row["score"] for row in past["standings"]}[name] == score
    table.close()

"""Pausing a round, and going back into one after saying that one is done."""

import pytest

from support import ON_BOARD1

WORD, OTHER_WORD = sorted(ON_BOARD1)[:2]


def said(player):
    return [line["text"] for line in player.all("chat")]


async def test_a_pause_stops_the_clock_and_refuses_moves(table):
    ana, bo = table.start("ana", "bo")
    first = bo.guess(WORD, id=1)
    await table.wait(30)
    ana.asks("pause", paused=True).asks("pause", paused=True)
    round_id = bo.last("round")["id"]
    assert bo.all("paused") == [{"type": "paused", "round": round_id, "seconds_left": 150}]
    assert said(bo) == ["ana paused the round"]

    await table.wait(1000)
    assert bo.guess(OTHER_WORD)["reason"] == "paused"
    assert bo.asks("hint").last("hint")["message"] == "the round is paused"
    assert bo.guess(WORD, id=1) == first

    ana.asks("pause", paused=False)
    again = bo.last("round")
    assert (again["id"], again["seconds_left"], again["found"]) == (round_id, 150, [WORD])
    assert bo.guess(OTHER_WORD)["valid"]
    await table.wait(149)
    assert not bo.all("results")
    await table.wait(1)
    assert bo.all("results")


async def test_only_the_host_pauses_and_only_a_running_round(table):
    ana, bo = table.join("ana"), table.join("bo")
    assert ana.asks("pause", paused=True).last("error")["message"] == "no round is running"
    ana.does("ready"), bo.does("ready")
    assert bo.asks("pause", paused=True).last("error")["code"] == "not_host"
    assert ana.asks("pause", paused="yes").last("error")["code"] == "bad_message"
    table.now += 180
    assert ana.asks("pause", paused=True).last("error")["message"] == "no round is running"


async def test_nobody_who_comes_during_a_pause_sees_the_board(table):
    ana, bo = table.start("ana", "bo")
    ana.asks("pause", paused=True)
    comers = [
        bo.does("drop").comes_back(),
        table.join("cy").does("ready"),
        table.join("di", watch=True),
    ]
    table.lobby.refund_time(20)
    await table.wait(50)
    for player in comers:
        assert not player.all("round")
        assert len(player.all("paused")) == 1
        assert "the round is paused" in said(player)
    ana.asks("pause", paused=False)
    assert [player.last("round")["seconds_left"] for player in comers] == [180] * 3


async def test_a_pause_outlasts_a_restart(table):
    ana, bo = table.start("ana", "bo")
    await table.wait(10)
    ana.asks("pause", paused=True)
    await table.wait(60)
    await table.restart()
    ana, bo = ana.comes_back(), bo.comes_back()
    await table.wait(500)
    assert (bo.all("round"), bo.last("paused")["seconds_left"]) == ([], 170)
    ana.asks("pause", paused=False)
    assert bo.last("round")["seconds_left"] == 170


async def test_bots_wait_during_a_pause(table):
    await table.open(bots=("hard",))
    await table.wait()
    ana = table.join("ana")
    await table.wait()
    ana.does("ready").asks("pause", paused=True)
    await table.wait(170)
    assert ana.room.current.round.progress("Owl") == 0
    ana.asks("pause", paused=False)
    await table.wait(170)
    assert ana.room.current.round.progress("Owl") > 0


@pytest.mark.parametrize("going", ["leave", "drop"])
async def test_the_next_host_can_end_the_pause_with_any_client(table, going):
    ana, bo, cy = table.start("ana", "bo", "cy")
    ana.asks("pause", paused=True).does(going)
    await table.wait(11)
    assert "/start" in said(bo)[-1]
    assert cy.asks("start").guess(WORD)["reason"] == "paused"
    assert bo.asks("start").guess(WORD)["valid"]


async def test_a_player_who_drops_during_a_pause_is_waited_for(table):
    ana, bo = table.start("ana", "bo")
    ana.does("done").asks("pause", paused=True)
    bo.does("drop")
    await table.wait(60)
    assert not ana.all("results")
    assert ana.asks("pause", paused=False).all("results")


async def test_a_round_that_ends_during_a_pause_has_whole_results(table):
    [ana] = table.start("ana")
    ana.asks("pause", paused=True)
    watcher = table.join("bo", watch=True)
    ana.does("done")
    assert watcher.last("results")["dealt"]["board"]


async def test_solo_rounds_pause_but_not_the_daily_board(table):
    ana = await table.join("ana", key="a").plays("daily")
    assert "cannot be paused" in ana.asks("pause", paused=True).last("error")["message"]
    ana.does("done")
    await table.wait()
    assert ana.does("ready").asks("pause", paused=True).all("paused")


async def test_scrabbles_turn_clock_stops_whoever_comes_and_goes(table, deal):
    ana, bo = await deal(ana="AEINRST", bo="AEINRST", settings={"time": "60"})
    await table.wait(20)
    ana.asks("pause", paused=True)
    assert bo.last("paused")["seconds_left"] == 40
    assert ana.tries("pass")["reason"] == "paused"
    assert bo.asks("load").last("error")["code"] == "not_host"
    ana.does("drop"), bo.does("drop")
    await table.wait(100)
    ana = ana.comes_back()
    await table.wait(100)
    assert not ana.all("round")
    assert ana.asks("pause", paused=False).last("round")["seconds_left"] == 40


async def test_the_end_of_a_pause_does_not_start_a_suspended_clock(table, deal):
    ana, bo, cy = await deal(ana="AEINRST", bo="AEINRST", cy="AEINRST", settings={"time": "60"})
    ana.asks("pause", paused=True).moves(watch=True)
    bo.does("drop"), cy.does("drop")
    ana.asks("pause", paused=False)
    await table.wait(50)
    assert bo.comes_back().last("round")["seconds_left"] == 60


async def test_a_race_pauses(table):
    await table.open(game="blocks")
    ana = table.join("ana")
    await table.settle()
    ana.does("ready").asks("pause", paused=True)
    verdict = ana.tries("slide", block=0, way="up")
    assert (verdict["game"], verdict["reason"]) == ("blocks", "paused")


async def test_a_player_can_take_back_done(table):
    ana, bo = table.start("ana", "bo")
    ana.finds(WORD).does("done").asks("keep_playing")
    assert (ana.last("round")["done"], ana.last("round")["found"]) == (False, [WORD])
    bo.does("done")
    assert ana.guess(OTHER_WORD)["valid"]
    ana.does("done")
    assert ana.asks("keep_playing").last("error")["message"] == "no round is running"


async def test_a_watcher_or_a_player_with_every_word_cannot_keep_playing(table):
    ana, _ = table.start("ana", "bo")
    ana.finds(" ".join(ON_BOARD1))
    assert "nothing left" in ana.asks("keep_playing").last("error")["message"]
    watcher = table.join("cy", watch=True)
    assert "not playing" in watcher.asks("keep_playing").last("error")["message"]


async def test_a_change_in_mid_round_is_said_to_be_for_the_next(table):
    ana = await table.join("ana", room="den").sets(time=300)
    await ana.does("ready").sets(time=600)
    await ana.sets(password="x")
    await ana.sets(password="none", rounds=3)
    assert said(ana) == [
        "ana changed time: 5:00",
        "ana changed time: 10:00, for the next round",
        "ana changed password: (set)",
        "ana changed password: none; rounds in a match: 3, for the next round",
    ]

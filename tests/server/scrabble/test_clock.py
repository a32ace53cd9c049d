"""The clock that each player has for the whole game."""

import pytest

from netboggle.server.errors import InputError
from netboggle.server.scrabble.round import LAST_CHALLENGE_SECONDS
from netboggle.server.scrabble.settings import read_game_time

from support.scrabble import checked_record

ONE_MINUTE = {"clock": "1", "time": "0"}


def clocks(player):
    return [each["clock"] for each in player.last("round")["players"]]


@pytest.mark.parametrize(
    ("text", "seconds"), [("25", 1500), ("12:30", 750), ("0.5", 30), ("untimed", 0), ("0", 0)]
)
def test_the_time_is_read_as_minutes(text, seconds):
    assert read_game_time(text) == seconds


@pytest.mark.parametrize("text", ["", "-1", "nan", "1441", "25m"])
def test_a_bad_time_is_refused(text):
    with pytest.raises(InputError, match="not a number of minutes"):
        read_game_time(text)


@pytest.mark.parametrize(("seconds", "penalty"), [(60, 0), (60.5, 10), (120, 10), (121, 20)])
async def test_each_started_minute_over_costs_ten_points(deal, table, seconds, penalty):
    ana, bo = await deal(ana="RETAINS", bo="DOGSOII", size=14, settings=ONE_MINUTE)
    await table.wait(seconds)
    ana.lays("8H", "RETAINS")
    await table.settle()
    assert clocks(bo) == [60 - seconds, 60]
    winner = bo.last("results")["standings"][0]
    assert (winner["score"], winner["time_penalty"]) == (84 - penalty, penalty)
    assert ("(time)" in checked_record(ana)[-1]) == bool(penalty)


async def test_overtime_can_decide_the_game(deal, table):
    ana, bo = await deal(ana="AAAAAAA", bo="EEEEEED", settings=ONE_MINUTE)
    await table.wait(61)
    for player in (ana, bo) * 3:
        player.tries("pass")
    await table.settle()
    assert checked_record(ana)[-1] == ">ana: AAAAAAA (time) -10 -17"
    assert ana.stats()["history"][0]["place"] == 2


async def test_only_the_mover_s_clock_runs_and_not_in_a_pause(deal, table):
    ana, bo, cy = await deal(ana="", bo="", cy="", settings={"clock": "25", "time": "90"})
    await table.wait(90)
    await table.wait(10)
    ana.asks("pause", paused=True)
    await table.wait(500)
    ana.asks("pause", paused=False)
    await table.wait(5)
    cy.tries("resign")
    await table.wait(1)
    bo.tries("pass")
    assert clocks(ana) == [1410, 1484, 1500]


async def test_a_challenge_is_on_the_challenger_s_time_unless_the_play_went_out(deal, table):
    settings = ONE_MINUTE | {"challenge": "double"}
    ana, bo = await deal(ana="RETAINS", bo="DOGSOII", size=14, settings=settings)
    for word, thinking in (("TAINS", 7), ("STAINER", LAST_CHALLENGE_SECONDS - 1)):
        await table.wait(2)
        ana.lays("8H", word)
        await table.wait(thinking)
        bo.tries("challenge"), bo.tries("pass")
    assert clocks(ana) == [56, 53]


async def test_undo_and_redo_set_the_clocks(deal, table):
    ana, bo = await deal(ana="", bo="", settings=ONE_MINUTE)
    for player, seconds in ((ana, 1), (bo, 2), (ana, 4)):
        await table.wait(seconds)
        player.tries("pass")
    for move, expected in (("undo", [59, 58]), ("redo", [55, 58])):
        await table.wait(8)
        ana.tries(move), bo.tries("agree", yes=True)
        assert clocks(ana) == expected


async def test_a_save_and_a_restart_keep_the_time_of_an_unfinished_turn(deal, table):
    ana, bo = await deal(ana="", bo="", settings=ONE_MINUTE)
    ana.tries("pass")
    await table.wait(20)
    await ana.asks_slowly("save", name="x")
    await table.wait(15)
    await table.restart()
    ana, bo = ana.comes_back(), bo.comes_back()
    await table.wait(0)
    assert (clocks(ana), ana.form()["clock"]) == ([60, 25], "1:00")
    ana.asks("load", save="x"), bo.asks("load")
    assert clocks(ana) == [60, 40]

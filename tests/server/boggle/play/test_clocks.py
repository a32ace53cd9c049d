"""Tests of the three solo clocks, through a room and as a client follows them."""

import json
import subprocess

import pytest

from netboggle.client.boggle.view import BoggleView
from netboggle.server.boggle.formats.round_code import read_code
from netboggle.server.boggle.play.bots import LEVELS
from netboggle.server.boggle.play.clocks import sprint_gain

from support import PATIENCE
from support.processes import command
from support.table import OPENING


async def start(table, kind):
    return await table.join("ana", key="ana").plays(kind, is_arriving=True)


async def test_a_sprints_deadline_follows_its_words_through_a_pause_and_a_restart(table):
    ana = await start(table, "sprint")
    assert (ana.last("round")["seconds"], ana.last("round")["board"]) == (30, OPENING)
    await table.wait(25)
    assert ana.guess("friend", id=1)["seconds"] == 36
    assert ana.guess("friend", id=1)["seconds"] == 36
    assert ana.guess("zzz")["seconds"] == 36
    await table.wait(8)
    assert ana.guess("rid")["seconds"] == 39
    ana.asks("pause", paused=True)
    await table.wait(100)
    ana.asks("pause", paused=False)
    await table.restart()
    ana = ana.comes_back()
    assert ana.last("round")["seconds"] == 39
    assert ana.last("round")["seconds_left"] == pytest.approx(6, abs=0.2)
    await table.wait(5.5)
    assert not ana.all("results")
    await table.wait(1)
    assert ana.last("results")["found"] == ["friend", "rid"]
    assert ana.stats()["history"][0]["summary"] == "sprint, 4x4, 0:39"


@pytest.mark.parametrize("word", ["tree", "friend", "friendly"])
def test_a_sprint_ends_at_the_experts_pace_on_a_board_that_never_runs_out(word):
    elapsed, seconds = 0, 30
    while elapsed < min(seconds, 600):
        seconds += sprint_gain(word, seconds)
        elapsed += 60 / LEVELS["expert"].words_a_minute
    assert 90 < seconds < 600


async def test_strikes_outlast_a_restart_and_a_resent_one_counts_once(table):
    ana = await start(table, "strikeout")
    assert (ana.last("round")["seconds"], ana.last("round")["strikes_left"]) == (None, 3)
    words = ["friend", "friend", "fr", "zzz", "frien"]
    left = [ana.guess(word, id=number)["strikes_left"] for number, word in enumerate(words)]
    assert left == [3, 3, 3, 2, 1]
    assert "off" in ana.asks("hint").last("hint")["message"]
    await table.restart()
    ana = ana.comes_back()
    assert ana.last("round")["strikes_left"] == 1
    assert ana.guess("zzz", id=3)["strikes_left"] == 1
    assert ana.guess("qqq", id=5)["strikes_left"] == 0
    assert ana.last("results")["found"] == ["friend"]
    assert ana.guess("trend", id=6)["reason"] == "round_over"
    await table.restart()
    assert ana.comes_back().guess("qqq", id=5)["reason"] == "not_on_board"


async def test_an_allotment_counts_every_guess_once(table):
    ana = await start(table, "allotment")
    words = ["friend", "friend", "fr", "z" * 100]
    for _ in range(2):
        for number, word in enumerate(words):
            verdict = ana.guess(word, id=number)
        assert verdict["guesses_left"] == 26
        await table.restart()
        ana = ana.comes_back()
    assert [ana.guess("zzz")["guesses_left"] for _ in range(25)] == list(range(25, 0, -1))
    assert ana.guess("trend")["guesses_left"] == 0
    assert ana.guess("rid")["reason"] == "round_over"
    assert ana.last("results")["found"] == ["friend", "trend"]
    assert ana.last("results")["level"] != "Starter"


async def test_a_later_clock_has_a_new_board(table):
    ana = await start(table, "allotment")
    await ana.does("done").plays("allotment")
    assert ana.last("round")["board"] != OPENING
    assert ana.last("round")["guesses_left"] == 30


@pytest.mark.parametrize(
    ("kind", "waits", "seconds"), [("sprint", 20, 36), ("strikeout", 400, 405)]
)
async def test_a_race_lasts_as_long_as_the_ghost_had_and_a_code_is_ordinary(
    table, kind, waits, seconds
):
    ana = await start(table, kind)
    assert read_code(ana.last("round")["code"])[1].seconds == 180
    await table.wait(waits)
    await ana.finds("friend").does("done").plays("ghost")
    race = ana.last("round")
    assert race["seconds"] == pytest.approx(seconds, abs=1)
    assert (race["board"], "strikes_left" in race) == (OPENING, False)


async def test_the_client_adds_a_words_time_once(table):
    ana = await start(table, "sprint")
    view = BoggleView(ana.last("round"), now=0)
    verdict = ana.guess("friend", id=1)
    view.apply(verdict)
    view.apply(verdict)
    assert (view.seconds_left(0), view.clock.effect(verdict)) == (36, "+6 s")
    # The verdict on this word is lost, and comes only after the round has been sent again.
    verdict = ana.guess("trend", id=2)
    view.refresh(ana.comes_back().last("round"), now=0)
    view.apply(verdict)
    assert view.time_limit == 41
    assert view.seconds_left(0) == pytest.approx(41, abs=0.2)


async def test_the_client_counts_strikes_and_names_the_last(table):
    ana = await start(table, "strikeout")
    view = BoggleView(ana.last("round"), now=0)
    shown = []
    for number, word in enumerate(["zzz", "fr", "qqq", "frien"]):
        view.apply(verdict := ana.guess(word, id=number))
        shown.append((view.clock.effect(verdict), view.countdown))
    assert shown[:3] == [
        ("strike", "2 strikes left"),
        ("", "2 strikes left"),
        ("strike", "1 strike left"),
    ]
    assert view.clock.ending(None) == "FRIEN was the third strike"
    assert view.solo_to_repeat == "strikeout"


def test_a_piped_strikeout(words):
    flags = ["-b", "board1.txt", "--words", words, "--clock", "strikeout", "--json"]
    output = subprocess.check_output(
        command("boggle", *flags),
        input="friend aaa bbb ccc trend\n",
        encoding="utf-8",
        timeout=PATIENCE,
    )
    messages = [json.loads(line) for line in output.splitlines()]
    reasons = [each.get("reason") for each in messages if each["type"] == "verdict"]
    assert reasons == [None, *["not_on_board"] * 3, "round_over"]
    assert [each["found"] for each in messages if each["type"] == "results"] == [["friend"]]

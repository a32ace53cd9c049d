"""Tests disputed words, and typing on the results screen, against a real room."""

from unittest.mock import Mock

import pytest

from netboggle.client import phrases
from netboggle.client.boggle.screens.results import BoggleResultsScreen
from netboggle.client.line_mode.narrator import Narrator
from netboggle.client.net import link

from support.terminal import CTRL_D, ENTER
from support.views import text_of, view_of

F2 = "\x1bOQ"
CTRL_Y = "\x19"


@pytest.fixture
async def players(table):
    """Return the host and a guest after a round in which both tried words that it refused."""
    await table.open()
    ana, bo = table.start("ana", "bo")
    await table.wait()
    ana.finds("rid").guess("dent")
    for word in ("dent", "fries"):
        bo.guess(word)
    ana.does("done")
    bo.does("done")
    await table.wait(2)
    return ana, bo


async def amendment(word, host, player):
    await host.asks_slowly("accept", word=word)
    await host.table.wait()
    return link.checked(player.last("amended"))


def results_screen(player):
    view = view_of(player)
    return BoggleResultsScreen(view, Mock(), view.round)


async def test_only_the_host_accepts_and_only_the_chosen_disputed_word(players):
    host, guest = map(results_screen, players)
    assert "2 disputed words (F2), which you can accept" in text_of(host)
    assert "which the host can accept" in text_of(guest)
    for screen in (host, guest):
        for key in ("c-y", "f2", "down", "c-y"):
            screen.press(key, "")
    host.client.send.assert_called_with({"type": "accept", "word": "fries"})
    assert [call.args[0]["type"] for call in host.client.send.call_args_list].count("accept") == 1
    assert "accept" not in [call.args[0]["type"] for call in guest.client.send.call_args_list]
    assert "tried by you and ana" in text_of(guest)
    assert "The host, ana, can accept it." in text_of(guest)


async def test_a_second_press_does_not_accept_the_next_word(players):
    ana, _ = players
    screen = results_screen(ana)
    screen.press("f2", "")
    screen.view.apply(await amendment("dent", ana, ana), 0)
    screen.press("c-y", "")
    screen.client.send.assert_not_called()
    assert all(part in text_of(screen) for part in (">✓dent+", "accepted: you and bo"))


async def test_an_amendment_keeps_the_readers_place(players):
    ana, bo = players
    screen = results_screen(bo)
    screen.press("end", "")
    assert "ana wins" in text_of(screen)
    screen.view.apply(await amendment("fries", ana, bo), 0)
    text = text_of(screen)
    assert all(part in text for part in ("you win!", "[All 10]", "✓fries+", "> trend"))
    assert "FRIES accepted" in text
    assert "The host accepted FRIES." in phrases.summary(screen.view)


async def test_line_mode_says_only_what_changed(players):
    ana, bo = players
    view = view_of(bo)
    lines = list(Narrator(view).tell(bo.last("results"), 0))
    assert {"  dent (tried by you and ana)", "The host, ana, can accept them."} <= set(lines)
    amended = await amendment("fries", ana, bo)
    view.apply(amended, 0)
    assert list(Narrator(view).tell(amended, 0)) == [
        "FRIES now counts (you found it).",
        "You found 1 of 10 words (10.0%) for 2 points.",
        "1. bo: 2 points, 1 word, best FRIES; 2 in total",
        "2. ana: 1 point, 1 word, best RID; 1 in total",
        "Now you win.",
    ]


@pytest.mark.parametrize(
    ("typed", "text", "line"),
    [
        ("goo", "d", None),
        ("caf", "é", None),
        ("good", " ", "/ good "),
        ("wow", "!", "/ wow!"),
        ("", " ", "/ "),
        ("", "well done", "/ well done"),
    ],
)
async def test_text_that_is_not_part_of_a_word_becomes_chat(players, typed, text, line):
    assert results_screen(players[0]).intercept_text(text, typed) == line


def test_the_host_chats_and_accepts_a_word_in_a_terminal(start_server, terminal):
    ana = terminal("boggle-client", start_server().address, "--name", "ana")
    ana.wait_for("Press Enter")
    ana.type(ENTER)
    ana.wait_for("YOUR WORDS")
    ana.type("fries" + CTRL_D)
    ana.wait_for("1 disputed word (F2)")
    ana.type("is fries and/or dent ok?" + ENTER)
    ana.wait_for("<ana> is fries and/or dent ok?")
    ana.type(F2 + CTRL_Y)
    ana.wait_for("You found 1 of 10 words", "FRIES accepted")


async def test_ctrl_s_starts_the_round_when_all_but_the_host_are_ready(players):
    ana, bo = players
    bo.does("ready")
    await ana.table.wait(2)
    screen = results_screen(ana)
    screen.press("c-s", "")
    screen.client.ready.assert_called_once()

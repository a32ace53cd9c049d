"""Tests how the screens and line mode show the clocks and challenges."""

import re
from unittest.mock import Mock

import pytest

from netboggle.client import phrases
from netboggle.client.scrabble import narration, review
from netboggle.client.screen_catalogue import SCREENS_BY_GAME

from support.views import SCREEN, text_of, view_of


def told(view, player):
    """Return what line mode says of the player's latest `round`, without the board."""
    view.apply(player.last("round"), 0)
    lines = narration.narrate(view, player.last("round"), 0)
    return [line for line in lines if line and not line[:2].strip().isdigit() and line[0] != " "]


async def test_line_mode_tells_of_a_challenge_once(deal):
    ana, bo = await deal(ana="CATEEEE", bo="DOGSOII", settings={"challenge": "five"})
    ana.lays("8H", "TAC")
    view = view_of(ana)
    bo.tries("challenge")
    off = "bo challenged TAC. It is not a word, and comes off."
    assert told(view, ana) == [off, "It is bo's turn."]
    bo.lays("8H", "DOG")
    assert told(view, ana)[0] == "bo played 8H DOG for 10."
    ana.tries("challenge")
    stands = "ana challenged DOG. It is valid, so bo gains 5 points."
    assert told(view, ana)[0] == stands
    assert list(narration.turn_lines(view.round))[::3] == ["ana played 8H TAC for 10.", stands]


async def test_a_shared_terminal_can_challenge_the_play_that_goes_out(deal, table):
    [ana] = await deal(ana="RETAINS", size=14, settings={"challenge": "double"})
    ana.asks("share", names=["bo"])
    ana.lays("8H", "STAINER")
    view = view_of(ana)
    screen = SCREENS_BY_GAME["scrabble"].play(view, Mock(), view.round)
    screen.press("up", "")
    assert "ana went out. bo may CHALLENGE, or PASS" in text_of(screen)
    assert screen.press("enter", "challenge") == "/challenge\n"
    ana.tries("challenge")
    view.apply(ana.last("round"), 0)
    assert "bo challenged STAINER. It is not a word" in text_of(screen)
    assert "Enter shows their tiles" in text_of(screen)


async def test_the_mover_s_clock_runs_into_overtime_and_stops_in_a_pause(deal):
    ana, _ = await deal(ana="", bo="", settings={"clock": "1", "time": "0"})
    view = view_of(ana)
    view.apply(ana.last("round"), 0)
    current = view.round
    page = SCREENS_BY_GAME["scrabble"].play(view, Mock(), current).draw(SCREEN, "", 65)
    assert ("urgent", "-0:05") in [span for line in page.top for span in line]
    assert (current.seconds_until_tick(0.25), current.seconds_to_move(45)) == (0.75, 15)
    view.apply(ana.asks("pause", paused=True).last("paused"), 20)
    assert current.players_clocks(99) == "ana 0:40, bo 1:00"
    assert current.seconds_until_tick(99) is None


async def test_the_review_tells_phonies_and_lost_turns_from_passes(deal, table):
    ana, bo = await deal(ana="CATZQEE", bo="DOGSOII", settings={"challenge": "double"})
    ana.lays("8H", "TAC")
    bo.tries("challenge")
    bo.lays("8H", "DOG")
    ana.tries("challenge")
    bo.tries("pass")
    ana.lays("8H", "DOGZQ")
    bo.tries("resign")
    await table.settle()
    view = view_of(ana)
    client = Mock()
    screen = SCREENS_BY_GAME["scrabble"].results(view, client, view.round)

    def after(*keys):
        for key in keys:
            screen.press(key, "")
        return text_of(screen)

    assert re.search(r"1 TAC\* +off .*2 lost turn .*3 DOGZQ\* ", after(), re.DOTALL)
    assert "pass" not in after()
    assert "TAC is not a word. The play was challenged off." in after("down")
    assert "[T][A][C]" in after("tab")
    assert "The turn was lost to a wrong challenge." in after("down")
    assert "DOGZQ is not a word. Nobody challenged." in after("down")
    assert "✓" not in after("c-r")
    assert not {"tac", "dogzq"} & {call.args[0]["word"] for call in client.send.call_args_list}

    off, lost, stood = review.review_lines(view.round, review.Ranking.SCORE)
    assert "you had 8H TAC challenged off" in off
    assert "you lost the turn to a wrong challenge" in lost
    assert "(DOGZQ is not a word). The top valid score was" in stood


@pytest.mark.parametrize(
    ("minutes", "warning"), [("1", "10 seconds left before overtime."), ("25", "10 seconds left.")]
)
async def test_line_mode_says_which_clock_it_means(deal, minutes, warning):
    ana, _ = await deal(ana="", bo="", settings={"clock": minutes, "time": "90"})
    view = view_of(ana)
    view.apply(ana.last("round"), 0)
    assert phrases.time_left(view.round, 0).startswith("1:30 left for this turn. Clocks: ana")
    assert phrases.time_warning(view.round, 10, 0) == warning

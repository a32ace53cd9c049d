"""Tests Scrabble's typed moves, and its screens without a terminal."""

import re
from unittest.mock import Mock

import pytest

from netboggle.client.errors import ClientError, UsageError
from netboggle.client.scrabble import notation
from netboggle.client.screen_catalogue import SCREENS_BY_GAME
from netboggle.client.screens.drawing.text import Size
from netboggle.client.screens.screen import Mouse

from support.views import SCREEN, new_view, text_of, view_of


@pytest.mark.parametrize(
    ("line", "position", "word"),
    [
        ("PLACE HELLO H", "8F", "HELLO"),
        ("place hell v", "H6", "HELL"),
        ("PLACE CAT 8 H H", "8H", "CAT"),
        ("PLACE TO 8 H V BLANK T", "H8", "tO"),
        ("place  cat h8 v", "H8", "CAT"),
        ("8h toe", "8H", "tOE"),
        ("H8 To", "H8", "tO"),
        ("H8 HOlE", "H8", "HOlE"),
        ("8H HO?LE", "8H", "HOlE"),
        ("8D HAHE", "8D", "HAHE"),
        ("8D HEHE blank h", "8D", "HEhE"),
        ("8D HELH", "8D", "HELh"),
        ("16A HE", "16A", "HE"),
    ],
)
async def test_typed_plays(deal, line, position, word):
    ana, _ = await deal(ana="HELLOE?", bo="")
    move = notation.read_move(view_of(ana).round, line)
    # With too few blanks, the play is still sent, and the server says what is lacking.
    lacks_tiles = word in ("CAT", "HAHE")
    sent_word = move["word"].upper() if lacks_tiles else move["word"]
    assert (move["position"], sent_word) == (position, word)


@pytest.mark.parametrize(
    "line", ["hello", "PLACE CAT", "PLACE CAT H", "SWAP", "8H", "9H DO BLANK X", "8H ÆØ", "pass it"]
)
async def test_an_unreadable_move_is_a_usage_error(deal, line):
    ana, bo = await deal(ana="CATEEEE", bo="DOGSOI?")
    ana.lays("8G", "CAT")
    with pytest.raises(UsageError):
        notation.read_move(view_of(bo).round, line)


@pytest.mark.parametrize("typed", ["hat", "ht"])
async def test_typing_at_a_click_shows_the_score_before_it_is_played(deal, typed):
    ana, bo = await deal(ana="CATEEEE", bo="HTSOIII")
    ana.lays("8G", "CAT")
    view, client = view_of(bo), Mock()
    screen = SCREENS_BY_GAME["scrabble"].play(view, client, view.round)
    lines = text_of(screen).splitlines()
    for _ in range(2):
        screen.point(Mouse.PRESS, lines[1].index("H"), 8, "")
    shown = text_of(screen, typed)
    assert "H7 HAT scores 6" in shown
    assert [line[24:27] for line in shown.splitlines()[8:12]] == ["[H]", " A ", "[T]", "[↓]"]
    assert screen.press("enter", typed) == ""
    client.move.assert_called_once_with(
        {"type": "play", "position": "H7", "word": "HAT", "state": 1}
    )


async def test_a_shared_terminal_hides_the_rack_from_every_pane(deal, table):
    [ana] = await deal(ana="QZXJKVV")
    ana.asks("share", names=["bo"])
    view = view_of(ana)
    screen = SCREENS_BY_GAME["scrabble"].play(view, Mock(), view.round)
    screen.press("c-t", "")
    assert " Q " not in "".join(line[:48] for line in text_of(screen).splitlines())
    assert "UNSEEN 100" in text_of(screen)
    screen.press("enter", "")
    assert "J   K   Q   V   V   X   Z" in text_of(screen)
    ana.tries("pass")
    view.apply(ana.last("round"), 0)
    assert "It is bo's turn. Enter shows their tiles." in text_of(screen)
    assert "UNSEEN 100" in text_of(screen)


async def test_the_screens_draw_at_any_size(deal, table):
    ana, *_ = await deal(**{"ana": "CATEEEE", "小明" * 9: "", "cy": "", "di": ""})
    ana.lays("8G", "CAT")
    ana.asks("chat", text="well " * 40).tries("undo")
    view = view_of(ana)
    playing = SCREENS_BY_GAME["scrabble"].play(view, Mock(), view.round)
    await table.wait(90)
    for _ in range(5):
        await table.wait(90)
    await table.settle()
    finished = view_of(ana)
    results = SCREENS_BY_GAME["scrabble"].results(finished, Mock(), finished.round)
    assert re.search(r"CAT +10 swap", text_of(results))
    result_keys = ["down", "tab", "c-r", "tab", "f2"]
    for screen, keys in ((playing, ["up", "f3", "f3"]), (results, result_keys)):
        for key in keys:
            screen.press(key, "")
            for size in [SCREEN, Size(20, 8), Size(40, 19), Size(60, 22), Size(200, 60)]:
                assert text_of(screen, "cat", size)


@pytest.mark.parametrize(
    "change",
    [{"mover": 7}, {"board": ["x"]}, {"rack": "é"}, {"layout": "x"}, {"players": []}],
    ids=str,
)
async def test_a_senseless_round_is_refused_in_a_line(deal, change):
    ana, _ = await deal(ana="", bo="")
    with pytest.raises(ClientError, match="cannot be shown"):
        new_view().apply(ana.last("round") | change, 0)


async def test_the_edit_menu_shuffles_and_the_order_outlasts_a_turn(deal, monkeypatch):
    monkeypatch.setattr("random.sample", lambda tiles, count: tiles[::-1])
    ana, _ = await deal(ana="CATQXZV", bo="")
    view = view_of(ana)
    screen = SCREENS_BY_GAME["scrabble"].play(view, Mock(), view.round)
    typed = [screen.press(key, "") for key in ("f3", "down", "down", "enter")]
    assert typed[-1] == "/shuffle\n"
    screen.press("c-r", "")
    assert "Z   X   V   T   Q   C   A" in text_of(screen)
    ana.lays("8H", "CAT")
    view.apply(ana.last("round"), 0)
    assert view.round.rack.startswith("ZXVQ")

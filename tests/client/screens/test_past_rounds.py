"""Tests opening a round from the history and keeping results, with the real application."""

import asyncio
import re
from pathlib import Path

import pytest

from netboggle.client.files import PlayerFiles
from netboggle.client.screens.drawing.text import Size

from support import ON_BOARD1
from support.keyboard import keyboard_of
from support.terminal import END, ENTER, TAB

ESC = "\x1b"
CTRL_R, CTRL_S, CTRL_Y = "\x12", "\x13", "\x19"
OTHER_BOARD = "CAFE/QUIT/ZEBR/XXXA"


async def finish_round(table, *, then_board=OTHER_BOARD):
    """Ana and Zoë play a round of classic rules, in which RID is cancelled and FRIES disputed."""
    ana, zoe = table.join("ana", key="ana"), table.join("Zoë", key="zoe")
    await ana.sets(rules="classic")
    ana.does("ready"), zoe.does("ready")
    ana.finds("friend rid").guess("fries"), zoe.finds("rid frost")
    ana.does("done"), zoe.does("done")
    await ana.sets(board=then_board)
    table.commit()
    return ana, zoe


async def open_first_round(keyboard):
    await keyboard.settle()
    keyboard.app._ignore_input_until = 0.0
    await keyboard.press("/stats" + ENTER)
    keyboard.player.asks("stats")
    history = await keyboard.press(TAB)
    assert "Enter open" in history
    await keyboard.press(ENTER)
    await asyncio.gather(*keyboard.slow_requests)
    return await keyboard.press("")


async def test_a_past_round_opens_from_the_history_and_changes_nothing(table):
    ana, _ = await finish_round(table)
    async with keyboard_of(ana) as keyboard:
        await keyboard.settle()
        live_round = keyboard.view.round
        text = await open_first_round(keyboard)
        assert "round #1, " in text
        assert "2 of 9 words" in text
        assert "left" not in text
        await keyboard.press("\x1bOQ" + CTRL_Y + ENTER + CTRL_S)
        assert {message["type"] for message in keyboard.sent} <= {"review", "define", "best"}
        assert keyboard.view.round is live_round
        for size in (Size(20, 5), Size(118, 40)):
            assert len(keyboard.app._screen.draw(size, "", 0).top) == size.height - 1

        history = await keyboard.press(ESC)
        assert "[History]" in history
        assert "Ctrl-R race its ghost" in history
        await keyboard.press(CTRL_R)
        assert keyboard.sent[-1] == {"type": "solo", "kind": "ghost", "of": 1}


async def test_a_new_round_closes_it_and_a_filter_does_not_become_a_guess(table):
    ana, zoe = await finish_round(table)
    async with keyboard_of(ana) as keyboard:
        await open_first_round(keyboard)
        assert "Filter: fr" in await keyboard.press("fr")
        ana.does("ready"), zoe.does("ready")
        assert "#1" not in await keyboard.press("")
        assert keyboard.view.past is None
        assert keyboard.app._input.text == ""


async def test_an_answer_that_comes_after_a_new_round_has_started_is_dropped(table):
    ana, zoe = await finish_round(table)
    async with keyboard_of(ana) as keyboard:
        await keyboard.settle()
        keyboard.view.ask_for_past(1)
        ana.does("ready"), zoe.does("ready")
        await ana.asks_slowly("review", number=1)
        await keyboard.settle()
        assert ana.all("review")
        assert keyboard.view.past is None


async def test_an_older_server_still_gets_a_race_from_enter(table):
    ana, _ = await finish_round(table)
    async with keyboard_of(ana) as keyboard:
        keyboard.view.features.remove("review")
        await keyboard.settle()
        keyboard.app._ignore_input_until = 0.0
        ana.asks("stats")
        assert "Enter race" in await keyboard.press("/stats" + ENTER + TAB)


@pytest.mark.parametrize("from_history", [False, True])
async def test_the_results_are_kept_in_a_new_file(table, from_history):
    ana, _ = await finish_round(table)
    async with keyboard_of(ana) as keyboard:
        keyboard.view.files = PlayerFiles()
        text = await (open_first_round(keyboard) if from_history else keyboard.press(""))
        assert "/keep" in text
        keyboard.app._ignore_input_until = 0.0
        assert "The results are in my game.txt." in await keyboard.press(
            f"/keep my game.txt{ENTER}"
        )
        assert "good" in keyboard.page().bottom[-1][-1][0]
        data = Path("my game.txt").read_bytes()
        assert "exists already" in await keyboard.press(f"/keep my game.txt{ENTER}")
        assert keyboard.page().bottom[-1][-1][0] == "urgent"
        await keyboard.press(f"/keep{ENTER}/keep{ENTER}")
    assert [path.read_bytes() for path in Path().glob("boggle-*.txt")] == [data, data]

    assert data.startswith(b"\xef\xbb\xbf")
    assert data.count(b"\n") == data.count(b"\r\n")
    text = data.decode("utf-8-sig")
    results = ana.last("results")
    facts = ["classic", ana.last("round")["code"], "F  R  O  O", results["level"], "FRIEND RID"]
    for fact in [*facts, "2 of 9 words", "2. Zoë: 2 points", "fries (tried by you)"]:
        assert fact in text
    word_list = text.partition("ALL WORDS (9)")[2]
    marks = dict(re.findall(r"([A-Z]{3,}) +(\d+ ?[*+x]*)", word_list))
    assert sorted(marks) == [word.upper() for word in ON_BOARD1]
    assert (marks["FRIEND"], marks["FROST"], marks["RID"]) == ("3 *", "2 +", "1 *+x")


async def test_without_files_the_results_are_shown_and_left_for_the_terminal(table):
    ana, _ = await finish_round(table)
    async with keyboard_of(ana) as keyboard:
        await keyboard.settle()
        keyboard.app._ignore_input_until = 0.0
        assert "BOGGLE RESULTS" in await keyboard.press(f"/keep results.txt{ENTER}")
        page = keyboard.app._screen
        await keyboard.press(END)
        last_rows = page.draw(Size(20, 5), "", 0).top
        assert len(last_rows) == 4
        page.press("end", "")
        assert "TREND" in "".join(
            text for row in page.draw(Size(78, 24), "", 0).top for _, text in row
        )
        assert "Tab lists" in await keyboard.press(ESC)
        [shown] = keyboard.app.shown_texts
        assert shown.lines[0] == "BOGGLE RESULTS"
    assert not Path("results.txt").exists()

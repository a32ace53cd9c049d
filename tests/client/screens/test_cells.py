"""Text that terminals measure differently must not shift the layout, or leave cells behind."""

import re
import shutil
from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st
from prompt_toolkit.utils import get_cwidth

from netboggle.client import reports
from netboggle.client.catalogue import GAMES
from netboggle.client.screens.drawing.cells import displayable
from netboggle.client.screens.drawing.style import render
from netboggle.client.screens.drawing.text import Size, fit, overlaid, plain, width_of, wrapped
from netboggle.client.screens.panes.definition import draw_definition

from support.markers import needs_terminal
from support.processes import command
from support.terminal import CTRL_D, ENTER, ESCAPE, TAB
from support.tmux import Tmux

SHOWN = {
    "Bo🇯🇵": "BoJP",
    "a👩\u200d💻": "a👩💻",
    "b❤\ufe0f⌚\ufe0e": "b❤⌚",
    "c👍🏽": "c👍",
    "d🏽": "d?",
    "e1\ufe0f\u20e3": "e1",
    "f\u1112\u1161\u11ab": "f한",
    "g\u1161\u1112\u3164": "g???",
    "hराम": "hर?म",
    "iน\u0e33": "iน\u0e4d\u0e32",
    "je\u0301q\u0301": "jéq\u0301",
    "kq" + "\u0301" * 12: "kq" + "\u0301" * 3,
    "lשרה": "lשרה\u200e",
    "m☰\ue000\U000e0fff": "m???",
    "n🏴\U000e0067\U000e0062\U000e007f": "n🏴",
}
AWKWARD_TEXT = st.text(st.sampled_from("".join(SHOWN)) | st.characters(), max_size=20)


def drawn(line, encoding="utf-8"):
    return "".join(text for _, text in render([line], encoding))


@pytest.mark.parametrize(("text", "shown"), SHOWN.items())
def test_awkward_text(text, shown):
    assert displayable(text) == shown


@pytest.mark.parametrize(
    "text", ["小明\u3000さくら 한글", "Zoë Nguyễn Łukasz", "Ольга Νίκος", "🎉😀🐱", "พี่", "╭─╮✓…"]
)
def test_ordinary_text_is_not_changed(text):
    assert displayable(text) == text


def test_right_to_left_text_is_closed_after_its_last_letter_and_that_letters_marks():
    assert displayable("שרה דן\u05b8  12") == "שרה דן\u05b8\u200e  12"


@given(AWKWARD_TEXT, AWKWARD_TEXT, st.integers(1, 30), st.sampled_from(["utf-8", "ascii"]))
def test_a_line_is_drawn_as_wide_as_it_was_measured(first, second, width, encoding):
    line = fit([("me", first), ("", second)], width) + plain("|")
    assert get_cwidth(drawn(line, encoding)) == width + 1


@given(AWKWARD_TEXT, st.integers(2, 30))
def test_wrapped_text_fits(text, width):
    definition = draw_definition("a", [{"base": "a", "part": "", "text": text}], Size(width, 2))
    assert all(width_of(line) <= width for line in wrapped(text, width) + definition)


def test_wrapping_loses_no_wide_character():
    assert [drawn(line) for line in wrapped("你好" * 3, 8)] == ["你好你好", "你好"]


def test_a_menu_over_half_of_a_wide_character_moves_nothing():
    assert drawn(overlaid(plain("小明小明|"), 1, plain("ab"))) == " ab 小明|"


def test_an_encoding_shows_what_it_can():
    assert drawn(plain("é小│"), "latin-1") == "é??|"


def test_the_printed_leaderboard_lines_up():
    figures = {"rank": 1, "wins": 1, "rounds": 2, "mean_percent": 5}
    leaders = [{"name": name, **figures} for name in ("ana", "小明")]
    lines = reports.leaderboard_report({"leaders": leaders}, GAMES["scrabble"])
    assert get_cwidth(lines[1]) == get_cwidth(lines[2])


@pytest.mark.skipif(not shutil.which("tmux"), reason="tmux is not installed")
@needs_terminal
def test_in_tmux(start_server, connect, cleanup):
    server = start_server("--time", 0)
    room = "den🇯🇵👍🏽"
    arguments = command("boggle-client", server.address, "--name", "me🇫🇷", "--room", room)
    screen = cleanup.enter_context(closing(Tmux(arguments)))
    screen.wait_for("denJP👍", "meFR")
    # Each name holds two of the samples, so that the list of players has a row for every name.
    samples = list(SHOWN)
    names = [" ".join(samples[start : start + 2]) for start in range(0, len(samples), 2)]
    others = [connect(server) for _ in names]
    for other, name in zip(others, names, strict=True):
        other.hello(name, room=room)
        other.send("chat", text=name)
        other.send("ready")
    screen.wait_for("<n🏴> n🏴")
    screen.type(TAB * 3)
    screen.wait_for("denJP👍 (here)")
    screen.type(TAB * 5 + ENTER)
    screen.wait_for("YOUR WORDS")
    screen.type("/ " + "".join(SHOWN) * 2 + "!")
    screen.wait_for("n🏴!")
    screen.type("\x15/ Bo🇯🇵👍🏽")
    screen.wait_until(lambda text: re.search(r"(?m)^ > / BoJP👍$", text))
    assert screen.cursor_column == len(" > / BoJP") + 2
    screen.type("\x15")

    # Scores reorder the rows, so each is drawn over another. Every count must end in one column.
    for other, words in zip(others[::-1], (["rid", "ride"], ["rid"]), strict=False):
        for word in words:
            other.send("guess", word=word)

    def has_counts_in_line(text):
        lines = text.splitlines()
        [top] = [number for number, line in enumerate(lines) if "PLAYERS" in line]
        rows = lines[top + 1 : top + 2 + len(names)]
        counts = [row[-3:] for row in rows]
        expected = ["  2", "  1"] + ["  0"] * (len(rows) - 2)
        return counts == expected and set(map(get_cwidth, rows)) == {get_cwidth(lines[top])}

    screen.wait_until(has_counts_in_line)

    # The help has none of the players' text, so it must look the same before and after the results.
    screen.type("/help" + ENTER)
    help_page = screen.wait_for("/define", "Esc")
    screen.type(ESCAPE)
    screen.wait_for("YOUR WORDS")
    screen.type(CTRL_D)
    screen.wait_for("Done.")
    for other in others:
        other.send("done")
    screen.wait_for("n🏴 wins")
    screen.type("/help" + ENTER)
    screen.wait_until(lambda text: text == help_page)

"""The full-screen client, in a real terminal."""

import pytest

from support import ON_BOARD1
from support.terminal import CTRL_C, CTRL_D, DOWN, END, ENTER, RIGHT, TAB, UP


@pytest.fixture
def solo(terminal, words):
    def start(board="board1.txt", *flags, **environment):
        screen = terminal("boggle", "-b", board, "--words", words, *flags, **environment)
        screen.wait_for("YOUR WORDS")
        return screen

    return start


def test_two_players_play_a_round_and_start_another(start_server, terminal):
    address = start_server().address
    ana = terminal("boggle-client", address, "--name", "ana")
    ming = terminal("boggle-client", address, "--name", "小明<b>")
    ana.wait_for("Press Enter", "小明<b>")
    ana.type(ENTER)
    ana.wait_for("Ready. Waiting for 小明<b>.")
    ming.wait_for("✓ ready")
    ming.type(ENTER)

    ana.wait_for("YOUR WORDS 0", "0/3")
    ana.type("FRIEND" + ENTER + "dead" + ENTER)
    ana.wait_for("✓ FRIEND +3", "✗ DEAD needs the D twice", "YOUR WORDS 1", "1/1")
    assert "friend" not in ming.wait_for("ana                1").lower()
    ana.type(CTRL_D)
    ana.wait_for("Done. Waiting for 小明<b>.")
    ming.wait_for("ana (done)")
    ming.type("rid" + CTRL_D)

    ming.wait_for("ana wins", "You found 1 of 9 words (11.1%) for 1 point.", *ON_BOARD1)
    ana.wait_for("you win!", "✓friend")
    ana.type(DOWN)
    ana.wait_for("FRIEND · 3 points · you found it", "┏1━━━━┓┏2━━━━┓", "╔6════╗┏5━━━━┓")
    ana.type(TAB + TAB + END)
    ana.wait_for("[Missed 8]", "TREND · 2 points · missed")
    ana.type(ENTER)
    ming.wait_for("ana (ready)")
    ming.type(CTRL_C)
    code, left_behind = ming.wait_for_exit()
    assert code == 0
    assert "You found 1 of 9 words" in left_behind
    assert "1. ana: 3 points" in left_behind
    ana.wait_for("round 2", "YOUR WORDS 0")


def test_typing_lights_a_path_and_shows_where_it_breaks(solo):
    screen = solo()
    screen.type("fri")
    screen.wait_for("┃  F  ┃┃  R  ┃", "║  I  ║", "> fri")
    screen.type("t")
    screen.wait_for("✗ frit")


def test_a_paste_is_split_and_up_recalls(solo):
    screen = solo()
    screen.paste("rid\r\nride, Frost\ttrend")
    screen.wait_for("YOUR WORDS 4 · 6 pts")
    screen.type("friend" + ENTER)
    screen.wait_for("✓ FRIEND")
    screen.type(UP + "ly" + ENTER)
    screen.wait_for("✓ FRIENDLY +11")


def test_it_plays_at_20x5_and_comes_back(solo):
    screen = solo()
    screen.resize(20, 5)
    screen.type("rid" + ENTER + "fr")
    screen.wait_for("[F]<R> O  O", " A  E  R  E  ✓ RID", "> fr")
    screen.resize(80, 24)
    screen.wait_for("YOUR WORDS 1", "║  R  ║", "> fr")
    screen.type(CTRL_D)
    screen.wait_for("You found 1")
    screen.resize(20, 5)
    screen.wait_for("1/9 11.1%", "deal", "Enter play again")


def test_a_late_enter_does_not_dismiss_the_results(solo):
    screen = solo("board1.txt", "--time", 1)
    screen.wait_for("You found 0")
    screen.type("rid" + ENTER)
    assert "round 1" in screen.wait_for("[Mine 0]", pressing=TAB)
    screen.type(ENTER)
    screen.wait_for("round 2")


def test_no_color(solo):
    def colours(screen):
        return {
            (cell.fg, cell.bg) for row in screen.screen.buffer.values() for cell in row.values()
        }

    assert colours(solo(NO_COLOR="1")) == {("default", "default")}
    coloured = colours(solo())
    assert {background for _, background in coloured} == {"default"}
    assert len(coloured) > 1


def test_a_terminal_without_unicode_gets_ascii(solo):
    text = solo(PYTHONIOENCODING="ascii").wait_for("+-----+", "Ctrl-C")
    assert text.isascii()
    assert "?" not in text


def test_a_large_board_scrolls_and_follows_the_path(solo):
    screen = solo(("X" * 40 + "/") * 39 + "X" * 37 + "FIT")
    screen.type(DOWN + RIGHT)
    screen.wait_for("from row 3, column 3")
    screen.type("fit")
    screen.wait_for("[F][I]<T>")


def test_results_stay_up_when_the_host_stops_the_server(start_server, terminal):
    server = start_server()
    screen = terminal("boggle-client", server.address)
    screen.wait_for("YOUR WORDS", pressing=ENTER)
    server.stop()
    screen.wait_for("The host stopped the server.", *ON_BOARD1)
    screen.type(CTRL_C)
    assert screen.wait_for_exit()[0] == 0


def test_a_lost_server_leaves_the_players_words_and_one_line(start_server, terminal):
    server = start_server()
    screen = terminal("boggle-client", server.address)
    screen.wait_for("YOUR WORDS", pressing=ENTER)
    screen.type("frost" + ENTER)
    screen.wait_for("✓ FROST")
    server.process.kill()
    code, left_behind = screen.wait_for_exit()
    assert code == 2
    assert "Your words: frost" in left_behind
    assert left_behind.splitlines()[-1].startswith("boggle-client: lost the connection")

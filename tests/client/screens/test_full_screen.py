"""Tests the full-screen client in a real terminal."""

import pytest

from support import BOARD1, ON_BOARD1
from support.terminal import (
    CTRL_C,
    CTRL_D,
    CTRL_R,
    CTRL_S,
    CTRL_T,
    CTRL_X,
    DOWN,
    END,
    ENTER,
    ESCAPE,
    RIGHT,
    TAB,
    UP,
)


@pytest.fixture
def solo(terminal, words):
    """Return a function that starts a solo round in a terminal."""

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
    ana.wait_for("you win!", "✓friend", "FRIENDLY · 11 points · best common word missed")
    ana.type(UP)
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
    assert "?" not in text.replace("? hint", "")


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
    screen = terminal("boggle-client", server.address, "--reconnect", 0.5)
    screen.wait_for("YOUR WORDS", pressing=ENTER)
    screen.type("frost" + ENTER)
    screen.wait_for("✓ FROST")
    server.process.kill()
    code, left_behind = screen.wait_for_exit()
    assert code == 2
    assert "Your words: frost" in left_behind
    assert left_behind.splitlines()[-1].startswith("boggle-client: lost the connection")


def test_a_whole_match_with_two_terminals_and_a_bot(start_server, terminal):
    address = start_server().address
    ana = terminal("boggle-client", address, "--name", "ana")
    ana.wait_for("standard, 4x4")
    bo = terminal("boggle-client", address, "--name", "bo")
    bo.wait_for("ana (host)")
    bo.type("hello" + ENTER + TAB)
    bo.wait_for("Only the host, ana, can change these.")
    ana.wait_for("<bo> hello")
    ana.type(TAB + DOWN + RIGHT + ENTER)
    bo.wait_for("classic")
    ana.wait_for("> Rounds in a match", pressing=DOWN)
    ana.type(ENTER + "2" + ENTER)
    bo.wait_for("classic, 4x4, 3:00, 2 rounds")
    ana.type(TAB + ENTER + ENTER)
    ana.wait_for("  Fox  ")
    ana.type(UP + CTRL_X + ENTER)
    ana.wait_for("removed Fox", "> Owl")
    ana.type(ENTER + ENTER + "6+ x0.5" + ENTER)
    ana.wait_for("set Owl's handicap")
    ana.type(TAB + TAB + CTRL_S)
    bo.wait_for("Enter")
    ana.wait_for("round 1/2", "Owl (bot)")
    bo.type(ENTER)
    bo.wait_for("shared words cancel")

    ana.type("frost trend ride" + CTRL_D)
    bo.type("frost" + CTRL_D)
    ana.wait_for("✗frost", "✓trend")
    ana.type(TAB * 4)
    ana.wait_for("[Shared]", "cancelled: you and bo")
    ana.type(f"/set board {BOARD1}" + ENTER + ENTER)
    bo.wait_for("ana (ready)")
    bo.type(ENTER)
    ana.wait_for("round 2/2", "YOUR WORDS")
    bo.wait_for("round 2/2", "YOUR WORDS")
    ana.type("deal rides ride rid lend frost trend" + CTRL_D)
    bo.type(CTRL_D)
    ana.wait_for("you win the match!", "Enter match results")
    bo.wait_for("ana wins the match")
    bo.wait_for("You came", "Longest word", "Enter new match", pressing=ENTER)
    ana.type(CTRL_C)
    bo.wait_for("bo is now the host")


def test_the_lobby_from_the_screen(start_server, terminal, connect):
    server = start_server()
    rival = connect(server)
    rival.hello("bo", room="den", password="sesame")
    rival.send("ready")
    ana = terminal("boggle-client", server.address, "--name", "ana")
    ana.wait_for("Press Enter")
    ana.type(TAB * 3)
    ana.wait_for("> den", "locked; playing")
    ana.type(RIGHT + ENTER)
    ana.wait_for("The password of den:")
    ana.type("sesame" + ENTER)
    ana.wait_for("den · round 1", "Watching.")
    ana.type("/join attic" + ENTER)
    ana.wait_for("attic · standard", "Press Enter")


def test_dragging_turning_hints_and_the_results(solo):
    screen = solo()
    # The mouse presses on R, drags down over I and D, and is released.
    screen.type("\x1b[<0;12;5M\x1b[<32;12;8M\x1b[<32;12;11M\x1b[<0;12;11m")
    screen.wait_for("✓ RID +1")
    screen.type(CTRL_R + "??")
    screen.wait_for("letters", "┆")
    first_row = screen.text.splitlines()[4].replace("┆", "│")
    assert first_row[:29] == " │  A  ││  L  ││  Y  ││  F  │"
    screen.type(ESCAPE)
    screen.wait_for("back to the round")
    screen.type(ESCAPE)
    screen.wait_for("YOUR WORDS")
    screen.type(CTRL_D)
    screen.wait_for("(2 hints)", "FRIENDLY ·", "(adjective)")
    screen.type("nd")
    assert "frost" not in screen.wait_for("[All 4]", "Filter: nd")
    screen.type(CTRL_T * 2)
    screen.wait_for("[All 2]", "using L")
    screen.type(ENTER + TAB * 3)
    screen.wait_for("All 9", "your RID + ES")


def test_define_works_on_the_results_and_in_the_room(solo):
    screen = solo()
    screen.type("/define zebra" + ENTER)
    screen.wait_for("wait until a round is over")
    screen.type(CTRL_D)
    screen.wait_for("[Mine 0]", pressing=TAB)
    screen.type("/define Zebra" + ENTER)
    screen.wait_for("ZEBRA (noun)")
    screen.type(ESCAPE)
    screen.wait_for("Settings")
    screen.type("/define qqq" + ENTER)
    screen.wait_for("QQQ is not in the word list")
    screen.type("/define cafe" + ENTER)
    screen.wait_for("CAFE (noun)")


@pytest.mark.parametrize(("flags", "rings"), [((), True), (("--no-bell",), False)])
def test_the_bell(solo, flags, rings):
    screen = solo("board1.txt", "--time", 10.3, *flags)
    screen.wait_for("0:0")
    assert (b"\a" in screen.output) == rings

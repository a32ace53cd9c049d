"""Plays with OpenSSH's own client, in a real terminal and through pipes."""

import json
import os
from types import SimpleNamespace

import asyncssh

from support.markers import needs_openssh
from support.ssh import make_key, run_ssh
from support.terminal import CTRL_C, CTRL_D, ENTER, ESCAPE, UP

pytestmark = needs_openssh


def welcome_for(server, name, *words, **options):
    result = run_ssh(server.ssh_port, name, "json", *words, stdin="/quit\n", **options)
    assert result.returncode == 0, result
    return json.loads(result.stdout.splitlines()[0])


def test_a_visitor_plays_all_three_games_beside_a_local_client(start_ssh_server, visit, terminal):
    # The host's own settings must not reach a visitor.
    server = start_ssh_server(env={**os.environ, "NO_COLOR": "1", "TERM": "dumb"})
    ana = visit(server.ssh_port, "ana")
    ana.wait_for("Press Enter")
    assert ana.screen.buffer[0][1].fg == "blue"
    bo = terminal("boggle-client", server.address, "--name", "bo")
    bo.wait_for("ana (host)")
    bo.type(ENTER)
    ana.type(ENTER)
    ana.wait_for("YOUR WORDS 0")

    # The mouse presses on R, drags down over I and D, and is released.
    ana.type("\x1b[<0;12;5M\x1b[<32;12;8M\x1b[<32;12;11M\x1b[<0;12;11m")
    ana.wait_for("✓ RID +1")
    ana.resize(20, 5)
    ana.type("fr")
    ana.wait_for("[F]<R> O  O", "> fr")
    ana.resize(80, 24)
    ana.wait_for("YOUR WORDS 1", "║  R  ║")
    ana.type("iend" + ENTER + CTRL_D)
    bo.wait_for("ana (done)")
    bo.type(CTRL_D + CTRL_C)
    ana.wait_for("You found 2")

    ana.wait_for("[Mine 2]", pressing="\t")
    ana.type("/keep" + ENTER)
    ana.wait_for("The results")
    ana.type(ESCAPE)
    ana.wait_for("You found 2")
    ana.type("/game scrabble" + ENTER)
    ana.wait_for("SCRABBLE")
    ana.type("/bot greedy" + ENTER + ENTER)
    ana.wait_for("Your turn")
    ana.type("/resign" + ENTER)
    ana.wait_for("wins")
    ana.wait_for("Press Enter", pressing=ESCAPE)
    ana.type("/game blocks" + ENTER)
    ana.wait_for("BLOCKS")
    ana.type(ENTER)
    ana.wait_for("0 moves")
    ana.type(CTRL_C)
    code, left_behind = ana.wait_for_exit()
    assert code == 0
    assert "friend" in left_behind.lower()  # What /keep showed stays in the terminal.
    assert ana.modes == ana.modes_at_start


def test_words_choose_a_room_watching_the_scoreboard_and_line_mode(shared_server, visit):
    port = shared_server.ssh_port
    ana = visit(port, "ana", "room", "den", "plain")
    ana.wait_for("Press Enter when you are ready.")
    watcher = visit(port, "bo", "--room=den", "--watch", flags=["-oSendEnv=LC_ALL"], LC_ALL="C.646")
    board = visit(port, "teacher", "scoreboard", "room", "den")
    board.wait_for("ana", "ssh -t", f"-p {port}")
    ana.type(ENTER)
    watcher.wait_for("den - round 1", "Watching.")
    assert watcher.output.isascii()
    ana.type("frx\x7fiend" + UP + ENTER)
    ana.wait_for("friend\n+ FRIEND: 3 points")
    ana.type(CTRL_D)
    assert ana.wait_for_exit()[0] == 0
    board.wait_for("FRIEND")
    board.type(CTRL_C)
    assert board.wait_for_exit()[0] == 0

    result = run_ssh(port, "cy", "room", "attic", stdin="rid\r\nfriend")
    assert result.returncode == 0
    assert "You found 2 of 9 words" in result.stdout
    assert result.stderr == "For the full screen, start with: ssh -t\n"


def test_a_key_holds_a_name(start_ssh_server):
    server = start_ssh_server()
    first, second = make_key("first"), make_key("second")
    assert welcome_for(server, "ana", keys=[first, second])["account"] == "ana"
    assert welcome_for(server, "Ana", keys=[first])["account"] == "ana"
    assert welcome_for(server, "bo", keys=[first])["account"] == "bo"

    taken = welcome_for(server, "ana", keys=[second])
    assert taken["note"] == "The name ana belongs to another key here, so you are ana-2."
    assert welcome_for(server, "ana-2", keys=[second])["account"] == "ana-2"
    assert welcome_for(server, "ana", keys=[second])["account"] == "ana-2"
    assert welcome_for(server, "cy")["account"] is None
    assert welcome_for(server, "di", "guest", keys=[first])["account"] is None

    # Both the host key and the names outlast the server.
    server.stop()
    known = (os.path.getsize("known_hosts"), server.ssh_port)
    server = start_ssh_server("--ssh-port", server.ssh_port)
    assert welcome_for(server, "ana", keys=[first])["account"] == "ana"
    assert (os.path.getsize("known_hosts"), server.ssh_port) == known


def test_a_key_that_is_offered_but_not_proved_holds_no_name(shared_server):
    key = make_key("eve")
    assert welcome_for(shared_server, "eve", keys=[key])["account"] == "eve"
    # With only the public half, ssh offers the key but cannot sign.
    key.write_bytes(asyncssh.read_private_key(key).export_public_key())
    assert welcome_for(shared_server, "eve", keys=[key])["account"] is None


def test_passwords_are_asked_for_without_echo(start_ssh_server, visit):
    port = start_ssh_server(env={**os.environ, "BOGGLE_PASSWORD": "sesame"}).ssh_port
    ana = visit(port, "ana", "room", "den", "room-password", "mellon")
    ana.wait_for("Password:")
    ana.type("sesame" + ENTER)
    ana.wait_for("Press Enter")
    assert b"sesame" not in ana.output

    bo = visit(port, "bo", "room", "den", "password", "sesame", "plain")
    bo.wait_for("den", "Password:")
    bo.type("mellon" + ENTER)
    assert "mellon" not in bo.wait_for("Press Enter")
    bo.type(CTRL_C)
    assert bo.wait_for_exit()[0] == 130

    result = run_ssh(port, "cy")
    assert result.returncode == 2
    assert result.stderr.endswith("or type password TEXT after the host\n")


def test_a_dropped_visitor_gets_their_seat_back(start_ssh_server, visit, proxy_to):
    server = start_ssh_server()
    proxy = proxy_to(SimpleNamespace(port=server.ssh_port))
    key = make_key("ana")
    ana = visit(proxy.port, "ana", keys=[key])
    ana.wait_for("Press Enter")
    guest = visit(server.ssh_port, "bo")
    guest.wait_for("ana (host)")
    for visitor in (ana, guest):
        visitor.type(ENTER)
    for visitor in (ana, guest):
        visitor.wait_for("YOUR WORDS 0")
        visitor.type("friend" + ENTER)
        visitor.wait_for("YOUR WORDS 1")

    guest.close()
    proxy.stall()  # The gateway is not told that ana has gone.
    guest = visit(server.ssh_port, "bo")
    ana = visit(server.ssh_port, "ana", keys=[key])
    guest.wait_for("YOUR WORDS 1")
    ana.wait_for("YOUR WORDS 1")

    server.stop()
    _, left_behind = ana.wait_for_exit()
    assert "You found 1 of 9 words" in left_behind
    assert b"\x1b[?1000l" in ana.output.rpartition(b"\x1b[?1000h")[2]  # The mouse is off again.


def test_a_classmate_cannot_take_the_seat_of_a_guest_who_is_the_host(shared_server, visit):
    port = shared_server.ssh_port
    teacher = visit(port, "teacher", "plain", "room", "class")
    teacher.wait_for("Press Enter")
    visit(port, "bo", "plain", "room", "class").wait_for("Press Enter")
    teacher.close()
    visit(port, "teacher", "plain", "room", "class").wait_for("teacher-2")


def test_a_pupil_who_presses_ctrl_c_comes_back_to_a_closed_room(start_ssh_server, visit, tmp_path):
    (tmp_path / "week.txt").write_text("friend")
    server = start_ssh_server("--lesson", "week.txt")
    teacher = visit(server.ssh_port, "lee")
    teacher.wait_for("Press Enter")
    zoe = visit(server.ssh_port, "zoe")
    zoe.wait_for("lee (host)")
    teacher.type("/set newcomers closed" + ENTER)
    teacher.wait_for("closed")
    teacher.type(ENTER)
    zoe.type(ENTER)
    zoe.wait_for("WORDS 0")
    zoe.type("friend" + ENTER)
    zoe.wait_for("WORDS 1")
    zoe.type(CTRL_C)
    zoe.wait_for_exit()
    assert "zoe-2" not in visit(server.ssh_port, "zoe").wait_for("WORDS 1")


def test_a_visitor_whose_terminal_lacks_the_letters_is_told_of_plain(start_ssh_server, visit):
    server = start_ssh_server("--language", "es")
    ana = visit(server.ssh_port, "ana", flags=["-oSendEnv=LC_ALL"], LC_ALL="C.646")
    ana.wait_for("cannot show every Spanish letter", "the word plain after the host")

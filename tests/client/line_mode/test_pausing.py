"""Tests pauses and the host's commands in line mode, with real processes."""

import socket
from contextlib import closing

from support import PATIENCE
from support.processes import run
from support.terminal import ENTER
from support.wire import Wire


def test_a_script_that_is_the_host_ends_its_own_pause(start_server):
    script = "friend\n/pause\n/time\ntrend\n/pause\n"
    result = run("boggle-client", start_server("--time", 100).address, stdin=script)
    assert result.returncode == 0
    assert result.stdout.count("Paused, with 1:") == 3
    assert "You found 2 of" in result.stdout


def test_a_script_sends_again_the_words_that_a_pause_caught(cleanup, start_client):
    listener = cleanup.enter_context(socket.create_server(("127.0.0.1", 0)))
    listener.settimeout(PATIENCE)
    client = start_client(f"127.0.0.1:{listener.getsockname()[1]}")
    client.stdin.write("cat\n")
    client.stdin.close()
    server = cleanup.enter_context(closing(Wire(listener.accept()[0])))
    server.expect("hello")
    server.send("welcome", version=1, features=["pause"], name="ana", token="t")
    server.expect("ready")
    dealt = {"id": 1, "board": [list("CAT")], "seconds_left": 60, "found": []}
    server.send("round", **dealt)
    verdict = {"word": "cat", "message": "", "points": 0}

    guess = server.expect("guess")
    server.send("paused", round=1, seconds_left=60)
    server.send("verdict", id=guess["id"], valid=False, reason="paused", **verdict)
    server.send("round", **dealt)
    guess = server.expect("guess")
    assert guess["word"] == "cat"
    server.send("verdict", id=guess["id"], valid=True, **verdict)
    server.expect("done")


def test_a_script_that_comes_during_a_pause_waits_for_it(start_server, connect, start_client):
    server = start_server()
    host = connect(server)
    host.hello("bo")
    host.send("ready")
    host.expect("round")
    host.send("pause", paused=True)
    host.expect("paused")
    client = start_client(server.address, "--name", "ana")
    client.stdin.write("friend\n")
    client.stdin.flush()
    next(line for line in client.stdout if line.startswith("Paused"))
    host.send("leave")  # The script becomes the host, and must not wait for ever.
    output, _ = client.communicate("", timeout=PATIENCE)
    assert "You found 1 of" in output


def test_a_person_in_line_mode(start_server, connect, terminal):
    server = start_server()
    ana = terminal("boggle-client", server.address, "--name", "ana", "--plain")
    ana.wait_for("Press Enter")
    rival = connect(server)
    rival.hello("Bo Peep")
    rival.send("ready")
    ana.type("help" + ENTER)
    ana.wait_for("/unban NAME")
    ana.type(f"/set teams 2{ENTER}")
    ana.wait_for("You are in Team 1.")
    ana.type(f"/rename Bo Peep Bo{ENTER}/mute Bo{ENTER}")
    ana.wait_for("  Bo (muted): ready", pressing="/players" + ENTER)
    ana.type(ENTER)
    ana.wait_for("Find words")
    ana.type(f"/pause{ENTER}/board{ENTER}")
    ana.wait_for("Type /pause to go on.", "The round is paused.")
    ana.type(f"/pause{ENTER}/done{ENTER}/back{ENTER}quit{ENTER}")
    ana.wait_for("The round goes on.", "You are back in.", "x QUIT")

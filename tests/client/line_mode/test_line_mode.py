"""Tests line mode, with real processes and piped input."""

import asyncio
import json
import socket
import subprocess
from contextlib import closing
from pathlib import Path

import pytest

from netboggle.cli.client import parse_address
from netboggle.client import Client, ClientError

from support import ON_BOARD1, PATIENCE
from support.processes import assert_refused, command, run
from support.terminal import CTRL_D, ENTER
from support.wire import Wire

WELCOME = {"version": 1, "features": [], "name": "ana", "token": "t"}


def json_lines(result, kind):
    """Return the messages of one type that a successful run printed."""
    assert result.returncode == 0, result.stderr
    return [m for m in map(json.loads, result.stdout.splitlines()) if m["type"] == kind]


@pytest.fixture
def mock_server(cleanup, start_client):
    """Return a real client that has said hello, and the server's end of its connection."""
    listener = cleanup.enter_context(socket.create_server(("127.0.0.1", 0)))
    listener.settimeout(PATIENCE)
    client = start_client(f"127.0.0.1:{listener.getsockname()[1]}")
    wire = cleanup.enter_context(closing(Wire(listener.accept()[0])))
    wire.expect("hello")
    return client, wire


def finish(process):
    """End the process's input, wait for it to exit, and return its result."""
    stdout, stderr = process.communicate("", timeout=PATIENCE)
    return subprocess.CompletedProcess(process.args, process.returncode, stdout, stderr)


def test_a_past_round_is_opened_listed_and_kept(start_server):
    address = start_server("--time", 0).address
    run("boggle-client", address, "--name", "ana", stdin="friend rid\n")
    script = "/round 1\n/done\n/round 9\n/round 1\n/list mine fr\n/keep past.txt\n"
    result = run("boggle-client", address, "--name", "ana", stdin=script)
    lines = result.stdout.splitlines()
    assert "The server says: there is no round 9 in your history" in lines
    assert "From your history: round #1, " in result.stdout
    assert lines[lines.index("The results are in past.txt.") - 1] == "  friend"
    assert "The server says: round 1 has the answers to the round that is being played" in lines
    assert "FRIEND RID" in Path("past.txt").read_text(encoding="utf-8-sig")


def test_piped_words_play_a_round(start_server):
    script = "Friend, dead\n\nrid rid\n/words\n/counts\n/path rid\n/time\n/board\n/what\n"
    result = run("boggle-client", start_server("--time", 0).address, "--name", "ana", stdin=script)
    assert (result.returncode, result.stderr) == (0, "")
    expected = [
        "  F  R  O  O",
        "+ FRIEND: 3 points",
        "x DEAD needs the D twice",
        "x RID: already found",
        "Your words, 4 points (2):",
        "4 letters: 0 of 3",
        "RID: 1 R row 1 column 2; 2 I row 2 column 2; 3 D row 3 column 2.",
        "No time limit.",
        "  A  E  R  E",
        "There is no command /what. Type /help for the list.",
        "You found 2 of 9 words (22.2%) for 4 points.",
        "1. ana: 4 points, 2 words, best FRIEND; 4 in total",
        "  " + " ".join(ON_BOARD1),
    ]
    # Each search goes on from the last match, so this also checks the order.
    lines = iter(result.stdout.splitlines())
    assert [line for line in expected if line not in lines] == []


def test_json_mode_prints_only_messages_and_can_play_again(start_server):
    script = "/help\nfriend\n/done\n/ready\nzz\n"
    result = run("boggle-client", start_server().address, "--json", stdin=script)
    assert len(json_lines(result, "welcome")) == 1
    assert [verdict.get("reason") for verdict in json_lines(result, "verdict")] == [
        None,
        "too_short",
    ]
    assert [results["standings"][0]["total"] for results in json_lines(result, "results")] == [3, 3]
    assert "/quit" in result.stderr


def test_each_script_gets_the_hosts_board_and_a_long_list_loses_nothing(start_server):
    server = start_server()
    for _ in range(2):
        result = run("boggle-client", server.address, "--json", stdin="\n".join(ON_BOARD1 * 400))
        assert len(json_lines(result, "verdict")) == 3600
        assert json_lines(result, "results")[0]["percent"] == 100


def test_piped_input_in_any_encoding(start_server):
    Path("french.txt").write_text("café\ncœur\n", encoding="utf-8")
    server = start_server(defaults=("-b", "CAFE/OEUR", "--words", "french.txt"))
    arguments = command("boggle-client", server.address)
    for encoding in ("utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"):
        data = "CAFÉ\r\ncœur\r\n".encode(encoding)
        result = subprocess.run(arguments, input=data, capture_output=True, timeout=PATIENCE)
        assert b"+ CAFE: 1 point" in result.stdout, encoding
        assert b"+ COEUR: 2 points" in result.stdout, encoding


def test_solo_play_is_untimed_and_honours_block(words, tmp_path):
    (tmp_path / "block.txt").write_text("rid")
    flags = ("--words", words, "--json", "-b", "board1.txt", "--block", "block.txt", "-d", "dlb")
    result = run("boggle", *flags, stdin="rid ride")
    assert json_lines(result, "round")[0]["seconds_left"] is None
    [results] = json_lines(result, "results")
    assert (results["found"], "rid" in results["words"], result.stderr) == (["ride"], False, "")


def test_plain_mode_in_a_terminal(start_server, terminal, connect):
    server = start_server("--time", 100)
    ana = terminal("boggle-client", server.address, "--plain", "--name", "ana")
    ana.wait_for("Press Enter when you are ready.")
    bo = connect(server)
    bo.hello("bo")
    ana.wait_for("bo")
    ana.type(ENTER)
    ana.wait_for("Ready. Waiting for bo.")
    bo.send("ready")
    ana.wait_for("Round 1. 1:40 left.")
    bo.send("done")
    ana.wait_for("bo is done.")
    ana.type("frost" + ENTER + CTRL_D)
    code, output = ana.wait_for_exit()
    assert code == 0
    assert "The round is over: you win." in output
    assert "\x1b" not in output


def test_a_stopping_server_still_delivers_results(start_server, start_client):
    server = start_server()
    client = start_client(server.address)
    assert any("Round 1" in line for line in client.stdout)
    server.interrupt()
    assert client.wait(PATIENCE) == 0
    assert "All possible words (9)" in client.stdout.read()


def test_a_lost_server(start_server, start_client):
    server = start_server()
    client = start_client(server.address, "--reconnect", 0.5)
    assert any("Round 1" in line for line in client.stdout)
    server.process.kill()
    assert client.wait(PATIENCE) == 2
    [line] = client.stderr.read().splitlines()
    assert f"lost the connection to {server.address}" in line


def test_a_refused_connection():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{unused.getsockname()[1]}"
        assert_refused(run("boggle-client", address), address, "boggle-server is running")


def test_a_server_of_another_version(mock_server):
    client, wire = mock_server
    wire.send("welcome", version=2)
    assert_refused(finish(client), "version 2", "upgrade")


def test_a_server_of_another_kind(mock_server):
    client, wire = mock_server
    wire.socket.sendall(b"SSH-2.0-OpenSSH\r\n")
    assert_refused(finish(client), "does not talk like a Boggle server", "check the host and port")


def test_a_server_with_only_the_core_messages_and_unsafe_text(mock_server):
    client, wire = mock_server
    wire.send("welcome", **WELCOME | {"name": "a\x1b]0;\x07\x9b\u202ena"})
    wire.expect("ready")
    wire.send("confetti", colour="red")
    wire.send("ping")
    wire.expect("pong")
    wire.send("round", id=1, board=[["A", "Qu"]], seconds_left=None, found=[])
    wire.send("results", words=[], found=[], found_count=0, possible_count=0, percent=0, score=0)
    wire.socket.shutdown(socket.SHUT_WR)
    output = finish(client).stdout
    assert "Welcome, a]0;na." in output
    assert "This board had no words." in output


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("attic", ("attic", 2644)),
        ("attic:99", ("attic", 99)),
        (":99", ("localhost", 99)),
        ("::1", ("::1", 2644)),
        ("[::1]:99", ("::1", 99)),
    ],
)
def test_addresses(text, expected):
    assert parse_address(text) == expected


@pytest.mark.parametrize("address", ["localhost:port", "localhost:0", "2644", "tcp://localhost"])
def test_bad_addresses(address):
    assert_refused(run("boggle-client", address), "HOST[:PORT]")


async def test_leaving_while_another_task_receives(start_server):
    async with await Client.connect("127.0.0.1", start_server().port) as client:
        listener = asyncio.create_task(client.receive("results"))
        await asyncio.sleep(0)
    with pytest.raises(ClientError):
        await listener


def test_a_numbered_and_quoted_list_is_read_as_its_words(words):
    typed = '1. friend\n2) "trend"\n- frost.\n'
    result = run("boggle", "-b", "board1", "--words", words, "--json", stdin=typed)
    assert [verdict["valid"] for verdict in json_lines(result, "verdict")] == [True] * 3


def test_quitting_in_a_round_leaves_a_summary(words):
    result = run("boggle", "-b", "board1", "--words", words, stdin="friend\n/quit\n")
    assert "unfinished: you found 1 word for 3 points" in result.stdout


@pytest.mark.parametrize(
    ("arguments", "hint"),
    [
        (["boggle", "board1.txt"], "put -b before it"),
        (["boggle", "--words", "solve"], "no word list file solve"),
        (["boggle", "-d", "list.txt"], "--words"),
        (["boggle-client", "127.0.0.1", "1"], "HOST:PORT"),
    ],
)
def test_natural_mistakes_get_a_hint(arguments, hint):
    assert_refused(run(*arguments), hint)


def test_a_script_can_quit_while_others_are_not_ready(start_server, connect):
    server = start_server()
    connect(server).hello("bo")
    assert run("boggle-client", server.address, stdin="/quit").returncode == 0


def test_a_question_mark_asks_for_a_hint_from_a_keyboard(terminal, words):
    screen = terminal("boggle", "--plain", "-b", "board1.txt", "--words", words)
    screen.wait_for("Round 1")
    screen.type("?" + ENTER)
    assert "too short" not in screen.wait_for("a word starts on the")


def test_a_watcher_is_told_so(start_server, connect, terminal):
    server = start_server()
    connect(server).play("bo")
    screen = terminal("boggle-client", server.address, "--plain", "--watch")
    text = screen.wait_for("You are watching, not playing.", "You are watching this round.")
    assert "No round" not in text
    screen.type("/watch den" + ENTER)
    screen.wait_for("You are in den. You are watching, not playing.")


def test_a_game_with_no_bots_says_so():
    script = "/settings\n/bot\n/quit\n"
    assert "Blocks has no bots." in run("boggle", "blocks", stdin=script).stdout

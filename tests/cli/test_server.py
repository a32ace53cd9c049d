"""Tests a real server process, with scripted clients and bare sockets."""

import asyncio

import pytest

from netboggle.client import Client, ClientError

from support import ON_BOARD1, PATIENCE
from support.processes import assert_refused, run
from support.wire import frame


@pytest.mark.parametrize("flags", [("-d", "dlb", "-b", "board2.txt"), ("-b", "board2.txt")])
async def test_three_players_play_a_round_with_the_shipped_dictionary(start_server, flags):
    server = await asyncio.to_thread(start_server, *flags, "--players", 3, defaults=())

    async def play(guesses):
        async with await Client.connect("127.0.0.1", server.port, name="sam") as client:
            client.ready()
            assert (await client.receive("round"))["board"][2] == ["L", "*", "N", "T"]
            ids = [client.guess(word) for word in guesses]
            client.done()
            results = await client.receive("results")
            assert [(await client.receive("verdict"))["id"] for _ in ids] == ids
            return client.welcome["name"], results

    async with asyncio.timeout(PATIENCE):
        played = await asyncio.gather(play(["Friend", "abet", "qqq"]), play(["friend"]), play([]))
    assert sorted(name for name, _ in played) == ["sam", "sam-2", "sam-3"]
    outcomes = [(results["found"], results["score"]) for _, results in played]
    assert outcomes == [(["abet", "friend"], 4), (["friend"], 3), ([], 0)]
    solved = run("boggle", "solve", "board2.txt").stdout.splitlines()[:-1]
    assert all(results["words"] == [line.split()[0] for line in solved] for _, results in played)


def test_a_bare_client_can_send_a_whole_round_at_once(start_server, connect):
    wire = connect(start_server("--time", 0))
    guesses = ON_BOARD1[1:] * 300 + ON_BOARD1[:1]
    wire.socket.sendall(
        frame({"type": "hello", "version": 1, "name": "ana", "unknown": [1]})
        + frame({"type": "ready"})
        + b"".join(frame({"type": "guess", "word": word}) for word in guesses)
        + frame({"type": "done"})
    )
    assert wire.expect("welcome")["version"] == 1
    assert wire.expect("round")["seconds_left"] is None
    verdicts = [wire.expect("verdict") for _ in guesses]
    assert [verdict["word"] for verdict in verdicts] == guesses
    assert sum(verdict["valid"] for verdict in verdicts) == len(ON_BOARD1)
    assert wire.expect("results")["percent"] == 100


def test_without_a_board_dice_are_rolled_and_the_clock_ends_the_round(start_server, connect, words):
    wire = connect(start_server("--time", 0.2, defaults=("--words", words)))
    wire.hello()
    wire.send("ready")
    assert [len(row) for row in wire.expect("round")["board"]] == [4, 4, 4, 4]
    assert wire.expect("results")["found"] == []


async def test_closing_keeps_the_seat_and_leaving_gives_it_up(start_server):
    port = start_server().port
    async with asyncio.timeout(PATIENCE):
        first = await Client.connect("127.0.0.1", port, name="ana")
        first.ready()
        await first.receive("round")
        first.guess("rid")
        await first.receive("verdict")
        await first.close()
        token = first.welcome["token"]
        async with await Client.connect("127.0.0.1", port, resume=token) as second:
            assert (await second.receive("round"))["found"] == ["rid"]
        async with await Client.connect("127.0.0.1", port, name="bo", resume=token) as third:
            assert third.welcome["name"] == "bo"
        with pytest.raises(ClientError, match="closed"):
            await third.receive("round")


BAD_OPENINGS = [
    (b"GET / HTTP/1.1\r\n\r\n", "frame_too_large"),
    (frame({"type": "hello", "version": 1, "name": "n" * 5000}), "frame_too_large"),
    (b"\0\0\0\x01\xc1", "bad_frame"),
    (frame({"type": "guess", "word": "rid"}), "hello_first"),
    (frame({"type": "hello", "version": 2}), "version_mismatch"),
    (frame({"type": "hello", "version": 1, "name": 7}), "bad_message"),
    (frame({"type": "hello", "version": 1, "name": "a", "games": ["go"]}), "unsupported_game"),
]


def test_a_bad_client_gets_an_error_and_disturbs_nobody(start_server, connect):
    server = start_server()
    good = connect(server)
    good.hello()
    good.send("ready")
    good.expect("round")
    for data, code in BAD_OPENINGS:
        bad = connect(server)
        bad.socket.sendall(data)
        error = bad.expect("error")
        assert (error["code"], error["fatal"], bad.read()) == (code, True, None)

    flooder = connect(server)
    flooder.hello("bo")
    flooder.expect("round")
    flooder.send("guess", word="a" * 5_000_000)
    assert flooder.expect("error")["code"] == "frame_too_large"
    assert good.guess("rid")["valid"]
    good.send("done")
    assert good.expect("results")["found"] == ["rid"]


def test_a_valid_frame_with_a_bad_message_is_not_fatal(start_server, connect):
    wire = connect(start_server())
    wire.hello()
    for kind, fields, code in [
        ("dance\x1b", {}, "unknown_type"),
        ("guess", {"word": 5}, "bad_message"),
        ("guess", {"word": "rid", "round": []}, "bad_message"),
        ("hello", {"version": 1, "name": "bo"}, "bad_message"),
    ]:
        wire.send(kind, **fields)
        error = wire.expect("error")
        assert (error["code"], error["fatal"]) == (code, False)
        assert error["message"].isprintable()
    wire.send("pong")
    wire.send("ping")
    wire.expect("pong")


def test_ctrl_c_delivers_results_and_exits_cleanly(start_server, connect):
    server = start_server()
    wire, silent = connect(server), connect(server)
    wire.hello("a\x1b[31m%s\nna")
    wire.send("ready")
    wire.expect("round")
    wire.guess("friend")
    server.interrupt()
    assert wire.expect("results")["score"] == 3
    assert wire.expect("error")["code"] == silent.expect("error")["code"] == "server_stopping"
    wire.close()
    server.process.wait(PATIENCE)
    assert server.process.returncode == 0
    assert "a[31m%s na joined" in server.stop()


def test_a_port_in_use(start_server, words):
    port = start_server().port
    flags = ("--port", port, "-b", "board1", "--words", words)
    result = run("boggle-server", "--host", "127.0.0.1", *flags)
    assert_refused(result, f"port {port} is in use", "--port")


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["-b", "nine.txt"], "no board file nine.txt"),
        (["-b", "ABC/DE"], "has 2 tiles"),
        (["--words", "none.txt"], "no word list file none.txt"),
        (["--block", "."], "is a folder"),
        (["-d", "hash"], "not one of simple, dlb, packed"),
        (["--time", "-1"], "--time"),
        (["--time", "nan"], "--time"),
        (["--port", "65536"], "--port"),
        (["--players", "0"], "--players"),
    ],
)
def test_bad_flags(flags, cause):
    assert_refused(run("boggle-server", "--host", "127.0.0.1", "--port", 0, *flags), cause)

"""Real servers that are killed, suspended and starved of disk, and come back."""

import asyncio
import itertools
import json
import signal
import sqlite3
from contextlib import closing
from random import Random

import pytest

from netboggle.server.store.database import FILE_NAME

from support import PATIENCE
from support.markers import needs_limits, needs_signals
from support.platforms import DATA_FOLDER, KEY_FOLDER, KILL
from support.processes import assert_refused, limit_file_size, run

USUAL_FILE = DATA_FOLDER / FILE_NAME


async def test_no_acknowledged_word_is_lost_or_doubled_wherever_the_server_is_killed(
    start_server, join, tmp_path
):
    words = ["".join(letters) for letters in itertools.product("abcdefgh", repeat=4)]
    (tmp_path / "many.txt").write_text("\n".join(words))
    flags = ("-b", "****/", "--words", tmp_path / "many.txt", "--time", 0, "--max-rate", 0)
    server, random = await asyncio.to_thread(start_server, defaults=flags), Random(5)
    acknowledged, progress, stopping = {}, asyncio.Event(), False

    async def play(client):
        mine, unsent = acknowledged.setdefault(client, []), iter(words[1:])
        client.ready()
        await client.receive("round")
        waiting = {client.guess(word) for word in itertools.islice(unsent, 3)}
        while waiting:
            message = await client.receive("verdict", "round")
            if message["type"] == "round":
                assert message["found"][: len(mine)] == mine
                continue
            assert message["valid"], message
            waiting.remove(message["id"])
            mine.append(message["word"])
            progress.set()
            if not stopping:
                waiting |= {client.guess(word) for word in itertools.islice(unsent, 1)}
        client.done()
        assert (await client.receive("results"))["found"] == mine

    rooms = ["main"] * 4 + ["den"] * 2
    async with asyncio.TaskGroup() as players:
        for client in [await join(server, room=room, reconnect=PATIENCE) for room in rooms]:
            players.create_task(play(client))
        for _ in range(5):
            for _ in range(random.randrange(5, 80)):
                progress.clear()
                await progress.wait()
            await asyncio.sleep(random.random() / 200)
            server.end_with(KILL)
            server = await asyncio.to_thread(start_server, "--port", server.port, defaults=flags)
        stopping = True
    assert sum(map(len, acknowledged.values())) > 25


@pytest.mark.parametrize("number", [pytest.param(signal.SIGTERM, marks=needs_signals), KILL])
def test_a_round_is_suspended(start_server, connect, number):
    server = start_server()
    wire = connect(server)
    token, dealt = wire.play()
    wire.guess("friend")
    code = server.end_with(number)
    if number != KILL:
        assert (code, wire.expect("error")["code"]) == (0, "server_suspended")

    elsewhere = connect(start_server())
    assert elsewhere.hello(resume=token)["token"] != token
    back = connect(start_server("--port", server.port))
    assert back.hello(resume=token)["token"] == token
    again = back.expect("round")
    assert (again["id"], again["found"]) == (dealt["id"], ["friend"])


def test_ctrl_c_leaves_nothing_to_come_back_to(start_server, connect):
    server = start_server()
    wire = connect(server)
    token, _ = wire.play()
    wire.guess("friend")
    server.end_with(signal.SIGINT)
    new_token, dealt = connect(start_server("--port", server.port)).play(resume=token)
    assert (new_token != token, dealt["found"]) == (True, [])
    assert "friend" in run("boggle", "stats", "--round", 1).stdout


def test_a_script_plays_on_across_a_restart_or_gets_the_new_board(start_server, start_client):
    def say(line):
        print(line, file=client.stdin, flush=True)

    def hear(kind):
        return next(m for m in map(json.loads, client.stdout) if m["type"] == kind)

    server = start_server()
    client = start_client(server.address, "--json")
    say("friend")
    hear("verdict")
    server.end_with(KILL)
    say("frost")
    server = start_server("--port", server.port)
    assert hear("round")["found"] == ["friend"]
    assert hear("verdict")["valid"]

    server.end_with(KILL)
    start_server("--port", server.port, "-b", "QUIT/")
    assert hear("round")["board"] == [["Q", "U", "I", "T"]]
    say("quit")
    client.stdin.close()
    assert (hear("results")["found"], client.wait(PATIENCE)) == (["quit"], 0)


@needs_limits
async def test_a_full_disk_stops_the_server_with_nothing_acknowledged_lost(start_server, join):
    server = await asyncio.to_thread(start_server, "--time", 0)
    client = await join(server, reconnect=PATIENCE)
    client.ready()
    await client.receive("round")
    client.guess("friend")
    await client.receive("verdict")
    limit_file_size(1, server.process.pid)
    client.guess("frost")
    assert (await client.receive("error", "verdict"))["code"] == "server_suspended"
    assert await asyncio.to_thread(server.process.wait, PATIENCE) == 2
    assert "is the disk full" in server.stop().splitlines()[-1]

    await asyncio.to_thread(start_server, "--time", 0, "--port", server.port)
    assert (await client.receive("round"))["found"] == ["friend"]
    assert (await client.receive("verdict"))["valid"]


def test_a_word_waits_until_it_is_stored_and_so_does_the_clock(start_server, connect):
    wire = connect(start_server("--time", 2))
    wire.play()
    with closing(sqlite3.connect(USUAL_FILE, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        wire.send("guess", word="friend")
        wire.socket.settimeout(2.5)
        with pytest.raises(TimeoutError):
            any(b"verdict" in data for data in iter(lambda: wire.socket.recv(4096), b""))
        other.execute("ROLLBACK")
    wire.socket.settimeout(PATIENCE)
    assert wire.expect("verdict")["valid"]
    assert wire.expect("round")["seconds_left"] > 1
    assert wire.guess("frost")["valid"]


def test_a_killed_solo_game_reaches_the_history_and_a_sleeping_one_goes_on(terminal, words):
    def rounds_after_a_look_in():
        run("boggle", "--words", words, "--name", "bo", stdin="/quit")
        return json.loads(run("boggle", "stats", "ana", "--json").stdout)["rounds"]

    screen = terminal("boggle", "-b", "board1.txt", "--words", words, "--name", "ana")
    screen.wait_for("YOUR WORDS")
    screen.type("friend\r")
    screen.wait_for("✓ FRIEND")
    screen.process.send_signal(signal.SIGSTOP)
    assert rounds_after_a_look_in() == 0
    screen.process.kill()
    screen.process.wait()
    assert rounds_after_a_look_in() == 1


def test_a_round_belongs_to_its_port_whatever_the_host(start_server, connect):
    server = start_server()
    token, _ = connect(server).play()
    server.end_with(KILL)
    with closing(sqlite3.connect(USUAL_FILE, isolation_level=None)) as database:
        for table in ("servers", "rooms", "log"):
            database.execute(f"UPDATE {table} SET address = '0.0.0.0 {server.port}'")
    assert connect(start_server("--port", server.port)).hello(resume=token)["token"] == token


def test_the_rounds_of_a_server_that_stays_away_reach_the_history(start_server, connect):
    server = start_server()
    wire = connect(server)
    wire.play()
    wire.guess("friend")
    server.end_with(KILL)
    with closing(sqlite3.connect(USUAL_FILE, isolation_level=None)) as database:
        database.execute("UPDATE servers SET seen_at = seen_at - 2 * 3600")
        start_server()
        assert database.execute("SELECT count(*) FROM rooms").fetchone() == (0,)
    assert "ana: 3 points" in run("boggle", "stats", "--round", 1).stdout


@pytest.mark.parametrize(
    "program",
    [["boggle"], ["boggle", "stats"], ["boggle-server", "--host", "127.0.0.1", "--port", 0]],
)
def test_a_damaged_database_gets_one_line(tmp_path, program):
    (tmp_path / FILE_NAME).write_text("not a database" * 99)
    assert_refused(run(*program, "--data", tmp_path), FILE_NAME, "damaged")


def test_with_nowhere_to_keep_anything_solo_play_goes_on(tmp_path, words):
    for folder in (DATA_FOLDER, KEY_FOLDER):
        (tmp_path / folder.parts[0]).write_text("in the way")
    result = run("boggle", "-b", "board1.txt", "--words", words, stdin="friend")
    assert (result.returncode, "You found 1 of" in result.stdout) == (0, True)
    assert ["nothing will be kept" in result.stderr, "as a guest" in result.stderr] == [True, True]
    assert_refused(
        run("boggle", "-b", "board1", "--words", words, "--data", DATA_FOLDER.parts[0]),
        "not a folder",
    )

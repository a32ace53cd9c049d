"""Tests of each rule set, played by scripted clients against a real server."""

import asyncio
import json
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from netboggle.client import Client

from support import PATIENCE
from support.processes import assert_refused, command, run

BOARD = "ABCD/HGFE/IJKL/PONM"
SNAKE = "abcdefghijklmnop"


@pytest.fixture
def snake():
    Path("snake").write_text("\n".join(SNAKE[:length] for length in range(3, 12)))
    return "snake"


@pytest.mark.parametrize(
    ("rules", "side", "seconds", "scores"),
    [
        # Ana finds words of 3, 5 and 10 letters; Bo of 5 and 7; Cy of 4.
        ("standard", 4, 180, [14, 7, 1]),
        ("classic", 4, 180, [12, 5, 1]),
        ("big", 5, 180, [11, 5, 1]),
        ("superbig", 6, 240, [20, 5, 1]),
        ("wordhunt", 4, 80, [3900, 2600, 400]),
        ("coop", 4, 180, [20, 20, 20]),
    ],
)
async def test_three_clients_get_the_scores_that_the_rule_set_gives(
    start_server, snake, rules, side, seconds, scores
):
    flags = ("--rules", rules, "--players", 3, "-b", BOARD, "--words", snake)
    server = await asyncio.to_thread(start_server, *flags, defaults=())

    async def play(*lengths):
        async with await Client.connect("127.0.0.1", server.port) as client:
            client.ready()
            assert (await client.receive("round"))["seconds"] == seconds
            for length in lengths:
                client.guess(SNAKE[:length])
            client.done()
            score = (await client.receive("results"))["score"]
            client.ready()
            assert len((await client.receive("round"))["board"]) == side
            return score

    async with asyncio.timeout(PATIENCE):
        assert await asyncio.gather(play(3, 5, 10), play(5, 7), play(4)) == scores


def test_solve_score_and_generate_take_rules(words):
    flags = ("--words", words, "--rules")
    assert (
        json.loads(run("boggle", "solve", "board1", "--json", *flags, "big").stdout)["count"] == 8
    )
    assert (
        run("boggle", "score", *flags, "wordhunt", stdin="FROO/YIES/LDNT/AERE").stdout == "7300 9\n"
    )
    assert run("boggle", "generate", *flags, "superbig").stdout.count("/") == 5


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--rules chess", "wordhunt"),
        ("--bots 9", "0 to 8"),
        ("--bots sly", "expert"),
        ("--code ABCDE", "round code"),
    ],
)
def test_bad_flags_are_refused(flags, cause):
    assert_refused(run("boggle", *flags.split()), cause)


def test_common_words_are_counted_apart_with_the_shipped_dictionary():
    output = run("boggle", "-b", "board1", "--json", stdin="friend aedes").stdout
    [results] = [m for m in map(json.loads, output.splitlines()) if m["type"] == "results"]
    assert "friend" in results["common"]
    assert set(results["common"]) < set(results["words"]) - {"aedes"}
    assert results["common_percent"] == pytest.approx(100 / len(results["common"]))


def test_a_script_can_set_up_play_and_review_a_round(start_server):
    script = """
        /hint
        /done
        /join den sesame
        /set rules classic
        /set hints on
        /set size huge
        /bot expert
        /handicap Owl 8+
        /settings
        /rooms
        /say hello
        /start
        friend friendly ride
        /rotate
        /hint
        /done
        /list missed st
        /define rides
    """
    result = run("boggle-client", start_server().address, "--name", "ana", stdin=script)
    assert (result.returncode, result.stderr) == (0, "")
    expected = [
        "hints are off",
        "You are in den",
        "ana changed rules: classic",
        "'huge' is not a size",
        "rules: classic.",
        "den: locked; 2 players; boggle: classic, 4x4, 3:00",
        "<ana> hello",
        "Rules: classic: shared words cancel.",
        "A  L  Y  F",
        "Hint (row",
        "1. ana (1 hint): 4 points",
        "friendly (cancelled: you and Owl)",
        "rides (your RIDE + S)",
        "boggle --code 115HE-ER84J-B3DK0-4H47",
        "  frost",
        "RIDES (RIDE, verb)",
    ]
    lines = iter(result.stdout.splitlines())
    # Each search goes on from the last match, so the parts must appear in this order.
    missing = [part for part in expected if not any(part in line for line in lines)]
    assert missing == [], result.stdout


def test_a_locked_room_says_what_to_do_and_a_watcher_gets_the_results(start_server, connect):
    server = start_server()
    ana = connect(server)
    ana.hello(room="den", password="sesame")
    assert_refused(run("boggle-client", server.address, "--room", "den"), "--password")
    flags = ("--room", "den", "--password", "sesame", "--watch")
    with ThreadPoolExecutor() as pool:
        watching = pool.submit(run, "boggle-client", server.address, *flags)
        while not ana.expect("roster")["watchers"]:
            pass
        ana.send("ready")
        ana.expect("round")
        ana.guess("friend")
        ana.send("done")
    assert "1. ana: 3 points" in watching.result().stdout


def test_a_script_can_start_without_a_slow_player_and_is_ready_in_a_new_room(start_server, connect):
    server = start_server()
    with subprocess.Popen(
        command("boggle-client", server.address),
        encoding="utf-8",
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
    ) as host:
        host.stdin.write("/done\n")
        host.stdin.flush()
        assert any("To play this round again" in line for line in host.stdout)
        connect(server).hello("dawdler")
        output, _ = host.communicate("/ready\n/start\n/done\n/join den\nfriend\n", PATIENCE)
    assert "Round 2" in output
    assert "You found 1 of 9" in output

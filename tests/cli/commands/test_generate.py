"""Tests `boggle generate` by running the real command."""

import json

import pytest

from netboggle.server import kernel

from support.processes import assert_refused, run, run_without_kernel
from support.terminal import CTRL_C

# Scripts rely on these. A change that alters them breaks every seed that anyone has noted down.
# The last two depend on the shipped words, and may change only when those do.
BOARDS_BY_FLAGS = {
    "--count 2": "TXNF/WHOL/ACIN/ETOR PBSE/GRCS/HGTR/WHSN",
    "--size 6x6 --wildcards 1": "NUTDGS/AO*EAA/TJHITA/RIUURA/OEThZCH/EOIPPC",
    "--size cross --hide quiz --long-word 9": "EO.UI/AUIZQ/.SOE./GDCTH/OH.AW",
    "--difficulty easy --min-words 450 --use-every-tile": "BADF/RISE/HATR/PTNE",
}


@pytest.mark.parametrize("conditions", BOARDS_BY_FLAGS)
def test_a_seed_gives_the_same_boards_for_ever_with_or_without_the_kernel(conditions):
    arguments = ("generate", "--seed", 7, "--seconds", 25, *conditions.split())
    assert run("boggle", *arguments).stdout.split() == BOARDS_BY_FLAGS[conditions].split()
    assert run_without_kernel(*arguments).stdout.split() == BOARDS_BY_FLAGS[conditions].split()


def test_generated_boards_feed_score(words):
    boards = run("boggle", "generate", "--count", 20, "--min-words", 2, "--words", words).stdout
    scores = run("boggle", "score", "--words", words, stdin=boards).stdout.splitlines()
    assert len(set(boards.split())) == len(scores) == 20
    assert all(int(line.split()[1]) >= 2 for line in scores)


@pytest.mark.parametrize(
    ("conditions", "cause"),
    [
        ("--min-words 15 --seconds 0.1", "at least 15 words"),
        ("--size huge", "not a size"),
        ("--best --hide friend", "no condition but --size"),
        ("--difficulty silly", "easy"),
    ],
)
def test_refusals(words, conditions, cause):
    assert_refused(run("boggle", "generate", "--words", words, *conditions.split()), cause)


def test_best_stops_on_time(words):
    result = run("boggle", "generate", "--best", "--seconds", 0.2, "--words", words)
    points = run("boggle", "score", "--words", words, stdin=result.stdout).stdout.split()[0]
    assert result.stderr.splitlines()[-1].startswith(f"{points} point")


def test_ctrl_c_prints_the_best_so_far(words, terminal):
    search = terminal("boggle", "generate", "--best", "--seconds", 999, "--words", words)
    search.wait_for("s left", "tried; best")
    search.type(CTRL_C)
    assert search.wait_for_exit()[0] == 0
    board, summary = search.text.strip().splitlines()
    assert board.count("/") == 3
    assert "the best of" in summary


def test_the_server_rolls_boards_that_meet_the_conditions(start_server, words, connect):
    conditions = ("--size", "3x5", "--hide", "friendly", "--wildcards", 2)
    player = connect(start_server(*conditions, defaults=("--words", words)))
    player.hello("ana")
    for _ in range(2):
        player.send("ready")
        board = player.expect("round")["board"]
        assert (len(board), sum(row.count("*") for row in board)) == (3, 2)
        player.send("done")
        assert "friendly" in player.expect("results")["words"]


def test_a_server_refuses_impossible_conditions_before_it_listens(words):
    flags = ("--host", "127.0.0.1", "--port", 0, "--words", words, "-b", "board1")
    assert_refused(run("boggle-server", *flags, "--hide", "cat"), "cannot hide CAT")


@pytest.mark.skipif(not kernel.AVAILABLE, reason="this install has no C kernel")
@pytest.mark.parametrize("backend", ["simple", "packed"])
def test_a_round_on_sixteen_wildcards(backend):
    result = run("boggle", "-b", "*" * 16, "-d", backend, "--json", stdin="zebra qzx")
    [results] = [m for m in map(json.loads, result.stdout.splitlines()) if m["type"] == "results"]
    assert results["found"] == ["zebra"]
    assert len(results["words"]) == results["possible_count"] > 250_000

"""Tests Scrabble through the real commands, sockets and terminals."""

import json
import re
import signal
from pathlib import Path

import pytest

from support.markers import needs_signals
from support.platforms import KILL
from support.processes import assert_refused, run, run_without_kernel
from support.terminal import CTRL_C, CTRL_S, DOWN, ENTER, RIGHT

CTRL_L, CTRL_Y, CTRL_Z, F2 = "\x0c", "\x19", "\x1a", "\x1bOQ"
RECORD = "#player1 ana\n#player2 bo\n>ana: CAT 8G CAT +10 10\n>bo: S? - +0 0\n"


@pytest.fixture
def all_pairs(tmp_path):
    """Return the flags for a word list of every pair of letters, so that any rack has a play."""
    letters = "abcdefghijklmnopqrstuvwxyz"
    path = tmp_path / "pairs.txt"
    path.write_text("\n".join(a + b for a in letters for b in letters))
    return "--words", path


def messages(result, kind):
    """Return the messages of this type that a successful --json run printed."""
    assert result.returncode == 0, result.stderr
    return [each for each in map(json.loads, result.stdout.splitlines()) if each["type"] == kind]


def test_replay_and_moves(tmp_path):
    (tmp_path / "game.gcg").write_text(RECORD)
    (tmp_path / "few.txt").write_text("cat\ncats\nas\n")
    replayed = run("boggle", "scrabble", "replay", "game.gcg", "--json")
    assert json.loads(replayed.stdout) == {"scores": {"ana": 10, "bo": 0}, "mismatches": []}
    assert " C  A  T" in run("boggle", "scrabble", "replay", "game.gcg").stdout
    moves = ("scrabble", "--json", "moves", "game.gcg", "--turn", 1, "--words", "few.txt")
    found = json.loads(run("boggle", *moves).stdout)
    assert (found["count"], found["moves"][0]) == (5, {"position": "J7", "word": "aS", "score": 7})
    assert json.loads(run_without_kernel(*moves).stdout) == found
    assert json.loads(run("boggle", *moves, "--rack", "q").stdout) == {"count": 0, "moves": []}


def test_moves_by_worth_count_the_kept_tiles_and_list_swaps(tmp_path):
    (tmp_path / "game.gcg").write_text(RECORD)
    (tmp_path / "few.txt").write_text("cat\ncats\n")
    moves = ("scrabble", "moves", "game.gcg", "--turn", 1, "--words", "few.txt", "--by", "worth")
    found = json.loads(run("boggle", *moves, "--rack", "SQVVUUW", "--json").stdout)
    assert found["count"] == 1 + 71  # CATS, and each different set of the tiles.
    worths = [move["worth"] for move in found["moves"]]
    assert worths == sorted(worths, reverse=True)
    assert (found["moves"][0]["swap"], found["moves"][0]["kept"]) == ("QUUVVW", "S")
    [play] = [move for move in found["moves"] if "word" in move]
    assert (play["word"], play["score"], play["kept"]) == ("CATS", 6, "QUUVVW")
    listed = run("boggle", *moves, "--rack", "SQVVUUW", "--top", 1).stdout
    assert "1 play and 71 swaps" in listed
    assert re.search(r"0  swap QUUVVW +keeps S\n$", listed)


def test_a_match_repeats_with_its_seed():
    match = ("boggle", "scrabble", "match", "easy", "greedy", "--games", 4, "--seed", 7, "--json")
    first = json.loads(run(*match).stdout)
    assert (first["games"], first["wins"]) == (4, [0, 4])
    assert json.loads(run(*match, "--jobs", 1).stdout) == first


def test_both_sides_of_a_deal_even_out_between_equal_bots(all_pairs):
    match = ("boggle", "scrabble", "match", "greedy", "greedy", "--games", 2, *all_pairs)
    first, second = json.loads(run(*match, "--both-sides", "--json").stdout)["mean_scores"]
    assert first == second > 0


def test_champion_plays_in_a_room(all_pairs):
    flags = ("boggle", "scrabble", "--players", "ana,champion", *all_pairs)
    played = run(*flags, stdin="pass\npass\n").stdout
    assert re.search(r"Owl (played|swapped)", played), played
    assert "plays as expert" not in played


def test_without_the_kernel_champion_says_that_it_plays_as_expert(words):
    note = "Without the C kernel, champion plays as expert."
    flags = ("scrabble", "--players", "ana,champion", "--words", words)
    assert note in run_without_kernel(*flags, stdin="").stdout
    match = ("scrabble", "match", "champion", "easy", "--games", 1, "--words", words)
    assert note in run_without_kernel(*match).stderr


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        (["replay", "none.gcg"], "no game record file none.gcg"),
        (["moves", "game.gcg", "--turn", 3], "2 lines that start with >"),
        (["moves", "short.gcg", "--turn", 2], "1 line that starts with >"),
        (["moves", "game.gcg", "--turn", 2], "give one with --rack"),
        (["moves", "game.gcg", "--turn", 0, "--rack", "ABCDEFGH"], "1 to 7 letters"),
        (["match", "easy", "hard"], "easy, greedy, expert"),
        (["match", "easy", "easy", "--seed", 2**64], "--seed"),
        (["--players", "ana"], "2 to 4 players"),
        (["--players", "easy,expert"], "must be a person"),
        (["--layout", "round"], "corner-star"),
        (["--open", "game.gcg"], "not a game saved by netboggle"),
        (["--load", "sunday"], "no saved game 'sunday'"),
        (["relpay"], "not a command"),
    ],
)
def test_bad_input(tmp_path, words, arguments, why):
    (tmp_path / "game.gcg").write_text(RECORD)
    (tmp_path / "short.gcg").write_text(RECORD.partition(">bo")[0])
    assert_refused(run("boggle", "scrabble", *arguments, "--words", words), why)


def test_a_script_plays_in_turn_and_resigns_at_its_end(all_pairs):
    script = "pass\nPLACE QQQ H\nhint\n/done\n/export out.gcg\n/export out.gcg\n"
    played = run("boggle", "scrabble", "--name", "ana", *all_pairs, stdin=script).stdout
    expected = (
        r"ana passed.*Owl played.*Only the first.*Hint: \w+ \w+ scores.*Owl wins.*exists already"
    )
    assert re.search(expected, played, re.DOTALL), played
    scores = json.loads(run("boggle", "scrabble", "replay", "out.gcg", "--json").stdout)["scores"]
    assert f"1. Owl: {scores['Owl']} point" in played
    assert "1 round" in run("boggle", "stats", "ana", "--game", "scrabble").stdout
    assert ">ana: " in run("boggle", "stats", "--round", 1).stdout
    assert_refused(run("boggle", "--ghost", 1), "has no ghosts")


def test_a_file_and_the_autosave_go_on_where_they_stopped(all_pairs, tmp_path):
    def play(script, *flags):
        return messages(
            run("boggle", "scrabble", "--json", *all_pairs, *flags, stdin=script), "round"
        )

    left = play("pass\npass\n/savefile game.json\nEXIT\n", "--players", "ana,bo,easy")[-1]
    resumed = play("", "--load")[0]
    assert play("", "--load")[0]["turns"] == resumed["turns"]
    opened, *_, undone = play("undo\nEXIT\n", "--open", "game.json", "--name", "cy")
    for field in ("board", "rack", "turns"):
        assert resumed[field] == opened[field] == left[field]
    assert [each["name"] for each in opened["players"]] == ["cy", "bo", "Owl"]
    assert (len(left["turns"]), len(undone["turns"])) == (3, 1)

    path = tmp_path / "game.json"
    text = path.read_text()
    for damaged, why in (
        (text[:-40], "damaged"),
        (text.replace('"pass"', '"resign"'), "damaged"),
        (text.replace('"version": 1', '"version": 3'), "newer"),
    ):
        path.write_text(damaged)
        assert_refused(run("boggle", "scrabble", "--open", path), "game.json", why)


def test_a_save_never_replaces_another_kind_of_file(all_pairs):
    before = all_pairs[1].read_text()
    played = run(
        "boggle", "scrabble", *all_pairs, stdin="/savefile pairs.txt\n/savefile no/where\n"
    )
    assert "is not a saved game" in played.stdout
    assert f"Cannot write {Path('no/where')}" in played.stdout
    assert all_pairs[1].read_text() == before


@pytest.mark.parametrize(
    "stop", [signal.SIGINT, pytest.param(signal.SIGTERM, marks=needs_signals), KILL]
)
async def test_a_game_survives_any_restart(start_server, join, all_pairs, stop):
    flags = ("--game", "scrabble", "--bots", 1, "--hints", *all_pairs)
    server = start_server(defaults=flags)
    ana = await join(server, games=["scrabble"], reconnect=30)
    ana.ready()
    await ana.receive("round")
    ana.send({"type": "hint"})
    ana.move({"type": "play", **(await ana.receive("hint"))["play"]})
    while len((before := await ana.receive("round"))["turns"]) < 2:
        pass
    server.end_with(stop)
    await ana.receive("connection")
    ana.move({"type": "pass"})
    start_server("--port", server.port, defaults=all_pairs)
    after = await ana.receive("round")
    assert (after["board"], after["rack"]) == (before["board"], before["rack"])
    assert (await ana.receive("round"))["turns"][2]["kind"] == "pass"


def test_two_terminals_from_the_lobby_to_the_review(start_server, terminal, all_pairs, tmp_path):
    (tmp_path / "bare.xml").write_text('<board name="Bare"/>')
    address = start_server(defaults=all_pairs).address
    ana = terminal("boggle-client", address, "--name", "ana", NO_COLOR="1")
    ana.wait_for("standard, 4x4")
    bo = terminal("boggle-client", address, "--name", "bo")
    bo.wait_for("ana (host)")
    ana.type("/game scrabble" + ENTER)
    ana.wait_for("SCRABBLE")
    ana.type("/layout bare.xml" + ENTER)
    bo.wait_for("Bare, 1:30 a turn")
    ana.type(ENTER)
    bo.type(ENTER)
    rack = ana.wait_for("Your turn", "^C leave").splitlines()[18].replace("?", "").split()
    word = "".join(rack[:2])
    ana.type(RIGHT + word)
    ana.wait_for(f"8H {word} scores")
    ana.type(ENTER)
    bo.wait_for(f"ana 8H {word}", "Your turn")

    ana.type(CTRL_S + "sunday" + ENTER + CTRL_Z)
    bo.wait_for("ana asks to take back")
    ana.wait_for("Waiting for bo to agree")
    bo.type("yes" + ENTER)
    assert "ana 8H" not in ana.wait_for("Your turn")
    ana.type(CTRL_Y)
    bo.wait_for("ana asks to redo")
    ana.wait_for("to agree to the redo")
    bo.type("no" + ENTER)
    ana.wait_for("Your turn")
    ana.type(CTRL_L)
    ana.wait_for(". sunday")
    ana.type(ENTER)
    bo.wait_for("wants to load")
    bo.type("/load" + ENTER)
    bo.wait_for(f"ana 8H {word}", "loaded")

    bo.type("resign" + ENTER)
    ana.wait_for("you win!", "bo resigned", "PLAYED")
    ana.type(DOWN)
    ana.wait_for(f"Played  8H {word}")
    ana.type(F2)
    ana.wait_for("Export as GCG")
    ana.wait_for("> /export", pressing=ENTER)
    ana.type("out.gcg" + ENTER)
    ana.wait_for("record is in out.gcg")
    assert "#description netboggle-layout" in (tmp_path / "out.gcg").read_text()
    ana.type(CTRL_C)
    assert "bo resigned, and you win" in ana.wait_for_exit()[1]


def test_alone_it_asks_for_the_players_and_the_board(terminal, all_pairs):
    screen = terminal("boggle", "scrabble", *all_pairs)
    screen.wait_for("Players [")
    screen.type("ana" + ENTER)
    screen.wait_for("That will not do")
    screen.type("ana bo expert" + ENTER)
    screen.wait_for("Board [standard]")
    screen.type("diagonal" + ENTER)
    screen.wait_for("Diagonal", "Owl (expert)", "It is ana's turn. Enter shows their tiles.")
    screen.type(ENTER + "pass" + ENTER)
    screen.wait_for("It is bo's turn. Enter shows")
    screen.type(ENTER + "exit" + ENTER)
    assert screen.wait_for_exit()[0] == 0


async def test_a_script_keeps_its_lines_while_an_undo_is_proposed(start_server, join, start_client):
    server = start_server("--game", "scrabble", "--players", 2)
    ana = await join(server, games=["scrabble"])
    ana.ready()
    script = start_client(server.address, "--name", "bo")
    script.stdin.write("pass\n")
    script.stdin.flush()
    await ana.receive("round")
    ana.move({"type": "pass"})
    while len((await ana.receive("round"))["turns"]) < 2:
        pass
    ana.move({"type": "undo"})
    assert (await ana.receive("round"))["proposal"]
    script.stdin.write("pass\nEXIT\n")
    script.stdin.flush()
    while "asks to take back" not in script.stdout.readline():
        pass
    ana.move({"type": "pass"})
    while len(turns := (await ana.receive("round"))["turns"]) < 4:
        pass
    assert [turn["kind"] for turn in turns] == ["pass"] * 4


def test_the_flags_for_club_rules_and_solo_play_is_untimed(words):
    flags = ("--game-time", 25, "--challenge", "five", "--players", "ana,bo", "--words", words)
    first = messages(run("boggle", "scrabble", *flags, "--json", stdin="challenge\n"), "round")[0]
    assert (first["seconds"], first["challenge_rule"]) == (None, "five")
    assert first["players"][1]["clock"] == 25 * 60


@pytest.mark.parametrize(
    ("flags", "summary"),
    [
        ([], "Standard, 1:30 a turn"),
        (["--game-time", 25], "Standard, 25:00 each"),
        (["--game-time", 25, "--turn-time", 60], "Standard, 25:00 each, 1:00 a turn"),
    ],
)
def test_a_servers_game_clock_replaces_the_usual_limit_on_a_turn(start_server, flags, summary):
    server = start_server("--game", "scrabble", *flags)
    joined = run("boggle-client", f"127.0.0.1:{server.port}", "--json", stdin="/rooms\n/quit\n")
    [listing] = messages(joined, "rooms")
    assert [room["summary"] for room in listing["rooms"]] == [summary]

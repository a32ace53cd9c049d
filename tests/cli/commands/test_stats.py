"""Tests the history, as `boggle stats` and the client show it."""

import json

from netboggle.client import reports

from support.processes import assert_refused, run
from support.terminal import CTRL_D, ENTER, ESCAPE, TAB


def solo(words, stdin, *flags):
    return run("boggle", "-b", "board1.txt", "--words", words, "--name", "ana", *flags, stdin=stdin)


def test_solo_play_and_two_servers_share_one_history(start_server, words):
    solo(words, "friend")
    for word in ("frost", "rid"):
        server = start_server()
        run("boggle-client", server.address, "--name", "ana", stdin=word)
    stats = json.loads(run("boggle", "stats", "--name", "ana", "--json").stdout)
    assert (stats["rounds"], stats["best_words"]) == (3, ["friend", "frost", "rid"])
    assert stats["most_missed"][0] == {"word": "friendly", "times": 3}

    report = run("boggle", "stats", "ana").stdout
    assert "ana: 3 rounds, 0 wins against people, 11.1% of the words on average." in report
    client_output = run(
        "boggle-client", server.address, "--name", "ana", stdin="/stats\n/leaders\n/quit"
    ).stdout
    assert report in client_output
    assert run("boggle", "stats", "--leaders").stdout in client_output


def test_a_past_round_is_complete_after_the_dictionary_has_changed(words):
    solo(words, "friend rid")
    words.write_text("rid\nrent")
    solo(words, "rent")
    past = json.loads(run("boggle", "stats", "--round", 1, "--json").stdout)
    assert (len(past["words"]), past["players"][0]["score"]) == (9, 4)
    assert [find["word"] for find in past["players"][0]["found"]] == ["friend", "rid"]


def test_the_ghost_practice_and_daily_flags(words):
    assert_refused(solo(words, "", "--practice"), "play a round first")
    solo(words, "friend")
    assert "ana's ghost wins" in solo(words, "rid", "--ghost").stdout
    assert "The words to practise" in solo(words, "", "--practice").stdout
    tries = [solo(words, "", "--daily").stdout for _ in range(2)]
    assert ["not counted" in text for text in tries] == [False, True]
    assert len(json.loads(run("boggle", "stats", "--leaders", "--json").stdout)["daily"]) == 1


def test_before_any_round(tmp_path):
    assert "has not finished a round of Boggle yet" in run("boggle", "stats").stdout
    assert_refused(run("boggle", "stats", "zed"), "nobody called 'zed'")
    assert_refused(run("boggle", "stats", "--round", 4), "no round 4")
    assert_refused(run("boggle", "stats", "--data", tmp_path / "typo"), "check --data")


def test_the_chart():
    history = [{"percent": percent} for percent in (20, 10, 5, 0)]
    assert reports.chart(history, width=10, height=2) == [" 20% │   █", "  0% │▁▄██"]


def test_the_tabs_lead_to_a_ghost_race_and_the_daily_board(start_server, terminal):
    server = start_server()
    run("boggle-client", server.address, "--name", "ana", stdin="rid")
    run("boggle-client", server.address, "--name", "bo", stdin="friend frost")
    screen = terminal("boggle-client", server.address, "--name", "ana")
    screen.wait_for("when you are ready")
    screen.type("/stats" + ENTER)
    screen.wait_for("ana: 1 round", "MOST MISSED", "FRIENDLY x1")
    screen.type(TAB)
    screen.wait_for("#1", "standard, 4x4")
    screen.type(TAB)
    screen.wait_for("> 1. bo", "2. ana")
    screen.type(ENTER)
    screen.wait_for("ghost of round 2", "bo's ghost")
    screen.type("friendly" + CTRL_D)
    screen.wait_for("you win!")
    screen.type("/daily" + ENTER)
    screen.wait_for("daily 2", "YOUR WORDS")


def test_opening_the_stats_does_not_end_a_running_round(start_server, terminal, connect):
    server = start_server()
    connect(server).play("ana")
    screen = terminal("boggle-client", server.address, "--name", "ana")
    screen.wait_for("YOUR WORDS", "The name ana is taken, so you are ana-2")
    screen.type("friend" + ENTER)
    screen.wait_for("✓ FRIEND", "Ctrl-D done")
    screen.type("/stats" + ENTER)
    assert "practise" not in screen.wait_for("your round is running", "has not finished")
    screen.type(ENTER + ESCAPE)
    screen.wait_for("YOUR WORDS 1")

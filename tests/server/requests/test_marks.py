"""Tests the marks that a host is sent, and with them what each game puts in its rows."""

import csv
import io

from netboggle.server import marks
from netboggle.server.blocks import shipped, solution


def rows_in(message, *columns):
    rows = csv.DictReader(io.StringIO(message["csv"], newline=""))
    return [tuple(row[column] for column in columns) for row in rows]


def exported(host, *columns):
    host.table.commit()
    return rows_in(host.asks("export").last("marks"), *columns)


async def play(player, words):
    player.does("ready").finds(words).does("done")
    await player.table.wait()


async def test_each_person_has_a_row_and_no_bot_has(table):
    ana, guest = table.join("ana", key="ana"), table.join("=1+1")
    ana.asks("add_bot").asks("handicap", player="=1+1", handicap="5+ x2")
    ana.does("ready"), guest.does("ready")
    ana.finds("rid friend").does("done"), guest.finds("frost").does("done")
    columns = ("round", "room", "player", "score", "found", "possible", "percent", "words", "team")
    assert exported(ana, *columns) == [
        ("1", "main", "'=1+1", "4", "1", "5", "20.0", "frost", ""),
        ("1", "main", "ana", "4", "2", "9", "22.2", "friend rid", ""),
    ]
    assert guest.asks("export").last("error")["code"] == "not_host"


async def test_teams_and_a_lesson(table):
    ana, bo = table.join("ana"), table.join("bo")
    await ana.sets(board="none", teams="2")
    await ana.asks_slowly("lesson", name="week.txt", data=b"true\nmay")
    await table.wait()
    ana.does("ready"), bo.does("ready")
    ana.finds("true").does("done"), bo.does("done")
    columns = ("team", "lesson_count", "lesson_possible", "lesson_found", "lesson_missed")
    assert exported(ana, *columns) == [
        ("1", "1", "2", "'true", "may"),
        ("2", "0", "2", "", "may true"),
    ]


async def test_scrabble_lists_the_plays(table, deal):
    ana, bo = await deal(ana="CATSDOG", bo="HELLOXE")
    score = ana.lays("8G", "CAT")
    bo.tries("resign")
    await table.settle()
    assert exported(ana, "game", "player", "place", "found", "possible", "words") == [
        ("scrabble", "ana", "1", "1", "", "cat"),
        ("scrabble", "bo", "2", "0", "", ""),
    ]
    assert exported(ana, "score")[0] == (str(score),)


async def test_a_race_has_a_percentage_and_no_words(table):
    ana, bo = await table.start_with("ana", "bo", game="blocks", puzzle="easy-1")
    for block, *to in solution.shortest(shipped.puzzle("easy-1")):
        ana.tries("slide", block=block, to=to)
    bo.does("done")
    await table.settle()
    assert exported(ana, "player", "score", "percent", "found") == [
        ("ana", "100", "100.0", ""),
        ("bo", "0", "0.0", ""),
    ]


async def test_a_host_gets_this_opening_of_their_room_only_even_after_a_restart(table):
    earlier = table.join("earlier", room="den")
    await play(earlier, "rid")
    earlier.moves(room="nook")
    await play(earlier, "lend")
    ana = table.join("ana", room="den")
    table.commit()
    assert "until this room has finished a round" in ana.asks("export").last("error")["message"]
    await play(ana, "friend")
    await table.restart()
    assert exported(ana.comes_back(), "room", "player", "words") == [("den", "ana", "friend")]


async def test_the_oldest_rounds_are_left_out_to_keep_within_the_limits(table, monkeypatch):
    ana = table.join("ana")
    for _ in range(3):
        await play(ana, "")
    assert exported(ana, "round") == [("1",), ("2",), ("3",)]
    assert not any("boggle export" in line["text"] for line in ana.all("chat"))

    monkeypatch.setattr(marks, "MAX_ROUNDS_SENT", 2)
    assert exported(ana, "round") == [("2",), ("3",)]
    assert "the last 2 rounds; boggle export" in ana.last("chat")["text"]
    monkeypatch.setattr(marks, "MAX_BYTES_SENT", len(ana.last("marks")["csv"]) - 1)
    assert exported(ana, "round") == [("3",)]
    monkeypatch.setattr(marks, "MAX_BYTES_SENT", 10)
    assert "too large to send" in ana.asks("export").last("error")["message"]


def test_a_real_worker_reads_the_store(start_server, connect):
    wire = connect(start_server())
    wire.play("Zoë")
    wire.guess("friend")
    wire.send("done")
    wire.expect("results")
    wire.send("export")
    message = wire.expect("marks")
    assert (message["rounds"], message["csv"][:6]) == (1, "round,")
    assert rows_in(message, "player", "words") == [("Zoë", "friend")]

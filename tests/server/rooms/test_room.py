"""Rooms and rounds, with no socket and with the time passed in."""

import pytest

from netboggle.server.boggle.rules import STANDARD
from netboggle.server.errors import InputError
from netboggle.server.rooms.room import SEAT_HOLD_SECONDS

from support import ON_BOARD1
from support.table import OPENING


async def test_the_round_starts_when_all_are_ready(table):
    ana, bo = table.join("ana"), table.join("bo")
    assert ana.does("ready", "ready").all("round") == []
    bo.does("ready")
    assert ana.last("round") == bo.last("round")
    assert (ana.last("round")["board"], ana.last("round")["seconds_left"]) == (OPENING, 180)


@pytest.mark.parametrize("going", ["drop", "leave"])
async def test_one_who_goes_holds_up_neither_the_start_nor_the_end(table, going):
    ana, bo, cy = table.join("ana"), table.join("bo"), table.join("cy")
    ana.does("ready"), bo.does("ready"), cy.does(going)
    assert ana.does("done").all("results") == []
    bo.does(going)
    assert [row["name"] for row in ana.last("results")["standings"]] == ["ana", "bo"]


async def test_only_the_first_round_waits_for_the_number_asked(table):
    await table.open(players_to_start=2)
    ana = table.join("ana").does("ready")
    assert ana.all("round") == []
    table.join("bo").does("ready", "leave")
    ana.does("done", "ready")
    await table.wait()
    assert [message["number"] for message in ana.all("round")] == [1, 2]


async def test_a_latecomer_joins_at_once_on_the_same_clock(table):
    table.start("ana")
    await table.wait(50)
    assert table.join("bo").last("round")["seconds_left"] == 130


async def test_the_clock_ends_the_round(table):
    [ana] = table.start("ana")
    await table.wait(179.9)
    assert ana.guess("rid")["valid"]
    table.now += 0.1  # No tick: a guess must not slip in between two of them.
    assert ana.guess("ride")["reason"] == "round_over"
    await table.wait()
    assert ana.last("results")["found"] == ["rid"]


async def test_a_lone_players_round_outlasts_their_connection(table):
    [ana] = table.start("ana")
    ana.guess("friend")
    ana.does("drop")
    await table.wait(60)
    back = table.join("anyone", resume=ana.last("welcome")["token"])
    assert back.last("welcome")["name"] == "ana"
    assert back.last("round") == ana.last("round") | {
        "seconds_left": 120,
        "found": ["friend"],
        "found_points": [3],
        "level_points": 3,
    }


async def test_one_who_resumes_after_the_end_gets_the_results(table):
    ana, bo = table.start("ana", "bo")
    ana.guess("rid")
    ana.does("drop"), bo.does("done")
    assert table.join("ana", resume=ana.seat.token).last("results")["found"] == ["rid"]


async def test_resuming_displaces_the_old_connection(table):
    [ana] = table.start("ana")
    table.join("ana", resume=ana.seat.token)
    assert ana.last("error")["code"] == "seat_resumed"


async def test_a_seat_is_not_held_for_ever(table):
    ana, bo = table.join("ana"), table.join("bo").does("drop")
    await table.wait(SEAT_HOLD_SECONDS - 1)
    assert [p["status"] for p in ana.last("roster")["players"]] == ["waiting", "offline"]
    await table.wait(1)
    assert len(ana.last("roster")["players"]) == 1
    assert table.join("cy", resume=bo.seat.token).last("welcome")["name"] == "cy"


async def test_verdicts(table):
    [ana] = table.start("ana")
    guesses = ["FRIEND", " frie\u0301nd ", "zz", "", "dead", "zzz", "rent"]
    verdicts = [ana.guess(word) for word in guesses]
    assert [(v["word"], v["points"], v.get("reason"), v["message"]) for v in verdicts] == [
        ("friend", 3, None, "3 points"),
        ("friend", 0, "repeated", "already found"),
        ("zz", 0, "too_short", "too short"),
        ("", 0, "too_short", "too short"),
        ("dead", 0, "not_on_board", "DEAD needs the D twice"),
        ("zzz", 0, "not_on_board", "there is no Z on the board"),
        ("rent", 0, "not_a_word", "not in the dictionary"),
    ]


async def test_guesses_before_the_round_and_after_done_are_refused(table):
    ana, bo = table.join("ana"), table.join("bo")
    assert ana.guess("rid")["reason"] == "round_over"
    ana.does("done", "ready"), bo.does("ready")
    assert ana.guess("rid")["valid"]
    assert ana.does("done", "ready").guess("ride")["reason"] == "round_over"


async def test_a_resent_guess_gets_its_first_verdict_and_no_later_round(table):
    [ana] = table.start("ana")
    round_id = ana.last("round")["id"]
    first = ana.guess("rid", id=1, round=round_id)
    assert first["valid"]
    assert ana.guess("rid", id=1) == first
    assert ana.guess("rid", id=2)["reason"] == "repeated"
    assert ana.guess("ride", id=1)["word"] == "ride"
    ana.does("done", "ready")
    await table.wait()
    assert ana.guess("rid", id=1, round=round_id) == first
    assert ana.guess("lend", id=3, round=round_id)["reason"] == "round_over"


async def test_results_and_standings(table):
    ana, bo, cy = table.start("ana", "bo", "cy")
    for word in reversed(ON_BOARD1):
        bo.guess(word)
    ana.guess("rid"), cy.guess("ride")
    await table.wait(180)
    mine, best = ana.last("results"), bo.last("results")
    assert mine["words"] == best["found"] == ON_BOARD1
    assert (mine["found_count"], mine["possible_count"], mine["score"]) == (1, 9, 1)
    assert (mine["percent"], best["percent"]) == (pytest.approx(100 / 9), 100)
    assert [(s["rank"], s["name"], s["score"], s["best_word"]) for s in mine["standings"]] == [
        (1, "bo", 24, "friendly"),
        (2, "ana", 1, "rid"),
        (2, "cy", 1, "ride"),
    ]


async def test_a_board_with_no_words(table):
    await table.open(["XX"])
    [ana] = table.start("ana")
    results = ana.does("done").last("results")
    assert (results["words"], results["percent"], results["score"]) == ([], 0, 0)


async def test_playing_again_rolls_dice_and_keeps_totals(table):
    [ana] = table.start("ana")
    ana.guess("friend")
    for _ in range(2):
        ana.does("done", "ready")
        await table.wait()
    assert len({str(message["board"]) for message in ana.all("round")}) == 3
    [standing] = ana.does("done").last("results")["standings"]
    assert (standing["score"], standing["total"]) == (0, 3)


@pytest.mark.parametrize("going", [["leave"], ["done", "leave"], ["done", "drop"]])
async def test_a_room_that_has_emptied_starts_afresh(table, going):
    [ana] = table.start("ana")
    ana.guess("friend")
    ana.does(*going)
    [again] = table.start("ana")
    assert again.last("welcome")["name"] == "ana"
    assert (again.last("round")["board"], again.last("round")["found"]) == (OPENING, [])


async def test_nobody_inherits_the_words_of_one_who_left(table):
    ana, _ = table.start("ana", "bo")
    ana.guess("friend")
    ana.does("leave")
    assert table.join("ana").last("round")["found"] == []


async def test_others_see_progress_in_one_batch_but_no_word(table):
    ana, bo = table.start("ana", "bo")
    ana.guess("friend"), ana.guess("frost")
    await table.wait()
    [roster] = bo.all("roster")
    assert [player["progress"] for player in roster["players"]] == [2, 0]
    assert not [word for word in ("friend", "frost", "trend") if word in repr(bo.inbox)]


async def test_names_are_made_safe_and_distinct(table):
    names = ["ana", "ana", "ANA", " \x1b[2Jb\u202eo\x9b\n\a x", "\0", "n" * 99, "n" * 99]
    assert [table.join(name).last("welcome")["name"] for name in names] == [
        *("ana", "ana-2", "ANA-3", "[2Jbo x", "player"),
        *("n" * 20, "n" * 18 + "-2"),
    ]


async def test_rooms_are_separate(table):
    ana, bo = table.join("ana"), table.join("ana", room="Den").does("ready")
    assert (bo.last("welcome")["name"], len(bo.all("round")), ana.all("round")) == ("ana", 1, [])
    assert table.join("cy", room="den").last("round")["id"] == bo.last("round")["id"]


async def test_a_failed_deal_is_reported_and_can_be_tried_again(table):
    table.worker.failure = InputError("too hard")
    [ana] = table.start("ana")
    ana.does("done", "ready")
    await table.wait()
    assert (ana.last("error")["message"], ana.last("error")["fatal"]) == ("too hard", False)
    table.worker.failure = None
    ana.does("ready")
    await table.wait()
    assert ana.last("round")["number"] == 2


async def test_a_newcomer_to_an_emptied_room_costs_nobody_their_seat(table):
    [ana] = table.start("ana")
    ana.guess("friend")
    ana.does("drop")
    await table.wait(STANDARD.seconds)
    table.join("bo")
    back = table.join("ana", resume=ana.last("welcome")["token"])
    assert back.last("results")["found"] == ["friend"]


async def test_no_round_starts_while_the_server_stops(table):
    ana, bo = table.join("ana").does("ready"), table.join("bo")
    ana.does("done")
    bo.does("done")
    await table.wait()
    ana.does("ready")
    table.lobby.close()
    bo.does("drop")
    assert len(ana.all("round")) == 1


async def test_resuming_a_finished_round_says_so(table):
    ana, _ = table.start("ana", "bo")
    ana.does("done", "drop")
    assert table.join("ana", resume=ana.last("welcome")["token"]).last("round")["done"] is True

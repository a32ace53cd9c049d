"""Rooms that outlast their server, and players who outlast their connection."""

import pytest

from netboggle.protocol.errors import PasswordError
from netboggle.server.limits import Limits
from netboggle.server.rooms.room import GRACE_SECONDS, SEAT_HOLD_SECONDS
from netboggle.server.store import journal, server_state

from support import BOARD1, WORDS
from support.table import SITE


async def test_a_round_goes_on_with_its_words_and_its_clock(table):
    ana, bo = table.start("ana", "bo")
    first = ana.guess("friend", id=1)
    await table.wait(50)
    bo.finds("rid")
    await table.restart()
    await table.wait(200)  # The clock waits until somebody is back.
    back = ana.comes_back()
    mine = {"seconds_left": 130, "found": ["friend"], "found_points": [3], "level_points": 3}
    assert back.last("round") == ana.last("round") | mine
    assert back.guess("friend", id=1) == first
    assert back.guess("friend", id=2)["reason"] == "repeated"
    await table.wait(130)
    assert [row["unique"] for row in back.last("results")["standings"]] == [["friend"], ["rid"]]


async def test_restart_after_restart(table):
    [ana] = table.start("ana")
    for count, word in enumerate(["rid", "ride", "rides"], start=1):
        ana.finds(word)
        await table.wait(10)
        await table.restart()
        await table.restart()
        ana = ana.comes_back()
        assert (len(ana.last("round")["found"]), ana.last("round")["seconds_left"]) == (
            count,
            180 - 10 * count,
        )


async def test_the_room_comes_back_whole(table):
    ana, bo = (
        table.join("ana", room="den", password="sesame"),
        table.join("bo", room="den", password="sesame"),
    )
    await ana.sets(rules="classic", rounds=3, hints="on", time=90.5, hide="frost")
    ana.asks("add_bot", level="expert").asks("handicap", player="bo", handicap="4+ x2")
    ana.does("ready"), bo.does("ready").finds("friendly").does("done"), ana.does("done")
    await ana.sets(board="Qu I T/A B C/")
    ana.does("ready"), bo.does("ready")
    await ana.sets(board=BOARD1)
    ana.asks("hint")
    await table.wait(60)
    await table.wait(1)
    before = ana.last("roster"), ana.last("room")

    await table.restart()
    ana, bo = ana.comes_back(), bo.comes_back()
    await table.wait()
    assert (ana.last("roster"), ana.last("room")) == before
    assert bo.last("round")["factor"] == 2
    assert ana.asks("hint").last("hint")["length"] == 4
    with pytest.raises(PasswordError, match="needs a password"):
        table.join("cy", room="den")
    assert b"sesame" not in b"".join(
        path.read_bytes() for path in table.store.path.parent.iterdir()
    )
    ana.does("done", "ready"), bo.does("done", "ready"), ana.does("ready")
    await table.wait()
    assert (ana.last("round")["number"], "".join(ana.last("round")["board"][0])) == (3, "FROO")


async def test_results_that_were_stored_and_never_sent(table):
    [ana] = table.start("ana")
    first = ana.guess("frost", id=7)
    results = ana.does("done").last("results")
    await table.restart()
    back = ana.comes_back()
    again = back.last("results")
    assert again.pop("dealt")["board"] == ana.last("round")["board"]
    assert again == results
    assert back.guess("frost", id=7, round=results["round"]) == first
    assert back.guess("rid", id=8, round=results["round"])["reason"] == "round_over"


@pytest.mark.parametrize("flags", [{"board": ["QUIT"]}, {"words": WORDS[1:]}])
async def test_another_board_or_word_list_ends_the_old_round_and_keeps_its_words(table, flags):
    [ana] = table.start("ana", key="a")
    ana.finds("deal")
    await table.restart(**flags)
    again = ana.comes_back().does("ready")
    assert again.seat.token != ana.seat.token
    assert again.last("round")["found"] == []
    assert again.stats()["best_words"] == ["deal"]


async def test_the_first_one_back_does_not_end_or_start_a_round_without_the_rest(table):
    ana, bo = table.start("ana", "bo")
    ana.does("done")
    await table.restart()
    await table.wait(2 * GRACE_SECONDS)
    ana = ana.comes_back()
    await table.wait(GRACE_SECONDS - 1)
    bo = bo.comes_back().finds("rid").does("done")
    ana.does("ready")
    await table.restart()
    ana = ana.comes_back()
    await table.wait(GRACE_SECONDS - 1)
    assert ana.all("round") == []
    await table.wait(1)
    assert ana.last("round")["number"] == 2


async def test_the_others_wait_a_while_for_a_client_that_reconnects(table):
    ana, bo = table.start("ana", "bo", reconnects=True)
    ana.does("drop"), bo.does("done")
    await table.wait(GRACE_SECONDS - 1)
    assert (bo.all("results"), bo.last("roster")["host"]) == ([], "ana")
    assert bo.last("roster")["players"][0]["awaited"]
    await table.wait(1)
    assert bo.all("results")


async def test_a_room_that_nobody_returns_to_ends_in_the_history(table):
    [ana] = table.start("ana", key="a")
    ana.finds("rid")
    await table.restart()
    await table.wait(SEAT_HOLD_SECONDS)
    assert ana.stats()["rounds"] == 1
    assert table.store.run_blocking(server_state.read, SITE).rooms == {}


async def test_an_owner_who_leaves_and_returns_has_lost_nothing(table):
    bo, ana = table.join("bo"), table.join("ana", key="a")
    bo.asks("handicap", player="ana", handicap="x2").does("ready")
    ana.does("ready").finds("friend").does("leave")
    await table.restart()
    bo = bo.comes_back()
    again = table.join("ana", key="a")
    assert (again.seat.name, again.last("round")["found"], again.last("round")["factor"]) == (
        "ana",
        ["friend"],
        2,
    )


async def test_a_refusal_too_is_repeated_after_the_end(table):
    [ana] = table.start("ana")
    first = ana.guess("dead", id="x")
    assert ana.does("done").guess("dead", id="x") == first
    assert ana.guess("dead", id="y")["reason"] == "round_over"


async def test_the_log_is_trimmed_though_a_round_goes_on_and_on(table, monkeypatch):
    monkeypatch.setattr(journal, "MAX_BATCHES_LOGGED", 5)
    [slow] = table.start("slow", room="den")
    slow.finds("rid")
    for _ in range(20):
        [quick] = table.start("quick")
        table.commit()
        quick.finds("rid").does("leave")
        table.commit()
    assert (
        table.store.run_blocking(lambda db: db.execute("SELECT count(*) FROM log").fetchone()[0])
        <= 8
    )
    await table.restart()
    assert slow.comes_back().last("round")["found"] == ["rid"]


async def test_a_room_that_cannot_be_restored_costs_no_other(table, caplog):
    [ana], [bo] = table.start("ana"), table.start("bo", room="den")
    table.commit()
    table.store.run_blocking(
        lambda db: db.execute(
            "UPDATE rooms SET state = json_remove(state, '$.match') WHERE key = 'den'"
        )
    )
    await table.restart()
    assert "[den] could not be restored" in caplog.text
    assert [each.comes_back().seat.token == each.seat.token for each in (ana, bo)] == [True, False]


@pytest.mark.parametrize("method", ["judge", "progress", "outcome", "results"])
async def test_a_fault_ends_its_rooms_round_and_nothing_else(table, monkeypatch, caplog, method):
    [ana], [bo] = table.start("ana", key="a"), table.start("bo", room="den")
    ana.finds("friend")
    broken = ana.room.current.round
    monkeypatch.setattr(broken, method, lambda *_: 1 / 0)
    assert ana.guess("rid", id=1)["id"] == 1
    await table.wait(1)
    ana.asks("done")
    assert (ana.last("error")["code"], ana.room.current) == ("room_fault", None)
    assert all("ZeroDivisionError" in line for line in caplog.text.splitlines())
    assert bo.guess("rid")["valid"]
    await table.wait()
    assert ana.does("ready").last("round")["number"] == 2
    table.commit()
    events = table.store.run_blocking(
        lambda db: db.execute("SELECT group_concat(events) FROM rounds").fetchone()[0]
    )
    assert "friend" in events


async def test_one_address_cannot_hold_seats_without_end(table):
    await table.open(limits=Limits(per_address=3))
    for number in range(9):
        table.join("eve", room=f"room {number}").does("drop")
    table.join("ana", room="den", address="elsewhere").does("drop")
    await table.wait()
    assert [room["name"] for room in table.lobby.listing()["rooms"]] == [
        "room 6",
        "room 7",
        "room 8",
        "den",
    ]


async def test_a_crowd_is_sent_the_best_and_each_their_own_row(table):
    await table.open(players_to_start=120)
    crowd = table.start(*(f"p{number}" for number in range(120)))
    for player in crowd[10:]:
        player.finds("rid")
    await table.wait(1)
    roster = crowd[0].last("roster")
    assert (len(roster["players"]), roster["unlisted"], roster["you"]["name"]) == (50, 70, "p0")
    await table.wait(180)
    for _ in range(8):
        await table.wait()
    assert all(len(player.all("results")) == 1 for player in crowd)
    results = crowd[0].last("results")
    assert (len(results["standings"]), results["you"]["rank"], results["player_count"]) == (
        100,
        111,
        120,
    )
    assert (len(results["shared"][0]["players"]), results["shared"][0]["count"]) == (8, 110)

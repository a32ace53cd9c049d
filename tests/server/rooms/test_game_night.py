"""The lobby, the host's powers, watchers, matches and bots."""

from pathlib import Path

import pytest

from netboggle.protocol.errors import ProtocolError
from netboggle.server.rooms.room import SEAT_HOLD_SECONDS

from support import BOARD1, ON_BOARD1
from support.table import OPENING


def listed(table):
    return {room["name"]: room for room in table.lobby.listing()["rooms"]}


async def test_the_lobby_lists_rooms_until_they_empty(table):
    ana, bo = table.join("ana", room="Den", password="p"), table.join("bo").does("ready")
    await ana.sets(rules="big", board="none", rounds=3)
    assert listed(table)["Den"] == {
        "name": "Den",
        "game": "boggle",
        "summary": "big, 5x5, 3:00, 3 rounds",
        "players": [],  # Those of a locked room are private.
        "player_count": 1,
        "playing": False,
        "locked": True,
    }
    assert (listed(table)["main"]["playing"], listed(table)["main"]["players"]) == (True, ["bo"])
    bo.asks("add_bot").does("leave"), ana.does("drop")
    await table.wait(SEAT_HOLD_SECONDS - 1)
    assert list(listed(table)) == ["Den"]
    await table.wait(1)
    assert listed(table) == {}


async def test_a_password_keeps_out_players_and_watchers_and_a_refusal_costs_nothing(table):
    ana, bo = table.join("ana", room="den"), table.join("bo")
    await ana.sets(password="sécret")
    for attempt in ({}, {"password": "secret"}, {"watch": True}):
        with pytest.raises(ProtocolError, match="password"):
            table.join("cy", room="DEN", **attempt)
        with pytest.raises(ProtocolError, match="password"):
            bo.moves(room="den", **attempt)
    assert listed(table)["main"]["players"] == ["bo"]
    assert bo.moves(room="den", password="sécret").last("welcome")["room"] == "den"
    await table.wait()
    assert "cret" not in repr(ana.inbox + bo.inbox)


async def test_the_default_room_cannot_be_locked(table):
    ana = await table.join("ana", password="x").sets(password="x")
    assert ana.last("error")["code"] == "bad_setting"
    assert table.join("bo").last("welcome")["room"] == "main"


async def test_rooms_see_nothing_of_each_other(table):
    ana, bo = table.join("ana"), table.join("bo", room="den")
    await bo.sets(rules="coop")
    bo.asks("chat", text="psst").does("ready").finds("rid").does("done")
    await table.wait()
    assert ana.form()["rules"] == "standard"
    assert {message["type"] for message in ana.inbox} == {"welcome", "room", "roster"}
    assert "'bo'" not in repr(ana.inbox)


async def test_a_watcher_sees_no_word_until_the_end_and_holds_nobody_up(table):
    watcher = table.join("wes", watch=True)
    ana, bo = table.start("ana", "bo")
    ana.finds("friend frost"), bo.finds("frost")
    await table.wait()
    assert (watcher.last("round")["board"], watcher.last("round")["watching"]) == (OPENING, True)
    assert [player["progress"] for player in watcher.last("roster")["players"]] == [2, 1]
    assert not [word for word in ("friend", "frost", "trend") if word in repr(watcher.inbox)]
    assert watcher.guess("rid")["reason"] == "round_over"
    assert watcher.asks("define", word="rid").last("error")["code"] == "refused"
    assert (ana.last("roster")["host"], ana.last("roster")["watchers"]) == ("ana", ["wes"])
    ana.does("done"), bo.does("done")
    results = watcher.last("results")
    assert [(row["name"], row["unique"]) for row in results["standings"]] == [
        ("ana", ["friend"]),
        ("bo", []),
    ]
    watcher.moves(room="main").does("ready")
    await table.wait()
    assert [player["name"] for player in ana.last("roster")["players"]] == ["wes", "ana", "bo"]


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("configure", {"settings": {"rules": "big"}}),
        ("start", {}),
        ("add_bot", {}),
        ("remove", {"player": "ana"}),
        ("handicap", {"player": "bo", "handicap": "x9"}),
    ],
)
async def test_only_the_host_has_a_hosts_powers(table, kind, fields):
    ana, bo = table.join("ana"), table.join("bo")
    await table.wait()
    ana.inbox.clear()
    assert bo.asks(kind, **fields).last("error")["code"] == "not_host"
    await table.wait()
    assert ana.inbox == []


@pytest.mark.parametrize("going", ["leave", "drop"])
async def test_the_role_passes_on_and_the_round_goes_on(table, going):
    ana, bo, cy = table.start("ana", "bo", "cy")
    ana.does(going)
    await table.wait()
    assert cy.last("roster")["host"] == "bo"
    assert bo.guess("rid")["valid"]


async def test_the_host_starts_without_a_dawdler_who_can_still_join(table):
    ana, bo, cy = table.join("ana"), table.join("bo"), table.join("cy")
    ana.asks("start")
    assert (len(ana.all("round")), bo.all("round")) == (1, [])
    await table.wait(30)
    assert bo.does("ready").last("round")["seconds_left"] == 150
    ana.does("done"), bo.does("done")
    assert len(ana.last("results")["standings"]) == 2
    ana.does("ready"), bo.does("ready")
    await table.wait()
    assert (len(ana.all("round")), cy.all("round")) == (1, [])


async def test_the_host_removes_a_player(table):
    ana, bo = table.start("ana", "bo")
    ana.does("done").asks("remove", player="BO")
    assert bo.last("error")["code"] == "removed"
    assert ana.all("results")
    assert table.join("bo", resume=bo.seat.token).seat is not bo.seat
    for name, why in (("ana", "yourself"), ("zed", "nobody here")):
        assert why in ana.asks("remove", player=name).last("error")["message"]


async def test_settings_shape_the_next_round_and_keep_their_secrets(table):
    ana, bo = table.start("ana", "bo")
    await ana.sets(size="3x5", time="1:15", shortest=4, wildcards=1, hide="Friendly", hints=True)
    assert (bo.form()["time"], bo.form()["hide"]) == ("1:15", "(set)")
    assert bo.guess("rid")["valid"]
    ana.does("done"), bo.does("done")
    bo.inbox.clear()
    ana.does("ready"), bo.does("ready")
    dealt = bo.last("round")
    assert (len(dealt["board"]), dealt["seconds"], dealt["shortest"], dealt["hints"]) == (
        3,
        75,
        4,
        True,
    )
    assert sum(row.count("*") for row in dealt["board"]) == 1
    assert "friendly" not in repr(bo.inbox + ana.all("room") + ana.all("chat")).lower()
    assert bo.guess("friendly")["valid"]


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"rules": "chess"}, "not one of standard"),
        ({"rules": "big", "time": "nan"}, "time: 'nan'"),
        ({"size": "0"}, "not a size"),
        ({"colour": "red"}, "no setting 'colour'"),
        ({"rounds": -1}, "not a number"),
        ({"hide": "cat"}, "cannot hide the word: it is not in"),
        ({"wildcards": 17}, "17 wildcards"),
        ({"code": "12345"}, "not a round code"),
        ({"code": "115HE-ER84J-B3DK0-4H47", "time": 5}, "the round code decides"),
        ({"board": "ABC"}, "no square"),
        ({"board": "board1.txt"}, "next board: it has '1'"),
        ({"board": "\x1b"}, "next board"),
    ],
)
async def test_a_bad_setting_is_refused_whole(table, settings, cause):
    ana = table.join("ana")
    await table.wait()
    before = ana.form()
    error = (await ana.sets(**settings)).last("error")
    assert (error["code"], error["message"].isprintable()) == ("bad_setting", True)
    assert cause in error["message"]
    assert ana.form() == before
    assert ana.does("ready").last("round")["board"] == OPENING


@pytest.fixture
def _a_board_file_called_mine():
    Path("mine").write_text(BOARD1)


@pytest.mark.usefixtures("_a_board_file_called_mine")
async def test_a_typed_board_is_letters_and_never_a_file(table):
    [ana] = await table.start_with("ana", board="mine")
    assert ana.last("round")["board"] == [["M", "I"], ["N", "E"]]
    await table.wait()
    assert ana.form()["board"] == "none"


async def test_changes_are_taken_in_order_and_a_round_waits_for_them(table):
    ana = table.join("ana")
    for settings in ({"board": "none", "size": 5}, {"size": "bad"}, {"time": "untimed"}):
        ana.asks("configure", settings=settings)
    ana.does("ready")
    for _ in range(3):
        await table.wait()
    kinds = [m["type"] for m in ana.inbox if m["type"] in ("configured", "error", "round")]
    assert kinds == ["configured", "error", "configured", "round"]
    assert (len(ana.last("round")["board"]), ana.last("round")["seconds"]) == (5, None)


async def test_a_code_plays_the_same_round_in_another_room(table):
    [ana] = await table.start_with("ana", board="none", rules="superbig", time=45, shortest=5)
    bo = await table.join("bo", room="den").sets(code=ana.last("round")["code"].lower())
    same = ("board", "rules", "seconds", "shortest", "code", "possible_by_length")
    assert [bo.does("ready").last("round")[key] for key in same] == [
        ana.last("round")[k] for k in same
    ]
    bo.does("done", "ready")
    await table.wait()
    assert bo.last("round")["rules"] == "standard"


async def test_a_match_ends_with_its_winner_and_totals_start_again(table):
    ana, bo = await table.start_with("ana", "bo", rounds=2)
    outcomes = []
    for anas, bos in (("friendly", ""), ("", "rid"), ("", "rid")):
        ana.finds(anas).does("done"), bo.finds(bos).does("done")
        match = ana.last("results")["match"]
        outcomes.append((ana.last("round")["number"], match["over"], match["leaders"]))
        await ana.sets(board=BOARD1)
        ana.does("ready"), bo.does("ready")
    assert outcomes == [(1, False, ["ana"]), (2, True, ["ana"]), (1, False, ["bo"])]


async def test_chat_is_cleaned_and_cut(table):
    ana, bo = table.join("ana"), table.join("bo")
    ana.asks("chat", text="a\x1b[2J\nb\u202e" + "c" * 999).asks("chat", text=" \x07 ")
    assert bo.all("chat") == [{"type": "chat", "name": "ana", "text": "a[2J b" + "c" * 194}]


async def test_bots_play_over_the_clock_and_hold_nobody_up(table):
    await table.open(bots=("expert",))
    [ana] = table.start("ana")
    progress = []
    for _ in range(3):
        await table.wait(40)
        progress.append(ana.last("roster")["players"][0]["progress"])
    owl, _ = ana.does("done").last("results")["standings"]
    assert progress[0] < progress[2] < owl["found_count"] < len(ON_BOARD1)
    ana.asks("remove", player="owl").asks("add_bot", level="easy").does("ready")
    await table.wait()
    assert [p.get("bot") for p in ana.last("roster")["players"]] == [None, "easy"]
    for _ in range(8):
        ana.asks("add_bot")
    assert "8 bots at most" in ana.last("error")["message"]


async def test_a_refusal_does_not_tell_the_next_host_the_hidden_word(table):
    ana, bo = await table.start_with("ana", "bo", board="none", hide="friend")
    ana.does("leave")
    assert "too long" in (await bo.sets(size="2x2")).last("error")["message"]
    assert "friend" not in repr(bo.inbox).lower()


async def test_a_host_who_watches_for_a_while_keeps_the_room_and_their_words(table):
    ana, bo = await table.start_with("ana", "bo", rules="classic", code="none")
    ana.finds("rid").moves(watch=True)
    await table.wait()
    assert (bo.last("roster")["host"], bo.last("roster")["watchers"]) == ("ana", ["ana"])
    assert ana.moves().last("round")["found"] == ["rid"]
    assert (ana.last("round")["board"], ana.last("round")["rules"]) == (OPENING, "classic")


async def test_others_can_start_without_a_host_who_dawdles(table):
    _, bo = table.join("ana"), table.join("bo").does("ready")
    await table.wait(29)
    assert "in 1 second" in bo.asks("start").last("error")["message"]
    await table.wait(1)
    assert bo.asks("start").all("round")


async def test_start_now_goes_with_whoever_asked(table):
    ana, bo, _ = table.join("ana"), table.join("bo"), table.join("cy")
    ana.asks("configure", settings={"time": 9}).asks("start").does("leave")
    await table.wait()
    assert bo.does("ready").all("round") == []


async def test_one_who_sits_a_round_out_can_still_look_up_their_last_ones_words(table):
    ana, bo = table.start("ana", "bo")
    ana.does("done"), bo.does("done")
    await ana.sets(board="QUIT")
    ana.asks("start").does("done")
    assert bo.asks("define", word="friend").last("definition")["senses"]

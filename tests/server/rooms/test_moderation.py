"""What a host can do about people: hand over, mute, remove, ban, close the room and rename."""

import logging

import pytest

from netboggle.client.line_mode.narrator import Narrator
from netboggle.protocol.errors import ProtocolError

from support import ON_BOARD1
from support.views import new_view

WORD = min(word for word in ON_BOARD1 if len(word) == 4)  # It scores a point.


async def roster_of(player):
    await player.table.wait(1)
    return player.last("roster")


def is_heard(player, listener):
    before = len(listener.all("chat"))
    player.asks("chat", text="hello")
    return len(listener.all("chat")) > before


def followed(player):
    """Return a client's state after the player's rosters and chat, and what line mode said."""
    view = new_view(player.last("welcome")["name"])
    narrator = Narrator(view)
    said = []
    for message in player.inbox:
        if message["type"] in ("roster", "chat"):
            view.apply(message, 0)
            said += narrator.tell(message, 0)
    return view, said


def about_the_host(lines):
    return [line for line in lines if "the host" in line]


def refusal(player, kind, /, **fields):
    player.inbox.clear()
    return player.asks(kind, **fields).last("error")["message"]


@pytest.mark.parametrize("kind", ["host", "mute", "remove", "unban", "rename"])
async def test_only_the_host_may_ask_and_must_name_someone(table, kind):
    ana, bo = table.join("ana"), table.join("bo")
    fields = {"muted": True, "name": "x"}
    assert "only the host" in refusal(bo, kind, player="ana", **fields)
    assert "nobody" in refusal(ana, kind, player="zed", **fields)
    assert ana.asks(kind, player=7, **fields).last("error")["code"] == "bad_message"


async def test_the_role_is_handed_over_and_outlasts_a_drop_and_a_restart(table):
    ana, _, cy = table.join("ana"), table.join("bo"), table.join("cy")
    ana.asks("host", player="CY")
    assert "only the host, cy," in refusal(ana, "add_bot")
    await table.restart()
    ana, cy = ana.comes_back(), cy.comes_back()
    assert (await roster_of(ana))["host"] == "cy"
    cy.does("drop")
    assert (await roster_of(ana))["host"] == "ana"
    cy = cy.comes_back()
    assert (await roster_of(ana))["host"] == "cy"
    cy.does("leave")
    assert (await roster_of(ana))["host"] == "ana"


async def test_each_change_of_host_is_told_once(table):
    ana, bo = table.join("ana"), table.join("bo")
    await table.wait(1)
    ana.asks("host", player="bo")
    await table.wait(1)
    ana_view, _ = followed(ana)
    _, said_to_bo = followed(bo)
    assert about_the_host(chat["text"] for chat in ana_view.chat) == ["ana made bo the host"]
    assert len(about_the_host(said_to_bo)) == 1

    # The room does not announce this change, so the client does.
    bo.does("leave")
    await table.wait(1)
    ana_view, said_to_ana = followed(ana)
    assert about_the_host(chat["text"] for chat in ana_view.chat)[1:] == ["ana is now the host"]
    assert about_the_host(said_to_ana)[1:] == ["You are now the host."]


async def test_the_role_goes_only_to_a_connected_person(table):
    ana = table.join("ana").asks("add_bot")
    table.join("bo").does("drop")
    table.join("teacher", watch=True)
    assert refusal(ana, "host", player="Owl") == "Owl is a bot"
    assert refusal(ana, "host", player="bo") == "bo is not connected"
    assert (await roster_of(ana.asks("host", player="teacher")))["host"] == "teacher"


async def test_a_stand_in_cannot_take_the_room_from_its_host(table):
    ana, bo, _ = table.join("ana", key="a"), table.join("bo"), table.join("cy")
    ana.does("drop")
    assert "stand in for ana" in refusal(bo, "host", player="cy")
    assert "stand in for ana" in refusal(bo, "remove", player="ana", ban=True)
    assert "stand in for ana" in refusal(bo, "mute", player="ana", muted=True)


async def test_a_stand_in_cannot_remove_the_host_from_a_closed_room(table):
    ana, bo = table.join("ana", key="a"), table.join("bo")
    await ana.sets(newcomers="closed")
    ana.does("drop")
    assert "stand in for ana" in refusal(bo, "remove", player="ana")
    assert (await roster_of(ana.comes_back()))["host"] == "ana"


async def test_a_host_who_was_removed_by_a_stand_in_is_the_host_again(table):
    ana, bo = table.join("ana", key="a"), table.join("bo")
    ana.does("drop")
    await bo.asks("remove", player="ana").sets(newcomers="closed")
    assert [player["name"] for player in (await roster_of(bo))["players"]] == ["bo"]
    assert (await roster_of(ana.comes_back()))["host"] == "ana"


async def test_a_watching_host_cannot_start_until_someone_is_ready(table):
    ana, bo, _ = table.join("ana").moves(watch=True), table.join("bo"), table.join("cy")
    assert "nobody is ready" in refusal(ana, "start")
    await table.wait()
    assert not bo.does("ready").all("round")
    ana.asks("start")
    assert bo.all("round")


@pytest.mark.parametrize("key", ["b", None])
async def test_a_mute_is_not_shed(table, key):
    ana, bo = table.join("ana"), table.join("bo", key=key)
    ana.asks("mute", player="bo", muted=True)
    assert "muted you" in refusal(bo, "chat", text="hello")
    assert [row.get("muted") for row in (await roster_of(ana))["players"]] == [None, True]

    bo = bo.does("drop").comes_back()
    assert not is_heard(bo, ana)
    assert not is_heard(bo.moves(room="den").moves(room="main"), ana)
    await table.restart()
    ana = ana.comes_back()
    second_seat = table.join("bo", key=key)
    assert not is_heard(second_seat, ana)
    bo.comes_back().does("leave"), second_seat.does("leave")
    bo = table.join("bo", key=key, watch=True)
    assert not is_heard(bo, ana)
    assert (await roster_of(ana))["muted_watchers"] == ["bo"]

    assert is_heard(table.join("cy"), ana)
    ana.asks("mute", player="bo", muted=False)
    assert is_heard(bo.moves(room="den").moves(room="main"), ana)


async def test_guests_who_asked_for_one_name_are_muted_apart(table):
    ana, first, second = table.join("ana"), table.join("pupil"), table.join("pupil")
    ana.asks("mute", player="pupil-2", muted=True)
    assert is_heard(first, ana)
    first.does("leave")
    assert not is_heard(second.moves(room="den").moves(room="main"), ana)


async def test_with_chat_off_only_the_host_is_heard(table):
    ana, bo = await table.join("ana").sets(chat="off"), table.join("bo")
    await table.restart()
    ana, bo = ana.comes_back(), bo.comes_back()
    assert "chat off" in refusal(bo, "chat", text="hello")
    assert is_heard(ana, bo)
    await ana.sets(chat="on")
    assert is_heard(bo, ana)


async def test_a_muted_player_has_no_other_way_to_talk(table, deal):
    ana, bo = await deal(ana="AEINRST", bo="AEINRST")
    ana.asks("mute", player="bo", muted=True)
    assert "muted you" in refusal(bo, "share", names=["you smell"])
    await bo.asks_slowly("save", name="you smell")
    assert ana.last("chat")["text"] == "bo saved the game"


async def test_a_ban_goes_by_key_and_outlasts_a_restart(table, caplog):
    caplog.set_level(logging.INFO)
    ana, bo, twin = table.join("ana"), table.join("bo", key="b"), table.join("bo", key="b")
    ana.asks("remove", player="bo", ban=True)
    assert bo.last("error")["code"] == twin.last("error")["code"] == "removed"
    assert "bo was banned by ana" in caplog.text
    assert "left" not in caplog.text
    await table.restart()
    ana = ana.comes_back()
    assert (await roster_of(ana))["banned"] == ["bo"]
    with pytest.raises(ProtocolError, match="banned you"):
        table.join("other", key="b", watch=True)
    table.join("cy")  # From the same address.
    table.join("bo", key="b", room="den")

    ana.asks("unban", player="BO")
    assert "banned" not in await roster_of(ana)
    table.join("bo", key="b")


async def test_a_guest_is_banned_by_seat_and_by_name(table):
    ana, bo = table.join("ana"), table.join("b" * 30).does("drop")
    ana.asks("remove", player="b" * 20, ban=True)
    with pytest.raises(ProtocolError, match="banned you"):
        table.join("other", resume=bo.seat.token)
    with pytest.raises(ProtocolError, match="banned you"):
        table.join("B" * 30)


async def test_a_guest_is_banned_by_the_numbered_name_that_they_were_given(table):
    ana, _, _ = table.join("ana"), table.join("sam"), table.join("sam")
    ana.asks("remove", player="sam-2", ban=True)
    with pytest.raises(ProtocolError, match="banned"):
        table.join("sam")


async def test_a_host_cannot_ban_their_own_key(table):
    ana, _ = table.join("ana", key="a"), table.join("ana", key="a")
    assert "your own key" in refusal(ana, "remove", player="ana-2", ban=True)


async def test_a_closed_room_lets_in_only_those_who_had_seats(table):
    ana, bo, cy = table.join("ana", key="a"), table.join("bo"), table.join("cy", key="c")
    di = table.join("di", key="d")
    await ana.sets(newcomers="closed")
    bo.does("drop"), cy.does("leave"), ana.asks("remove", player="di")
    await table.restart()
    ana = ana.comes_back()
    await table.wait(301)  # The seat of bo is no longer held.
    for name, hello in [("ed", {}), ("ed", {"watch": True}), ("bo", {}), ("di", {"key": di.key})]:
        with pytest.raises(ProtocolError, match="closed to newcomers"):
            table.join(name, **hello)
    bo.comes_back()
    table.join("cy", key="c")
    table.join("ana", key="a", watch=True)
    await ana.sets(newcomers="welcome")
    table.join("ed")


async def test_a_room_that_starts_again_stays_closed_while_its_host_may_be_back(table):
    ana, bo = table.join("ana", key="a"), table.join("bo", key="b")
    await ana.sets(newcomers="closed", chat="off")
    bo.does("leave"), ana.does("drop")
    bo = table.join("bo", key="b")
    await table.wait()
    assert (bo.form()["newcomers"], bo.form()["chat"]) == ("closed", "off")
    with pytest.raises(ProtocolError, match="closed to newcomers"):
        table.join("ed")


@pytest.mark.parametrize("going", ["leave", "drop"])
async def test_main_opens_again_when_only_a_projector_is_left(table, going):
    ana, _ = table.join("ana"), table.join("bo", key="b")
    projector = table.join("scoreboard", watch=True)
    ana.asks("remove", player="bo", ban=True)
    await ana.sets(newcomers="closed", chat="off")
    ana.does(going)
    await table.wait(301)
    bo = table.join("bo", key="b")
    assert "banned" not in await roster_of(bo)
    assert (projector.form()["newcomers"], projector.form()["chat"]) == ("welcome", "on")


async def test_a_watcher_is_unmuted_when_the_last_player_leaves(table):
    ana, bo = table.join("ana"), table.join("bo", watch=True)
    await ana.asks("mute", player="bo", muted=True).sets(chat="off")
    ana.does("leave")
    assert is_heard(bo, bo)


async def test_a_renamed_player_keeps_their_seat_total_and_name(table):
    ana, bo = table.join("ana"), table.join("xX", key="b")
    ana.does("ready"), bo.does("ready")
    verdict = bo.guess(WORD, id=1)
    await table.wait(180)
    token = bo.seat.token
    ana.asks("rename", player="xx", name="Bo").asks("rename", player="ana", name="Ms A")
    welcome = bo.last("welcome")
    assert (welcome["name"], welcome["token"], welcome["account"]) == ("Bo", token, "xX")
    roster = await roster_of(ana)
    assert [(row["name"], row["total"]) for row in roster["players"]] == [("Ms A", 0), ("Bo", 1)]
    assert roster["host"] == "Ms A"

    await table.restart()
    ana, bo = ana.comes_back(), bo.comes_back()
    assert bo.last("results")["found"] == [WORD]
    assert bo.guess(WORD, id=1) == verdict
    assert bo.last("welcome")["note"] == "The host has named you Bo in this room."
    assert bo.moves(room="den").seat.name == "xX"
    await table.wait(301)
    assert bo.moves(room="main").last("welcome")["name"] == "Bo"


async def test_a_player_in_a_round_is_renamed_when_it_is_over(table):
    ana, bo = table.start("ana", "xX")
    watcher = table.join("eye", watch=True)
    ana.asks("rename", player="xX", name="Bo").asks("rename", player="eye", name="Cy")
    assert ana.all("chat")[0]["text"] == "ana renamed xX to Bo, once this round is over"
    assert [message["type"] for message in watcher.inbox[-2:]] == ["welcome", "round"]
    assert table.join("Bo").seat.name == "Bo-2"
    await table.restart()
    bo = bo.comes_back().finds(WORD)
    await table.wait(180)
    assert bo.last("welcome")["name"] == "Bo"
    [results] = bo.all("results")
    assert bo.inbox.index(bo.last("welcome")) < bo.inbox.index(results)
    assert results["found"] == results["dealt"]["found"] == [WORD]
    assert bo.room.match.totals["Bo"] == 1


async def test_a_new_name_must_be_free_and_clean(table):
    table.join("owner", key="o", room="den")
    ana, _ = table.join("ana").asks("add_bot"), table.join("bo")
    for name, why in [
        ("ANA", "taken"),
        ("\N{CYRILLIC SMALL LETTER A}na", "taken"),
        ("owner", "belongs to another"),
        (" \t", "give the new name"),
        ("BigShit", "not allowed"),
        ("bo", "already"),
    ]:
        assert why in refusal(ana, "rename", player="bo", name=name)
    assert refusal(ana, "rename", player="Owl", name="x") == "Owl is a bot"
    ana.asks("rename", player="bo", name="BO")
    assert (await roster_of(ana))["players"][-1]["name"] == "BO"


async def test_a_room_has_a_new_id_only_when_it_starts_again(table):
    ana = table.join("ana")
    opening_id = ana.room.opening_id
    await table.restart()
    ana = ana.comes_back()
    assert ana.room.opening_id == opening_id
    ana.does("drop")
    assert table.join("bo").room.opening_id != opening_id


@pytest.mark.parametrize("is_paused", [False, True])
async def test_the_host_ends_a_round_for_everyone(table, is_paused):
    ana, bo = table.start("ana", "bo")
    bo.finds(WORD)
    assert "only the host" in refusal(bo, "end")
    ana.asks("pause", paused=is_paused).asks("end")
    await table.wait()
    assert bo.last("chat")["text"] == "ana ended the round"
    assert bo.last("results")["found"] == [WORD]
    assert refusal(ana, "end") == "no round is running"


async def test_a_game_of_scrabble_that_the_host_ends_can_be_loaded(table, deal):
    ana, bo = await deal(ana="CATEEEE", bo="DOGSOII")
    ana.lays("8H", "CAT")
    ana.asks("end")
    assert bo.all("adjourned")
    table.commit()
    ana.asks("load", save="unfinished")
    assert len(bo.last("round")["turns"]) == 1
    assert bo.last("chat")["text"] == "ana loaded a saved game"

"""Who gets a seat back without its token, over real sockets."""

import asyncio
from contextlib import closing

import pytest

from support.platforms import KEY_FOLDER
from support.wire import Wire


def wait_for_roster(wire, is_wanted):
    while not is_wanted({row["name"]: row["status"] for row in wire.expect("roster")["players"]}):
        pass


@pytest.fixture
def dropped_guest(start_server, connect):
    """Makes a room in which a guest called zoe has dropped. Returns the server and the host."""

    def make(**where):
        server = start_server()
        host = connect(server)
        host.hello("lee", **where)
        with closing(Wire.connect(server.port)) as zoe:
            zoe.hello("zoe", guest_secret="hers", **where)
        wait_for_roster(host, lambda statuses: statuses.get("zoe") == "offline")
        return server, host

    return make


def test_only_the_same_secret_gets_a_guests_seat_back(dropped_guest, connect):
    server, _ = dropped_guest()
    assert connect(server).hello("zoe")["name"] == "zoe-2"
    assert connect(server).hello("zoe", guest_secret="another")["name"] == "zoe-3"
    assert connect(server).hello("zoe", guest_secret="hers", room="den")["room"] == "den"
    assert connect(server).hello("zoe", guest_secret="hers", room="main")["name"] == "zoe"


def test_a_secret_is_no_way_past_a_rooms_password(dropped_guest, connect):
    server, _ = dropped_guest(room="den", room_password="open sesame")
    stranger = connect(server)
    stranger.send("hello", version=1, name="zoe", guest_secret="hers", room="den")
    assert stranger.expect("error")["code"] == "wrong_password"


def test_a_secret_opens_a_closed_room_to_one_who_left_but_not_to_one_removed(
    dropped_guest, connect
):
    server, host = dropped_guest()
    host.send("configure", settings={"newcomers": "closed"})
    host.expect("chat")
    host.expect("configured")
    zoe = connect(server)
    zoe.hello("zoe", guest_secret="hers")
    zoe.send("leave")
    wait_for_roster(host, lambda statuses: "zoe" not in statuses)

    zoe = connect(server)
    assert zoe.hello("zoe", guest_secret="hers")["name"] == "zoe"
    host.send("remove", player="zoe")
    assert zoe.expect("error")["code"] == "removed"
    zoe = connect(server)
    zoe.send("hello", version=1, name="zoe", guest_secret="hers")
    assert "closed to newcomers" in zoe.expect("error")["message"]


async def test_a_teacher_who_was_only_watching_comes_back_to_that_seat(
    start_server, join, tmp_path
):
    (tmp_path / "week.txt").write_text("friend")
    server = await asyncio.to_thread(start_server, "--lesson", "week.txt")
    teacher = await join(server, "lee", key_folder=KEY_FOLDER)
    teacher.send({"type": "join", "watch": True})
    while not (await teacher.receive("welcome"))["watching"]:
        pass
    await teacher.close()
    welcome = (await join(server, "lee", key_folder=KEY_FOLDER)).welcome
    assert (welcome["name"], welcome["watching"]) == ("lee", True)

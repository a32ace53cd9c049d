"""How the server's invitation is shown."""

import shlex
from unittest.mock import Mock

import pytest

from netboggle.client.joining import UNKNOWN_NOTE, Joining
from netboggle.client.scoreboard.page import draw_scoreboard
from netboggle.client.screen_catalogue import SCREENS_BY_GAME
from netboggle.client.screens.drawing.text import Size
from netboggle.client.screens.room.screen import RoomScreen

from support.classroom import NAMES, details, roster, view_after
from support.views import new_view, text_of

HOSTS = ["192.168.1.23", "10.0.0.5", "attic"]
PLAIN = {"hosts": HOSTS, "port": 2644, "password": False, "tls": False}
WITH_SSH = PLAIN | {"password": True, "ssh": {"hosts": HOSTS, "port": 2222, "fingerprint": "f"}}
SSH_COMMAND, CLIENT_COMMAND = "ssh -p 2222 YOURNAME@192.168.1.23", "boggle-client 192.168.1.23"


def waiting(count, **settings):
    view = view_after(details(**settings), roster(count, 0, "waiting"))
    view.invitation = WITH_SSH
    return view


def room_text(view, size=None):
    return text_of(RoomScreen(view, Mock(), SCREENS_BY_GAME), size=size or Size(78, 24))


def test_the_lines():
    assert Joining().lines(waiting(1)) == [
        f"To join, type: {SSH_COMMAND}",
        f"or: {CLIENT_COMMAND}",
        "Ask the host for the password.",
        "If that fails, try 10.0.0.5 or attic.",
    ]
    assert Joining().lines(new_view()) == [UNKNOWN_NOTE]


@pytest.mark.parametrize(
    ("joining", "fields", "expected"),
    [
        (Joining("games.test"), {}, "games.test"),
        (Joining("attic", is_guess=True), {}, "192.168.1.23"),
        (Joining("attic", is_guess=True), {"hosts": []}, "attic"),
        (Joining(), {"hosts": ["2001:db8::5"], "port": 99, "tls": True}, "[2001:db8::5]:99 --tls"),
        (Joining(), {"tls": True, "trust": "a.crt"}, "192.168.1.23 --trust a.crt"),
    ],
)
def test_an_address_that_has_worked_is_kept(joining, fields, expected):
    [command] = joining.commands(new_view(invitation=PLAIN | fields))
    assert command.text == f"boggle-client {expected}"


@pytest.mark.parametrize("room", ["5b", "year 5", "ana's", "$(x) `y`", "café"])
def test_a_rooms_name_survives_the_shell_and_the_gateway(room):
    ssh, client = Joining().commands(new_view(invitation=WITH_SSH, room_name=room))
    typed = shlex.split(ssh.text)
    assert typed[:5] == ["ssh", "-t", "-p", "2222", "YOURNAME@192.168.1.23"]
    assert shlex.split(" ".join(typed[5:])) == ["room", room]
    assert shlex.split(client.text)[-2:] == ["--room", room]


@pytest.mark.parametrize("count", [1, 5, 9])
def test_the_waiting_screen_shows_it_with_the_players(count):
    text = room_text(waiting(count))
    wanted = [SSH_COMMAND, CLIENT_COMMAND, "attic", *(name[:3] for name in NAMES[:count])]
    assert [each for each in wanted if each not in text] == []


def test_the_waiting_screen_leaves_it_out_of_a_closed_room_and_a_small_terminal():
    assert "192.168" not in room_text(waiting(1, newcomers="closed"))
    assert "192.168" not in room_text(waiting(1), Size(40, 12))


def test_the_scoreboard_shows_it_with_a_whole_class():
    lines = draw_scoreboard(waiting(30), Joining("attic", is_guess=True), Size(80, 24), 0)
    text = "\n".join("".join(text for _, text in line) for line in lines)
    wanted = [SSH_COMMAND, CLIENT_COMMAND, "attic", *(name[:3] for name in NAMES)]
    assert [each for each in wanted if each not in text] == []

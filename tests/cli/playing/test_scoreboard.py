"""Tests `boggle-client --scoreboard` against a real server."""

import asyncio
import socket

import pytest
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from netboggle.cli.playing.scoreboard import address_for_others
from netboggle.client.joining import Joining
from netboggle.client.scoreboard import app

from support import PATIENCE
from support.classroom import dealt, roster, view_after
from support.processes import assert_refused, run
from support.terminal import CTRL_C


@pytest.mark.parametrize(
    ("host", "port", "shown"),
    [
        ("localhost", 2644, "teacher-pc"),
        ("127.0.0.1", 99, "teacher-pc:99"),
        ("::1", 2644, "teacher-pc"),
        ("0.0.0.0", 2644, "teacher-pc"),
        ("192.0.2.7", 2644, "192.0.2.7"),
        ("2001:db8::7", 99, "[2001:db8::7]:99"),
    ],
)
def test_the_address_is_one_that_pupils_can_use(host, port, shown, monkeypatch):
    monkeypatch.setattr(socket, "gethostname", lambda: "teacher-pc")
    assert address_for_others(host, port) == shown


def test_a_flag_for_players_is_refused():
    assert_refused(run("boggle-client", "127.0.0.1:1", "--scoreboard", "--daily"), "--scoreboard")


async def test_a_terminal_follows_a_round_and_outlasts_the_server(
    start_server, terminal, join, tmp_path
):
    server = start_server("--password", "sesame")
    board = terminal("boggle-client", server.address, "--scoreboard", "--password", "sesame")
    assert "sesame" not in board.wait_for("Nobody is here yet", "password", f":{server.port}")

    ana = await join(server, password="sesame")
    assert (await ana.receive("roster"))["host"] == "ana"
    ana.ready()
    await ana.receive("round")
    ana.send({"type": "chat", "text": "friend"})
    ana.guess("friend")
    await ana.receive("verdict")
    board.wait_for("Words", "· 1")
    assert b"friend" not in board.output.lower()
    ana.done()
    await ana.receive("results")
    await ana.close()
    board.wait_for("Best finds", "Points")

    server.stop()
    board.wait_for("The host stopped the server", "Best finds")
    start_server("--port", server.port, "--password", "sesame")
    board.wait_for("To join")
    board.type(CTRL_C)
    assert board.wait_for_exit()[0] == 0
    assert list(tmp_path.rglob("*.key")) == []


async def test_a_pipe_gets_plain_lines(start_server, start_client, join):
    server = start_server()
    board = start_client(server.address, "--scoreboard")
    assert board.stdout.readline().startswith("To join, type: boggle-client ")
    ana = await join(server)
    ana.ready()
    await ana.receive("round")
    ana.send({"type": "chat", "text": "frost"})
    ana.guess("friend")
    ana.done()
    await ana.receive("results")
    await ana.close()
    server.stop()

    output, errors = board.communicate(timeout=PATIENCE)
    during, _, after = output.partition("ana wins!")
    assert (board.returncode, errors) == (0, "")
    assert "F  R  O  O" in during
    assert "friend" not in during.lower()
    assert "FRIEND: ana" in after
    assert "frost" not in output.lower()


async def test_only_a_change_is_drawn(monkeypatch):
    drawn = asyncio.Queue()
    draw = app.draw_scoreboard
    monkeypatch.setattr(app, "draw_scoreboard", lambda *each: drawn.put_nowait(1) or draw(*each))
    inbox = asyncio.Queue()
    view = view_after(dealt(seconds=None, seconds_left=None), roster(3))
    with create_pipe_input() as keyboard:
        board = app.Scoreboard(
            inbox.get, view, Joining("here"), keyboard=keyboard, terminal=DummyOutput()
        )
        redraws = []
        monkeypatch.setattr(board._display.app, "invalidate", lambda: redraws.append(1))
        running = asyncio.create_task(board.run())
        async with asyncio.timeout(PATIENCE):
            await drawn.get()
            for message, count in ((roster(3), 0), (roster(4), 1)):
                inbox.put_nowait(message)
                await drawn.get()
                assert len(redraws) == count
            keyboard.send_text(CTRL_C)
            await running

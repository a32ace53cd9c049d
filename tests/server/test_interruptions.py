"""A real server that is put to sleep, loses its store, or is asked for things in a row."""

import asyncio
import shutil
import signal
import time

import pytest

from netboggle.server.limits import Limits
from netboggle.server.net import channel
from netboggle.server.net.rate import Debts
from netboggle.server.store.accounts import Account

from support import PATIENCE
from support.markers import needs_limits, needs_signals, needs_unlink
from support.processes import limit_file_size
from support.wire import frame


@needs_signals
def test_the_clocks_stop_while_the_server_is_stopped(start_server, connect):
    server = start_server("--time", 2)
    wire = connect(server)
    wire.play()
    server.process.send_signal(signal.SIGSTOP)
    time.sleep(2.2)  # The server reads the real clock, so the round's time has to pass.
    server.process.send_signal(signal.SIGCONT)
    assert wire.expect("round")["seconds_left"] > 0.5
    assert wire.guess("friend")["valid"]
    assert "stood still" in server.stop()


@needs_limits
def test_a_failed_store_stops_the_server_though_a_client_has_left(start_server, connect):
    server = start_server("--time", 0)
    leaver, player = connect(server), connect(server)
    player.play()
    leaver.hello("bo", room="den")
    leaver.send("leave")
    while leaver.read():
        pass
    limit_file_size(1, server.process.pid)
    player.send("guess", word="friend")
    assert server.process.wait(PATIENCE) == 2


@needs_unlink
def test_an_idle_server_notices_that_its_data_folder_has_gone(start_server, tmp_path):
    server = start_server("--data", tmp_path / "kept" / "data")
    shutil.rmtree(tmp_path / "kept" / "data")
    assert server.process.wait(PATIENCE) == 2
    assert "rescued" in server.stop().splitlines()[-1]


def test_a_change_of_settings_is_answered_before_later_messages(start_server, connect):
    wire = connect(start_server())
    wire.hello(games=["boggle", "scrabble"])
    messages = [
        {"type": "configure", "settings": {"game": "scrabble", "hints": "on"}},
        {"type": "add_bot", "level": "greedy"},
        {"type": "ping"},
    ]
    wire.socket.sendall(b"".join(map(frame, messages)))
    assert "changed" in wire.expect("chat")["text"]
    wire.expect("configured")
    assert "greedy bot" in wire.expect("chat")["text"]
    wire.expect("pong")


def test_a_move_does_not_wait_for_a_change_of_settings_but_other_messages_do(start_server, connect):
    wire = connect(start_server())
    wire.play()
    messages = [
        {"type": "configure", "settings": {"size": "5x5"}},
        {"type": "guess", "word": "friend"},
        {"type": "leaderboard"},
        {"type": "ping"},
    ]
    wire.socket.sendall(b"".join(map(frame, messages)))
    assert wire.expect("verdict")["valid"]
    for kind in ("chat", "configured", "leaderboard", "pong"):
        wire.expect(kind)


async def test_the_daily_board_is_open_on_one_server_at_a_time(start_server, join, tmp_path):
    first = await asyncio.to_thread(start_server)
    second = await asyncio.to_thread(start_server)
    here, there = [await join(server, key_folder=tmp_path) for server in (first, second)]
    for client in (here, there):
        client.send({"type": "solo", "kind": "daily"})
        answer = await client.receive("round", "error")
    assert "open elsewhere" in answer["message"]
    here.done()
    await here.receive("results")
    there.send({"type": "solo", "kind": "daily"})
    assert "not counted" in (await there.receive("round", "error"))["title"]


@pytest.mark.parametrize("game", ["boggle", "scrabble", "blocks"])
@pytest.mark.parametrize("hints", ["on", "off"])
async def test_a_hint_has_the_id_of_its_request(table, game, hints):
    ana, bo = table.join("ana"), table.join("bo")
    await ana.sets(game=game, hints=hints)
    assert (await ana.asks_slowly("hint", id="early")).last("hint")["id"] == "early"
    ana.does("ready"), bo.does("ready")
    assert (await ana.asks_slowly("hint", id=7)).last("hint")["id"] == 7


class IdleChannel(channel.Channel):
    receive = room_key = None

    def on_disconnect(self):
        pass


async def test_reconnecting_does_not_escape_the_rate(monkeypatch):
    debts, rests = Debts(), []

    async def rest(seconds):
        rests.append(round(seconds, 3))

    async def visit(account, cost):
        rests.clear()
        client = IdleChannel("school", Limits(), commit=None, debts=debts)
        await client.take_over_debt(account)
        client.charge(cost)
        client.connection_lost(None)
        return sum(rests)

    monkeypatch.setattr(channel, "monotonic", lambda: 100.0)
    monkeypatch.setattr(channel.asyncio, "sleep", rest)
    ana, bo = Account(1, "ana"), Account(2, "bo")
    assert [await visit(ana, cost=3.2) for _ in range(4)] == [0, 0, 2, 5]
    assert [await visit(None, cost=3.2) for _ in range(3)] == [0, 0, 2]
    assert [await visit(bo, cost=0.1) for _ in range(100)] == [0] * 100


async def test_a_slow_request_is_logged_by_its_type(caplog):
    client = IdleChannel("school", Limits(), commit=None, debts=Debts())
    client.charge_for_work(0.05, "guess")
    client.charge_for_work(0.15, "load\x1b")
    assert caplog.messages == ["the request 'load' from school held up the server for 150 ms"]

"""Tests connections that a proxy cuts or stalls, and what is sent over them."""

import asyncio

import pytest

from netboggle.client import ClientError
from netboggle.client.net import link

from support import ON_BOARD1, PATIENCE
from support.terminal import CTRL_D, ENTER


@pytest.fixture
async def playing(start_server, proxy_to, join):
    """Return a function that starts a server, and a client in a round behind a proxy."""

    async def start(*flags):
        server = await asyncio.to_thread(start_server, *flags)
        proxy = proxy_to(server)
        client = await join(proxy, reconnect=PATIENCE)
        client.ready()
        await client.receive("round")
        return server, proxy, client

    return start


async def test_guesses_typed_in_an_outage_are_sent_after_it(playing):
    _, proxy, client = await playing()
    proxy.is_open = False
    proxy.cut()
    assert not (await client.receive("connection"))["up"]
    ids = [client.guess(word) for word in ("friend", "zzz", "friend")]
    client.done()
    assert (await client.receive("connection"))["attempt"] == 2
    proxy.is_open = True
    verdicts = [await client.receive("verdict") for _ in ids]
    assert [(each["id"], each.get("reason")) for each in verdicts] == [
        *zip(ids, [None, "not_on_board", "repeated"], strict=True)
    ]
    assert (await client.receive("results"))["score"] == 3


async def test_a_client_can_be_closed_as_soon_as_it_hears_that_the_server_stops(playing):
    server, _, client = await playing()

    async def close_at_the_error():
        assert (await client.receive("error"))["code"] == "server_stopping"
        await client.close()

    closing = asyncio.create_task(close_at_the_error())
    await asyncio.to_thread(server.stop)
    await asyncio.wait([closing], timeout=PATIENCE)
    assert not closing.cancelled()
    closing.result()


async def test_a_guess_whose_verdict_was_lost_counts_once(playing, monkeypatch):
    monkeypatch.setattr(link, "QUIET_SECONDS", 0.2)
    monkeypatch.setattr(link, "PONG_SECONDS", 2)
    _, proxy, client = await playing()
    proxy.stall(server_only=True)
    client.guess("friend")
    assert (await client.receive("round"))["found"] == ["friend"]
    assert (await client.receive("verdict"))["valid"]
    client.done()
    assert (await client.receive("results", "verdict", "pong"))["score"] == 3


async def test_a_guess_that_arrives_after_the_end_is_late(playing, join):
    server, proxy, client = await playing("--time", 1)
    watcher = await join(server, watch=True)
    proxy.is_open = False
    proxy.cut()
    client.guess("friend")
    await watcher.receive("results")
    proxy.is_open = True
    assert (await client.receive("results"))["found"] == []
    assert (await client.receive("verdict"))["reason"] == "round_over"


async def test_the_server_finds_a_half_open_connection_and_keeps_an_idle_one(playing, join):
    server, proxy, _ = await playing("--ping-seconds", 1)
    idle = await join(server, "bo")
    proxy.stall()
    while (await idle.receive("roster"))["players"][0]["status"] != "offline":
        pass
    idle.guess("rid")
    await idle.receive("verdict")
    assert "stopped answering" in await asyncio.to_thread(server.stop)


async def test_a_player_who_was_removed_does_not_come_back(playing, join):
    server, _, host = await playing()
    bo = await join(server, "bo", reconnect=PATIENCE)
    host.send({"type": "remove", "player": "bo"})
    with pytest.raises(ClientError, match="removed you"):
        await bo.receive("connection")


async def test_no_frame_has_an_answer_or_anothers_word_before_the_results(
    start_server, proxy_to, join, tmp_path
):
    server = await asyncio.to_thread(start_server, "--players", 2, "--bots", "expert", "--hints")
    proxy = proxy_to(server)
    ana = await join(proxy, reconnect=PATIENCE, key_folder=tmp_path)
    watcher = await join(proxy, "wes", watch=True, reconnect=PATIENCE)
    bo = await join(server, "bo", key_folder=tmp_path)
    ana.ready()
    bo.ready()
    for client in (ana, watcher, bo):
        await client.receive("round")
    for word in ON_BOARD1[1:]:
        bo.guess(word)
        await bo.receive("verdict")
    proxy.cut()
    for client in (ana, watcher):
        await client.receive("round")
        for kind in ("hint", "stats", "leaderboard", "rooms"):
            client.send({"type": kind})
        client.send({"type": "solo", "kind": "ghost", "of": "bo"})
        client.send({"type": "ping"})
        await client.receive("pong")
    assert [word for word in ON_BOARD1 if word.encode() in proxy.from_server.lower()] == []
    ana.done()
    bo.done()
    await ana.receive("results")
    assert all(word.encode() in proxy.from_server for word in ON_BOARD1)


def test_the_screen_shows_an_outage_and_keeps_what_is_half_typed(start_server, proxy_to, terminal):
    proxy = proxy_to(start_server())
    screen = terminal("boggle-client", proxy.address)
    screen.wait_for("YOUR WORDS", pressing=ENTER)
    proxy.is_open = False
    proxy.cut()
    screen.type("frost" + ENTER + "frie")
    screen.wait_for("Reconnecting", "1 word will be sent")
    proxy.is_open = True
    assert "Reconnecting" not in screen.wait_for("✓ FROST", "Ctrl-D done")
    screen.type("nd" + CTRL_D)
    screen.wait_for("You found 2 of 9")

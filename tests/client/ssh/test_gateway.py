"""Tests the gateway's parts in this process, where a test can pass in the time or a fault."""

import asyncio
import math
import socket
import stat
from unittest.mock import AsyncMock, Mock

import pytest

from netboggle.client import ClientError
from netboggle.client.net.key_store import KeyStore
from netboggle.client.net.resend_queue import ResendQueue
from netboggle.client.ssh import gateway
from netboggle.client.ssh.host_key import load_host_key
from netboggle.client.ssh.lines import piped_lines, typed_lines
from netboggle.client.ssh.probes import Claimant, Probes
from netboggle.client.ssh.visit import _is_ahead_of_server, _Visit
from netboggle.client.ssh.visitor_keys import VisitorKeys, guest_secret
from netboggle.client.ssh.words import read_words
from netboggle.protocol.gateway import GatewayLimits, GatewaySettings

from support import PATIENCE
from support.markers import needs_modes, needs_openssh
from support.processes import assert_refused, run
from support.ssh import connect, run_ssh


@pytest.fixture
async def start_gateway(tmp_path, monkeypatch):
    """Starts a gateway with no server, in which each visit runs the function that is given."""
    monkeypatch.setattr(gateway, "_CHECK_SECONDS", 0.01)
    limits = GatewayLimits(0, 2, 0, 0, PATIENCE)
    settings = GatewaySettings("127.0.0.1", 0, str(tmp_path / "key"), 0, bytes(32), b"", limits)
    running = gateway.Gateway(settings)

    async def start(run_visit):
        monkeypatch.setattr(_Visit, "run", lambda visit: run_visit(visit._channel))
        return (await running.start(socket.create_server(("127.0.0.1", 0)))).port

    yield start
    await running.stop()


async def test_a_fault_ends_only_its_own_visit(start_gateway, caplog):
    async def divide(channel):
        channel.write(str(6 // int(await channel.read())))

    port = await start_gateway(divide)
    async with connect(port) as ana, connect(port) as bo:
        waiting = await ana.create_process()
        result = await bo.run(input="0")
        assert result.exit_status == 1
        assert result.stderr == "boggle: something went wrong on the server; connect again\n"
        assert "ZeroDivisionError" in caplog.text
        assert await waiting.communicate("2") == ("3", "")


@needs_openssh
async def test_one_address_has_only_so_many_visitors(start_gateway):
    port = await start_gateway(None)
    async with connect(port), connect(port):
        result = await asyncio.to_thread(run_ssh, port, "cy")
    assert "too many SSH visitors from your address" in result.stderr


@pytest.mark.parametrize("waits_for", ["window", "key exchange", "socket"])
async def test_a_visitor_who_does_not_read_is_dropped(start_gateway, waits_for):
    dropped = asyncio.Event()

    async def write_much(channel):
        try:
            await channel.read()
            for _ in range(1000):
                channel.write("x" * 64 * 1024)
                await asyncio.sleep(0)
        except asyncio.CancelledError:
            dropped.set()
            raise

    connection = await connect(await start_gateway(write_much))
    process = await connection.create_process(window=1024 if waits_for == "window" else 2**31)
    process.stdin.write("go")
    if waits_for == "key exchange":
        connection._send_kexinit()
    connection._transport.pause_reading()
    async with asyncio.timeout(PATIENCE):
        await dropped.wait()
    connection.abort()
    await connection.wait_closed()


async def test_other_visitors_get_a_turn_after_each_line():
    channel = Mock(read=AsyncMock(side_effect=[b"/help\r/help\r", b""] * 2))
    for read_lines in (piped_lines, typed_lines):
        events = []
        async for line in read_lines(channel):
            events.append(line)
            asyncio.get_running_loop().call_soon(events.append, "turn")
        assert events == ["/help", "turn", "/help", "turn"]


@pytest.mark.parametrize("read_lines", [piped_lines, typed_lines])
async def test_a_line_end_that_arrives_in_two_parts_ends_one_line(read_lines):
    channel = Mock(read=AsyncMock(side_effect=[b"cat\r", b"\n", b"\ndog\r\n", b""]))
    assert [line async for line in read_lines(channel)] == ["cat", "", "dog"]


async def test_input_waits_while_the_server_is_behind(start_server, join):
    client = await join(start_server(), reconnect=math.inf)
    assert not _is_ahead_of_server(client)
    for _ in range(1000):  # This is more than a socket holds.
        client.send({"type": "chat", "text": "x" * 60_000})
        if _is_ahead_of_server(client):
            break
    assert 0 < client.unsent_bytes < 61_000


def test_repeated_readiness_is_kept_once():
    queue = ResendQueue()
    messages = [{"type": "ready"}, {"type": "done", "round": 1}]
    for message in messages * 3:
        queue.add(message, was_sent=True)
    assert list(queue.take_all()) == messages


def test_trouble_with_a_stored_name_is_logged_and_shows_no_path(tmp_path, caplog):
    folder = tmp_path / "names"
    keys = VisitorKeys(b"secret", b"public key", KeyStore(folder))
    key = keys.get("server", "ana")
    folder.touch()
    keys.add("server", "ana-2", key)
    assert f"cannot keep a key in {folder}" in caplog.text

    folder.unlink()
    keys.add("server", "ana", key)
    keys.add("server", "ana-2", key)
    [stored] = folder.iterdir()
    stored.write_text("damaged")
    with pytest.raises(
        ClientError, match=r"^the server cannot read this name's key; tell the host$"
    ):
        keys.get("server", "ana-2")
    assert str(stored) in caplog.text


@needs_modes
def test_the_host_key_is_made_once_and_is_private(tmp_path):
    path = tmp_path / "data" / "key"
    assert load_host_key(path).get_fingerprint() == load_host_key(path).get_fingerprint()
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize("kept_bytes", [0, 100])
def test_a_damaged_host_key_is_not_replaced(tmp_path, kept_bytes):
    path = tmp_path / "ssh_host_key"
    load_host_key(path)
    damaged = path.read_bytes()[:kept_bytes]
    path.write_bytes(damaged)
    with pytest.raises(ClientError, match="is damaged; restore it, or delete it"):
        load_host_key(path)
    assert path.read_bytes() == damaged


def test_the_server_says_in_one_line_why_ssh_cannot_start(tmp_path):
    flags = ("--host", "127.0.0.1", "--port", 0, "--data", tmp_path)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = run("boggle-server", *flags, "--ssh-port", taken.getsockname()[1])
    assert_refused(result, "is in use", "--ssh-port")


async def test_a_class_with_one_address_and_name_is_not_probed_at_each_arrival():
    probes, probe = Probes(), AsyncMock()
    pupil = Claimant("10.0.0.7", "pupil", is_watching=False)
    with probes.registered(pupil, probe):
        await probes.end_dead_visits(pupil)
        with probes.registered(pupil, probe):
            await probes.end_dead_visits(pupil)
    probe.assert_awaited_once()


def test_a_guests_secret_is_for_one_name_and_address_on_one_server():
    ana = guest_secret(b"server", "10.0.0.7", "ana")
    assert guest_secret(b"server", "10.0.0.7", "ANA") == ana
    assert guest_secret(b"server", "10.0.0.7", "bo") != ana
    assert guest_secret(b"server", "10.0.0.8", "ana") != ana
    assert guest_secret(b"another", "10.0.0.7", "ana") != ana


@pytest.mark.parametrize(
    ("command", "field", "value"),
    [
        ("", "name", "ana"),
        ("--name bo", "name", "bo"),
        ("ROOM 'Year 5' watch", "room", "Year 5"),
        ("--room=watch", "watch", False),
        ("room ana's", "room", "ana's"),
        ("scoreboard", "watch", True),
        ("ghost plain", "solo", {"kind": "ghost"}),
        ("--ghost bo", "solo", {"kind": "ghost", "of": "bo"}),
        ("clock Sprint", "solo", {"kind": "sprint"}),
        ("--no-bell", "bell", False),
    ],
)
def test_words(command, field, value):
    assert getattr(read_words(command, "ana"), field) == value


@pytest.mark.parametrize(
    ("command", "complaint"),
    [
        ("--trust cert.pem", "'--trust' means nothing here"),
        ("example.org:5000", "means nothing here"),
        ("watch=no", "means nothing here"),
        ("\x1b[2J", r"^'\[2J' means"),
        ("room", "type: room NAME"),
        ("daily room den", "'daily' and 'room' do not go together"),
        ("clock slow", "sprint, strikeout, allotment"),
        ("password " + "x" * 900, "the password is over"),
        ("watch " * 200, "over 1,000 characters"),
    ],
)
def test_wrong_words(command, complaint):
    with pytest.raises(ClientError, match=complaint):
        read_words(command, "ana")

"""The socket for the SSH gateway. These tests stand in for the gateway, on loopback."""

import asyncio
import threading
import time
from concurrent.futures import Future
from contextlib import closing
from dataclasses import dataclass

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from netboggle.cli.server import build_parser
from netboggle.cli.serving.lobby import open_lobby
from netboggle.protocol.gateway import PASS_BYTES, Preamble
from netboggle.protocol.identity import bytes_to_sign
from netboggle.server.limits import Limits
from netboggle.server.net.tls import load_tls
from netboggle.server.net.visitors import VisitorsSocket, listen_for_visitors
from netboggle.server.requests.admission import WRONG_PASSWORD_SECONDS
from netboggle.server.requests.local_invitation import LocalInvitation
from netboggle.server.serve import serve

from support import PATIENCE
from support.certificates import certify
from support.wire import Wire, frame

HOME, ELSEWHERE, THIRD = "192.168.1.7", "203.0.113.9", "203.0.113.10"
INVITATION = {"hosts": ["192.168.1.2"], "port": 2644, "password": False, "tls": False}


@dataclass
class Running:
    port: int
    visitors: VisitorsSocket


@pytest.fixture
def start(words, cleanup):
    """Starts a server on a thread."""

    async def host(started, limits, options):
        flags = build_parser().parse_args(["-b", "board1.txt", "--words", str(words)])
        with listen_for_visitors() as visitors:
            async with (
                open_lobby(flags, limits) as opened,
                serve(*opened, "127.0.0.1", 0, visitors=visitors, **options) as server,
            ):
                loop = asyncio.get_running_loop()
                cleanup.callback(loop.call_soon_threadsafe, server.stopping.set)
                started.set_result(Running(server.port, visitors))
                await server.stopping.wait()

    def start_thread(options=None, **limits):
        started = Future()
        hosting = host(started, Limits(**limits), options or {})
        thread = threading.Thread(target=asyncio.run, args=[hosting], daemon=True)
        cleanup.callback(thread.join, PATIENCE)
        thread.start()
        return started.result(PATIENCE)

    return start_thread


@pytest.fixture
def visit(cleanup):
    def connect(server, host):
        wire = cleanup.enter_context(closing(Wire.connect(server.visitors.port)))
        if host:
            wire.socket.sendall(Preamble(server.visitors.gateway_pass, host).encode())
        return wire

    return connect


def refusal(wire, name="ana", **fields):
    wire.send("hello", version=1, name=name, **fields)
    return wire.expect("error")["code"]


def identify(wire, name, key=None):
    key = key or Ed25519PrivateKey.generate()
    wire.send("hello", version=1, name=name, identify=True)
    challenge = wire.expect("challenge")
    assert not challenge["tls"]
    signed = bytes_to_sign(challenge["server"], challenge["nonce"], name, b"")
    wire.send("proof", key=key.public_key().public_bytes_raw(), signature=key.sign(signed))
    return wire.expect("welcome")


def test_connections_are_counted_by_the_visitors_own_address(start, visit, connect):
    server = start(per_address=1, connections=4)
    connect(server).hello()
    assert visit(server, "::ffff:127.0.0.1").expect("error")["code"] == "server_full"
    visit(server, HOME).hello()
    assert visit(server, HOME).expect("error")["code"] == "server_full"
    visit(server, "2001:db8::1").hello()
    assert "one address" in visit(server, "2001:db8::2").expect("error")["message"]
    visit(server, ELSEWHERE).hello()
    assert "is full" in visit(server, THIRD).expect("error")["message"]


def test_only_a_whole_preamble_with_the_pass_gets_in(start, visit):
    server = start(hello_seconds=1)
    right = Preamble(server.visitors.gateway_pass, HOME).encode()
    no_address = Preamble(server.visitors.gateway_pass, "attic").encode()
    for data in (Preamble(bytes(PASS_BYTES), HOME).encode(), no_address, right[:-1]):
        wire = visit(server, None)
        wire.socket.sendall(data)
        assert wire.read() is None

    # A crowd may connect before any of it has spoken, and a preamble may come in pieces.
    crowd = [visit(server, None) for _ in range(40)]
    for wire in crowd:
        wire.socket.sendall(right[:9])
    for wire in crowd:
        wire.socket.sendall(right[9:] + frame({"type": "hello", "version": 1, "name": "ana"}))
    assert len({wire.expect("welcome")["name"] for wire in crowd}) == len(crowd)


def test_the_password_is_needed_and_wrong_ones_are_slowed(start, visit):
    server = start({"password": "owl"})
    assert refusal(visit(server, HOME)) == "wrong_password"
    began = time.monotonic()
    guessers = [visit(server, ELSEWHERE) for _ in range(2)]
    for wire in guessers:
        wire.send("hello", version=1, name="eve", password="cat")
    visit(server, HOME).hello(password="owl")
    assert [wire.expect("error")["code"] for wire in guessers] == ["wrong_password"] * 2
    assert time.monotonic() - began > 1.9 * WRONG_PASSWORD_SECONDS


def test_names_and_bans_on_a_server_with_a_certificate(start, visit):
    server = start({"tls": load_tls(*certify("a"))}, names=1)
    host, key = visit(server, HOME), Ed25519PrivateKey.generate()
    assert identify(host, "ana")["account"] == "ana"
    # An allowance can be overdrawn by one.
    assert [identify(visit(server, HOME), name)["account"] for name in ("bo", "cy")][-1] is None
    eve = visit(server, ELSEWHERE)
    assert identify(eve, "eve", key)["account"] == "eve"

    host.send("remove", player="eve", ban=True)
    while (message := eve.read())["type"] != "error":
        pass
    assert message["code"] == "removed"
    with pytest.raises(AssertionError, match="has banned you"):
        identify(visit(server, THIRD), "eve", key)


def test_a_visitor_from_the_internet_is_told_no_addresses(start, visit, connect):
    server = start({"invite": lambda port: LocalInvitation(INVITATION, [])})
    assert "invitation" not in visit(server, ELSEWHERE).hello()
    assert connect(server).hello()["invitation"] == INVITATION
    neighbour = visit(server, HOME)
    assert neighbour.hello(room="den")["invitation"] == INVITATION
    assert "invitation" not in visit(server, HOME).hello(solo={"kind": "sprint"})

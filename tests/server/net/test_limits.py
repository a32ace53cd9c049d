"""Clients that ask too much of a real server, beside one that does not."""

import itertools
import socket
import time
from contextlib import closing, suppress

import pytest

from netboggle.server.net.rate import BURST_SECONDS

from support import PATIENCE
from support.markers import needs_limits
from support.processes import limit_open_files
from support.wire import Wire, frame


def refusal(wire):
    error = wire.expect("error")
    assert (error["fatal"], wire.read()) == (True, None)
    return error["code"], error["message"]


@pytest.mark.parametrize(
    ("flag", "cause"), [("--max-connections", "full"), ("--max-per-address", "one address")]
)
def test_connections(start_server, connect, flag, cause):
    server = start_server(flag, 2)
    first, second = connect(server), connect(server)
    first.hello(), second.hello()
    code, message = refusal(connect(server))
    assert (code, cause in message) == ("server_full", True)
    second.close()
    while first.expect("roster")["players"][-1]["status"] != "offline":
        pass

    # The place is free once the socket has closed, which can be just after the roster says so.
    deadline = time.monotonic() + PATIENCE
    while True:
        with closing(Wire.connect(server.port)) as newcomer:
            newcomer.send("hello", version=1, name="cy")
            answer = newcomer.read()
        if answer["type"] != "error":
            break
        assert time.monotonic() < deadline, answer
        time.sleep(0.05)
    assert (answer["type"], answer["name"]) == ("welcome", "cy")


@needs_limits
def test_the_server_stays_within_its_descriptors(start_server, connect):
    server = start_server(preexec_fn=lambda: limit_open_files(128))
    first = connect(server)
    first.play()
    assert refusal([connect(server) for _ in range(200)][40])[0] == "server_full"
    assert first.guess("rid")["valid"]
    assert "cannot accept" not in server.stop()


def test_rooms_names_and_chat(start_server, connect):
    server = start_server("--max-rooms", 1, "--max-name", 8, "--max-chat", 3)
    ana, bo, cy = connect(server), connect(server), connect(server)
    assert ana.hello("a" * 30, room="den")["name"] == "a" * 8
    bo.send("hello", version=1, name="bo", room="attic")
    assert refusal(bo)[0] == "server_full"
    assert cy.hello()["room"] == "main"
    cy.send("solo", kind="daily")
    assert cy.expect("error")["code"] == "server_full"
    cy.send("chat", text="hello")
    assert cy.expect("chat")["text"] == "hel"


def test_frames_and_the_time_to_say_hello(start_server, connect):
    server = start_server("--hello-seconds", 1, "--max-frame", 2000, "--max-nesting", 3)
    silent, dawdler, large, deep = (connect(server) for _ in range(4))
    dawdler.send("hello", version=1, name="ana", identify=True)
    dawdler.expect("challenge")
    large.hello(), deep.hello()
    large.send("chat", text="a" * 2000)
    deep.send("chat", text="a", more=[[[]]])
    codes = [refusal(wire)[0] for wire in (silent, dawdler, large, deep)]
    assert codes == ["timed_out", "timed_out", "frame_too_large", "bad_frame"]


def test_a_client_over_the_rate_is_slowed_and_loses_nothing_though_it_hangs_up(
    start_server, connect
):
    rate, wire = 100, connect(start_server("--max-rate", 100, "--ping-seconds", 1))
    wire.play()
    count, started = rate * (BURST_SECONDS + 3), time.monotonic()
    wire.socket.sendall(
        b"".join(frame({"type": "guess", "word": "rid", "id": n}) for n in range(count))
    )
    wire.socket.shutdown(socket.SHUT_WR)
    assert [wire.expect("verdict")["id"] for _ in range(count)] == list(range(count))
    assert time.monotonic() - started > 2.9


@pytest.mark.parametrize(
    ("flags", "cause"),
    [(("--ping-seconds", 2), "stopped reading"), (("--max-queue", 65536), "too much waiting")],
)
def test_a_client_that_stops_reading_is_dropped_and_slows_nobody(
    start_server, connect, flags, cause
):
    server = start_server("--max-rate", 0, "--max-chat", 50_000, *flags)
    talker, deaf = connect(server), connect(server)
    talker.hello(), deaf.hello("deaf")
    for _ in range(100):
        talker.send("chat", text="a" * 50_000)
        while talker.read()["type"] != "chat":
            pass
    deadline = time.monotonic() + PATIENCE
    with suppress(OSError):
        while time.monotonic() < deadline:
            deaf.send("pong")
            talker.send("ping")
            while talker.read()["type"] != "pong":
                pass
    assert cause in server.stop()


def test_a_slow_client_gets_megabytes_of_results(start_server, tmp_path):
    letters = itertools.product("abcdefghijkl", repeat=5)
    (tmp_path / "many.txt").write_text("\n".join(map("".join, letters)))
    flags = (
        "-b",
        "***/***",
        "--words",
        tmp_path / "many.txt",
        "--max-queue",
        65536,
        "--ping-seconds",
        1,
    )
    server, narrow = start_server(defaults=flags), socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 32_768)
    narrow.connect(("127.0.0.1", server.port))
    with closing(Wire(narrow)) as wire:
        wire.play()
        wire.send("done")
        wire.bytes_a_second = 700_000
        assert len(wire.expect("results")["words"]) == 12**5
        wire.send("ping")
        while wire.read()["type"] != "pong":
            pass


def test_a_log_that_nobody_reads_stalls_nobody(start_server, connect):
    server = start_server("--max-rate", 0)
    wire = connect(server)
    wire.hello("a" * 20, room="b" * 20)
    for _ in range(75):
        for number in range(20):
            wire.send("join", room="b" * 20, watch=number % 2 == 0)
        for _ in range(20):
            wire.expect("welcome")
    assert len(server.stop().splitlines()) > 1500

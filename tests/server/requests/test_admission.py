"""Passwords and TLS."""

import asyncio
import ssl
import time

import pytest

from netboggle.client import ClientError
from netboggle.server.requests.admission import WRONG_PASSWORD_SECONDS

from support.certificates import certify
from support.processes import assert_refused, run
from support.terminal import ENTER


def plays(*arguments):
    return "You found 1 of" in run("boggle-client", *arguments, stdin="friend").stdout


def test_the_servers_password_is_asked_of_everyone_and_never_logged(
    start_server, connect, monkeypatch
):
    monkeypatch.setenv("BOGGLE_PASSWORD", "sésame")
    server = start_server()
    assert plays(server.address)
    monkeypatch.delenv("BOGGLE_PASSWORD")
    assert plays(server.address, "--password", "sésame")
    assert_refused(run("boggle-client", server.address), "needs a password", "--password")
    assert_refused(run("boggle-client", server.address, "--password", "sesam"), "not the password")

    token = connect(server).hello(password="sésame", room="den")["token"]
    assert (
        connect(server).hello(password="sésame", room="den", room_password="any")["room"] == "den"
    )
    thief = connect(server)
    thief.send("hello", version=1, name="eve", resume=token)
    assert thief.expect("error")["code"] == "wrong_password"
    log = server.stop()
    assert ("was refused" in log, "sam" in log) == (True, False)


def test_both_passwords_can_be_typed_at_a_prompt(start_server, connect, terminal):
    server = start_server("--password", "outer")
    connect(server).hello("bo", password="outer", room="den", room_password="inner")
    screen = terminal("boggle-client", server.address, "--room", "den")
    for prompt, reply in [
        ("The server needs a password", "wrong"),
        ("That is not the password", "outer"),
        ("The room den needs a password", "inner"),
    ]:
        screen.wait_for(prompt)
        screen.type(reply + ENTER)
    screen.wait_for("bo (host)")
    assert b"outer" not in screen.output


def test_the_server_can_prompt_for_its_password(terminal, words):
    screen = terminal(
        "boggle-server",
        "--host",
        "127.0.0.1",
        "--port",
        0,
        "--words",
        words,
        "--ask-password",
        "-b",
        "board1.txt",
    )
    screen.wait_for("Password for the server")
    screen.type("sesame" + ENTER)
    address = screen.wait_for("Ctrl-C stops").split("listening on ")[1].split()[0]
    assert (plays(address, "--password", "sesame"), plays(address)) == (True, False)


def test_wrong_tries_are_slowed_even_side_by_side(start_server, connect):
    server = start_server("--password", "sesame")
    wires, started = [connect(server) for _ in range(4)], time.monotonic()
    for wire in wires:
        wire.send("hello", version=1, name="eve", password="guess")
    assert all(wire.expect("error")["code"] == "wrong_password" for wire in wires)
    assert time.monotonic() - started >= len(wires) * WRONG_PASSWORD_SECONDS


def test_tls(start_server, proxy_to):
    certificate, key = certify("right")
    proxy = proxy_to(start_server("--cert", certificate, "--key", key, "--password", "sesame"))
    assert plays(proxy.address, "--trust", certificate, "--password", "sesame")
    assert not [text for text in (b"sesame", b"friend") if text in proxy.from_clients]
    for flags, advice in [
        ([], "add --tls"),
        (["--tls"], "--trust"),
        (["--trust", certify("other")[0]], "not trusted"),
        (["--trust", key], "no certificate"),
    ]:
        assert_refused(run("boggle-client", proxy.address, *flags), advice)


def test_tls_to_the_wrong_server(start_server):
    certificate, key = certify("far", ["127.0.0.9"])
    server = start_server("--cert", certificate, "--key", key)
    assert_refused(run("boggle-client", server.address, "--trust", certificate), "mismatch")
    assert_refused(run("boggle-client", start_server().address, "--tls"), "does not use TLS")


async def test_a_server_cannot_pass_on_the_challenge_of_one_that_has_tls(start_server, join):
    (real, real_key), (evil, evil_key) = certify("real"), certify("evil")
    server = await asyncio.to_thread(start_server, "--cert", real, "--key", real_key)

    async def pipe(reader, writer):
        while data := await reader.read(4096):
            writer.write(data)
        writer.close()

    async def relay(from_client, to_client):
        trust = ssl.create_default_context(cafile=real)
        from_server, to_server = await asyncio.open_connection("127.0.0.1", server.port, ssl=trust)
        pipes = pipe(from_client, to_server), pipe(from_server, to_client)
        await asyncio.gather(*pipes, return_exceptions=True)
        for writer in (to_client, to_server):
            writer.transport.abort()
        relayed.set()

    context, relayed = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH), asyncio.Event()
    context.load_cert_chain(evil, evil_key)
    async with await asyncio.start_server(relay, "127.0.0.1", 0, ssl=context) as middle:
        middle.port = middle.sockets[0].getsockname()[1]
        with pytest.raises(ClientError, match="signature"):
            await join(middle, key_folder="keys", tls=ssl.create_default_context(cafile=evil))
        await relayed.wait()


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--key", "a.key"], "--key needs --cert"),
        (["--cert", "none.crt"], "no certificate file none.crt"),
        (["--cert", "a.key"], "holds no certificate"),
        (["--cert", "a.crt"], "give it with --key"),
        (["--cert", "a.crt", "--key", "b.key"], "b.key is not the key of a.crt"),
        (["--password", ""], "--password is empty"),
        (["--password", "a\tb"], "control character"),
        (["--max-frame", "5"], "--max-frame"),
    ],
)
def test_bad_flags(flags, cause):
    certify("a"), certify("b")
    assert_refused(run("boggle-server", "--host", "127.0.0.1", "--port", 0, *flags), cause)

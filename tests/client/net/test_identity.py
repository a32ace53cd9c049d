"""Tests keys, names and seats, with real clients."""

import asyncio
import json
import signal

import msgpack
import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from netboggle.client import ClientError
from netboggle.client.net.key_store import KeyStore

from support.markers import needs_signals
from support.platforms import KEY_FOLDER, assert_mode
from support.processes import assert_refused, run


def welcome(*arguments):
    """Play one round, and return the `welcome` that the client was sent."""
    result = run("boggle-client", *arguments, "--json", stdin="friend")
    return json.loads(result.stdout.splitlines()[0])


def test_a_name_belongs_to_its_key_at_any_address_until_it_is_released(start_server, connect):
    first, second = start_server(), start_server()
    assert welcome(first.address, "--name", "../Ana")["account"] == "../Ana"
    [key] = KEY_FOLDER.iterdir()
    assert_mode(key, 0o600)
    assert_mode(KEY_FOLDER, 0o700)
    assert welcome(second.address, "--name", "../ana")["account"] == "../Ana"
    assert connect(first).hello("../ana", room="den")["name"] == "../ana-2"
    assert welcome(first.address, "--name", "../ana", "--guest")["account"] is None

    key.unlink()
    assert welcome(first.address, "--name", "../ana")["account"] == "../ana-2"
    assert welcome(first.address, "--name", "../ana-2")["account"] == "../ana-2"
    assert_refused(run("boggle", "release", "zed"), "nobody called 'zed'")
    assert run("boggle", "release", "../ana").returncode == 0
    assert welcome(first.address, "--name", "../ana")["account"] == "../Ana"
    assert json.loads(run("boggle", "stats", "../ana", "--json").stdout)["rounds"] == 3


async def test_a_proof_reveals_no_key_and_cannot_be_replayed(start_server, proxy_to, join, connect):
    server, other = [await asyncio.to_thread(start_server, "--data", name) for name in "ab"]
    proxy = proxy_to(server)
    await (await join(proxy, key_folder=KEY_FOLDER)).close()
    [key] = KEY_FOLDER.iterdir()
    secret = key.read_text().split()[-1]
    assert secret.encode() not in proxy.from_clients
    assert bytes.fromhex(secret) not in proxy.from_clients

    replayer = connect(server)
    replayer.socket.sendall(proxy.from_clients)
    replayer.expect("challenge")
    assert replayer.expect("error")["code"] == "bad_proof"
    await join(other, key_folder=KEY_FOLDER)
    assert len({path.read_text() for path in KEY_FOLDER.iterdir()}) == 2


def test_a_proof_as_the_protocol_page_describes_it(start_server, connect):
    wire, key = connect(start_server()), Ed25519PrivateKey.generate()
    wire.send("hello", version=1, name="ana", identify=True)
    challenge = wire.expect("challenge")
    signed = msgpack.packb(
        ["netboggle hello 1", challenge["server"], challenge["nonce"], "ana", ""]
    )
    wire.send("proof", key=key.public_key().public_bytes_raw(), signature=key.sign(signed))
    assert wire.expect("welcome")["account"] == "ana"


@needs_signals
def test_a_second_terminal_is_a_second_player_unless_the_first_is_silent(
    start_server, start_client
):
    def start():
        client = start_client(server.address, "--name", "ana", "--json")
        return (
            client,
            next_message(client, "welcome")["name"],
            next_message(client, "round")["found"],
        )

    def next_message(client, kind):
        return next(m for m in map(json.loads, client.stdout) if m["type"] == kind)

    server = start_server()
    first, *_ = start()
    print("friend", file=first.stdin, flush=True)
    next_message(first, "verdict")
    assert start()[1:] == ("ana-2", [])

    first.send_signal(signal.SIGSTOP)
    third, *seat = start()
    assert seat == ["ana", ["friend"]]
    first.send_signal(signal.SIGCONT)
    assert next_message(first, "error")["code"] == "seat_resumed"

    third.kill()
    assert start()[1:] == ("ana", ["friend"])


async def test_a_restarted_client_finds_its_room_and_another_key_does_not(start_server, join):
    server = await asyncio.to_thread(start_server)
    first = await join(server, room="den", key_folder="mine")
    await first.close()
    assert (await join(server, key_folder="theirs")).welcome["room"] == "main"
    again = await join(server, key_folder="mine")
    assert (again.welcome["room"], again.welcome["name"]) == ("den", "ana")
    assert again.welcome["token"] != first.welcome["token"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_key_survives_an_editor(tmp_path, encoding):
    key = KeyStore(tmp_path).get("server", "ana").private_bytes_raw()
    [path] = tmp_path.glob("*.key")
    assert path.read_text() == f"netboggle key 1\n{key.hex()}\n"
    assert path.name == "ana-c0072ef21bcb666731a62e43.key"
    path.write_text(path.read_text(), encoding, newline="\r\n")
    assert KeyStore(tmp_path).get("server", "ANA").private_bytes_raw() == key


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "damaged"),
        ("netboggle key 1\nab", "damaged"),
        ("netboggle key 2\nab", "newer"),
        pytest.param("x" * 1001, "over 1,000 bytes", id="long"),
    ],
)
def test_a_bad_key_is_named_and_kept(tmp_path, text, cause):
    KeyStore(tmp_path).get("server", "ana")
    [path] = tmp_path.glob("*.key")
    path.write_text(text)
    with pytest.raises(ClientError, match=f"{path.name}.*{cause}"):
        KeyStore(tmp_path).get("server", "ana")
    assert path.read_text() == text


async def test_a_daily_try_is_resumed_and_cannot_be_begun_twice(start_server, join):
    server, daily = await asyncio.to_thread(start_server), {"kind": "daily"}
    first = await join(server, key_folder="keys", solo=daily)
    dealt = await first.receive("round")
    await first.close()
    again = await join(server, key_folder="keys", solo=daily)
    assert (await again.receive("round"))["id"] == dealt["id"]
    with pytest.raises(ClientError, match="daily round already"):
        await join(server, key_folder="keys", solo=daily)


async def test_an_address_can_claim_only_so_many_names(start_server, join):
    server = await asyncio.to_thread(start_server, "--max-new-names", 2)
    clients = [await join(server, name, key_folder="keys") for name in "abcda"]
    assert [client.welcome["account"] for client in clients] == ["a", "b", "c", None, "a"]

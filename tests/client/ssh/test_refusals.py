"""A visitor gets the game and nothing else, within the limits."""

import asyncio
import socket
import subprocess
from pathlib import Path

import asyncssh
import pytest

from netboggle.client.catalogue import GAMES
from netboggle.client.shared_commands import available_commands
from netboggle.client.view import View
from netboggle.server.rooms.messages import FEATURES

from support import PATIENCE
from support.markers import needs_openssh, needs_unix_sockets
from support.ssh import connect, openssh_options, run_ssh
from support.terminal import CTRL_C, ENTER


async def read_until(process, text):
    async with asyncio.timeout(PATIENCE):
        return await process.stdout.readuntil(text)


@needs_openssh
def test_openssh_gets_no_command_subsystem_file_or_forwarding(shared_server, tmp_path):
    port = shared_server.ssh_port
    result = run_ssh(port, "ana", "touch", tmp_path / "made")
    assert (result.returncode, result.stdout) == (2, "")
    [line] = result.stderr.splitlines()
    assert "'touch' means nothing here" in line
    assert "room NAME, watch, scoreboard, plain" in line
    assert "subsystem request failed" in run_ssh(port, "ana", "sftp", flags=["-s"]).stderr

    for old_protocol in ([], ["-O"]):
        source = f"ana@127.0.0.1:{tmp_path / 'words.txt'}"
        line = ["scp", *old_protocol, *openssh_options(), "-P", str(port), source, "made"]
        assert subprocess.run(line, capture_output=True, timeout=PATIENCE).returncode != 0
    assert not (tmp_path / "made").exists()

    with socket.create_server(("127.0.0.1", 0)) as target:
        address = f"127.0.0.1:{target.getsockname()[1]}"
        assert "forwarding failed" in run_ssh(port, "ana", flags=["-W", address]).stderr
        flags = ["-oExitOnForwardFailure=yes", "-R", f"127.0.0.1:0:{address}"]
        assert "forwarding failed" in run_ssh(port, "ana", flags=flags).stderr
        target.setblocking(False)
        with pytest.raises(BlockingIOError):
            target.accept()


@needs_unix_sockets
async def test_the_other_kinds_of_request_are_refused(shared_server, tmp_path):
    port = shared_server.ssh_port
    async with connect(port) as connection:
        with socket.socket(socket.AF_UNIX) as target:
            target.bind("target")
            target.listen()
            with pytest.raises(asyncssh.ChannelOpenError):
                await connection.open_unix_connection(str(tmp_path / "target"))
        with pytest.raises(asyncssh.ChannelListenError):
            await connection.start_unix_server(lambda: None, str(tmp_path / "listener"))
        assert not (tmp_path / "listener").exists()
        for open_tunnel in (connection.open_tun, connection.open_tap):
            with pytest.raises(asyncssh.ChannelOpenError):
                await open_tunnel()

        process = await connection.create_process("plain room requests", term_type="xterm")
        await read_until(process, "Press Enter")
        # asyncssh's own client hides the answers to these requests.
        request = process.channel._make_request
        assert not await request(b"auth-agent-req@openssh.com")
        cookie = asyncssh.packet.String("MIT-MAGIC-COOKIE-1") + asyncssh.packet.String("00")
        assert not await request(b"x11-req", b"\0", cookie, bytes(4))
        with pytest.raises(asyncssh.ChannelOpenError, match="Too many"):
            await connection.create_process()


@pytest.mark.parametrize(
    ("game", "ending", "shown"),
    [
        ("boggle", ["/done"], ["Play again: boggle --code", "not running on your machine"]),
        ("scrabble", ["/resign"], ["#player1", "it is for local games"]),
        ("blocks", ["/done"], []),
    ],
)
async def test_no_command_reaches_a_file(start_ssh_server, tmp_path, game, ending, shown):
    server = start_ssh_server("--game", game, *(["--bots", "greedy"] if game == "scrabble" else []))
    secret = tmp_path / "secret.xml"
    secret.write_text('<board name="Classified"/>')
    files_before = set(Path().glob("*"))
    welcome = {"name": "ana", "token": "", "game": game, "features": FEATURES}
    commands = available_commands(View(welcome, GAMES, bell=False)).values()
    # These would leave the room, or wait for another player.
    names = {each.name for each in commands if each.takes_argument} - {"/join", "/watch", "/share"}
    lines = [f"{name} {path}" for name in sorted(names) for path in ("secret.xml", "new.txt")]

    async with asyncio.timeout(PATIENCE), connect(server.ssh_port) as connection:
        result = await connection.run("plain", input="\n".join([*ending, *lines, "/quit"]))
    assert result.exit_status == 0
    assert set(Path().glob("*")) == files_before
    assert secret.read_text() == '<board name="Classified"/>'
    assert "Classified" not in result.stdout
    marks_heading = "round,ended,"
    for text in [*shown, marks_heading]:
        assert text in result.stdout


def test_no_key_or_flood_leaves_the_game(shared_server, visit):
    ana = visit(shared_server.ssh_port, "ana", "room", "flood")
    ana.wait_for("Press Enter")
    ana.type(ENTER)
    ana.wait_for("YOUR WORDS 0")
    suspend_edit_and_shell = "\x1a" + "\x18\x05" + "x\x1b!"
    broken_mouse_reports = "\x1b[<1M" + "\x1b[;;m" + "\x1b[M~~~"
    ana.type(suspend_edit_and_shell + broken_mouse_reports)
    ana.paste("/say " + "x" * 6000)
    ana.wait_for("xxxx")
    ana.type("\x15friend" + ENTER)
    ana.wait_for("✓ FRIEND")
    ana.type(CTRL_C)
    assert ana.wait_for_exit()[0] == 0
    assert not (shared_server.folder / "edited").exists()


async def test_a_huge_terminal_and_a_huge_line_are_cut_short(shared_server):
    async with connect(shared_server.ssh_port) as connection:
        size = (2**31, 2**31)
        process = await connection.create_process("room wide", term_type="xterm", term_size=size)
        await read_until(process, "Enter")
        process.stdin.write(CTRL_C)
        assert len((await process.wait()).stdout) < 100_000

        result = await connection.run("plain room long", input="x" * 17_000)
        assert result.stderr == "boggle: a line of the input is over 16,384 bytes long\n"


@needs_openssh
async def test_visitors_and_handshakes_are_limited(start_ssh_server):
    limits = ("--max-visitors", 1, "--max-handshakes-per-address", 1, "--handshake-seconds", 1)
    port = start_ssh_server(*limits).ssh_port
    async with asyncio.timeout(PATIENCE), connect(port) as first:
        process = await first.create_process("plain", term_type="xterm")
        refused = await asyncio.to_thread(run_ssh, port, "bo")
        assert "the server has too many SSH visitors" in refused.stderr

        silent, silent_writer = await asyncio.open_connection("127.0.0.1", port)
        assert await silent.readline() == b"SSH-2.0-netboggle\r\n"
        surplus, surplus_writer = await asyncio.open_connection("127.0.0.1", port)
        assert b"SSH-2.0" not in await surplus.read()
        await silent.read()  # It ends when the time for a handshake is up.
        silent_writer.close()
        surplus_writer.close()

        process.stdin.write("/quit\r")
        assert (await process.wait()).exit_status == 0
        await first.wait_closed()  # A connection without a session is not kept.

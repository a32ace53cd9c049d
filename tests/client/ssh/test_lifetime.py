"""What visitors see as the server and its gateway start, fail and stop."""

import os
import signal
import socket
import sys
from pathlib import Path

import pytest

from support import PATIENCE
from support.certificates import certify
from support.processes import assert_refused, run
from support.ssh import make_key
from support.terminal import ENTER

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="a process is found in /proc")


def gateway_of(server):
    pid = server.process.pid
    children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    [gateway] = [
        pid for pid in children if "ssh_gateway" in Path(f"/proc/{pid}/cmdline").read_text()
    ]
    return int(gateway)


def find_a_word(visitor):
    visitor.wait_for("Press Enter")
    visitor.type(ENTER)
    visitor.wait_for("YOUR WORDS 0")
    visitor.type("friend" + ENTER)
    visitor.wait_for("YOUR WORDS 1")


def test_visitors_get_the_invitation_and_after_ctrl_c_their_results(start_ssh_server, visit):
    certificate, key = certify("a")
    server = start_ssh_server("--cert", certificate, "--key", key, start_new_session=True)
    command = f"ssh -p {server.ssh_port} YOURNAME@127.0.0.1"
    printed = [server.process.stdout.readline() for _ in range(3)]
    assert printed[1] == f"With nothing installed: {command}\n"
    assert "fingerprint is SHA256:" in printed[2]

    ana = visit(server.ssh_port, "ana", keys=[make_key("ana")])
    bo, board = visit(server.ssh_port, "bo", "plain"), visit(server.ssh_port, "x", "scoreboard")
    for visitor in (ana, bo, board):
        visitor.wait_for(command)
    bo.type("/ready" + ENTER)
    find_a_word(ana)

    os.killpg(server.process.pid, signal.SIGINT)  # A terminal sends it to the whole group.
    for visitor, result in ((ana, "You found 1"), (bo, "You found 0")):
        _, text = visitor.wait_for_exit()
        assert result in text
        assert "stopped" in text.splitlines()[-1]
    assert server.process.wait(PATIENCE) == 0
    assert "gateway" not in server.stop()


@pytest.mark.parametrize("has_key", [True, False])
def test_a_visitors_round_outlasts_the_gateway_and_the_server(start_ssh_server, visit, has_key):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    server = start_ssh_server("--port", port, "--hide-addresses")
    keys = [make_key("ana")] if has_key else []
    ana = visit(server.ssh_port, "ana", keys=keys)
    assert "YOURNAME" not in ana.wait_for("Press Enter")
    find_a_word(ana)

    os.kill(gateway_of(server), signal.SIGKILL)
    assert any("gateway is back" in line for line in server.process.stderr)
    visit(server.ssh_port, "ana", keys=keys).wait_for("YOUR WORDS 1")

    # This returns only once the gateway has ended too, since it shares the server's stderr.
    server.end_with(signal.SIGKILL)
    with socket.create_server(("127.0.0.1", server.ssh_port)):
        flags = ("--host", "127.0.0.1", "--port", port, "--ssh-port", server.ssh_port)
        assert_refused(run("boggle-server", *flags), "is in use", "--ssh-port")
    server = start_ssh_server("--port", port)
    visit(server.ssh_port, "ana", keys=keys).wait_for("YOUR WORDS 1")


def test_the_two_ports_must_differ():
    flags = ("--host", "127.0.0.1", "--port", 2222, "--ssh-port", 2222)
    assert_refused(run("boggle-server", *flags), "--ssh-port cannot be 2222")

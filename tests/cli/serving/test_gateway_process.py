"""Starting, restarting and stopping the gateway's process. A short script stands in for it."""

import asyncio
import sys
from pathlib import Path

import pytest

from netboggle.cli.serving.gateway_process import GatewayProcess, Timing, require_asyncssh
from netboggle.protocol.gateway import GatewaySettings
from netboggle.server.errors import InputError
from netboggle.server.limits import Limits

from support import PATIENCE

SETTINGS = GatewaySettings("127.0.0.1", 0, "key", 1, b"pass", b"secret", Limits().for_gateway)
# At each start, it notes the port that it was given, and takes the next of its arguments to do.
SCRIPT = """
import json, os, sys, time
port = json.loads(sys.stdin.readline())["port"]
with open("ports", "a") as file:
    print(port, file=file)
step = sys.argv[len(open("ports").readlines())]
if step == "refuse":
    print(json.dumps({"error": "port 7 is in use"}))
elif step == "hang":
    time.sleep(60)
elif step != "crash":
    fingerprint = os.environ.get("BOGGLE_PASSWORD", "none")
    print(json.dumps({"port": 7, "fingerprint": fingerprint}), flush=True)
    if step == "stay":
        time.sleep(60)
    elif step == "serve":
        sys.stdin.read()
        open("finished", "w").close()
"""


def gateway(*steps, sleep=asyncio.sleep, **timing):
    command = [sys.executable, "-I", "-S", "-c", SCRIPT, *steps]
    return GatewayProcess(SETTINGS, command, Timing(**timing), sleep).running()


async def test_it_gets_no_password_and_may_finish_its_work(monkeypatch):
    monkeypatch.setenv("BOGGLE_PASSWORD", "owl")
    async with gateway("serve") as listening:
        assert (listening.port, listening.fingerprint) == (7, "none")
        assert not Path("finished").exists()
    assert Path("finished").exists()


@pytest.mark.parametrize(
    ("step", "timing", "message"),
    [
        ("refuse", {}, "port 7 is in use"),
        ("crash", {}, "failed as it started"),
        ("hang", {"to_start": 0.1, "to_stop": 0}, "did not start within 0.1 s"),
    ],
)
async def test_a_first_start_that_fails(step, timing, message):
    with pytest.raises(InputError, match=message):
        async with gateway(step, **timing):
            pass


async def test_one_that_will_not_stop_is_killed(caplog):
    async with asyncio.timeout(PATIENCE), gateway("stay", to_stop=0.05):
        pass
    assert "was killed" in caplog.text


@pytest.mark.parametrize(("steady", "expected"), [(60, [1, 2, 4, 5, 5]), (0, [1, 2, 4, 1, 1])])
async def test_it_is_restarted_on_the_same_port_after_growing_pauses(steady, expected):
    pauses = asyncio.Queue()

    async def sleep(seconds):
        pauses.put_nowait(seconds)

    steps = ("end", "refuse", "crash", "end", "end", "serve")
    timing = {"first_pause": 1, "longest_pause": 5, "steady": steady}
    async with asyncio.timeout(PATIENCE), gateway(*steps, sleep=sleep, **timing):
        assert [await pauses.get() for _ in expected] == expected
    assert Path("ports").read_text().split()[:5] == ["0", "7", "7", "7", "7"]


def test_without_asyncssh_the_extra_is_named_by_a_path(monkeypatch):
    monkeypatch.setitem(sys.modules, "asyncssh", None)
    with pytest.raises(InputError, match=r"needs asyncssh.*pip install .*[./\\].*\[ssh\]"):
        require_asyncssh()

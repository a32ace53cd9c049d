import asyncio
import gc
import os
import signal
import subprocess
from contextlib import ExitStack, closing
from pathlib import Path

import pytest
from hypothesis import settings

from netboggle.client import Client
from netboggle.server.scrabble import game as scrabble_game

from support import PATIENCE, WORDS, scrabble
from support.markers import needs_terminal
from support.platforms import IS_WINDOWS
from support.processes import ServerProcess, command
from support.proxy import Proxy
from support.table import Table
from support.terminal import Terminal
from support.wire import Wire

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


def pytest_configure():
    """Undo `nohup` and `&`, since every command that a test starts would ignore these signals."""
    if IS_WINDOWS:
        return
    for number in (signal.SIGHUP, signal.SIGINT, signal.SIGQUIT):
        if signal.getsignal(number) is signal.SIG_IGN:
            signal.signal(number, signal.SIG_DFL)


def pytest_collection_modifyitems(items):
    for item in items:
        if "terminal" in item.fixturenames:
            item.add_marker(needs_terminal)


def pytest_collection_finish():
    gc.freeze()  # The tests and the libraries last all the run, so collections can skip them.


@pytest.fixture(autouse=True)
def _scratch_home(tmp_path, tmp_path_factory, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    # Windows has no HOME, and platformdirs asks the system for its folders unless it is told them.
    monkeypatch.setenv("USERPROFILE", str(tmp_path))
    monkeypatch.setenv("WIN_PD_OVERRIDE_LOCAL_APPDATA", str(tmp_path / "AppData" / "Local"))
    # In each new home, matplotlib would list the machine's fonts again.
    monkeypatch.setenv("MPLCONFIGDIR", str(tmp_path_factory.getbasetemp() / "matplotlib"))
    for name in (
        "XDG_CACHE_HOME",
        "XDG_DATA_HOME",
        "XDG_CONFIG_HOME",
        "BOGGLE_PASSWORD",
        "NO_COLOR",
    ):
        monkeypatch.delenv(name, raising=False)
    # It would hide a missing flush, and lets a resize cut short what is being drawn.
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    # It would have each command that a test runs compile the whole package again.
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def reference():
    if not os.environ.get("REFERENCE_DATA"):
        pytest.skip("REFERENCE_DATA does not name a folder of published answers")
    return Path(os.environ["REFERENCE_DATA"]).resolve()


@pytest.fixture
def words(tmp_path):
    path = tmp_path / "words.txt"
    path.write_text("\n".join(WORDS))
    return path


@pytest.fixture
def cleanup():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def start_server(words, cleanup):
    """Starts real servers, by default on board1 with a short word list. None may crash."""

    def stop(server):
        assert "Traceback" not in server.stop(), server.log

    def start(*flags, defaults=("-b", "board1.txt", "--words", words), **options):
        server = ServerProcess(*defaults, *flags, **options)
        cleanup.callback(stop, server)
        return server.wait_until_listening()

    return start


@pytest.fixture
def connect(cleanup):
    return lambda server: cleanup.enter_context(closing(Wire.connect(server.port)))


@pytest.fixture
def proxy_to(cleanup):
    return lambda server: cleanup.enter_context(closing(Proxy(server.port)))


@pytest.fixture
def start_client(cleanup):
    def start(*arguments):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        process = subprocess.Popen(command("boggle-client", *arguments), encoding="utf-8", **pipes)
        cleanup.enter_context(process)
        cleanup.callback(process.kill)
        return process

    return start


@pytest.fixture
async def join():
    """Connects `Client`s, and closes them afterwards. A test that uses it cannot hang."""
    clients, alarm = [], None

    async def connect_client(server, name="ana", **options):
        nonlocal alarm
        if alarm is None:
            alarm = asyncio.get_running_loop().call_later(
                2 * PATIENCE, asyncio.current_task().cancel
            )
        clients.append(await Client.connect("127.0.0.1", server.port, name=name, **options))
        return clients[-1]

    yield connect_client
    if alarm:
        alarm.cancel()
    for client in clients:
        await client.close()


@pytest.fixture
def terminal(cleanup):
    def open_terminal(*arguments, **environment):
        return cleanup.enter_context(closing(Terminal(command(*arguments), **environment)))

    return open_terminal


@pytest.fixture
async def table(tmp_path):
    table = Table(tmp_path / "table")
    await table.open()
    yield table
    table.close()


@pytest.fixture
def deal(table, monkeypatch):
    """Starts a game of Scrabble whose players, in order, hold these racks. Each has a key."""

    async def start(*, then="", size=100, bots=(), settings=None, **racks):
        monkeypatch.setattr(
            scrabble_game, "full_bag", lambda _: scrabble.rigged(*racks.values(), then, size=size)
        )
        await table.open(words=scrabble.WORDS, game="scrabble", bots=bots)
        players = [table.join(name, key=name) for name in racks]
        await players[0].sets(**settings or {})
        await table.wait()
        return [player.does("ready") for player in players]

    return start

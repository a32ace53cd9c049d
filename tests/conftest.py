import os
from contextlib import ExitStack, closing
from pathlib import Path

import pytest
from hypothesis import settings

from support import WORDS
from support.processes import ServerProcess, command
from support.table import Table
from support.terminal import Terminal
from support.wire import Wire

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _scratch_home(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    for name in ("XDG_DATA_HOME", "XDG_CONFIG_HOME", "BOGGLE_PASSWORD", "NO_COLOR"):
        monkeypatch.delenv(name, raising=False)
    # It would hide a missing flush, and lets a resize cut short what is being drawn.
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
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
        assert "Traceback" not in server.stop()

    def start(*flags, defaults=("-b", "board1.txt", "--words", words)):
        server = ServerProcess(*defaults, *flags)
        cleanup.callback(stop, server)
        return server.wait_until_listening()

    return start


@pytest.fixture
def connect(cleanup):
    return lambda server: cleanup.enter_context(closing(Wire.connect(server.port)))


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

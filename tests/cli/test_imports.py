"""Tests that each program imports only what it needs, since imports are most of its start-up."""

import subprocess
import sys

import pytest

from support import PATIENCE
from support.processes import run

SERVER, CLIENT = "netboggle.server.rooms.room", "netboggle.client.net.client"


def imported(log):
    """Return the modules that a log of import times names."""
    return {line.rpartition("|")[2].strip() for line in log.splitlines()}


@pytest.mark.parametrize(
    ("command", "unwanted"),
    [
        ("boggle solve board1", {SERVER, CLIENT, "asyncio", "charset_normalizer"}),
        ("boggle blocks solve easy-1", {SERVER, CLIENT, "asyncio"}),
        ("boggle scrabble replay --help", {SERVER}),
        ("boggle-client --help", {SERVER, "prompt_toolkit"}),
    ],
)
def test_a_command_imports_nothing_slow_that_it_does_not_use(command, unwanted, monkeypatch):
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    result = run(*command.split())
    assert result.returncode == 0
    assert "netboggle.cli.common.runner" in imported(result.stderr)
    assert imported(result.stderr) & unwanted == set()


def test_a_worker_deals_boards_without_asyncio():
    program = "import netboggle.server.workers.child, netboggle.server.boggle.deal"
    arguments = [sys.executable, "-X", "importtime", "-c", program]
    log = subprocess.run(arguments, capture_output=True, text=True, timeout=PATIENCE).stderr
    assert "netboggle.server.boggle.deal" in imported(log)
    assert "asyncio" not in imported(log)

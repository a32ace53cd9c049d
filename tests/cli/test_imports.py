"""Tests that each program imports only what it needs, since imports are most of its start-up."""

import asyncio
import subprocess
import sys
from contextlib import suppress
from unittest.mock import Mock

import pytest

from netboggle.cli import boggle
from netboggle.server.scrabble.game import Scrabble
from netboggle.server.scrabble.strategy.bots import LEVELS

from support import PATIENCE
from support.processes import run

SERVER, CLIENT = "netboggle.server.rooms.room", "netboggle.client.net.client"
FOR_HELP = {"netboggle.cli.common.help_pages", "netboggle.cli.common.suggestions", "difflib"}
DICTIONARY = "netboggle.server.dictionary"
READER = "netboggle.server.dictionary.reader"
# No game of Boggle with the shipped words needs these, in the main process or in its worker.
NOT_FOR_BOGGLE = {
    *(READER, "charset_normalizer", "openpyxl", "urllib.request", "cryptography.x509"),
    *("netboggle.server.blocks.solver", "netboggle.server.scrabble.gcg.reader"),
    *("netboggle.server.scrabble.strategy.bots", "netboggle.server.scrabble.round"),
    "netboggle.server.boggle.lesson.dealing",
}


def imported(log):
    """Return the modules that a log of import times names."""
    return {line.rpartition("|")[2].strip() for line in log.splitlines()}


@pytest.mark.parametrize(
    ("command", "unwanted"),
    [
        ("boggle solve board1", {SERVER, CLIENT, "asyncio", *NOT_FOR_BOGGLE}),
        ("boggle blocks solve easy-1", {*FOR_HELP, SERVER, CLIENT, DICTIONARY, "asyncio"}),
        ("boggle scrabble replay --help", {SERVER}),
        ("boggle-client --help", {SERVER, DICTIONARY, "prompt_toolkit", "sqlite3"}),
        ("boggle-server --help", {CLIENT, *NOT_FOR_BOGGLE}),
        ("boggle --help", {CLIENT}),
        ("boggle", {"prompt_toolkit", *NOT_FOR_BOGGLE}),
    ],
)
def test_a_command_imports_nothing_slow_that_it_does_not_use(command, unwanted, monkeypatch):
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    result = run(*command.split())
    assert result.returncode == 0
    assert "netboggle.cli.common.runner" in imported(result.stderr)
    assert imported(result.stderr) & unwanted == set()


@pytest.mark.parametrize("arguments", ["--help", "--version", "help", "--qu solve --help"])
def test_no_worker_is_started_unless_there_is_to_be_a_game(arguments, monkeypatch, capsys):
    monkeypatch.setattr(asyncio, "create_subprocess_exec", Mock(side_effect=AssertionError))
    with suppress(SystemExit):
        boggle._dispatch(arguments.split())
    assert "boggle" in capsys.readouterr().out


def test_the_full_screen_loads_only_the_screens_of_its_game():
    program = (
        "import sys, netboggle.client.screens.app, netboggle.client.screen_catalogue as catalogue;"
        "catalogue.SCREENS_BY_GAME['boggle']; print(*sys.modules)"
    )
    modules = subprocess.check_output([sys.executable, "-c", program], timeout=PATIENCE).split()
    assert b"netboggle.client.boggle.screens" in modules
    assert b"netboggle.client.scrabble.screens" not in modules


def test_scrabble_names_every_level_of_the_bots_that_it_imports_late():
    assert Scrabble.bots.levels == tuple(LEVELS)


def test_a_worker_deals_boards_without_asyncio():
    program = "import netboggle.server.workers.child, netboggle.server.boggle.deal"
    arguments = [sys.executable, "-X", "importtime", "-c", program]
    log = subprocess.run(arguments, capture_output=True, encoding="utf-8", timeout=PATIENCE).stderr
    assert "netboggle.server.boggle.deal" in imported(log)
    assert imported(log) & {"asyncio", "sqlite3", *NOT_FOR_BOGGLE} == set()


def test_imports_do_not_set_off_the_garbage_collector():
    program = (
        "import gc, netboggle.cli; before = gc.get_stats()[0]['collections'];"
        "import netboggle.cli.server; print(gc.get_stats()[0]['collections'] - before)"
    )
    arguments = [sys.executable, "-c", program]
    assert int(subprocess.check_output(arguments, timeout=PATIENCE)) <= 1

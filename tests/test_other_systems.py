"""Tests of what Windows, macOS and FAT do differently. Calls are made to fail as there."""

import asyncio
import errno
import getpass
import io
import logging
import os
import signal
import socket
import sys
from contextlib import closing
from pathlib import Path
from unittest.mock import Mock

import pytest

from netboggle.cli import server
from netboggle.cli.arguments import passwords
from netboggle.cli.arguments.player_flags import login_name
from netboggle.cli.common import runner, streams
from netboggle.cli.common.output_file import whole_file, write_error
from netboggle.cli.common.progress import Progress
from netboggle.cli.playing import local_saves
from netboggle.client.net.key_store import KeyStore
from netboggle.protocol.line_stream import read_chunks
from netboggle.server.errors import InputError
from netboggle.server.limits import Limits
from netboggle.server.net import sockets
from netboggle.server.net.listener import Listener
from netboggle.server.textfile import read_text

NOT_ON_FAT = PermissionError(errno.EPERM, "Operation not permitted")
DENIED = PermissionError(errno.EACCES, "Permission denied")


def failing_with(error):
    def fail(*_, **__):
        raise error

    return fail


def windows_error(code, filename=None):
    """Return an EINVAL with Windows' own code, which is None if the C library raised it."""
    error = OSError(errno.EINVAL, "Invalid argument", filename)
    error.winerror = code
    return error


def test_a_key_is_kept_without_links(monkeypatch):
    monkeypatch.setattr(os, "link", failing_with(NOT_ON_FAT))
    first, again = (KeyStore(Path("keys")).get("server", "ana") for _ in range(2))
    assert first.private_bytes_raw() == again.private_bytes_raw()
    assert [path.suffix for path in Path("keys").iterdir()] == [".key"]


def test_without_links_a_key_that_appears_meanwhile_wins(monkeypatch):
    def lose_the_race(_, path):
        path.write_text(f"netboggle key 1\n{'07' * 32}\n")
        raise NOT_ON_FAT

    monkeypatch.setattr(os, "link", lose_the_race)
    assert KeyStore(Path("keys")).get("server", "ana").private_bytes_raw() == b"\7" * 32
    assert len(os.listdir("keys")) == 1


def test_a_file_is_replaced_where_permissions_cannot_be_set(monkeypatch):
    Path("marks").write_text("old")
    monkeypatch.setattr(os, "chmod", failing_with(NOT_ON_FAT))
    with whole_file(Path("marks"), "utf-8") as file:
        file.write("new")
    assert (os.listdir(), Path("marks").read_text()) == (["marks"], "new")


def test_a_saved_game_is_closed_before_it_is_renamed(monkeypatch):
    descriptors, real_replace = [], os.replace

    def replace(source, target):
        with pytest.raises(OSError, match=r"Bad file descriptor|handle"):
            os.fstat(descriptors[0])
        real_replace(source, target)

    monkeypatch.setattr(os, "fsync", descriptors.append)
    monkeypatch.setattr(os, "replace", replace)
    local_saves._replace_file(Path("game"), "text\n")
    assert (os.listdir(), Path("game").read_bytes()) == (["game"], b"text\n")


def test_a_folder_is_called_a_folder(monkeypatch):
    Path("lists").mkdir()
    assert "it is a folder" in str(write_error(Path("lists"), DENIED))
    assert "Permission denied" in str(write_error(Path("list"), DENIED))
    with monkeypatch.context() as patch:
        patch.setattr(Path, "open", failing_with(DENIED))
        with pytest.raises(InputError, match="lists is a folder"):
            read_text(Path("lists"), "word list")


def test_a_user_with_no_login_name_is_a_player(monkeypatch):
    monkeypatch.setattr(getpass, "getuser", failing_with(ImportError("No module named 'pwd'")))
    assert login_name() == "player"


@pytest.mark.parametrize(
    ("error", "code", "message"),
    [
        (windows_error(None), runner.OUTPUT_CLOSED, ""),
        (windows_error(None, "what?"), runner.BAD_INPUT, "boggle: Invalid argument\n"),
        (windows_error(87), runner.BAD_INPUT, "boggle: Invalid argument\n"),
    ],
)
def test_only_a_closed_pipe_ends_a_command_quietly(error, code, message, monkeypatch, capsys):
    monkeypatch.setattr(streams, "discard_output", lambda: None)
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        result = runner.run("boggle", failing_with(error))
    assert (result, capsys.readouterr().err) == (code, message)


@pytest.mark.parametrize(("chosen", "written"), [("", "Łucja".encode()), ("cp1252", b"?ucja")])
def test_redirected_output_is_utf_8_unless_an_encoding_is_chosen(chosen, written, monkeypatch):
    output = io.TextIOWrapper(io.BytesIO(), "cp1252")
    monkeypatch.setenv("PYTHONIOENCODING", chosen)
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        patch.setattr(sys, "stdout", output)
        streams.prepare()
        print("Łucja", end="", flush=True)
    assert output.buffer.getvalue() == written


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_piped_password_is_read_whatever_the_code_page(encoding, monkeypatch):
    piped = io.BytesIO("café\r\n".encode(encoding))
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(piped, "cp1252"))
    assert passwords.ask("Password: ") == "café"


def test_the_null_device_is_no_terminal():
    with open(os.devnull, "rb") as null:
        assert not streams.is_terminal(null)


@pytest.mark.skipif(sys.platform == "win32", reason="it needs a non-blocking pipe")
def test_input_that_is_not_ready_is_not_taken_for_its_end(cleanup):
    reading, writing = os.pipe()
    cleanup.callback(os.close, reading)
    cleanup.callback(os.close, writing)
    os.set_blocking(reading, False)
    with pytest.raises(BlockingIOError):
        next(read_chunks(reading, 100))


def test_progress_is_erased_without_escape_codes(monkeypatch, capsys):
    def shown(written):
        line = ""
        for part in written.split("\r"):
            line = part + line[len(part) :]
        return line.rstrip()

    monkeypatch.setattr("netboggle.cli.common.progress.is_terminal", lambda _: True)
    with closing(Progress()) as progress:
        progress.show("a long line", now=1)
        progress.show("short", now=2)
        written = capsys.readouterr().err
        assert shown(written) == "short"
    assert shown(f"{written}^C{capsys.readouterr().err}") == ""


@pytest.mark.parametrize(("allowed", "limit"), [(10_240, 8192), (256, 256)])
def test_a_lower_limit_on_open_files_is_tried(allowed, limit, monkeypatch):
    resource = pytest.importorskip("resource")
    limits = [(256, resource.RLIM_INFINITY)]

    def set_limit(_, wanted):
        if wanted[0] > allowed:
            raise ValueError("current limit exceeds maximum limit")
        limits.append(wanted)

    monkeypatch.setattr(resource, "getrlimit", lambda _: limits[-1])
    monkeypatch.setattr(resource, "setrlimit", set_limit)
    assert sockets.raise_descriptor_limit() == limits[-1][0] == limit


@pytest.mark.parametrize(("windows_code", "accepts"), [(59, 2), (64, 2), (10055, 1)])
async def test_a_reset_does_not_pause_accepting(windows_code, accepts, monkeypatch):
    """The last error is a lack of buffers, which does call for a pause."""
    calls = []

    async def accept(listening):
        calls.append(listening)
        if len(calls) == 1:
            raise windows_error(windows_code)
        await asyncio.Event().wait()

    monkeypatch.setattr(asyncio.get_running_loop(), "sock_accept", accept)
    with socket.socket() as listening:
        listener = Listener(listening, None, Limits(), tls=None, visitors=None)
        await asyncio.sleep(0)
        listener.stop_accepting()
        await listener.close(0)
    assert len(calls) == accepts


@pytest.mark.parametrize(("error", "is_logged"), [(windows_error(64), False), (KeyError(), True)])
def test_a_reset_leaves_no_traceback_in_the_log(error, is_logged):
    record = logging.makeLogRecord({"exc_info": (type(error), error, None)})
    assert server._is_worth_logging(record) == is_logged


async def test_ctrl_break_suspends_the_server(monkeypatch):
    handlers, running = {}, Mock()
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        patch.setattr(signal, "SIGBREAK", 21, raising=False)
        patch.setattr(signal, "signal", handlers.__setitem__)
        server._stop_on_signals(running)
    handlers[21](21, None)
    await asyncio.sleep(0)
    running.stop.assert_called_once_with(suspend=True)

"""Tests how /lesson reads its argument."""

import os
from pathlib import Path

import pytest

from netboggle.client.boggle.lesson_request import MAX_FILE_KIBIBYTES, lesson_request
from netboggle.client.errors import UsageError
from netboggle.client.files import PlayerFiles
from netboggle.protocol.framing import FrameReader, encode_frame
from netboggle.server.limits import Limits

from support.views import new_view


def request_for(argument):
    return lesson_request(new_view(files=PlayerFiles()), argument)


@pytest.fixture(autouse=True)
def _in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("typed", "data"),
    [
        ("February", b"February\n"),
        ("friend frost, café.", "friend\nfrost\ncafé\n".encode()),
        ("1. friend 2. frost", b"friend\nfrost\n"),
        ("off on", b"off\non\n"),
    ],
)
def test_typed_words_are_sent_as_a_file(typed, data):
    assert request_for(typed)["data"] == data


def test_off_ends_the_lesson():
    assert request_for("OFF") == {"type": "lesson"}


@pytest.mark.parametrize("typed", ["week one", "'week one'", "./week one"])
def test_a_file_is_sent_as_it_is_without_its_folder(typed):
    Path("week one").write_bytes(b"caf\xe9")
    assert request_for(typed) == {"type": "lesson", "name": "week one", "data": b"caf\xe9"}


def test_a_client_on_anothers_machine_sends_words_but_reads_no_file():
    Path("secret").write_text("hidden")
    assert lesson_request(new_view(), "secret")["data"] == b"secret\n"
    with pytest.raises(UsageError, match="cannot use files"):
        lesson_request(new_view(), "./secret")


def test_the_largest_file_fits_a_frame():
    name = "é" * 120 + ".txt"
    Path(name).write_bytes(b"a" * MAX_FILE_KIBIBYTES * 1024)
    reader = FrameReader(Limits().frames)
    reader.unread += encode_frame(request_for(name))
    assert reader.take()["name"] == name


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("week.txt", "There is no file week.txt."),
        ("week3", "There is no file week3."),
        ("~/my words", "There is no file ~/my words."),
        ("x" * 5000 + ".txt", "There is no file"),
        (os.devnull, "There is no file"),
        (", ,", "After /lesson"),
        ("lists", "lists is a folder"),
        ("empty.txt", "empty.txt is empty."),
        ("large.txt", "large.txt is over 63 KiB"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_file_gets_one_line(typed, reason):
    Path("lists").mkdir()
    Path("empty.txt").touch()
    Path("large.txt").write_bytes(b"a" * (MAX_FILE_KIBIBYTES * 1024 + 1))
    with pytest.raises(UsageError, match=reason):
        request_for(typed)

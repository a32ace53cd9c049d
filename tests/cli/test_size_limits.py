"""An input that is too large is refused with its limit, before any of it is parsed."""

from pathlib import Path

import pytest

from netboggle.client.errors import UsageError
from netboggle.client.files import PlayerFiles
from netboggle.client.scrabble.files import layout_request
from netboggle.protocol.blocks.numbers import read_slides
from netboggle.protocol.blocks.puzzle import PuzzleError
from netboggle.server.blocks.puzzle_reader import read_puzzle
from netboggle.server.boggle.formats.board_argument import load_board
from netboggle.server.boggle.formats.board_text import read_board
from netboggle.server.dictionary.reader import parse_text
from netboggle.server.errors import InputError
from netboggle.server.net.tls import load_tls
from netboggle.server.scrabble.layouts import read_layout
from netboggle.server.store import save_file

from support.processes import assert_refused, run
from support.views import new_view


@pytest.fixture
def large():
    path = Path("large")
    with path.open("wb") as file:
        file.truncate(30_000_000)
    return path


@pytest.mark.parametrize(
    ("read", "cause"),
    [
        (lambda path: load_board(str(path)), "1 MiB, too large for a board"),
        (read_layout, "1 MiB, too large for a layout"),
        (
            lambda path: layout_request(new_view(files=PlayerFiles()), str(path)),
            "1 MiB, too large for a layout",
        ),
        (lambda path: read_puzzle(path, path), "4 MiB, too large for a puzzle"),
        (save_file.read, "16 MiB, too large for a saved game"),
        (lambda path: load_tls(path, None), "1 MiB, too large for a certificate"),
    ],
)
def test_a_large_file_is_refused(large, read, cause):
    with pytest.raises((InputError, UsageError), match=cause):
        read(large)


def test_a_large_certificate_is_not_trusted(large):
    assert_refused(run("boggle-client", "127.0.0.1:1", "--trust", large), "over 1 MiB")


@pytest.mark.parametrize(
    ("read", "piece", "count", "cause"),
    [
        (read_board, "A", 200_001, "over 200,000 characters"),
        (read_board, "A title\n", 201, "over 200 lines"),
        (read_board, "A/", 201, "over 200 rows"),
        (parse_text, "A", 4_000_001, "over 4,000,000 characters"),
        (lambda line: list(read_slides([line], "moves")), "1", 1001, "over 1,000 characters"),
    ],
)
def test_a_long_text_is_refused(read, piece, count, cause):
    with pytest.raises((InputError, PuzzleError), match=cause):
        read(piece * count)


def test_the_largest_board_fits_as_a_drawn_table_in_utf_32():
    border, row = "+------" * 100 + "+\r\n", '| "Qu" ' * 100 + "|\r\n"
    Path("board").write_text("Our board\n" + (border + row) * 100 + border, encoding="utf-32")
    assert load_board("board").labels() == [["Qu"] * 100] * 100

"""Tests of a word's points, and of the reason given when a word is not on the board."""

import pytest
from hypothesis import given, settings

from netboggle.protocol.boggle.board import Board
from netboggle.server.boggle.formats.board_text import read_board
from netboggle.server.boggle.play.not_on_board import why_not_on_board
from netboggle.server.boggle.rules import STANDARD, WORD_HUNT

from support import BOARD1
from support.oracle import oracle, small_boards, small_words


def test_points_by_length():
    assert [STANDARD.points("a" * length) for length in range(3, 11)] == [1, 1, 2, 3, 5, 11, 11, 11]


def test_word_hunt_points_keep_growing():
    points = [WORD_HUNT.points("a" * length) for length in range(2, 11)]
    assert points == [0, 100, 400, 800, 1400, 1800, 2200, 2600, 3000]


@pytest.mark.parametrize(
    ("board", "word", "reason"),
    [
        (BOARD1, "dead", "DEAD needs the D twice"),
        (BOARD1, "daddy", "DADDY needs the D 3 times"),
        (BOARD1, "error", "ERROR needs R 3 times, and the board has 2"),
        (BOARD1, "rentl", "T does not touch L"),
        (BOARD1, "ddz", "there is no Z on the board"),
        (BOARD1, "it's", 'there is no "\'" on the board'),
        (BOARD1, "seen", "E does not touch another E"),
        (BOARD1, "teres", "the E that ends TERE does not touch S"),
        (BOARD1, "oros", "OROS needs the same O twice"),
        ("QuA/TS", "qat", "QAT would split the Qu tile"),
        ("QuA/TS", "tau", "TAU would split the Qu tile"),
        ("QuXA/", "qua", "Qu does not touch A"),
        ("*A/TS", "jazz", "JAZZ needs 3 wildcards (as JZZ), and the board has 1"),
        ("*XAT/", "cat", "the wildcard, as the C of C, does not touch A"),
        ("ATX*/", "ate", "T does not touch E"),
        ("AAAAAA/" * 4 + "....../BAAAAA", "a" * 20 + "b", "not one of this board's words"),
    ],
)
def test_a_word_that_is_not_on_the_board_gets_its_exact_reason(board, word, reason):
    assert why_not_on_board(read_board(board), word) == reason


@settings(max_examples=500)
@given(small_boards, small_words)
def test_there_is_a_reason_exactly_when_there_is_no_path(rows, word):
    assert (why_not_on_board(Board(rows), word) is None) == bool(oracle(rows, [word]))

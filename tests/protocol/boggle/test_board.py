"""Tests the shape of a Boggle board, and the tracing of words on it."""

import pytest
from hypothesis import given, settings

from netboggle.protocol.boggle.board import Board

from support.oracle import oracle, small_boards, small_words, spells


@settings(max_examples=400)
@given(small_boards, small_words)
def test_a_word_is_traced_exactly_when_the_oracle_finds_it(rows, word):
    trace = Board(rows).trace(word)
    assert (trace.length == len(word)) == bool(oracle(rows, [word]))
    assert spells(rows, trace.path, word[: trace.length])


def test_half_a_tile_is_traced_only_in_an_unfinished_text():
    board = Board([["S", "Qu"]])
    assert board.trace("sq", unfinished=True).path == ((0, 0), (0, 1))
    assert board.trace("sq").path == ((0, 0),)


def test_a_letter_tile_is_preferred_to_a_wildcard():
    assert Board(["*A", "TX"]).trace("at").path == ((0, 1), (1, 0))


def test_a_wildcard_stands_only_for_a_letter():
    assert [Board(["**"]).trace(text).length for text in ("a*", "a'", "a1")] == [1, 1, 1]


def test_a_hopeless_trace_gives_up():
    assert Board(["AAAAAA"] * 6).trace("a" * 30 + "b").gave_up


@pytest.mark.parametrize("rows", [[], [[]], ["AB", "C"], [["A"], [""]], ["A"] * 101])
def test_a_board_is_a_rectangle_of_tiles(rows):
    with pytest.raises(ValueError, match="a board"):
        Board(rows)


def test_tracing_gives_up_on_a_text_longer_than_any_word():
    board = Board(["a" * 40] * 40)
    assert board.trace("a" * 1200).gave_up
    assert board.trace("a" * 100).length == 100

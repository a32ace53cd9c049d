"""Tests the move generator, in Python and in C, against brute force."""

import pytest
from hypothesis import given, settings

from netboggle.protocol.scrabble import board as geometry
from netboggle.protocol.scrabble.board import EMPTY_BOARD
from netboggle.protocol.scrabble.layout import Layout
from netboggle.server.dictionary import BACKENDS
from netboggle.server.scrabble import layouts
from netboggle.server.scrabble.strategy.generator import best_plays, find_plays

from support.scrabble import board_with, boards, every_play, premiums, racks, word_lists


def as_tiles(play, board):
    return frozenset((*divmod(at, 15), tile) for at, tile in play.new_on(board).items())


@settings(max_examples=60)
@given(word_lists, boards, premiums, racks)
def test_every_backend_finds_what_brute_force_does(words, board, marks, rack):
    layout, expected = Layout("any", marks), every_play(words, board, marks, rack)
    plays_by_backend = [
        find_plays(backend(words), board, layout, rack) for backend in BACKENDS.values()
    ]
    plays = plays_by_backend[0]
    assert all(other == plays for other in plays_by_backend)
    assert len(plays) == len(expected)
    assert {as_tiles(play, board): play.score for play in plays} == expected
    for play in plays[:: 1 + len(plays) // 20]:
        assert geometry.make_play(board, layout, play.new_on(board), play.down)[0] == play


@settings(max_examples=40)
@given(word_lists, boards, racks)
def test_the_best_for_each_choice_of_tiles(words, board, rack):
    layout, best = layouts.shipped(), {}
    for play in find_plays(BACKENDS["simple"](words), board, layout, rack):
        best[play.used] = max(best.get(play.used, 0), play.score)
    plays_by_backend = [
        best_plays(backend(words), board, layout, rack) for backend in BACKENDS.values()
    ]
    assert all(other == plays_by_backend[0] for other in plays_by_backend)
    assert {play.used: play.score for play in plays_by_backend[0]} == best
    assert [play.score for play in plays_by_backend[0]] == sorted(best.values(), reverse=True)


@pytest.mark.parametrize("backend", BACKENDS.values())
def test_a_word_from_edge_to_edge(backend):
    board = board_with(r1=".XYPHEN.UT.....")
    [play] = find_plays(backend(["oxyphenbutazone"]), board, layouts.shipped(), "ABENOOZ")
    assert (play.position, play.score) == ("1A", (41 + 10) * 27 + 50)


@pytest.mark.skipif("packed" not in BACKENDS, reason="the kernel is not built")
@pytest.mark.parametrize(
    ("board", "rack"),
    [
        (EMPTY_BOARD[1:], "A"),
        ("!" + EMPTY_BOARD[1:], "A"),
        (EMPTY_BOARD, "a"),
        (EMPTY_BOARD, "A" * 8),
    ],
)
def test_the_kernel_checks_its_arguments(board, rack):
    with pytest.raises(ValueError, match=r"no Scrabble position|not tiles"):
        find_plays(BACKENDS["packed"](["at"]), board, layouts.shipped(), rack)

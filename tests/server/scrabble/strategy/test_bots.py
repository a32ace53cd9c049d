"""Tests the moves that each level of Scrabble bot chooses."""

from itertools import pairwise
from random import Random

import pytest

from netboggle.protocol.scrabble.board import EMPTY_BOARD, make_play
from netboggle.protocol.scrabble.layout import SIDE
from netboggle.protocol.scrabble.tiles import ALL_TILES, as_rack
from netboggle.server.dictionary import BACKENDS, FASTEST
from netboggle.server.dictionary.lexicon import Lexicon
from netboggle.server.dictionary.wordlist import read_word_list
from netboggle.server.scrabble import layouts
from netboggle.server.scrabble.strategy import bots, leaves, self_play
from netboggle.server.scrabble.strategy.generator import find_plays
from netboggle.server.scrabble.strategy.player_view import PlayerView

from support.scrabble import board_with

STANDARD = layouts.shipped()


@pytest.fixture(scope="module")
def english():
    return Lexicon(read_word_list().words, BACKENDS[FASTEST])


def test_a_game_between_all_three_levels(english):
    levels, common = ["easy", "greedy", "expert"], set(english.common_words)
    positions = list(self_play.positions(english, STANDARD, levels, Random(1)))
    for before, after in pairwise(positions):
        assert as_rack(after.board.replace(".", "") + after.bag + "".join(after.racks)) == ALL_TILES
        gain = after.scores[before.mover] - before.scores[before.mover]
        tiles = {at: tile for at, tile in enumerate(after.board) if tile != before.board[at]}
        if levels[before.mover] == "greedy":
            plays = find_plays(english.fastest, before.board, STANDARD, before.rack)
            assert gain == max((play.score for play in plays), default=0)
        if levels[before.mover] == "easy" and tiles:
            down = max(tiles) - min(tiles) >= SIDE
            _, words = make_play(before.board, STANDARD, tiles, down)
            assert {word.lower() for word in words} <= common
    assert positions[-1].is_played_out


def test_the_learned_values_make_sense():
    leave_value = leaves.learned_evaluator()
    assert (
        leave_value("?")
        > leave_value("S")
        > leave_value("")
        == 0
        > leave_value("V")
        > leave_value("Q")
    )
    assert leave_value("QU") > leave_value("Q") + leave_value("U")
    assert leave_value("III") < leave_value("EIR")


def test_expert_swaps_a_bad_rack_but_not_from_a_small_bag(english):
    assert bots.expert(english, PlayerView(EMPTY_BOARD, STANDARD, "IIUUUVV", 86, 2)) == "IIUUUVV"
    view = PlayerView(board_with(r8=".......CAT"), STANDARD, "IIUUUVV", 6, 2)
    assert bots.expert(english, view).score > 0


def test_expert_keeps_a_blank_that_greedy_spends(english):
    view = PlayerView(EMPTY_BOARD, STANDARD, "?AFHMVW", 86, 2)
    assert "?" in bots.greedy(english, view).used
    assert "?" not in bots.expert(english, view).used


def test_expert_blocks_in_the_endgame(monkeypatch):
    """SIT would score most, but would let the other go out with QI."""
    lexicon = Lexicon(["it", "qi", "si", "sit", "ts"], BACKENDS[FASTEST])
    board = board_with(r8=".......IT")
    monkeypatch.setattr(PlayerView, "unseen", "Q")
    view = PlayerView(board, STANDARD, "SV", 0, 2)
    assert bots.greedy(lexicon, view).word == "SIT"
    play = bots.expert(lexicon, view)
    assert (play.position, play.word) == ("H7", "SI")

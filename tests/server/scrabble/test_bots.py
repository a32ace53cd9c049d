from itertools import pairwise
from random import Random

import pytest

from netboggle.protocol.scrabble.board import EMPTY_BOARD, make_play
from netboggle.protocol.scrabble.tiles import ALL_TILES, as_rack
from netboggle.server.dictionary import BACKENDS, FASTEST
from netboggle.server.dictionary.lexicon import Lexicon
from netboggle.server.dictionary.wordlist import read_word_list
from netboggle.server.scrabble import bots, layouts, leaves, self_play
from netboggle.server.scrabble.generator import find_plays

from support.scrabble import board_with

STANDARD = layouts.shipped()


@pytest.fixture(scope="module")
def english():
    return Lexicon(read_word_list().words, BACKENDS[FASTEST])


def test_a_game_between_all_three(english):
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
            _, words = make_play(before.board, STANDARD, tiles, max(tiles) - min(tiles) >= 15)
            assert {word.lower() for word in words} <= common
    assert positions[-1].is_played_out


def test_the_learned_values_make_sense():
    worth = leaves.learned()
    assert worth("?") > worth("S") > worth("") == 0 > worth("V") > worth("Q")
    assert worth("QU") > worth("Q") + worth("U")
    assert worth("III") < worth("EIR")


def test_expert_swaps_a_dire_rack_but_not_from_a_small_bag(english):
    assert bots.expert(english, bots.Sight(EMPTY_BOARD, STANDARD, "IIUUUVV", 86, 2)) == "IIUUUVV"
    sight = bots.Sight(board_with(r8=".......CAT"), STANDARD, "IIUUUVV", 6, 2)
    assert bots.expert(english, sight).score > 0


def test_expert_keeps_a_blank_that_greedy_spends(english):
    sight = bots.Sight(EMPTY_BOARD, STANDARD, "?AFHMVW", 86, 2)
    assert "?" in bots.greedy(english, sight).used
    assert "?" not in bots.expert(english, sight).used


def test_expert_blocks_in_the_ending(monkeypatch):
    """SIT would score most, but would let the other go out with QI."""
    lexicon, board = (
        Lexicon(["it", "qi", "si", "sit", "ts"], BACKENDS[FASTEST]),
        board_with(r8=".......IT"),
    )
    monkeypatch.setattr(bots, "unseen", lambda *_: "Q")
    sight = bots.Sight(board, STANDARD, "SV", 0, 2)
    assert bots.greedy(lexicon, sight).word == "SIT"
    assert (bots.expert(lexicon, sight).position, bots.expert(lexicon, sight).word) == ("H7", "SI")

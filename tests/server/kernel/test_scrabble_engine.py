"""Tests the kernel's best moves, endings and playouts against the plain move generator."""

import ctypes
import lzma
from functools import cache
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from netboggle.protocol.scrabble.board import EMPTY_BOARD, Play
from netboggle.protocol.scrabble.layout import Layout
from netboggle.protocol.scrabble.tiles import ALL_TILES, as_rack, value_of, without
from netboggle.server import kernel
from netboggle.server.dictionary import BACKENDS
from netboggle.server.scrabble import layouts
from netboggle.server.scrabble.rules import Position, shuffled
from netboggle.server.scrabble.strategy import bots, leaves, worth
from netboggle.server.scrabble.strategy.engine import Engine, anagrams_of
from netboggle.server.scrabble.strategy.generator import find_plays, kernel_board
from netboggle.server.scrabble.strategy.player_view import PlayerView

from support.scrabble import WORDS, board_with, boards, premiums, racks, word_lists

STANDARD = layouts.shipped()
EXHAUSTIVE = (14, 64, 64, 10**7)
A_MOVE = (112, False, "AT", 4, "AT")


def grid_of(words, board):
    trie = BACKENDS["packed"](words).trie
    return kernel.native.Grid(anagrams_of(trie), kernel_board(board, STANDARD))


def best_of_each_word(view, plays):
    """Return the worths of the plays and swaps, with a word's blanks only in their best places."""
    best = {}
    for choice, _, value in worth.by_worth(view, [*plays, *worth.swaps(view)]):
        is_play = isinstance(choice, Play)
        key = (choice.position, choice.word.upper(), choice.used) if is_play else choice
        best.setdefault(key, value)
    return list(best.values())


@settings(max_examples=100)
@given(word_lists, boards, premiums, racks, st.sampled_from([1, 3, 64]), st.sampled_from([1, 50]))
def test_the_best_moves_are_the_best_of_all_plays(words, board, marks, rack, count, bag_size):
    view = PlayerView(board, Layout("any", marks), as_rack(rack), bag_size, 2)
    plays = find_plays(BACKENDS["dlb"](words), board, view.layout, view.rack)
    found = Engine(BACKENDS["packed"](words), view).best_moves(leaves.experts_table(), count)
    assert set(found) <= {*plays, *worth.swaps(view)}
    assert list(found.values()) == pytest.approx(best_of_each_word(view, plays)[:count])
    assert {each.choice: pytest.approx(each.worth) for each in worth.by_worth(view, found)} == found


@pytest.mark.parametrize("rack", ["", "???????", "ZZZZZZZ"])
@pytest.mark.parametrize("words", [[], ["z" * length for length in range(2, 17)]])
@pytest.mark.parametrize("board", [board_with(r8=".Z.Z.Z.Z.Z.Z.ZZ"), "Z" * 224 + "."])
def test_extreme_positions_agree_with_the_list_of_plays(rack, words, board):
    """Every square triples both its letter and its word, so the scores are the highest allowed."""
    trie = BACKENDS["packed"](words).trie
    position = (board, b"\3" * 225, b"\3" * 225, b"\x0a" * 26)
    grid = kernel.native.Grid(anagrams_of(trie), position)
    no_values = kernel.native.Leaves(leaves.kernel_weights({}))
    scores = sorted(Play(*play).score for play in trie.plays(position, rack, True))
    best = grid.best_moves(rack, no_values, False, 1)
    assert [value for _, value in best] == scores[-1:]
    for move, _ in best:
        [(gain, _, _)] = grid.play_out(rack, no_values, move, ("Z" * 20,))
        assert abs(gain) < 10**7


def test_a_board_s_numbers_are_not_read_past_their_end():
    memory = (ctypes.c_char * 300).from_buffer_copy(b"\1" * 299 + b"\0")
    ones = (ctypes.c_char * 225).from_buffer(memory)
    trie = BACKENDS["packed"](["at"]).trie
    assert trie.plays((EMPTY_BOARD, ones, ones, b"\1" * 26), "AT", True)
    for factors in (b"\0" * 225, b"\4" * 225, b"\xff" * 225, b"\1" * 224):
        with pytest.raises(ValueError, match="no Scrabble position"):
            trie.plays((EMPTY_BOARD, ones, factors, b"\1" * 26), "AT", True)


def test_a_word_from_edge_to_edge_with_two_blanks():
    view = PlayerView(board_with(r1=".XYPHEN.UT....."), STANDARD, "??AENOZ", 50, 2)
    engine = Engine(BACKENDS["packed"](["oxyphenbutazone", "a" * 16]), view)
    [play] = engine.best_moves(leaves.experts_table(), 1)
    assert (play.word, play.score) == ("OXYPHENbUTAZoNE", (37 + 10) * 27 + 50)


def swap_worths(rack, table):
    """Return the value of each leave of the rack, by the tiles swapped, if it is in the top 64."""
    return Engine(
        BACKENDS["packed"](["zzz"]), PlayerView(EMPTY_BOARD, STANDARD, rack, 86, 2)
    ).best_moves(table, 64)


def test_the_table_has_the_value_of_every_leave():
    random = Random(1)
    for _ in range(30):
        rack = as_rack(shuffled(ALL_TILES, random)[:7])
        for swapped, value in swap_worths(rack, leaves.experts_table()).items():
            assert value == pytest.approx(leaves.learned_evaluator()(without(rack, swapped)))


def test_corrections_are_in_order_of_size_and_then_of_last_tile():
    corrections = bytearray(len(lzma.decompress(leaves.CORRECTIONS_FILE.read_bytes())))
    # The empty leave and 27 single tiles come before AA, AB, BB, AC and BC.
    corrections[1 + 27 + 4] = 8
    table = kernel.native.Leaves(leaves.kernel_weights({}), bytes(corrections))
    worths = swap_worths("ABCD", table)
    assert {swapped: value for swapped, value in worths.items() if value} == {"AD": 2.0}


def test_champions_values_know_more_than_pairs_of_tiles():
    assert leaves.CORRECTIONS_FILE.stat().st_size < 1_000_000

    def value_of_six(leave):
        return swap_worths(as_rack(leave + "Q"), leaves.champions_table())["Q"]

    # Nearly any letter makes a bingo with SATINE, which no sum over its pairs can tell.
    assert value_of_six("AEINST") > leaves.learned_evaluator()("AEINST") + 2


def exact_gain(words, board, rack, other):
    """Return the best gain for the player to move, by trying every line of play."""
    plain = BACKENDS["dlb"](words)

    @cache
    def gain(board, rack, other, follows_a_pass):
        if follows_a_pass:
            gains = [value_of(other) - value_of(rack)]
        else:
            gains = [-gain(board, other, rack, True)]
        for play in find_plays(plain, board, STANDARD, rack):
            if leave := without(rack, play.used):
                gains.append(play.score - gain(play.on(board), other, leave, False))
            else:
                gains.append(play.score + 2 * value_of(other))
        return max(gains)

    return gain(board, rack, other, False)


@pytest.mark.parametrize(("rack", "other"), [("HSX", "AE"), ("QS", "HOZ"), ("Q", "V"), ("D?", "X")])
def test_a_small_ending_is_solved_exactly(rack, other):
    board = board_with(r8=".......CAT")
    _, gain = grid_of(WORDS, board).best_ending(rack, other, EXHAUSTIVE)
    assert gain == exact_gain(WORDS, board, rack, other)


@pytest.mark.parametrize("seed", range(12))
def test_a_playout_is_one_turn_each_by_the_rules(seed):
    """The board is kept up to date in the kernel, and built afresh for each turn here."""
    words, table = BACKENDS["packed"](WORDS), leaves.experts_table()
    board = board_with(r8=".......CAT")
    bag = shuffled("AAAAAEEEHHHOOOOOTTTTSSSDDGMMNNXB?II", Random(seed))
    start = position = Position(bag, board).with_another_player().with_another_player()
    choices, kept_values = [], []
    for _turn in range(3):
        engine = Engine(words, PlayerView.of(position, STANDARD))
        [(choice, value)] = engine.best_moves(table, 1).items()
        choices.append(choice)
        kept_values.append(value - (choice.score if isinstance(choice, Play) else 0))
        if isinstance(choice, Play):
            position = bots.position_after(position, choice, None)
        else:
            position = position.after_swap(choice, position.bag[len(choice) :] + choice)

    engine = Engine(words, PlayerView.of(start, STANDARD))
    [(gain, bag_size, _)] = engine.play_out(table, choices[0], (start.racks[1] + start.bag,))
    points = position.scores[0] - position.scores[1]
    assert gain == pytest.approx(points + kept_values[2] - kept_values[1])
    assert bag_size == len(position.bag)


def test_a_playout_near_the_end_goes_on_to_the_end():
    grid, table = grid_of(["at", "ax"], EMPTY_BOARD), leaves.experts_table()
    [(going_out, bag_size, _)] = grid.play_out("AT", table, A_MOVE, ("QZ",))
    assert (going_out, bag_size) == (4 + 2 * 20, 0)
    # The mover draws the X, the other player is stuck, and AX then goes out.
    [(gain, bag_size, _)] = grid.play_out("AT", table, A_MOVE, ("VVVVVVVX",))
    assert (gain, bag_size) == (4 + 9 + 2 * 28, 0)


@pytest.mark.parametrize(
    ("method", "arguments"),
    [
        ("best_moves", ("A" * 8, "table", True, 1)),
        ("best_moves", ("AT", "table", True, 65)),
        ("best_ending", ("AT", "", EXHAUSTIVE)),
        ("best_ending", ("AT", "Q", (3, 65, 1, 1))),
        ("play_out", ("AT", "table", A_MOVE, ("A" * 101,))),
        ("play_out", ("AT", "table", A_MOVE, ("",))),
        ("play_out", ("AX", "table", A_MOVE, ("Q",))),
        ("play_out", ("AT", "table", (224, False, "AT", 4, "AT"), ("Q",))),
        ("play_out", ("AT", "table", (-1, False, "AT", 4, "AT"), ("Q",))),
    ],
)
def test_the_kernel_checks_its_arguments(method, arguments):
    arguments = [leaves.experts_table() if each == "table" else each for each in arguments]
    with pytest.raises(ValueError, match=r"tiles|count|empty|no move|no square"):
        getattr(grid_of(["at"], EMPTY_BOARD), method)(*arguments)

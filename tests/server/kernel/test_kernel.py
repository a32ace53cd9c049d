"""Tests of the C kernel against the equivalent Python. CI also runs them under sanitizers."""

from concurrent.futures import ThreadPoolExecutor
from functools import cache
from string import ascii_lowercase

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from netboggle.protocol.boggle.board import Board
from netboggle.server import kernel
from netboggle.server.boggle.formats.board_text import read_board
from netboggle.server.boggle.generation.dice import Shape, StableRandom
from netboggle.server.boggle.generation.roll import Roll
from netboggle.server.boggle.rules import STANDARD, WORD_HUNT
from netboggle.server.boggle.solving.bulk_scoring import score_boards
from netboggle.server.boggle.solving.solver import solve
from netboggle.server.dictionary.dlb import DlbDictionary
from netboggle.server.dictionary.packed import PackedDictionary
from netboggle.server.dictionary.wordlist import SHIPPED_WORDS, read_word_list

from support.oracle import grids, oracle, spells

each_variant = pytest.mark.parametrize("variant", range(len(kernel.VARIANTS)), ids=kernel.VARIANTS)
BEST_5X5 = "LIGDR/MANES/IETIL/DSRAC/SEPES"


@cache
def packed(path=SHIPPED_WORDS):
    return PackedDictionary(read_word_list(path).words)


def rolled(size, count):
    shape, random = Shape.parse(size), StableRandom(1)
    return [shape.text(Roll.of(shape, {}, random).faces) for _ in range(count)]


def score_in_c(dictionary, boards, variant, rules=STANDARD, qu=False):
    """Return the scores of the boards before the first one that the C scorer leaves to Python."""
    text = "".join(f"{board}\n" for board in boards).encode()
    scores, _ = dictionary.trie.score_lines(text, 0, rules.point_table, qu, variant)
    return [tuple(map(int, line.split())) for line in scores.splitlines()]


def tally(words, rules=STANDARD):
    return sum(map(rules.points, words)), len(words)


@each_variant
@pytest.mark.parametrize("rules", [STANDARD, WORD_HUNT])
def test_the_scorer_agrees_with_the_tracer(variant, rules):
    sizes = ("4x4", "5x5", "3x4", "4x3", "donut", "20x1", "2x14")
    boards = [BEST_5X5, *(board for size in sizes for board in rolled(size, 30)), BEST_5X5]
    expected = [tally(solve(packed(), read_board(board), 3), rules) for board in boards]
    assert score_in_c(packed(), boards, variant, rules) == expected


@each_variant
@given(
    rows=grids(["A", "A", "N", "U", "Q", "Qu", "An", "."], most=3),
    words=st.lists(st.text("anqu", min_size=3, max_size=5), min_size=20),
)
def test_the_scorer_agrees_with_the_oracle(variant, rows, words):
    rows = [*rows, ["."] * len(rows[0])]
    found = oracle(Board(rows).rows, words)
    board = "/".join(map("".join, rows))
    assert score_in_c(PackedDictionary(words), [board], variant) == [tally(found)]


@settings(max_examples=1000)
@given(
    st.lists(st.sampled_from([*"AaEeQqUuTt//.*,\0 ", "Qu", "Th", "He", "SEA/", "tea/"])),
    st.booleans(),
)
def test_what_the_kernel_reads_as_a_board_python_reads_the_same(pieces, qu):
    line = "".join(pieces)
    for score in score_in_c(packed(), [line], 0, qu=qu):
        assert score == tally(solve(packed(), read_board(line, qu=qu), 3))


@each_variant
@pytest.mark.parametrize("board", ["a" * 16, "ab*d", "a" * 36, "Qu" * 25, "a b c d", ""])
def test_the_scorer_stops_at_what_it_cannot_take(variant, board):
    dictionary = PackedDictionary(["aaa", "a" * 16])
    assert score_in_c(dictionary, ["aaaa", board, "aaaa"], variant) == [(1, 1)]


def test_python_takes_over_where_the_scorer_stops():
    boards = ["aaaa", "a" * 16, "a a a *", *"a" * 1000, "aaaa"]
    scores = score_boards(PackedDictionary(["a", "aaa", "a" * 16]), boards, STANDARD)
    assert scores == [(1, 1), (12, 2), (1, 1), *[(0, 0)] * 1000, (1, 1)]


@cache
def some_words():
    return read_word_list().words[::40]


@pytest.mark.parametrize(
    ("size", "wildcards"), [("4x4", 4), ("6x6", 3), ("3x3", 7), ("100x100", 20)]
)
def test_the_tracer_agrees_with_backtracking(size, wildcards):
    shape, random = Shape.parse(size), StableRandom(wildcards)
    planted = dict.fromkeys(random.shuffled(range(shape.size))[:wildcards], "*")
    board = shape.board(Roll.of(shape, planted, random).faces)
    # Backtracking is slow on a board that is mostly wildcards, and nearly any word is on it.
    words = some_words()[::5] if wildcards > shape.size / 2 else some_words()
    found = solve(PackedDictionary(words), board, 3)
    assert list(found) == list(solve(DlbDictionary(words), board, 3))
    assert len(found) > 100
    assert all(spells(board.rows, path, word) for word, path in found.items())


def test_a_board_of_wildcards_spells_the_longest_word():
    word = (ascii_lowercase * 4)[:100]
    assert list(solve(PackedDictionary([word]), Board(["*" * 100] * 100), 3)) == [word]


def test_threads_share_a_trie():
    def work(board):
        return score_boards(packed(), [board] * 20, STANDARD), solve(packed(), read_board(board), 3)

    boards = rolled("5x5", 100)
    expected = list(map(work, boards))
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(work, boards)) == expected


@pytest.mark.parametrize(
    "words", [("b", "a"), ("ab", "a"), ("",), ("A",), ("é",), ("a\0",), ("a" * 101,), (1,)]
)
def test_bad_words_are_refused(words):
    with pytest.raises((ValueError, TypeError)):
        kernel.native.Trie(words)


@pytest.mark.parametrize("letters", ["ba", "aa", "*a", " a", "".join(map(chr, range(97, 130))), 1])
def test_bad_alphabets_are_refused(letters):
    with pytest.raises((ValueError, TypeError)):
        kernel.native.Trie((), letters)


@pytest.mark.parametrize(
    ("capitals", "pairs"), [("A", ""), ("ABC", ""), ("AB", "Qu"), ("AB", "AB")]
)
def test_bad_notations_are_refused(capitals, pairs):
    trie = kernel.native.Trie((), "ab")
    with pytest.raises(ValueError, match=r"capitals|no pair"):
        trie.score_lines(b"ab\n", 0, STANDARD.point_table, False, 0, capitals, pairs)


def test_scrabble_refuses_a_trie_in_another_alphabet():
    trie = kernel.native.Trie((), ascii_lowercase + "ñ")
    with pytest.raises(ValueError, match="a to z"):
        trie.plays(("." * 225, b"\1" * 225, b"\1" * 225, b"\1" * 26), "?", False)


@pytest.mark.parametrize(
    "board",
    [(0, 1, "", ()), (1, 1, "a", (0,)), (1, 1, "A ", (0,)), (1, 1, "*a", (0,)), (1, 1, "a ", ())],
)
def test_bad_boards_are_refused(board):
    with pytest.raises(ValueError, match="not a board"):
        PackedDictionary().trie.paths(board, 3, 100)


@pytest.mark.parametrize(
    ("board", "count"),
    [("FROO/****/****/AERE", 136_444), ("F**O/****/****/A**E", 166_580), ("*" * 16, 171_108)],
)
def test_published_counts_with_many_wildcards(reference, board, count):
    board = read_board(board)
    found = solve(packed(reference / "enable2k.txt"), board, 3)
    assert len(found) == count
    assert all(spells(board.rows, found[word], word) for word in list(found)[::50])

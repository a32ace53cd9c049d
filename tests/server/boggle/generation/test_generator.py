"""Tests of rolling boards, meeting constraints, and searching for the best board."""

from collections import Counter
from functools import cache
from itertools import count, islice
from statistics import mean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from netboggle.protocol.boggle.board import Board
from netboggle.server.boggle.formats.board_text import read_board
from netboggle.server.boggle.generation.best_board import search_best
from netboggle.server.boggle.generation.constraints import BoardConstraints, Difficulty
from netboggle.server.boggle.generation.dice import Shape, StableRandom
from netboggle.server.boggle.generation.generator import ConstraintError, Generator
from netboggle.server.boggle.generation.roll import match_dice
from netboggle.server.boggle.generation.unused_tiles import unused_tiles
from netboggle.server.boggle.rules import STANDARD
from netboggle.server.boggle.solving.solver import solve
from netboggle.server.dictionary import BACKENDS, FASTEST
from netboggle.server.dictionary.lexicon import Lexicon
from netboggle.server.dictionary.wordlist import read_word_list
from netboggle.server.errors import InputError

from support import WORDS
from support.oracle import small_boards, small_words, walks


@cache
def shipped_lexicon():
    return Lexicon(read_word_list().words, BACKENDS[FASTEST])


def make(number=5, size="4x4", lexicon=None, **conditions):
    shape, random = Shape.parse(size), StableRandom(1)
    generator = Generator(
        lexicon or shipped_lexicon(), BoardConstraints(shape, **conditions), STANDARD
    )
    # This clock gains a second each time it is read, so the time limit is a number of attempts.
    boards = [generator.make(random, 3000, count().__next__) for _ in range(number)]
    assert all(read_board(shape.text(faces)).rows == shape.board(faces).rows for faces in boards)
    return list(map(shape.board, boards))


def words_on(board):
    return solve(shipped_lexicon().fastest, board, 3)


def on_real_dice(board, size):
    faces = dict(enumerate(tile.capitalize() for tile in board.tiles.values()))
    return len(match_dice(faces, Shape.parse(size).dice)) == len(faces)


@pytest.mark.parametrize(
    ("size", "extra_faces"),
    [("4x4", {"qu"}), ("5x5", {"qu"}), ("6x6", {"qu", "an", "er", "he", "in", "th", "."})],
)
def test_boards_use_the_faces_of_the_real_dice(size, extra_faces):
    boards = make(300, size)
    faces = {tile for board in boards for row in board.rows for tile in row}
    assert faces == {*"abcdefghijklmnoprstuvwxyz", *extra_faces}
    assert all(on_real_dice(board, size) for board in boards[:20])
    assert not on_real_dice(Board(["zzz"]), size)


@pytest.mark.parametrize(
    ("size", "rows"),
    [
        ("donut", ".XXX./XXXXX/XX.XX/XXXXX/.XXX."),
        ("Cross", "XX.XX/XXXXX/.XXX./XXXXX/XX.XX"),
        ("1x4", "XXXX"),
        ("2 X 3", "XXX/XXX"),
        ("7", "/".join(["X" * 7] * 7)),
    ],
)
def test_a_size_gives_its_layout(size, rows):
    [board] = make(1, size)
    assert "/".join("".join(t if t == "." else "X" for t in row) for row in board.rows) == rows


def test_word_hunt_shapes_have_no_qu():
    tiles = {tile for board in make(100, "donut") for tile in board.tiles.values()}
    assert "q" in tiles
    assert "qu" not in tiles


@pytest.mark.parametrize("size", ["", "0x4", "4x101", "4x4x4", "big", "-1"])
def test_a_bad_size_is_refused(size):
    with pytest.raises(InputError, match="is not a size"):
        Shape.parse(size)


@pytest.mark.parametrize(("least", "most"), [(700, None), (0, 3), (250, 250)])
def test_a_range_of_word_counts_keeps_to_real_dice(least, most):
    for board in make(2, min_words=least, max_words=most):
        assert least <= len(words_on(board)) <= (most or 10**6)
        assert on_real_dice(board, "4x4")


@pytest.mark.parametrize(
    ("size", "word"),
    [
        ("4x4", "question"),
        ("4x4", "qat"),
        ("4x4", "misunderstanding"),
        ("4x4", "inconsequentially"),
        ("3x3", "pizzazz"),
        ("donut", "question"),
        ("1x5", "hello"),
    ],
)
def test_a_hidden_word_is_on_every_board(size, word):
    assert all(word in words_on(board) for board in make(3, size, hidden_words=(word,)))


def test_hidden_words_may_share_tiles():
    for board in make(3, "3x3", hidden_words=("birthday", "party")):
        assert {"birthday", "party"} <= words_on(board).keys()


def test_all_the_conditions_at_once():
    conditions = {"hidden_words": ("friend",), "long_word": 10, "use_every_tile": True}
    for board in make(3, wildcards=1, min_words=1500, max_words=2500, **conditions):
        words = words_on(board)
        assert "friend" in words
        assert max(map(len, words)) >= 10
        assert 1500 <= len(words) <= 2500
        assert board.letter_counts["*"] == 1
        assert unused_tiles(board, words) == []


@pytest.mark.parametrize("wildcards", [1, 12, 16])
def test_wildcards_leave_a_hidden_word_traceable(wildcards):
    for board in make(wildcards=wildcards, hidden_words=("friend",)):
        assert board.letter_counts["*"] == wildcards
        assert board.trace("friend").length == 6


def test_every_tile_is_used_even_where_that_is_rare():
    lexicon = Lexicon(shipped_lexicon().common_words[::10], BACKENDS[FASTEST])
    for board in make(2, "3x3", lexicon, use_every_tile=True):
        used = {cell for _, path in walks(board.rows, lexicon.words) for cell in path}
        assert used == set(board.tiles)


@given(small_boards, st.lists(small_words, min_size=5))
def test_unused_tiles_are_on_no_path_of_any_word(rows, words):
    board, used = Board(rows), {cell for _, path in walks(rows, words) for cell in path}
    found = solve(BACKENDS["simple"](words), board, 1)
    assert set(unused_tiles(board, found)) == set(board.tiles) - used


def test_difficulty_moves_the_number_of_common_words():
    def common(difficulty):
        return [len(solve(shipped_lexicon().common, b, 3)) for b in make(40, difficulty=difficulty)]

    easy, normal, hard, plain = map(common, Difficulty)
    assert 0 < min(hard) <= max(hard) < mean(plain) < min(normal) < min(easy)


def test_a_short_spelling_list_still_gets_boards_with_words():
    lexicon = Lexicon(["birthday", "elephant", "xylophone"], BACKENDS["simple"])
    boards = make(10, lexicon=lexicon, difficulty=Difficulty.NORMAL)
    assert all(solve(lexicon.chosen, board, 3) for board in boards)


@pytest.mark.parametrize(
    ("conditions", "cause"),
    [
        ({"wildcards": 17}, "17 wildcards: a 4x4 board has 16 tiles"),
        ({"min_words": 9, "max_words": 8}, "at least 9 and at most 8"),
        ({"min_words": 99}, "the word list has 15"),
        ({"min_words": 15}, "with at least 15 words; the nearest had"),
        ({"hidden_words": ("cat",)}, "CAT: it is not in the word list"),
        ({"hidden_words": ("to",)}, "TO: a word has at least 3 letters"),
        ({"hidden_words": ("friend",), "size": "2x2"}, "FRIEND: it is too long"),
        ({"hidden_words": ("frost",), "max_words": 0}, "with at most 0 words; the nearest had 1"),
        ({"hidden_words": ("quit",), "wildcards": 16}, "room for the wildcards"),
        ({"hidden_words": ("zebra",), "long_word": 8, "size": "3x3"}, "room for a word of 8"),
        ({"long_word": 9}, "no word of 9 letters or more"),
        ({"use_every_tile": True, "size": "1x2"}, "every tile in some word"),
    ],
)
def test_the_error_names_the_constraint_that_cannot_be_met(conditions, cause):
    shape = Shape.parse(conditions.pop("size", "4x4"))
    lexicon = Lexicon(sorted(WORDS), BACKENDS[FASTEST])
    with pytest.raises(ConstraintError, match=cause):
        Generator(lexicon, BoardConstraints(shape, **conditions), STANDARD).make(
            StableRandom(1), 50, count().__next__
        )


def test_every_place_gets_every_die():
    corners = Counter(board.rows[0][0] for board in make(1000))
    assert 80 < corners["e"] < 150  # Eleven of the 96 faces.


@pytest.mark.parametrize("size", ["1x1", "1x4", "2x3", "cross", "7x7"])
def test_the_best_board_has_the_points_claimed_and_its_shape(size):
    shape = Shape.parse(size)
    *_, best = islice(search_best(shipped_lexicon().fastest, shape, STANDARD, StableRandom(1)), 12)
    board = read_board(best.board)
    assert sum(map(STANDARD.points, words_on(board))) == best.points
    assert list(board.tiles) == list(Board(shape.rows).tiles)


def test_the_search_reaches_the_proven_best_3x3(reference):
    dictionary = BACKENDS[FASTEST](read_word_list(reference / "enable2k.txt").words)
    search = search_best(dictionary, Shape.parse("3x3"), STANDARD, StableRandom(1))
    assert any(best.points == 545 for best in islice(search, 200))

"""Tests that boards are made in any alphabet, and that English's seeds keep their boards."""

from dataclasses import replace
from itertools import islice, product
from statistics import median

import pytest

from netboggle.server.boggle.formats.board_text import read_board
from netboggle.server.boggle.generation.best_board import search_best
from netboggle.server.boggle.generation.constraints import BoardConstraints, Difficulty
from netboggle.server.boggle.generation.dice import Shape, StableRandom
from netboggle.server.boggle.generation.generator import ConstraintError, Generator
from netboggle.server.boggle.lesson.plan import lesson_boards
from netboggle.server.boggle.lesson.words import Lesson
from netboggle.server.boggle.rules import STANDARD
from netboggle.server.dictionary import BACKENDS, FASTEST
from netboggle.server.dictionary.lexicon import Lexicon
from netboggle.server.dictionary.wordlist import read_word_list

from support.made_up_languages import ALL, CYRILLIC, TURKISH, WELSH, WITH_QU
from support.oracle import oracle, walks

each_language = pytest.mark.parametrize("language", ALL, ids=lambda language: language.name)


def lexicon_of(language, *extra_words):
    """Return a lexicon of about a third of the three-letter strings of the first ten letters."""
    random = StableRandom(1)
    triples = map("".join, product(language.alphabet.letters[:10], repeat=3))
    words = {word for word in triples if random.fraction() < 0.3}
    return Lexicon(sorted(words.union(extra_words)), BACKENDS[FASTEST], language)


def make(lexicon, size="3x3", number=3, **conditions):
    shape, random = Shape.parse(size, lexicon.language), StableRandom(1)
    generator = Generator(lexicon, BoardConstraints(shape, **conditions), STANDARD)
    boards = []
    for _ in range(number):
        faces = generator.make(random, seconds=60)
        boards.append(shape.board(faces))
        assert read_board(shape.text(faces), language=lexicon.language).rows == boards[-1].rows
    return boards


def test_english_seeds_give_the_boards_that_they_always_have():
    lexicon = read_word_list().lexicon(BACKENDS[FASTEST])
    for size, conditions, expected in [
        ("4x4", {}, "TXNF/WHOL/ACIN/ETOR"),
        ("5x5", {}, "BONEN/LHTAD/ORENP/NFETH/INYTI"),
        ("6x6", {}, "NLETOE/RSILPE/VErTEOR/ARDXMG/OKOSPP/OUELCO"),
        ("donut", {}, ".BON./ENLHT/AD.OR/ENPNF/.ETH."),
        ("3x3", {"long_word": 10}, "IVA/QuNL/TEE"),
        ("4x4", {"hidden_words": ("quiet",), "wildcards": 1}, "EVNJ/E*SY/QuTRO/IEHT"),
    ]:
        shape = Shape.parse(size)
        generator = Generator(lexicon, BoardConstraints(shape, **conditions), STANDARD)
        assert shape.text(generator.make(StableRandom(7))) == expected


@each_language
@pytest.mark.parametrize("size", ["4x4", "6x6", "7x1", "donut"])
def test_a_roll_has_the_languages_tiles(language, size):
    faces = {face for die in Shape.parse(size, language).dice for face in die}
    for board in make(lexicon_of(language), size):
        assert board.alphabet == language.alphabet
        assert {label for row in board.labels() for label in row} <= faces | {"."}


@pytest.mark.parametrize(
    ("language", "word", "tiles"),
    [
        (WELSH, "llaŵddch", "Ll A Ŵ Dd Ch"),
        (TURKISH, "ılişk", "I L İ Ş K"),
        (CYRILLIC, "койка", "К О Й К А"),
        (WITH_QU, "quiñas", "Qu I Ñ A S"),
    ],
)
def test_a_hidden_or_long_word_takes_the_languages_tiles(language, word, tiles):
    lexicon = lexicon_of(language, word)
    for conditions in ({"hidden_words": (word,)}, {"long_word": len(word)}):
        for board in make(lexicon, "1x5", **conditions):
            assert tiles.split() in (board.labels()[0], board.labels()[0][::-1])
        with pytest.raises(ConstraintError, match=r"too long|fits"):
            make(lexicon, "2x2", **conditions)


def test_word_hunt_has_no_two_letter_tiles():
    shape = replace(Shape.parse("4x4", WELSH), has_qu=False)
    assert shape.faces_of("lladd") == list("LLADD")
    assert {len(face) for die in shape.dice for face in die} == {1}


@pytest.mark.parametrize("language", [WELSH, CYRILLIC])
def test_every_tile_can_be_put_to_use(language):
    lexicon = lexicon_of(language)
    for board in make(lexicon, use_every_tile=True):
        used = {cell for _, path in walks(board.rows, lexicon.words) for cell in path}
        assert used == set(board.tiles)


def test_difficulty_is_measured_against_the_languages_own_rolls():
    lexicon = lexicon_of(CYRILLIC)

    def counts(difficulty):
        boards = make(lexicon, number=15, difficulty=difficulty)
        return [len(oracle(board.rows, lexicon.words)) for board in boards]

    assert max(counts(Difficulty.HARD)) < median(counts(Difficulty.ANY))
    assert min(counts(Difficulty.EASY)) > median(counts(Difficulty.ANY))


@pytest.mark.parametrize(
    ("language", "word"), [(WELSH, "llachdd"), (TURKISH, "ıişç"), (WITH_QU, "quiña")]
)
def test_the_best_board_search_tries_every_tile(language, word):
    # Each prefix scores, so that the search has a slope to climb.
    words = [word[:end] for end in range(3, len(word) + 1)]
    lexicon = Lexicon(words, BACKENDS[FASTEST], language)
    search = search_best(lexicon.fastest, Shape.parse("2x2", language), STANDARD, StableRandom(1))
    *_, best = islice(search, 20)
    found = oracle(read_board(best.board, language=language).rows, words)
    assert word in found
    assert best.points == sum(map(STANDARD.points, found))


@pytest.mark.parametrize("wildcards", [0, 2])
@pytest.mark.parametrize(
    ("language", "words"),
    [(WELSH, ["llaŵddchlla", "dyddll", "hone"]), (TURKISH, ["ılık", "ilişki", "çakıl"])],
)
def test_a_lesson_is_laid_out_in_its_language(language, words, wildcards):
    constraints = BoardConstraints(Shape.parse("3x3", language), wildcards)
    lesson = Lesson(dict.fromkeys(words, ""))
    boards, notes = lesson_boards(lexicon_of(language), lesson, constraints, STANDARD, seed=1)
    assert notes == []
    for dealt in boards:
        assert set(dealt.part.words) == oracle(dealt.board.rows, words)
    assert {word for dealt in boards for word in dealt.part.words} == set(words)

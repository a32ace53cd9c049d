"""Holds every backend, and each of the kernel's searches, to the oracle in each alphabet."""

from random import Random

import msgpack
import pytest

from netboggle.protocol.boggle.board import Board
from netboggle.server import kernel
from netboggle.server.boggle.deal import Deal, solve_board
from netboggle.server.boggle.formats.board_text import read_board
from netboggle.server.boggle.rules import STANDARD, WORD_HUNT
from netboggle.server.boggle.solving.bulk_scoring import BadLineError, score_boards, score_lines
from netboggle.server.boggle.solving.solver import solve, words_by_start
from netboggle.server.dictionary import BACKENDS, FASTEST, SearchResult
from netboggle.server.dictionary.dlb import DlbDictionary
from netboggle.server.dictionary.lexicon import Lexicon
from netboggle.server.dictionary.packed import PackedDictionary
from netboggle.server.language import shipped_codes, shipped_language
from netboggle.server.steps import run_to_end

from support.made_up_languages import KANA, TURKISH, WELSH, made_up
from support.oracle import oracle, spells

SPANISH, RUSSIAN = shipped_language("es"), shipped_language("ru")
LANGUAGES = [
    *map(shipped_language, shipped_codes()),
    WELSH,
    TURKISH,
    KANA,
    made_up("x-full", "32 letters", RUSSIAN.alphabet.letters, pairs=("яа", "ая", "яя")),
    made_up("x-over", "33 letters", RUSSIAN.alphabet.letters + "ё", pairs=("ёя",)),
    # These take one to four bytes in UTF-8, and the code points of the first three end alike.
    # ß has no capital, so the kernel leaves it to Python when it is among capitals.
    made_up("x-mix", "Mixed", "aš\u0561ßḡ\U00010428", pairs=("aš",)),
]
each_language = pytest.mark.parametrize("language", LANGUAGES, ids=lambda each: each.code)
needs_kernel = pytest.mark.skipif(not kernel.AVAILABLE, reason="this install has no C kernel")


def examples(language, marks):
    """Yield boards with words for them. Each letter is on some, and the last is on most."""
    letters, random = sorted(language.alphabet.letters), Random(language.code)
    for start in range(0, max(len(letters), 24), 2):
        tiles = [*(letters * 24)[start : start + 2], letters[-1], *language.two_letter_tiles[:3]]
        rows = [random.choices([*tiles, *tiles, *marks], k=3) for _ in range(3)]
        rows[1][:2] = tiles[:2]
        pieces = [*tiles, *tiles, random.choice(letters), *"".join(tiles)]
        words = ["".join(random.choices(pieces, k=random.randint(2, 5))) for _ in range(150)]
        yield Board(rows, language.alphabet), words


def printed(board):
    return "/".join(map("".join, board.labels()))


def tally(words):
    words = [word for word in words if len(word) >= STANDARD.shortest]
    return sum(map(STANDARD.points, words)), len(words)


def score_in_c(dictionary, language, line, variant=0, qu=False):
    """Return the line's score, or nothing if the kernel leaves the line to Python."""
    capitals = "".join(map(language.alphabet.capitalize, dictionary.letters))
    notation = capitals, "".join(language.printed_pairs)
    score = dictionary.trie.score_lines
    scores, _ = score(line + b"\n", 0, STANDARD.point_table, qu, variant, *notation)
    return tuple(map(int, scores.split()))


@each_language
def test_every_backend_finds_what_the_oracle_finds(language):
    letters_found = set()
    for board, words in examples(language, "*."):
        expected = sorted(oracle(board.rows, words))
        from_centre = sorted(oracle(board.rows, words, start=(1, 1)))
        letters_found.update(*expected)
        for backend in BACKENDS.values():
            dictionary = backend(words, language.alphabet)
            found = solve(dictionary, board, 1)
            assert list(found) == expected, backend
            assert all(spells(board.rows, path, word) for word, path in found.items()), backend
            assert words_by_start(dictionary, board, 1)[1, 1] == from_centre, backend
            scores = score_boards(dictionary, [printed(board)], STANDARD, language=language)
            assert scores == [tally(expected)], backend
    assert letters_found == language.alphabet.letter_set


@each_language
@pytest.mark.parametrize("backend", BACKENDS.values())
def test_a_wildcard_is_any_letter_and_added_words_count(language, backend):
    alphabet = language.alphabet
    words = sorted(letter * 3 for letter in alphabet.letters)
    dictionary = backend(words[:-1], alphabet)
    assert dictionary.search(words[-1]) == SearchResult.NOT_FOUND
    dictionary.add(words[-1])
    assert all(dictionary.search(word) == SearchResult.WORD for word in words)
    assert list(solve(dictionary, Board(["***"], alphabet), 3)) == words


@needs_kernel
@pytest.mark.parametrize(
    "language",
    [each for each in LANGUAGES if len(each.alphabet.letters) <= 32 and each.code != "x-mix"],
    ids=lambda each: each.code,
)
def test_each_of_the_scorers_searches_agrees_with_the_oracle(language):
    for board, words in examples(language, "."):
        dictionary = PackedDictionary(words, language.alphabet)
        expected, line = tally(oracle(board.rows, words)), printed(board).encode()
        for variant in range(len(kernel.VARIANTS)):
            assert score_in_c(dictionary, language, line, variant) == expected, variant


@needs_kernel
@pytest.mark.parametrize("language", [SPANISH, WELSH, TURKISH, LANGUAGES[-1]], ids=lambda x: x.code)
def test_what_the_kernel_reads_as_a_board_python_reads_the_same(language):
    alphabet, random = language.alphabet, Random(1)
    letters = [letter for letter in alphabet.letters if letter not in "befgjkmprtvwxyz"]
    words = ["".join(random.choices(letters, k=3)) for _ in range(3_000)]
    dictionary = PackedDictionary(words, alphabet)
    capitals = [*map(alphabet.capitalize, letters), *sorted(language.printed_pairs)]
    read_count = 0
    for _ in range(600):
        tiles = random.choice([letters, capitals, letters + capitals])
        line = "".join(random.choices([*tiles, *tiles, *"/.é"], k=random.choice([4, 5, 9])))
        qu = random.random() < 0.5
        if score := score_in_c(dictionary, language, line.encode(), qu=qu):
            assert score == tally(solve(dictionary, read_board(line, qu=qu, language=language), 3))
            read_count += 1
    assert read_count > 50


@needs_kernel
@pytest.mark.parametrize(
    "ending", [b"\xc3", b"\xb1", b"\xc1\xa1", b"\xe0\x83\xb1", b"\xf0\x80\x83", b"\xff", b"\xc3a"]
)
def test_the_kernel_leaves_malformed_utf_8_to_python(ending):
    dictionary = PackedDictionary(["año"], SPANISH.alphabet)
    assert score_in_c(dictionary, SPANISH, "aosñ".encode()) == (1, 1)
    assert score_in_c(dictionary, SPANISH, b"aos" + ending) == ()


@pytest.mark.parametrize("backend", BACKENDS.values())
def test_a_letter_from_another_alphabet_is_a_bad_line(backend):
    dictionary = backend(["кот"], RUSSIAN.alphabet)
    with pytest.raises(BadLineError, match="Russian"):
        list(score_lines(dictionary, "котñ\n".encode(), STANDARD, language=RUSSIAN))


@pytest.mark.parametrize("backend", BACKENDS.values())
def test_a_board_may_have_letters_that_the_dictionary_lacks(backend):
    assert list(solve(backend(["sol"]), Board(["solñ"], SPANISH.alphabet), 3)) == ["sol"]


@needs_kernel
def test_the_kernel_takes_32_letters_and_no_more():
    assert len(RUSSIAN.alphabet.letters) == 32
    assert isinstance(Lexicon([], DlbDictionary, RUSSIAN).fastest, PackedDictionary)
    assert isinstance(PackedDictionary([], KANA.alphabet), DlbDictionary)
    lexicon = Lexicon([], BACKENDS["simple"], KANA)
    assert lexicon.fastest is lexicon.chosen


def test_a_deal_lists_its_words_in_the_languages_order():
    words = ["ano", "año", "aos"]
    lexicon = Lexicon(sorted(words), BACKENDS[FASTEST], SPANISH)
    board = Board(["añ.", "no.", ".s."], SPANISH.alphabet)
    solution = solve_board(lexicon, board, WORD_HUNT)
    assert [stop["words"] for stop in solution.route if stop["words"]] == [words]
    assert msgpack.unpackb(run_to_end(solution.goal.result_fields())["words"].data) == words
    assert Deal(board, WORD_HUNT, solution, BACKENDS[FASTEST]).has_word("año")

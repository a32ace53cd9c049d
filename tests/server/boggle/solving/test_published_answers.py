"""Tests of every backend against published answers, in the folder that REFERENCE_DATA names."""

import csv
from functools import cache

import pytest

from netboggle.server.boggle.formats.board_argument import load_board
from netboggle.server.boggle.rules import STANDARD
from netboggle.server.boggle.solving.solver import solve
from netboggle.server.dictionary import BACKENDS, FASTEST, SearchResult, build_permanent
from netboggle.server.dictionary.wordlist import read_word_list


@pytest.fixture(scope="module", params=BACKENDS)
def dictionary(request, reference):
    backend = BACKENDS[request.param]
    return cache(lambda name: build_permanent(backend, read_word_list(reference / name).words))


def words_on(dictionary, board):
    return list(solve(dictionary, load_board(str(board)), STANDARD.shortest))


def tally(words):
    return len(words), sum(map(STANDARD.points, words))


@pytest.mark.parametrize(("number", "count"), [(1, 188), (2, 1044)])
def test_course_word_lists(dictionary, reference, number, count):
    answer = (reference / f"course/out{number}.txt").read_text().partition("total words:")[2]
    found = words_on(dictionary("course/dictionary.txt"), f"board{number}.txt")
    assert len(found) == count
    assert found == answer.split()


def test_course_look_ups(dictionary, reference):
    wording = {
        SearchResult.NOT_FOUND: "not found",
        SearchResult.PREFIX: "a prefix",
        SearchResult.WORD: "a word",
        SearchResult.WORD_AND_PREFIX: "a word and prefix",
    }
    lines = (reference / "course/dictTestOut.txt").read_text().splitlines()
    search = dictionary("course/dictionary.txt").search
    texts = [line.split()[0] for line in lines]
    assert len(texts) == 16
    assert [f"{text} is {wording[search(text)]}" for text in texts] == lines


def test_algs4_scores(dictionary, reference):
    folder = reference / "algs4"
    cases = list(csv.DictReader((folder / "expected.tsv").read_text().splitlines(), delimiter="\t"))
    assert cases
    for case in cases:
        found = words_on(dictionary(f"algs4/{case['dictionary']}"), folder / case["file"])
        assert tally(found) == (int(case["words"]), int(case["points"])), case


@pytest.mark.parametrize(
    ("board", "expected"),
    [
        ("STR/EAE/DLP", (267, 545)),
        ("PERS/LATE/SIND", (600, 1651)),
        ("PERS/LATG/SINE/TERS", (1045, 3625)),
        ("LIGDR/MANES/IETIL/DSRAC/SEPES", (2344, 10406)),
    ],
)
def test_best_known_boards(dictionary, board, expected):
    assert tally(words_on(dictionary("enable2k.txt"), board)) == expected


@pytest.mark.parametrize(
    ("board", "count"), [("FROO/YIES/L*NT/AERE", 2256), ("FROO/YI*S/L*NT/AERE", 8862)]
)
def test_wildcard_counts(dictionary, board, count):
    assert len(words_on(dictionary("enable2k.txt"), board)) == count


def test_the_count_with_four_wildcards(reference):
    """Use only the fastest backend, because the others take seconds."""
    dictionary = BACKENDS[FASTEST](read_word_list(reference / "enable2k.txt").words)
    assert len(words_on(dictionary, "FROO/Y**S/L**T/AERE")) == 49442

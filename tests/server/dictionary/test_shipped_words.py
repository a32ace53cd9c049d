"""Tests of which words the shipped lists have, and of which they call common."""

import pytest

from netboggle.server.dictionary.labels import all_common, is_sensitive, only_common
from netboggle.server.dictionary.wordlist import read_word_list
from netboggle.server.textfile import SHIPPED


def shipped(name):
    return set((SHIPPED / name).read_text().split())


WORDS = shipped("dictionary.txt")
COMMON = shipped("common-words.txt")
CRUDE = shipped("crude-words.txt")


@pytest.mark.parametrize(
    "words",
    [
        pytest.param("app bot admin intro tech bio bro info stat sec", id="short forms"),
        pytest.param("vlog wifi sudoku emoji selfie podcast hashtag noob yeet acai", id="recent"),
        pytest.param("qis zas vlogs vlogged vlogging bots", id="forms"),
        pytest.param("brr hmm nth psst", id="no vowel"),
        pytest.param("john peter china bob sally", id="also names"),
        pytest.param("cocktail grape shiitake sextant therapist assassin", id="look rude"),
    ],
)
def test_words_that_players_try_count(words):
    assert set(words.split()) - WORDS == set()


def test_names_and_fragments_do_not_count():
    assert {"steven", "sean", "dumbledore", "texas", "sle", "sri", "csc", "kb"} & WORDS == set()


def test_the_common_list_is_what_a_search_of_the_dictionary_would_find():
    assert all_common() == only_common(read_word_list().words)


def test_common_words_are_those_that_most_players_know():
    assert {"website", "laptop", "online", "app", "apps", "giraffes", "the"} <= COMMON <= WORDS
    assert {"gallowses", "aortae", "outputted"} <= WORDS - COMMON


def test_crude_words_are_kept_apart_and_slurs_are_in_neither_list():
    assert {"whore", "slut", "rape", "raped", "porn", "shit", "bastard", "orgasm"} <= CRUDE
    assert {"sexy", "antisex", "lewd"} <= CRUDE
    assert not CRUDE & WORDS
    assert not {"wop", "wops", "faggot", "spaz", "heil", "terf"} & (WORDS | CRUDE)
    assert all(map(is_sensitive, [*CRUDE, "wop"]))


def test_a_sensitive_word_counts_but_is_never_common():
    assert {"cock", "ass", "bitch", "tit", "prick", "penis", "vagina", "sex"} <= WORDS - COMMON
    assert all(map(is_sensitive, ["hun", "huns", "nude", "nuder", "nudest"]))
    assert not any(map(is_sensitive, COMMON))
    assert {"come", "mate", "screw", "gay", "breast"} <= COMMON

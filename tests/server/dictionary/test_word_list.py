"""Tests of reading word lists, and of the shipped list."""

import re
from pathlib import Path

import pytest

from netboggle.server.dictionary.wordlist import SHIPPED_WORDS, read_word_list
from netboggle.server.errors import InputError

TEXT = "ant\ncafé\nzoo\n"


def read(data, **options):
    path = Path("list.txt")
    path.write_bytes(data if isinstance(data, bytes) else data.encode())
    return read_word_list(path, **options)


@pytest.mark.parametrize(
    "data",
    [
        *(TEXT.encode(e) for e in ("utf-8-sig", "utf-16", "utf-16-be", "utf-32", "latin-1")),
        "zoo\r\nant\r\ncafe\u0301",
        "zoo\rant\rcafe\r\x1a",
        "ZOO\nANT\nCAFÉ",
        "Zoo\nAnt\nCafé",
        "\n ant \n\n\tant\ncafe\u00a0\nzoo\nzoo\n",
        '"ant",\n"café",\n,\n"zoo",\n',
        "sep=;\n;ant;;\n;cafe;;\n;zoo;;",
        "# animals\nant # small\ncafe\nzoo",
    ],
)
def test_a_list_reads_the_same_however_it_was_saved(data):
    word_list = read(data)
    assert (word_list.words, word_list.notes) == (["ant", "cafe", "zoo"], [])


def test_letters_without_a_decomposition_fold_too():
    assert read("œuvre\nstraße\nsmørbrød").words == ["oeuvre", "smorbrod", "strasse"]


def test_entries_that_no_board_can_spell_are_counted():
    word_list = read(f"o'clock\nant\nice cream\nb2b\n{'a' * 101}\n猫")
    assert word_list.words == ["ant"]
    [note] = word_list.notes
    assert "skipped 5 lines" in note
    assert "o'clock" in note


def test_mixed_cases_get_a_hint_and_no_names_acts_on_it():
    data = "ant\nParis\nNASA\nBill\nbill"
    assert read(data).words == ["ant", "bill", "nasa", "paris"]
    assert "--no-names would leave out 3" in read(data).notes[0]
    without_names = read(data, no_names=True)
    assert (without_names.words, without_names.notes) == (["ant", "bill"], [])


def test_a_list_in_capitals_has_no_names():
    assert read("ANT\nZOO", no_names=True).words == ["ant", "zoo"]
    assert read("ANT\nZOO\nParis", no_names=True).words == ["ant", "zoo"]


def test_blocked_words_are_removed_whatever_their_case_and_accents():
    Path("one").write_text("CAFE\r\n")
    Path("empty").touch()
    assert read(TEXT, blocked=[Path("one"), Path("empty")]).words == ["ant", "zoo"]


@pytest.mark.parametrize(
    ("data", "options", "cause"),
    [
        ("\n\n", {}, "it is empty"),
        ("ant,3\nzoo,4", {}, 'first entry is "ant,3"'),
        ("Ant\nZoo", {"no_names": True}, "--no-names"),
        ("ant", {"blocked": [Path("list.txt")]}, "--block"),
        (b"PK\x03\x04ant", {}, "not a text file"),
    ],
)
def test_a_list_with_no_usable_word_is_refused(data, options, cause):
    with pytest.raises(InputError, match=cause):
        read(data, **options)


def test_the_shipped_list_is_sorted_and_has_only_playable_words():
    lines = SHIPPED_WORDS.read_text().splitlines()
    words = set(lines)
    assert lines == sorted(words)
    assert 240_000 < len(words) < 260_000
    assert all(re.fullmatch("[a-z]{2,}", word) for word in words)
    assert words >= {"color", "colour", "realise", "realize", "cafe", "donut", "spade", "ox", "nth"}
    assert not words & {"bs", "ks", "kb", "lx", "csc", "hhd", "london", "texas", "wop", "wops"}

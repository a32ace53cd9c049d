"""Tests of reading word lists, and of the shipped list."""

import re
from pathlib import Path

import pytest

from netboggle.server.dictionary.meaning import Meaning
from netboggle.server.dictionary.wordlist import CRUDE_WORDS, SHIPPED_WORDS, read_word_list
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
    word_list = read(f"o'clock\nant\nice cream\nb2b\n{'a' * 101}\n猫\nsixth one")
    assert word_list.words == ["ant"]
    [note] = word_list.notes
    assert "skipped 6 lines" in note
    assert '"o\'clock", "ice cream", "b2b"' in note
    assert note.endswith('"猫"')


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


def test_a_block_list_may_have_any_shape():
    Path("block").write_text("Word,Reason\nant,bites\nzoo,cages")
    assert read(TEXT, blocked=[Path("block")]).words == ["cafe"]


def test_lists_are_joined_and_a_later_meaning_wins():
    Path("one").write_text("ant - an insect\nzoo - a park\nbee - an insect")
    Path("two").write_text("Zoo: a place for animals\nYak: an ox")
    Path("block").write_text("bee")
    word_list = read_word_list(Path("one"), Path("two"), blocked=[Path("block")])
    assert word_list.words == ["ant", "yak", "zoo"]
    assert word_list.meanings == {
        "ant": Meaning("an insect"),
        "yak": Meaning("an ox"),
        "zoo": Meaning("a place for animals"),
    }


def test_the_shipped_words_are_known_for_such_until_a_flag_changes_them():
    known, unknown = Path("known"), Path("unknown")
    known.write_text("ant")
    unknown.write_text("zzyzx")
    assert read_word_list().is_shipped
    assert read_word_list(added=[known], blocked=[unknown], no_names=True).is_shipped
    assert not read_word_list(blocked=[known]).is_shipped
    assert not read_word_list(known).is_shipped
    extended = read_word_list(added=[unknown])
    assert not extended.is_shipped
    assert {"ant", "zzyzx"} <= set(extended.words)


def test_crude_words_are_added_to_the_shipped_list_only():
    crude = CRUDE_WORDS.read_text().split()
    word_list = read_word_list(allow_crude=True)
    assert word_list.words == sorted({*read_word_list().words, *crude})
    assert not word_list.is_shipped
    for allow_crude in (False, True):
        assert read(crude[0], allow_crude=allow_crude).words == [crude[0]]


@pytest.mark.parametrize(
    ("data", "options", "cause"),
    [
        ("\n\n", {}, "it is empty"),
        ("Word,Meaning\n", {}, "only headings"),
        ("o'clock\nb2b", {}, 'first entry is "o\'clock"'),
        ("Ant\nZoo", {"no_names": True}, "--no-names"),
        ("ant", {"blocked": [Path("list.txt")]}, "--block"),
        (b"%PDF-1.7 ant", {}, "not a text file"),
        (b"\xd0\xcf\x11\xe0 an .xls file", {}, "not a text file"),
        ("\n".join(["дом", "мама"]).encode("cp1251"), {}, "as UTF-8"),
        ("\n".join(["привет", "книга", "молоко"]).encode("cp1251"), {}, "as UTF-8"),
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


def test_the_shipped_list_is_the_same_whether_or_not_it_goes_through_the_sorting(tmp_path):
    (tmp_path / "known.txt").write_text("cat")
    assert read_word_list(added=[tmp_path / "known.txt"]) == read_word_list()

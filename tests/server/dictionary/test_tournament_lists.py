"""Tests word lists in the shapes that Scrabble's tournament lists have."""

import pytest

from netboggle.server.dictionary.glossary import Glossary
from netboggle.server.dictionary.wordlist import read_word_list

ENTRIES = {
    "AA": "a volcanic rock [n -S]",
    "AAH": "a cry [n -S] / to exclaim, in joy [v -ED, -ING, -S]",
    "AAS": "<aa=n> [n]",
    "CAT": "[n -S]",
    "CATS": "<cat=n> [n]",
    "OOH": "{aah=v} [v -ED, -ING, -S]",
    "SHIT": "a crude word [n -S]",
    "WORD": "a unit of speech [n -S]",
    "ZZAHED": "<aah=v> [v]",
    "ZZO": "{zzo=n} [n]",
}
TITLES = [
    "",
    "NASPA Word List 2023 Edition",
    "Collins Scrabble Words (2019). 279,496 words with definitions.",
    "Word\tDefinition",
    "# A licence",
]


def read(tmp_path, title="", gap=" ", line_end="\n"):
    lines = [title, "", *(word + gap + text for word, text in ENTRIES.items())]
    path = tmp_path / "list.txt"
    path.write_bytes(line_end.join(lines).encode())
    return read_word_list(path)


@pytest.mark.parametrize("title", TITLES)
@pytest.mark.parametrize(("gap", "line_end"), [(" ", "\n"), ("\t", "\r\n"), ("    ", "\r\n")])
def test_every_word_counts_and_no_title_does(tmp_path, title, gap, line_end):
    word_list = read(tmp_path, title, gap, line_end)
    assert word_list.words == [word.lower() for word in ENTRIES]
    assert word_list.meanings == read(tmp_path).meanings


@pytest.mark.parametrize("symbols", ["#", "+", "$", "^", "#+"])
@pytest.mark.parametrize("gap", [" ", "\t"])
def test_a_lexicon_symbol_loses_neither_word_nor_meaning(tmp_path, symbols, gap):
    lines = [word + symbols + gap + text for word, text in ENTRIES.items()]
    (path := tmp_path / "marked.txt").write_bytes("\r\n".join([*lines, "ZZZ" + symbols]).encode())
    marked, clean = read_word_list(path), read(tmp_path)
    assert (marked.words, marked.meanings) == ([*clean.words, "zzz"], clean.meanings)


def test_pointers_lead_to_the_sense_that_they_name(tmp_path):
    glossary = Glossary(read(tmp_path).meanings)

    def senses(word):
        return [(sense["base"], sense["part"], sense["text"]) for sense in glossary.senses(word)]

    assert senses("aah") == [("aah", "noun", "a cry"), ("aah", "verb", "to exclaim, in joy")]
    assert senses("aas") == [("aa", "noun", "a volcanic rock")]
    assert senses("zzahed") == [("aah", "verb", "to exclaim, in joy")]
    assert senses("ooh") == [("ooh", "verb", "aah: to exclaim, in joy")]
    assert senses("zzo")[0][:2] == ("zzo", "noun")
    assert glossary.senses("cats") == Glossary({}).senses("cats") != []

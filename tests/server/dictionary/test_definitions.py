"""Tests of looking up definitions."""

import re
import subprocess
import sys
from zipfile import ZipFile

import pytest

from netboggle.server.dictionary.definitions import FILE, define
from netboggle.server.dictionary.glossary import Glossary
from netboggle.server.dictionary.meaning import Meaning
from netboggle.server.textfile import SHIPPED


@pytest.mark.parametrize(
    ("word", "base"),
    [
        ("friend", "friend"),
        ("rides", "ride"),
        ("hoped", "hope"),
        ("hopped", "hop"),
        ("trendier", "trendy"),
        ("ponies", "pony"),
        ("geese", "goose"),
        ("went", "go"),
        ("was", "be"),
        ("pennies", "penny"),
        ("skies", "sky"),
        ("dines", "dine"),
        ("vlogged", "vlog"),
        ("lenses", "lens"),
        ("longed", "long"),
    ],
)
def test_a_form_leads_to_its_base_word(word, base):
    assert define(word)[0]["base"] == base


@pytest.mark.parametrize(
    ("word", "false_stem"),
    [("seed", "see"), ("peter", "pet"), ("dines", "din"), ("tined", "tin"), ("his", "hi")],
)
def test_a_word_that_only_looks_inflected_is_not_taken_for_a_form(word, false_stem):
    assert false_stem not in [sense["base"] for sense in define(word)]


@pytest.mark.parametrize(("word", "obscure"), [("thieves", "thieve"), ("trigger", "trig")])
def test_a_common_word_is_not_shown_as_a_form_of_an_obscure_one(word, obscure):
    assert obscure not in [sense["base"] for sense in define(word)]


@pytest.mark.parametrize(("noun", "verb_form"), [("cat", "catted"), ("boat", "boated")])
def test_a_rare_sense_is_shown_only_for_a_form_that_has_no_other(noun, verb_form):
    assert {sense["part"] for sense in define(noun) + define(noun + "s")} == {"noun"}
    assert [(sense["base"], sense["part"]) for sense in define(verb_form)] == [(noun, "verb")]


def test_no_crude_word_has_a_definition():
    assert list(filter(define, (SHIPPED / "crude-words.txt").read_text().split())) == []


def test_a_definition_has_no_examples_and_an_unknown_word_has_no_definition():
    assert (define("goose")[0]["part"], '"' in define("friendly")[0]["text"]) == ("noun", False)
    assert define("qzx") == define("s") == define("") == []


@pytest.mark.parametrize(
    ("word", "everyday"), [("table", "furniture|legs"), ("pennies", "coin"), ("rose", "flower")]
)
def test_the_everyday_sense_is_first(word, everyday):
    assert re.search(everyday, define(word)[0]["text"])


def test_every_common_word_is_defined_and_the_file_fits_in_4_mb():
    words = (SHIPPED / "common-words.txt").read_text().split()
    assert [word for word in words if not define(word)] == []
    assert FILE.stat().st_size <= 4_000_000


def test_no_definition_has_a_sexual_term():
    sexual = re.compile(r"\b(sex|sexual\w*|intercourse|copulat\w*|prostitut\w*|genital\w*|penis)\b")
    with ZipFile(FILE) as archive:
        lines = [
            line.split("\t")
            for name in archive.namelist()
            if name != "NOTICE"
            for line in archive.read(name).decode().splitlines()
        ]
    assert len(lines) > 100_000
    definitions = [(word, text) for word, _, text, *_ in lines if not text.startswith("=")]
    assert [word for word, text in definitions if sexual.search(text)] == []


def test_only_our_own_definitions_are_marked_as_model_written():
    assert define("the")[0]["model_written"] is True
    assert "model_written" not in define("chromosome")[0]


def test_a_meaning_from_the_hosts_list_replaces_the_shipped_one_for_all_forms():
    glossary = Glossary(meanings={"cat": Meaning("our pet", "noun")})
    own = [{"base": "cat", "part": "noun", "text": "our pet"}]
    assert glossary.senses("cat") == glossary.senses("cats") == own
    assert glossary.senses("dog") == define("dog")


def test_nothing_is_read_until_asked():
    program = (
        "import sys; opened = [];"
        "sys.addaudithook(lambda event, a: event == 'open' and opened.append(str(a[0])));"
        "import netboggle.cli.server, netboggle.server.dictionary.definitions as d;"
        "print(str(d.FILE) in opened); d.define('cat'); print(str(d.FILE) in opened)"
    )
    assert subprocess.check_output([sys.executable, "-c", program], encoding="utf-8").split() == [
        "False",
        "True",
    ]

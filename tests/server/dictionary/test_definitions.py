"""Tests of looking up definitions."""

import subprocess
import sys

import pytest

from netboggle.server.dictionary.definitions import FILE, define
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
        ("seed", "seed"),
    ],
)
def test_a_form_leads_to_its_base_word(word, base):
    assert define(word)[0].base == base


def test_a_definition_has_no_examples_and_an_unknown_word_has_no_definition():
    assert (define("goose")[0].part, '"' in define("friendly")[0].text) == ("noun", False)
    assert define("qzx") == define("s") == define("his") == []


def test_nine_common_words_in_ten_are_defined_and_the_file_fits_in_4_mb():
    words = (SHIPPED / "common-words.txt").read_text().split()
    assert sum(bool(define(word)) for word in words) >= 0.9 * len(words)
    assert FILE.stat().st_size <= 4_000_000


def test_nothing_is_read_until_asked():
    program = (
        "import sys; opened = [];"
        "sys.addaudithook(lambda event, a: event == 'open' and opened.append(str(a[0])));"
        "import netboggle.cli.server, netboggle.server.dictionary.definitions as d;"
        "print(str(d.FILE) in opened); d.define('cat'); print(str(d.FILE) in opened)"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).split() == [
        "False",
        "True",
    ]

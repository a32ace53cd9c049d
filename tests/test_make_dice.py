"""Tests of scripts/make_dice.py, and of the dice that it made."""

import subprocess
import sys
from itertools import product

import pytest

from netboggle.server.language import read_language, shipped_language
from netboggle.server.textfile import SHIPPED

from support import PATIENCE

LANGUAGE = """\
version = 1
code = "cy"
name = "Welsh"
letters = "acdehlnoŵyz"
two_letter_tiles = ["Ll"]

[words]  # This comment stays.
file = "words.txt"
"""


def make_dice(*arguments):
    command = [sys.executable, SHIPPED / "scripts" / "make_dice.py", "--effort", "2", *arguments]
    return subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)


def faces_of(dice):
    return {face for die in dice for face in die}


def test_a_new_language_gets_dice_with_the_tiles_that_its_words_use(tmp_path):
    path = tmp_path / "welsh.toml"
    path.write_text(LANGUAGE, encoding="utf-8")
    syllables = list(map("".join, product(["c", "d", "h", "ll", "n"], "aeoŵy")))
    words = map("".join, product(syllables, repeat=2))
    (tmp_path / "words.txt").write_text("\n".join(words), encoding="utf-8")

    assert make_dice(path).stderr == ""
    first = path.read_text(encoding="utf-8")
    assert first.startswith(LANGUAGE)
    dice = read_language(path).dice
    for side in (4, 5, 6):
        assert list(map(len, dice[f"{side}x{side}"])) == [6] * side**2
    assert faces_of(dice["4x4"]) == {*"ACDEHNOŴY", "Ll"}
    assert "." in faces_of(dice["6x6"])

    assert make_dice(path).stderr == ""
    assert path.read_text(encoding="utf-8") == first


def test_a_file_in_its_own_code_page_keeps_its_letters(tmp_path):
    path, words = tmp_path / "small.toml", tmp_path / "words.txt"
    text = 'version = 1\ncode = "xx"\nname = "Small"\nletters = "акостм"\ncode_page = "cp1251"\n'
    path.write_bytes(text.replace("\n", "\r\n").encode("cp1251"))
    words.write_text("кот\nсок\nмак\nмост\nкоса\n", encoding="utf-8")
    assert make_dice(path, "--words", words).stderr == ""
    assert faces_of(read_language(path).dice["4x4"]) == set("АКОСТМ")


@pytest.mark.parametrize(("name", "error"), [("en", "English keeps"), ("none.toml", "there is no")])
def test_a_refusal_is_one_line(name, error):
    result = make_dice(name)
    [line] = result.stderr.splitlines()
    assert error in line
    assert result.returncode == 1


@pytest.mark.parametrize(
    ("code", "letters"), [("es", "ÑJXYZ"), ("de", "ÄÖÜJ"), ("fr", "JXYZ"), ("ru", "ЙЦЩЭЮФЖ")]
)
def test_every_shipped_set_has_the_rarer_letters_of_ordinary_words(code, letters):
    for dice in shipped_language(code).dice.values():
        assert faces_of(dice) >= set(letters)

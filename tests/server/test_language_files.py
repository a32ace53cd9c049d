"""Tests of the language files that users write: what is accepted, and each kind of mistake."""

import re
import unicodedata
from pathlib import Path

import pytest

from netboggle.server.boggle.generation.dice import Shape
from netboggle.server.errors import InputError
from netboggle.server.language import (
    FOLDER,
    find_language,
    read_language,
    shipped_codes,
    shipped_language,
)

MANUAL = Path(__file__).parents[2] / "docs" / "language-files.md"
[SWEDISH] = re.findall(r"```toml\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)
LETTERS = "abcdefghijklmnopqrstuvwxyzåäö"
FOLDS = '{ "æ" = "ä", "ø" = "ö" }'


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        path = tmp_path / "mine.toml"
        path.write_bytes(text.encode(encoding))
        return read_language(path)

    return read


@pytest.mark.parametrize("code", shipped_codes())
def test_each_shipped_file_passes_the_checks_that_a_start_skips(code):
    language = read_language(FOLDER / f"{code}.toml")
    assert language.code == code
    assert language.dice == shipped_language(code).dice


def test_the_manuals_example_is_a_language(read, tmp_path):
    language = read(SWEDISH)
    assert language.alphabet.fold("SØT Kafé") == "söt kafe"
    assert language.sources.file == tmp_path / "ord.txt"


@pytest.mark.parametrize("size", ["3x3", "5x5", "6x6", "9x9", "donut"])
def test_sixteen_dice_fill_a_board_of_any_size(read, size):
    language = read(SWEDISH)
    shape = Shape.parse(size, language)
    assert len(shape.dice) >= shape.size
    assert set(shape.dice) == set(language.dice["4x4"])


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (SWEDISH, "utf-8-sig"),
        (SWEDISH, "utf-16"),
        (SWEDISH, "cp1252"),
        (SWEDISH.replace("\n", "\r\n"), "utf-8"),
        (SWEDISH.replace("\n", "\r"), "utf-8"),
        (SWEDISH.replace(" ", "\u00a0"), "utf-8"),
        (unicodedata.normalize("NFD", SWEDISH), "utf-8"),
    ],
    ids=["mark", "utf-16", "cp1252", "crlf", "cr", "no-break", "decomposed"],
)
def test_a_file_reads_the_same_however_it_was_saved(read, text, encoding):
    language, plain = read(text, encoding), read(SWEDISH)
    assert (language.alphabet, language.dice) == (plain.alphabet, plain.dice)


def test_a_copy_of_a_shipped_file_may_be_in_its_own_code_page(read):
    text = (FOLDER / "ru.toml").read_text(encoding="utf-8")
    assert read(text, "cp1251") == shipped_language("ru")


def test_folds_can_name_unusual_capitals(read):
    text = SWEDISH.replace("hij", "h\u0131ij").replace(FOLDS, '{ I = "\u0131", "İ" = "i" }')
    assert read(text).alphabet.upper("i\u0131") == "İI"


def test_the_dice_can_be_left_for_a_script_to_make(tmp_path):
    (path := tmp_path / "new.toml").write_text(SWEDISH.partition("[dice]")[0], encoding="utf-8")
    assert read_language(path, with_dice=False).dice == {}
    with pytest.raises(InputError, match=r"the key 4x4 is missing under \[dice\]"):
        read_language(path)


MISTAKES = [
    ("version = 1", "", "the key version is missing"),
    ("version = 1", "version = 2\nnew = 1", "version: this file is for a later"),
    ("version = 1", "version = 0", "version: it must be 1"),
    ("version = 1", "version = true", "version: it must be a whole number"),
    ("version = 1", "version = " + "1" * 5000, "a number too long"),
    ("version = 1", "version = " + "[" * 5000, "brackets too deep"),
    ("version = 1", "a." * 2000 + "a = 1", "too large"),
    ("version = 1", "#" * 200_000, "too large"),
    ('"sv"', "\u201csv\u201d", "line 2, 'code = \u201csv\u201d', is not TOML"),
    ('"ord.txt"', '"""ord', "it ends too soon"),
    ('name = "Swedish"', "", "the key name is missing"),
    ("letters =", "leters =", "'leters' is not a key; did you mean letters?"),
    ("letters =", "zzz =", "'zzz' is not a key; the keys are version, code"),
    ("letters =", '"\\u001b[2J" =', r"'\x1b[2J' is not a key"),
    ("file =", "fiel =", "'words.fiel' is not a key; did you mean file?"),
    ("file =", "code_page =", "put code_page above the first [heading]"),
    ("[words]", "", "put file under [words]"),
    ('"sv"', '"../sv"', "code: '../sv' must be"),
    ('"sv"', '"SV"', "code: 'SV' must be"),
    ('"sv"', '"nul"', "code: Windows cannot"),
    ('"sv"', '"es"', "code: es is Spanish"),
    ('"sv"', '"en"', "code: en is kept"),
    ('"Swedish"', '" "', "name: it has an empty text"),
    ('"Swedish"', f'"{"x" * 31}"', "name: it is over 30"),
    ('"Swedish"', '"\\u001b]0;x"', "name: it has the unprintable character U+001B"),
    ('"Swedish"', '"a\\nb"', "name: it has the unprintable character U+000A"),
    ('"Swedish"', '"a\u202eb"', "name: it has the unprintable character U+202E"),
    (f'"{LETTERS}"', '["a", "b"]', "letters: it must be text in quotes"),
    (LETTERS, "abc", "letters: it has 3, and must have 5 to 64"),
    (LETTERS, LETTERS * 3, "letters: it has 87"),
    (LETTERS, " ".join(LETTERS), "letters: ' ' is not a letter"),
    ("åäö", "åäöa", "letters: a is there more than once"),
    ("åäö", "åäöa\u030a", "letters: å is there more than once"),
    ("åäö", "åäÖ", "letters: Ö is a capital"),
    ("pq", "pq\u0303", "letters: the accent U+0303"),
    ("åäö", "åäöß", "letters: ß has no capital"),
    ("åäö", "åäöあ", "letters: あ is two columns wide"),
    (FOLDS, '"æ"', "folds: it must be a table"),
    ('"æ"', '"ae"', "folds: 'ae' is not a single letter"),
    ('"æ"', '"*"', "folds: '*' is not a single letter"),
    ('"æ"', '"å"', "folds: å is in letters too"),
    ('= "ä"', '= "ñ"', "folds.æ: 'ñ' must be 1 to 3"),
    ('= "ä"', '= ""', "folds.æ: '' must be 1 to 3"),
    ('= "ä"', "= 1", "folds.æ: it must be text"),
    ("[dice]", 'two_letter_tiles = "Qu"\n[dice]', "two_letter_tiles: it must be a list"),
    ("[dice]", "two_letter_tiles = [1]\n[dice]", "two_letter_tiles: it must be a list"),
    ("[dice]", 'two_letter_tiles = ["Sch"]\n[dice]', "two_letter_tiles: 'Sch' is not two"),
    ("[dice]", 'code_page = "rot13"\n[dice]', "code_page: 'rot13' is not one of cp1250"),
    ("4x4", "7x7", "'dice.7x7' is not a key; the keys are 4x4, 5x5, 6x6"),
    ("4x4", "5x5", "the key 4x4 is missing"),
    ("AESTLX", "", "dice.4x4: it needs 16 dice, and has 15"),
    ("AESTLX", "AESTL", "the die 'AESTL' needs 6 faces, and has 5"),
    ("AESTLX", "aestlx", "the die 'aestlx' must be in capitals"),
    ("AESTLX", "AESTLÑ", "the face 'Ñ', which is not in letters"),
    ("AESTLX", "AESTL*", "the face '*'"),
    ("AESTLX", "AESTL.", "only the 6x6 dice"),
    ("[words]", '6x6 = "A....."\n[words]', "dice.6x6: the die 'A.....' may have 3 blank"),
    ('"ord.txt"', '"a\\u0000"', "words.file: it has the unprintable character U+0000"),
    ("file =", "common_file =", "words.common_file: it needs words.file"),
    ("file =", "simplemma =", "words.simplemma: 'ord.txt' is not a code"),
    ("file =", "vowels =", "words.vowels: write letters"),
    ("file =", "capitalises_nouns =", "words.capitalises_nouns: it must be true or false"),
    ("[words]", '[words]\ncrude = "fy, usch"', "words.crude: the alphabet cannot spell 'fy,'"),
    ("[words]", '[words]\ncrude = "*"', "words.crude: the alphabet cannot spell '*'"),
]


@pytest.mark.parametrize(("old", "new", "cause"), MISTAKES, ids=range(len(MISTAKES)))
def test_a_mistake_gets_one_short_line_that_names_its_key(read, old, new, cause):
    with pytest.raises(InputError) as raised:
        read(SWEDISH.replace(old, new, 1))
    _, message = str(raised.value).split("mine.toml: ")
    assert cause in message
    assert message.isprintable()
    assert len(message) < 170


@pytest.mark.parametrize(
    ("text", "code"),
    [("Spanish", "es"), ("español", "es"), ("ESPANOL", "es"), ("deutsch", "de"), ("Русский", "ru")],
)
def test_a_language_is_found_by_its_name(text, code):
    assert find_language(text).code == code


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("ess", "did you mean es?"),
        ("Spanich", "did you mean Spanish?"),
        ("x" * 5000, "is not one of de, en"),
        ("missing.toml", "there is no language file missing.toml"),
        (str(FOLDER), "is a folder"),
    ],
    ids=["slip", "name", "long", "missing", "folder"],
)
def test_what_is_neither_a_code_nor_a_file_is_refused(text, cause):
    with pytest.raises(InputError, match=re.escape(cause)):
        find_language(text)

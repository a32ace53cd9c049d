"""Tests that lists and lessons of every shape are read in other alphabets."""

import unicodedata

import pytest

from netboggle.server.boggle.lesson.words import parse_lesson
from netboggle.server.dictionary.clues import without_relatives
from netboggle.server.dictionary.reader import parse_sheets, parse_text
from netboggle.server.dictionary.wordlist import read_word_list
from netboggle.server.errors import InputError
from netboggle.server.language import shipped_language

GERMAN, RUSSIAN, SPANISH = map(shipped_language, ("de", "ru", "es"))
PETS = ["кот", "еж", "мышь"]


def folded(entries):
    return list(map(entries.alphabet.fold, entries.words))


@pytest.mark.parametrize("form", ["NFC", "NFD"])
@pytest.mark.parametrize(
    "text",
    [
        "кот\nёж\nмышь",
        "ко\u0301т\nЁж\nМЫШЬ",
        "а) кот\nб) ёж\nв) мышь",
        "Звери\n1. кот\n2. ёж\n3. мышь",
        "«кот», «ёж», «мышь»",
        "кот ёж мышь",
        "Неделя 1: кот, ёж, мышь",
        "кот 900\nёж 80\nмышь 7",
        "3\nкот/K\nёж/L\nмышь/N",
        "cat,кот\nhedgehog,ёж\nmouse,мышь",
        "номер\tслово\n1\tкот\n2\tёж\n3\tмышь",
    ],
)
def test_each_shape_of_list_is_read_in_russian(text, form):
    entries = parse_text(unicodedata.normalize(form, text), language=RUSSIAN)
    assert (folded(entries), entries.skipped) == (PETS, [])


@pytest.mark.parametrize(
    "text",
    [
        "кот - ловит мышей\nёж - колючий зверёк",
        "Слово - Значение\nкот - ловит мышей\nёж - колючий зверёк",
        "Слово;Значение\nкот;ловит мышей\nёж;колючий зверёк",
        "КОТ ловит мышей\nЁЖ колючий зверёк\nБЕЛЫЙ МЕДВЕДЬ живёт на льду",
    ],
)
def test_meanings_are_kept_by_the_folded_word(text):
    entries = parse_text(text, language=RUSSIAN)
    assert folded(entries) == ["кот", "еж"]
    assert entries.meanings["еж"].text == "колючий зверёк"


def test_a_sheet_has_the_languages_headings_composed_or_not():
    rows = [["Definición", "Palabra"], ["doce meses", "año"], ["chaval", "niño"]]
    rows = [[unicodedata.normalize("NFD", cell) for cell in row] for row in rows]
    entries = parse_sheets({"Hoja 1": rows}, language=SPANISH)
    assert {word: each.text for word, each in entries.meanings.items()} == {
        "año": "doce meses",
        "niño": "chaval",
    }


def test_a_second_spelling_is_judged_by_the_languages_folds():
    assert parse_text("schon schön", language=GERMAN).words == []
    assert parse_text("schon schön").words == ["schon"]


@pytest.mark.parametrize("encoding", ["cp1251", "utf-8", "utf-16", "utf-16-le", "utf-16-be"])
def test_lists_block_lists_and_lessons_may_be_in_the_languages_code_page(tmp_path, encoding):
    data = "кот\nёж\nмышь\n".encode(encoding)
    (words := tmp_path / "words.txt").write_bytes(data)
    (block := tmp_path / "block.txt").write_bytes("ЁЖ\n".encode(encoding))
    assert read_word_list(words, blocked=[block], language=RUSSIAN).words == ["кот", "мышь"]
    assert list(parse_lesson(data, "list", None, RUSSIAN)[0].words) == PETS


def test_a_spanish_list_keeps_its_own_letter_only_in_spanish(tmp_path):
    (path := tmp_path / "words.txt").write_bytes("año\ncamión\n".encode("cp1252"))
    assert read_word_list(path, language=SPANISH).words == ["año", "camion"]
    in_english = read_word_list(path)
    assert (in_english.words, in_english.notes) == (["ano", "camion"], [])


@pytest.mark.parametrize(
    ("text", "language", "advice"),
    [
        ("кот\nёж", None, "if it is in Russian, give --language ru"),
        ("1. кот - ловит мышей\n2. ёж - колючий", None, "give --language ru"),
        ("γάτα\nσκύλος", None, "give --language and a language file"),
        ("cat\ndog", RUSSIAN, "it does not look like Russian"),
        ("o'clock\n123", None, "write one word on each line"),
    ],
)
def test_a_list_in_another_script_is_told_of_the_flag(tmp_path, text, language, advice):
    (path := tmp_path / "words.txt").write_text(text, encoding="utf-8")
    with pytest.raises(InputError, match=advice):
        read_word_list(path, language=language)
    with pytest.raises(InputError, match=advice):
        parse_lesson(text.encode(), "list", None, language)


def test_a_few_usable_words_do_not_hide_that_advice(tmp_path):
    (path := tmp_path / "words.txt").write_text("кот\nёж\nok", encoding="utf-8")
    [note] = read_word_list(path).notes
    assert note.endswith("give --language ru")


@pytest.mark.parametrize(
    ("word", "meaning", "language", "clue"),
    [
        ("niño", "Niña o niñito, que no es ninot", SPANISH, "___ o ___, que no es ninot"),
        ("queso", "lo que hace el quesero", SPANISH, "lo que hace el ___"),
        ("елка", "Ёлки зелёные", RUSSIAN, "___ зелёные"),
        ("haustür", "die Tür am Haus", GERMAN, "die Tür am ___"),
    ],
)
def test_a_clue_hides_the_words_relatives(word, meaning, language, clue):
    assert without_relatives(meaning, word, alphabet=language.alphabet) == clue

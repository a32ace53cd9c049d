"""Tests of board text and round codes in alphabets other than A to Z."""

import unicodedata
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from netboggle.protocol.boggle.board import Board
from netboggle.server.boggle.formats.board_argument import load_board
from netboggle.server.boggle.formats.board_text import check_rows, read_board
from netboggle.server.boggle.formats.round_code import read_code, write_code
from netboggle.server.boggle.rules import RULES, STANDARD
from netboggle.server.errors import InputError
from netboggle.server.language import shipped_language

from support.made_up_languages import ALL, KANA, TURKISH, WELSH, made_up
from support.oracle import grids

SPANISH, GERMAN, FRENCH, RUSSIAN = map(shipped_language, ["es", "de", "fr", "ru"])
IDEOGRAPHS = made_up("漢", "Han", "".join(map(chr, range(0x4E00, 0x5400))))
SYMBOLS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
# People keep codes, so these must read the same in every later release.
VERSION_2 = {
    "24JY2-E10TX-GMVK": (SPANISH, "añ/Qu*", RULES["classic"]),
    "2HMYT-PR034-01R8Z-0YZ3H-JZ2Z1-0Q": (RUSSIAN, "Я Ю Ст/. * А", replace(STANDARD, shortest=4)),
}


def tiles(board):
    return "/".join(" ".join(row) for row in board.rows)


@pytest.mark.parametrize("form", ["NFC", "NFD"])
@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        (SPANISH, "AÑÓS", "a ñ/o s"),
        (SPANISH, "Año nuevo\nÑQuÉ\nñnü", "ñ qu e/ñ n u"),
        (SPANISH, "2 2\nQ Ñ\nN Á", "qu ñ/n a"),
        (FRENCH, "AÑŒÇ", "a n/oe c"),
        (GERMAN, "ÄÖ/Üß", "ä ö/ü ss"),
        (RUSSIAN, "ЁЙ/ия", "е й/и я"),
        (RUSSIAN, "Новая доска\nД\u00a0О\u0301\nМ *", "д о/м *"),
        (RUSSIAN, "ДЕНЬ 1\nДОМ\nКОТ", "д о м/к о т"),
        (TURKISH, "Iİ/ıi", "ı i/ı i"),
        (WELSH, "LlAChŴ", "ll a/ch ŵ"),
        (WELSH, "llan/dyn/che*", "ll a n/d y n/ch e *"),
        (WELSH, "AnHe", "a n/h e"),
        (KANA, "がか/ぱは", "が か/ぱ は"),
    ],
)
def test_a_board_is_read_in_its_language(language, text, expected, form):
    board = read_board(unicodedata.normalize(form, text), language=language)
    assert (tiles(board), board.alphabet) == (expected, language.alphabet)


@pytest.mark.parametrize(
    ("language", "text", "error"),
    [
        (
            RUSSIAN,
            "КОТ/CОН",
            "row 2 has the Latin letter 'C', which only looks like the Cyrillic 'С'",
        ),
        (RUSSIAN, "кoт/сон", "the Latin letter 'o', which only looks like the Cyrillic 'о'"),
        (SPANISH, "SОL/MAR", "the Cyrillic letter 'О', which only looks like the Latin 'O'"),
        (RUSSIAN, "КОТ/СОR", "'R', which is not a letter of the Russian alphabet"),
        (SPANISH, "SOL/MAЙ", "'Й', which is not a letter of the Spanish alphabet"),
        (WELSH, "Q A/D Y", "'Q', which is not a letter of the Welsh alphabet"),
        (RUSSIAN, "КОТ/С0Н", "'0', but a tile is a letter of the Russian alphabet"),
        (GERMAN, "A ßT/B C", "a tile is one or two letters"),
    ],
)
def test_a_letter_that_the_language_lacks_is_named(language, text, error):
    with pytest.raises(InputError, match=error):
        read_board(text, language=language)
    with pytest.raises(InputError, match=error):
        check_rows([text], language)


def test_a_board_file_may_be_in_the_languages_code_page(tmp_path):
    path = tmp_path / "board.txt"
    path.write_bytes("КОТ\r\nСОН\r\nДОМ\r\n".encode("cp1251"))
    assert tiles(load_board(str(path), language=RUSSIAN)) == "к о т/с о н/д о м"
    with pytest.raises(InputError, match="no board file доска7"):
        load_board("доска7", language=RUSSIAN)


@pytest.mark.parametrize("code", VERSION_2)
def test_version_2_codes_still_read_the_same(code):
    language, text, rules = VERSION_2[code]
    board = read_board(text, language=language)
    assert write_code(board, rules) == code
    read, read_rules = read_code(code)
    assert (read.rows, read.alphabet, read_rules) == (board.rows, language.alphabet, rules)


@given(st.data(), st.sampled_from([*ALL, FRENCH, GERMAN, RUSSIAN, IDEOGRAPHS]))
def test_a_code_holds_any_tile_of_any_alphabet(data, language):
    letters = language.alphabet.letters
    choices = [*letters[:3], *letters[-6:], letters[-1] + letters[0], "*", "."]
    board = Board(data.draw(grids(choices, most=4)), language.alphabet)
    code = write_code(board, STANDARD)
    read, _ = read_code(code, [SPANISH, language])
    assert (code[0], read.rows, read.alphabet) == ("2", board.rows, language.alphabet)


def test_an_english_code_is_version_1_and_is_read_anywhere():
    code = write_code(read_board("CATS"), STANDARD)
    assert code[0] == "1"
    assert read_code(code, [RUSSIAN])[0].alphabet.is_english


@pytest.mark.parametrize(
    ("language", "here", "error"),
    [
        (WELSH, None, "in the language 'cy'; start the game with --language"),
        (SPANISH, [WELSH], "in Spanish, which is not available here"),
        (WELSH, [made_up("cy", "Welsh", "acdehlnoy")], "Welsh has other letters"),
    ],
)
def test_a_code_needs_its_language(language, here, error):
    code = write_code(read_board("ACDE", language=language), STANDARD)
    with pytest.raises(InputError, match=error):
        read_code(code, here)


@given(st.sampled_from(["", "Z", *(code[1:7] for code in VERSION_2)]), st.text(SYMBOLS, max_size=9))
def test_anything_in_version_2_is_a_round_or_is_refused_in_printable_words(start, rest):
    errors = []
    for check in SYMBOLS:
        try:
            read_code(f"2{start}{rest}{check}")
        except InputError as error:
            errors.append(str(error))
    assert len(errors) >= len(SYMBOLS) - 1
    assert all(map(str.isprintable, errors))

"""Tests the keys that type an alphabet's letters on a keyboard that has only ASCII."""

import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from netboggle.client.boggle.wording import split_guesses
from netboggle.client.legibility import LegibleLines
from netboggle.client.letter_keys import keys_of
from netboggle.protocol.alphabet import A_TO_Z, Alphabet
from netboggle.server.language import find_language

from support import made_up_languages

SPANISH, GERMAN, RUSSIAN = (find_language(code).alphabet for code in ("es", "de", "ru"))
NORDIC = Alphabet("x", "Nordic", "aáæåäeéoóøöðþß", {})
ALPHABETS = [SPANISH, GERMAN, RUSSIAN, NORDIC, *(each.alphabet for each in made_up_languages.ALL)]


@pytest.mark.parametrize("alphabet", ALPHABETS, ids=lambda alphabet: alphabet.name)
@given(data=st.data())
def test_any_word_can_be_typed_in_keys_or_in_its_own_letters(alphabet, data):
    word = data.draw(st.text(alphabet.letters, min_size=1, max_size=8))
    keys = keys_of(alphabet)
    in_keys = keys.spell_in_keys(word)
    assert in_keys.isascii()
    for typed in (in_keys, word, alphabet.upper(word), unicodedata.normalize("NFD", word)):
        assert keys.read(typed) == word


@pytest.mark.parametrize(
    ("alphabet", "line", "guesses"),
    [
        (SPANISH, "an~o, NIN~O ¿año? ano", ["año", "NIñO", "año", "ano"]),
        (GERMAN, 'scho:n menu: "oma" schon', ["schön", "menü", "oma", "schon"]),
        (RUSSIAN, "3. dom 4. 4aj «ёж» 3to", ["дом", "чай", "ёж", "это"]),
        (NORDIC, "'aoa' aoa'", ["aoa", "aoá"]),
        (A_TO_Z, "an~o menu: 4aj", ["an~o", "menu", "aj"]),
    ],
)
def test_keys_are_told_from_a_lists_decoration(alphabet, line, guesses):
    assert split_guesses(line, keys_of(alphabet)) == guesses


def test_a_stream_that_lacks_the_letters_is_told_once_and_gets_their_keys():
    western = LegibleLines("latin-1")
    assert western.prepare(["AÑO"], SPANISH) == ["AÑO"]
    explanation, line = western.prepare(["Чай, ДОМ"], RUSSIAN)
    assert "cannot show every Russian letter" in explanation
    assert [line, *western.prepare(["дом"], RUSSIAN)] == ["4aj, DOM", "dom"]
    board = LegibleLines("ascii").prepare(
        ["A  Ñ  O", "N  Qu U", keys_of(SPANISH).advice()], SPANISH
    )
    assert board[1:] == ["A  N~ O", "N  Qu U"]

"""Rude words in players' own text."""

import pytest

from netboggle.server.dictionary.censor import Censor
from netboggle.server.dictionary.labels import rude_words

CENSOR = Censor(rude_words() | {"homework"})


@pytest.mark.parametrize(
    ("text", "masked"),
    [
        ("oh shit!", "oh ****!"),
        ("SHIT, sHiT and shït", "****, **** and ****"),
        ("shi\u0308t", "****"),
        ("\uff53\uff48\uff49\uff54", "****"),
        ("BigShitEnergy", "Big****Energy"),
        ("myWTFName", "my***Name"),
        ("xX_shit99_Xx", "xX_****99_Xx"),
        ("sh1t, Sh!t and h0m3work", "****, **** and ********"),
        ("oh1shit!no", "oh1****!no"),
        ("no more Homework", "no more ********"),
    ],
)
def test_whole_words_are_masked(text, masked):
    assert CENSOR.mask(text) == masked
    assert CENSOR.objects_to(text)


@pytest.mark.parametrize(
    "text",
    ["Scunthorpe", "Dickens", "CharlesDickens", "classic bass", "Jerry", "McCumming", "Zoe\u0308"],
)
def test_other_text_is_left_as_it_is(text):
    assert CENSOR.mask(text) == text
    assert not CENSOR.objects_to(text)


@pytest.mark.parametrize("text", ["Shi7", "T17LE", "As5B"])
def test_digits_make_no_word_out_of_the_part_of_a_name(text):
    assert not CENSOR.objects_to(text)

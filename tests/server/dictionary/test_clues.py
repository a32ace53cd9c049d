"""A clue has no word that gives its answer away."""

import pytest

from netboggle.server.dictionary.clues import without_relatives


@pytest.mark.parametrize(
    ("word", "meaning", "clue"),
    [
        ("recliners", "allow the sitter to recline in it", "allow the sitter to ___ in it"),
        ("runner", "someone who runs; Running", "someone who ___; ___"),
        ("happiness", "being happy, not unhappy", "being ___, not ___"),
        ("armchair", "a chair with sides", "a ___ with sides"),
        ("abnormal", "not normal", "not ___"),
        ("unkind", "not kind", "not ___"),
        ("island", "land with water all around it", "land with water all around it"),
        ("plate", "a dish for a late meal", "a dish for a late meal"),
        ("bake", "cook by baking", "cook by ___"),
        ("cafe", "a café", "a ___"),
        ("ore", "rock or earth with more metal", "rock or earth with more metal"),
    ],
)
def test_words_that_share_the_stem_are_blanked(word, meaning, clue):
    assert without_relatives(meaning, word) == clue

"""Tests of fitting a word's senses into a few lines."""

from netboggle.client.screens.drawing.text import Size, plain, wrapped
from netboggle.client.screens.panes.definition import draw_definition

SENSES = [
    {"base": "rose", "part": "noun", "text": "a sweet flower"},
    {"base": "rise", "part": "verb", "text": "to go up into the air"},
]


def drawn(senses, width, height):
    lines = draw_definition("rose", senses, Size(width, height))
    return ["".join(text for _, text in line) for line in lines]


def test_a_later_sense_is_shown_whole_or_not_at_all():
    assert drawn(SENSES, 80, 1) == ["(noun) a sweet flower  (RISE, verb) to go up into the air"]
    assert drawn(SENSES, 40, 1) == ["(noun) a sweet flower"]


def test_the_first_sense_is_cut_with_an_ellipsis():
    assert drawn(SENSES, 16, 1) == ["(noun) a sweet…"]


def test_a_meaning_without_a_part_of_speech_has_no_brackets():
    assert drawn([{"base": "rose", "part": "", "text": "a flower"}], 80, 2) == ["a flower"]


def test_a_word_without_senses_is_named_in_a_sentence():
    assert drawn([], 80, 1) == ["ROSE has no definition here."]


def test_a_line_is_not_broken_after_the_slash_of_a_command():
    assert wrapped("To agree: /load", 12) == [plain("To agree:"), plain("/load")]

"""The table of look-alikes, which is read from a library's data file."""

from confusable_homoglyphs.confusables import confusables_data

from netboggle.server.look_alikes import ASCII_TABLE, load_table


def test_each_character_stands_with_the_prototype_that_the_library_gives_it():
    table, checked = load_table(), 0
    for text, entries in confusables_data.items():
        char, prototype = text.strip("\u200e"), entries[0]["c"].strip("\u200e")
        if len(char) == len(prototype) == len(entries) == 1:
            assert char.translate(table) == prototype.translate(table), ascii(char)
            checked += 1
    assert checked > 4000


def test_the_short_table_for_ascii_agrees_with_the_whole_one():
    every_character = "".join(map(chr, range(128)))
    assert every_character.translate(ASCII_TABLE) == every_character.translate(load_table())


def test_the_table_does_not_grow_with_characters_that_look_like_no_other():
    table = load_table()
    size = len(table)
    assert "\U000f0000\U000f0001".translate(table) == "\U000f0000\U000f0001"
    assert len(table) == size

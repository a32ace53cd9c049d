"""Tests of reading the text of a list, in each shape that people keep one."""

import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st

from netboggle.protocol.alphabet import A_TO_Z
from netboggle.server.dictionary.meaning import Meaning
from netboggle.server.dictionary.reader import parse_text
from netboggle.server.dictionary.reader.entries import are_words
from netboggle.server.dictionary.reader.meanings import LONGEST_MEANING
from netboggle.server.errors import InputError

WORDS = ["cat", "act", "scat"]
MEANINGS = ["a small pet, furry", "to do a thing", "to leave"]


def each(line):
    """Return a list with a line for each of the words, which `line` formats."""
    rows = enumerate(zip(WORDS, MEANINGS, strict=True), start=1)
    return "".join(
        line.format(n=n, word=word, WORD=word.upper(), meaning=meaning) + "\n"
        for n, (word, meaning) in rows
    )


def words_of(text, column=None):
    return [word.lower() for word in parse_text(text, column).words]


WITHOUT_MEANINGS = [
    "3\ncat/SM\nact/SDG\nscat",
    "3\ncat/sm\tpo:noun\nact\nscat po:verb",
    "cat/SM\nact/SDG\nscat",
    *(each(marker + "{word}") for marker in ("{n}. ", "{n}.", "{n}) ", "({n}) ", "{n} - ")),
    *(each(marker + "{word}") for marker in ("{n} ", "{n}\t", "{n}.\t", "{n}: ", "{n},")),
    *(each(marker + "{word}") for marker in ("- ", "-", "* ", "• ", "☐ ", "\uf0b7\t", "- [x] ")),
    "a) cat\nb) act\nc) scat",
    *(each("{word}" + count) for count in (" {n}00", "\t{n}", ",{n}", ";0,{n}", " 1,{n}00")),
    *(each("{word}" + count) for count in (": {n}", " ({n})", " {n} 0.{n}%", "      {n}")),
    each("   {n}00 {word}"),
    each("{n} {word} 40"),
    each("{n}. {word},40"),
    each("**{word}**"),
    each("'{word}',"),
    each("{word}."),
    each("{word} (noun)"),
    each("{word},noun"),
    each("{WORD} [n]"),
    "CAT\nACT Act\nSCAT",
    "cat\nact Act\nscat",
    *(between.join(WORDS) for between in (", ", ",", "; ", "\t", " ", "  ", " | ", "/", " / ")),
    "ANIMALS\n" + each("{n}. {word}"),
    "Exported,2024\nWord,Count\n" + each("{word},{n}"),
    "cat, act and scat.",
    "cat, act, and scat",
    '["cat", "act", "scat"]',
    "cat, act,\nscat",
    "Week 1: cat, act, scat",
    "Words: cat, act, scat",
    "Words for this week: cat, act and scat.",
    "This week's spellings: cat, act, scat",
    "cat*\nact (tricky!)\nscat",
    "cat / act\nscat",
    "1. cat\n2. act / scat*",
    "cat, act*, scat (rare)",
    "Word,Count\ncat*,1\nact / scat,2",
    "Week 1: cat, act\nWeek 2: scat,",
    "1. cat  2. act  3. scat",
    "1. cat 2. act\n3. scat",
    "Animals\ncat, act, scat",
    "Animals\n" + each("{n}. {word}"),
    "Spelling words\n" + each("- {word}"),
    "Word\n" + each("{word} {n}"),
    "Week 3\n" + each("{word} {n}"),
    "Rank,Word,Count\n" + each("{n},{word},40"),
    "#,Word\n" + each("{n},{word}"),
    "Animal,Legs\n" + each("{word},4"),
    "word,synonym\n" + each("{word},other"),
    "Pupil,Spelling word\nana,cat\nbo,act\ncy,scat",
    each("{word},easy"),
    "sep=;\nWord;Level\n" + each("{word};easy"),
    "Week 3,,\nName:,Date:,\n,,\nNo,Word,Notes\n" + each("{n},{word},"),
    each("{word},{n}") + "Total,6",
    "cat,n/a\nact,2\nscat,3",
    each("\x1b[01;31m{word}\x1b[m"),
    "Word,Count\ncat,1\nWord,Count\nact,2\n,\n# done\nscat,3",
]

WITH_MEANINGS = [
    *(each("{word}" + mark + "{meaning}") for mark in (" - ", " \u2013 ", "\u2014", ": ", " = ")),
    *(each("{word}" + mark + "{meaning}") for mark in ("\t", ";", " | ", "    ", " ")),
    each("{word} ({meaning})"),
    each("{WORD} {meaning}"),
    each("{WORD}\u00a0{meaning}"),
    each("{WORD}\t{meaning}"),
    each("{WORD} - {meaning}"),
    each("{n}. {word} - {meaning}"),
    each("- **{word}**: {meaning}"),
    each('{word},"{meaning}"'),
    each('"{word}", "{meaning}"'),
    each('{n},"{meaning}",{word}'),
    "Word - Meaning\n" + each("{word} - {meaning}"),
    "Animals\n" + each("{word}: {meaning}"),
    "Spelling words,,\n" + each('{n},{word},"{meaning}"'),
    "Animals,\n" + each('{word},"{meaning}"'),
    "Word,Meaning\n" + each('{word},"{meaning}"'),
    "Example\tDefinition\tTerm\n" + each("Look at it.\t{meaning}\t{word}"),
    "| Word | Meaning |\n|---|---|\n" + each("| {word} | {meaning} |"),
    'Word,Meaning\ncat,"a small pet,\nfurry"\nact,to do a thing\nscat,to leave',
]


@pytest.mark.parametrize("text", WITHOUT_MEANINGS)
def test_a_list_gives_its_words_in_order(text):
    entries = parse_text(text)
    assert (words_of(text), entries.meanings, entries.skipped) == (WORDS, {}, [])


@pytest.mark.parametrize("text", WITH_MEANINGS)
def test_a_meaning_beside_a_word_is_kept(text):
    entries = parse_text(text)
    assert (words_of(text), entries.skipped) == (WORDS, [])
    assert entries.meanings == dict(zip(WORDS, map(Meaning, MEANINGS), strict=True))


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        (
            "CAT a small pet [n -S] / to vomit [v -TED]",
            Meaning("a small pet", "noun", later_senses=(Meaning("to vomit", "verb"),)),
        ),
        ("CAT {feline=n} [n -S]", Meaning("feline", "noun", see="feline")),
        ("CAT\t(rare) a pet [n]\nCAT\ta whip [n]", Meaning("(rare) a pet", "noun")),
        ("CAT <kat=n> [n]", Meaning("", "noun", see="kat")),
        ("cat (n.) a small pet", Meaning("a small pet", "noun")),
        ("cat - adj. like a pet", Meaning("like a pet", "adjective")),
        ("Word,Part of speech,Meaning\ncat,n,pet", Meaning("pet", "noun")),
        ("cat - a\x1b[2J \u202esmall\t\x07 pet", Meaning("a[2J small pet")),
        ("cat - a pet\ncat - a whip", Meaning("a pet")),
    ],
)
def test_a_meaning_is_cleaned(text, meaning):
    entries = parse_text(text)
    assert (set(words_of(text)), entries.meanings.get("cat")) == ({"cat"}, meaning)


LESSON = {
    "February": "the month after January",
    "island": "land, with water, sea, or lake, all around",
    "weight": "heaviness",
    "answer": "a reply",
}


def lesson_with(defined, line="{word}", mark=" - "):
    """Return the lesson's list, in which only the `defined` words have their meanings."""
    return "".join(
        line.format(word=word) + (mark + meaning if word in defined else "") + "\n"
        for word, meaning in LESSON.items()
    )


@pytest.mark.parametrize("line", ["{word}", "1. {word}"])
@pytest.mark.parametrize("mark", [" - ", ": ", " \u2013 "])
@pytest.mark.parametrize("title", ["", "Spellings: week 3\n", "Animals - Week 3\n", "Spellings\n"])
def test_any_of_a_lists_words_may_have_a_meaning(title, mark, line):
    for count in range(1, len(LESSON) + 1):
        for defined in itertools.combinations(LESSON, count):
            entries = parse_text(title + lesson_with(defined, line, mark))
            assert (entries.words, entries.skipped) == (list(LESSON), []), defined
            assert entries.meanings == {word.lower(): Meaning(LESSON[word]) for word in defined}


@pytest.mark.parametrize("first", ["Egypt", "term", "Egypt*"])
def test_a_plain_first_line_is_a_word_if_another_line_is_plain(first):
    assert words_of(f"{first}\ncat - a pet\nact: to do\nscat") == [first.lower().strip("*"), *WORDS]


@pytest.mark.parametrize("label", ["Spellings: week 3", "Name: ____", "Homework: due Friday"])
@pytest.mark.parametrize("words", ["cat\nact\nscat", "Cat\nAct - to do\nScat\n"])
def test_a_label_is_not_a_word_with_a_meaning(words, label):
    assert words_of(f"{label}\n{words}") == words_of(f"{words}\n{label}") == WORDS


def test_a_word_that_could_be_a_label_may_have_a_meaning():
    assert words_of("Note: a short letter\ncat\ndate: day\nact\nscat")[::2] == [
        "note",
        "date",
        "scat",
    ]


def test_one_meaning_is_found_in_a_long_list():
    entries = parse_text("cat\nact - to do\n" + "scat\n" * 2000)
    assert (entries.meanings, entries.skipped) == ({"act": Meaning("to do")}, [])


def test_a_long_meaning_is_cut():
    text = parse_text("cat - " + "very " * 10_000).meanings["cat"].text
    assert len(text) <= LONGEST_MEANING
    assert text.endswith("very...")


@pytest.mark.parametrize(
    "stray", ["ice cream", "and/or", "-ing", "4 wheel", "Route 66", "Note: hard", "Mr.", "so so"]
)
@pytest.mark.parametrize("line", ["{word}", "{word},", "{WORD}"])
def test_a_stray_line_in_a_plain_list_is_skipped(line, stray):
    text = each(line) + (stray.upper() if line == "{WORD}" else stray)
    assert words_of(text) == WORDS
    assert len(parse_text(text).skipped) == 1


@pytest.mark.parametrize(
    "text",
    [
        each("{n}. {word}") + "4. ice cream",
        each("{word} {n}") + "ice cream 4",
        each("{word} - {meaning}") + "ice cream - a sweet",
        each("{WORD} {meaning}") + "ICE CREAM a sweet",
        each("{word},{n}") + "ice cream,4",
        "cat, act, ice cream, scat",
        "ice cream, cat, act, scat",
        each("{word}") + "ice cream\nhot dog\nice lolly\napple pie",
    ],
)
def test_a_phrase_is_never_cut_to_its_first_word(text):
    assert words_of(text) == WORDS
    assert parse_text(text).skipped[0].lower().startswith("ice cream")


def test_a_plain_list_keeps_a_first_line_that_could_be_a_heading():
    assert words_of("Word\ncat") == ["word", "cat"]
    assert words_of("Word\ncat", column="word") == ["cat"]


@pytest.mark.parametrize("text", ["word, cat, act\nscat, dog", "the, word, of, number, and"])
def test_a_run_may_hold_words_that_could_be_headings(text):
    assert words_of(text) == text.replace(",", "").split()


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (
            "the, of, and\nword, number, no\nway, could, people",
            "the of and word number no way could people",
        ),
        ("cat,a pet\nterm,date\nscat,go away", "cat term scat"),
    ],
)
def test_a_row_like_headings_does_not_hide_the_rows_above_it(text, words):
    assert words_of(text) == words.split()


def test_the_title_of_a_tournament_list_is_not_an_entry():
    assert words_of("Club words (2019), with meanings.\n" + each("{WORD}\t{meaning} [n]")) == WORDS


def test_a_column_that_cannot_be_chosen_is_reported():
    [note] = parse_text("cat - gato\ndog - perro", "2").notes
    assert "--column applies only to a table" in note


def test_a_phrase_alone_is_not_two_words():
    assert parse_text("ice cream").skipped == ["ice cream"]


def test_words_after_a_colon_are_a_meaning_unless_all_are_asked_for():
    text = "Pets: cat, dog, rat\nBirds: owl, hen, tit"
    assert words_of(text) == ["pets", "birds"]
    assert "--column all" in parse_text(text).notes[0]
    assert words_of(text, "all") == ["cat", "dog", "rat", "owl", "hen", "tit"]


def test_words_between_dashes_are_a_meaning_unless_all_are_asked_for():
    text = "go - went - gone\nsee - saw - seen"
    assert words_of(text) == ["go", "see"]
    assert "--column all" in parse_text(text).notes[0]
    assert words_of(text, "all") == ["go", "went", "gone", "see", "saw", "seen"]


def test_lines_that_repeat_words_are_meanings():
    assert words_of("cat small furry pet\nrat small furry pest\nbat small furry flier") == [
        "cat",
        "rat",
        "bat",
    ]


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("3\ncat/SM\nact/SDG\nscat", "endings are not expanded"),
        ("Animals\n1. cat\n2. act", 'took "Animals" for a title'),
        ("Animal,Legs\ncat,4", 'took "Animal, Legs" for headings'),
        ("term,period\ncat,a pet", 'took "term, period" for headings'),
        ("Class,4B\nWord,Count\ncat,4", 'took "Class, 4B" for a title'),
        ("cat act scat\ndog god cod", "read every word on each line"),
        ("cat a small pet\nact to do", "the rest as its meaning"),
    ],
)
def test_a_guess_is_reported(text, note):
    [only_note] = parse_text(text).notes
    assert note in only_note


@pytest.mark.parametrize("between", [",", ", ", "\t", " "])
@pytest.mark.parametrize("heading", ["", "English,Spanish\n"])
def test_two_columns_of_words_need_a_choice(heading, between):
    text = f"{heading}cat,gato\ndog,perro".replace(",", between)
    with pytest.raises(InputError, match=r"columns 1 \(.*\) and 2 \(.*\) could .* --column"):
        parse_text(text)
    assert words_of(text, "2") == ["gato", "perro"]
    assert words_of(text, "all") == ["cat", "dog", "gato", "perro"]
    if heading:
        assert words_of(text, "SPANISH") == ["gato", "perro"]


@pytest.mark.parametrize("column", ["French", "3", "0"])
def test_a_missing_column_is_refused_with_those_there_are(column):
    with pytest.raises(InputError, match=r'no column .* 1 \("Word"\) and 2 \("Meaning"\)'):
        parse_text("Word,Meaning\ncat,a pet", column)


@pytest.mark.parametrize("text", ["дом\n" + "мама", "house - дом"])
def test_a_list_in_another_code_page_is_refused(text):
    with pytest.raises(InputError, match='"äîì" looks like another alphabet'):
        parse_text(text.encode("cp1251").decode("cp1252"))


def test_a_long_table_is_judged_by_a_sample():
    words = ["".join(letters) for letters in itertools.product("abcdefghijkl", repeat=3)]
    assert words_of("".join(f'1,{word},"a thing, of a kind"\n' for word in words)) == words


def test_an_open_quotation_mark_does_not_swallow_the_later_rows():
    assert words_of('cat,"a pet\nact,to do\nscat,to go') == WORDS


PIECES = ["cat", "CAT", "Word", "a pet", "1", "1. ", "- ", "[n]", "é", *',;\t|"/:#( \n\n\n\x1b']


@given(st.lists(st.sampled_from(PIECES)).map("".join), st.sampled_from([None, "2", "word", "all"]))
def test_any_text_gives_words_or_a_one_line_error(text, column):
    try:
        entries = parse_text(text, column)
        lines = [*entries.notes, *(meaning.text for meaning in entries.meanings.values())]
        assert are_words(entries.words, A_TO_Z)
    except InputError as error:
        lines = [str(error)]
    assert all(line.isprintable() for line in lines)

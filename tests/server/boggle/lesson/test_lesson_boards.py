"""Reading a lesson, and spreading its words over boards."""

import io
import zipfile
from dataclasses import replace
from itertools import product
from string import ascii_lowercase

import pytest
from openpyxl import Workbook

from netboggle.server.boggle.generation.constraints import BoardConstraints, Difficulty
from netboggle.server.boggle.generation.dice import Shape, StableRandom
from netboggle.server.boggle.generation.difficulty import common_range
from netboggle.server.boggle.lesson.layout import Grid
from netboggle.server.boggle.lesson.packing import pack
from netboggle.server.boggle.lesson.plan import lesson_boards
from netboggle.server.boggle.lesson.words import Lesson, parse_lesson, read_lesson
from netboggle.server.boggle.rules import STANDARD
from netboggle.server.dictionary.dlb import DlbDictionary
from netboggle.server.dictionary.labels import only_common
from netboggle.server.dictionary.lexicon import Lexicon
from netboggle.server.errors import InputError

from support import WORDS
from support.oracle import oracle

LEXICON = Lexicon(sorted(WORDS), DlbDictionary)
SHEET = "xl/worksheets/sheet1.xml"


def plan(text, size="4x4", wildcards=0, rules=STANDARD, seed=1, lexicon=LEXICON):
    lesson = Lesson(dict.fromkeys(text.split(), ""))
    constraints = BoardConstraints(Shape.parse(size), wildcards)
    return lesson_boards(lexicon, lesson, constraints, rules, seed)


@pytest.mark.parametrize(
    ("size", "wildcards"), [("4x4", 0), ("3x3", 1), ("1x9", 0), ("donut", 0), ("cross", 1)]
)
def test_every_word_is_on_a_board_and_each_part_lists_what_its_board_holds(size, wildcards):
    words = ["february", "queue", "iraq", "banana"]
    boards, notes = plan(" ".join(words), size, wildcards)
    assert notes == []
    for number, dealt in enumerate(boards, 1):
        assert set(dealt.part.words) == oracle(dealt.board.rows, words)
        assert (dealt.part.board, dealt.part.boards) == (number, len(boards))
        assert dealt.board.letter_counts["*"] == wildcards
        assert len(dealt.board.tiles) == Shape.parse(size).size
    assert {word for dealt in boards for word in dealt.part.words} == set(words)


@pytest.mark.parametrize(
    ("size", "wildcards", "word"),
    [
        ("4x4", 0, "inconsequentially"),
        ("4x4", 15, "inconsequentially"),
        ("2x2", 4, "quiz"),
        ("cross", 0, "abcdefghijklmnopqurst"),
        ("1x30", 0, "ab" * 15),
    ],
)
def test_a_word_may_take_every_tile(size, wildcards, word):
    [dealt], _ = plan(word, size, wildcards)
    assert dealt.board.trace(word).length == len(word)


def test_words_share_tiles():
    words = "said have like some come were there little one when out what people their called"
    layouts = pack(words.split(), Grid(Shape.parse("4x4"), 0), StableRandom(1))
    assert len(layouts) <= 3
    assert sorted(word for layout in layouts for word in layout.paths) == sorted(words.split())


def test_the_free_tiles_are_chosen_for_ordinary_words():
    words = only_common(["".join(word) for word in product(ascii_lowercase, repeat=3)])
    lexicon = Lexicon(words, DlbDictionary)
    normal, _ = common_range(lexicon, Shape.parse("4x4"), 0, STANDARD, Difficulty.NORMAL)
    for seed in range(3):
        [dealt], _ = plan("fuzzy", seed=seed, lexicon=lexicon)
        assert len(oracle(dealt.board.rows, words)) >= normal > 10


def test_a_seed_decides_the_boards():
    def rows(seed):
        return [dealt.board.rows for dealt in plan("magnet gravity", seed=seed)[0]]

    assert rows(1) == rows(1) != rows(2)


def test_words_that_cannot_fit_are_named():
    rules = replace(STANDARD, shortest=4)
    [dealt], notes = plan("cat quarterly strawberry", "3x3", rules=rules)
    assert list(dealt.part.words) == ["quarterly"]
    assert notes == [
        "left out of the lesson, as shorter than 4 letters: CAT",
        "left out of the lesson, as too long for a 3x3 board: STRAWBERRY",
    ]
    with pytest.raises(InputError, match=r"no word of the lesson fits .*: STRAWBERRY"):
        plan("strawberry", "3x3")


def test_a_file_gives_words_meanings_and_notes(tmp_path):
    path = tmp_path / "week.csv"
    rows = ["Word;Meaning", "Café;a place to eat", "ice cream;cold", "drat;oh no", "owl;", "OWL;"]
    path.write_text("\r\n".join([*rows, f"{'a' * 31};long"]), encoding="cp1252")
    lesson, notes = read_lesson(path, None, {"drat"})
    assert lesson.words == {"cafe": "a place to eat", "owl": ""}
    assert [note.removeprefix("left out of the lesson, as ") for note in notes[-3:]] == [
        'not one word of letters: "ice cream"',
        f'longer than 30 letters: "{"a" * 30}..."',
        "blocked or crude: DRAT",
    ]


def workbook(*rows, edit=lambda parts: None, method=zipfile.ZIP_DEFLATED):
    """Return a workbook's bytes. `edit` may change its parts, which it is given by name."""
    book, saved, edited = Workbook(), io.BytesIO(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(saved)
    with zipfile.ZipFile(saved) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    edit(parts)
    with zipfile.ZipFile(edited, "w", method) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return edited.getvalue()


def test_a_workbook_may_have_a_large_picture():
    def add_picture(parts):
        parts["xl/media/image1.png"] = bytes(5 << 20)

    data = workbook(["Word", "Meaning"], ["owl", "a night bird"], edit=add_picture)
    assert parse_lesson(data, "week.xlsx", None)[0].words == {"owl": "a night bird"}


def padded(parts):
    parts[SHEET] += b" " * (5 << 20)


def with_entity(parts):
    parts[SHEET] = b'<!DOCTYPE worksheet [<!ENTITY a "aaaa">]>' + parts[SHEET]


def with_far_row(parts):
    parts[SHEET] = parts[SHEET].replace(b'<row r="1"', b'<row r="999999999"')


def with_sheet_as_picture(parts):
    parts["xl/media/sheet1.xml"] = parts.pop(SHEET) + b" " * (5 << 20)
    links = "xl/_rels/workbook.xml.rels"
    parts[links] = parts[links].replace(b"worksheets/sheet1", b"media/sheet1")


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"", "it is empty"),
        (lambda: b" \r\n,,\r\n", "it is empty"),
        (lambda: workbook(), "it is empty"),
        (lambda: b"Word,Meaning\r\n", "only headings"),
        (lambda: b"Word - Meaning\n", "only headings"),
        (lambda: b"Spellings: week 3\n", 'not one word of letters: "Spellings: week 3"'),
        (lambda: b"# Week 3\n", "only headings or comments"),
        (lambda: workbook(["Word", "Meaning"]), "only headings"),
        (lambda: b"12\n34", 'not one word of letters: "12" and "34"'),
        (lambda: b"%PDF-1.4", "not a text file"),
        (lambda: b"owl\n" * 300_000, "over 1 MiB"),
        (
            lambda: "\n".join("a" * (n // 15 + 1) + "b" * (n % 15) for n in range(201)).encode(),
            "200",
        ),
        (lambda: workbook(["owl"], edit=padded), "too large"),
        (lambda: workbook(["owl"], edit=with_far_row), "too large"),
        (lambda: workbook(*[["a" * 30_000]] * 150), "too large"),
        (lambda: workbook(["owl"], edit=with_entity), "damaged"),
        (lambda: workbook(["owl"], edit=with_sheet_as_picture), "damaged"),
        (lambda: workbook(["owl"], method=zipfile.ZIP_BZIP2), "damaged"),
    ],
)
def test_a_useless_or_huge_file_is_refused(make, cause):
    with pytest.raises(InputError, match=f"^week.*{cause}"):
        parse_lesson(make(), "week", None)

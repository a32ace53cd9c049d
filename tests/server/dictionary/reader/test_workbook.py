"""Tests of reading words from an Excel workbook."""

import datetime
import zipfile
from pathlib import Path

import pytest
from openpyxl import Workbook

from netboggle.server.dictionary.meaning import Meaning
from netboggle.server.dictionary.reader import read_entries
from netboggle.server.errors import InputError

PATH = Path("list.xlsx")
TABLE = [["No", "Word", "Meaning"], [1, "cat", "a small pet"], [2, "act", None], [3, "scat", None]]


def save(**sheets):
    workbook = Workbook()
    for name, rows in sheets.items():
        sheet = workbook.create_sheet(name)
        sheet.sheet_state = "hidden" if name == "Hidden" else "visible"
        for row in rows:
            sheet.append(row)
    workbook.save(PATH)


def read(column=None):
    return read_entries(PATH, "word list", column)


@pytest.mark.parametrize(
    "rows",
    [
        TABLE,
        [["Spelling words"], [], *([None, *row] for row in TABLE)],
        [["Word"], ["cat"], [], [" act "], ["scat"]],
        [["cat"], ["act"], ["scat"]],
        [["cat", "act", "scat"]],
        [["1. cat"], ["2. act"], ["3. scat"]],
        [[word, datetime.date(2020, 1, 2), 1.5] for word in ("cat", "act", "scat")],
    ],
)
def test_a_sheet_gives_its_words(rows):
    save(Sheet1=rows)
    entries = read()
    assert (entries.words, entries.skipped, entries.notes) == (["cat", "act", "scat"], [], [])


def test_a_sheet_gives_its_meanings():
    save(Sheet1=TABLE)
    assert read().meanings == {"cat": Meaning("a small pet")}


def test_true_and_false_are_words():
    save(Sheet1=[[True], [False]])
    assert read().words == ["true", "false"]


def test_sheets_are_joined_but_not_those_about_something_else():
    save(One=TABLE, Two=[["Word"], ["dog"]], Pupils=[["Ana"], ["Bo"]], Hidden=[["Word"], ["owl"]])
    for column in (None, "word"):
        entries = read(column)
        assert entries.words == ["cat", "act", "scat", "dog"]
        assert entries.notes == ['read the words of "One" and "Two", but not of "Pupils"']


def test_two_columns_of_words_need_a_choice():
    save(Nouns=[["English", "Spanish"], ["cat", "gato"]])
    with pytest.raises(InputError, match=r'list.xlsx: in the sheet "Nouns", columns .* --column'):
        read()
    assert read("spanish").words == read("2").words == ["gato"]
    with pytest.raises(InputError, match='no column "French"'):
        read("French")


def test_a_damaged_workbook_is_refused():
    save(Sheet1=TABLE)
    PATH.write_bytes(PATH.read_bytes()[:-300])
    with pytest.raises(InputError, match="damaged"):
        read()


@pytest.mark.parametrize(
    ("name", "size", "cause"),
    [
        ("xl/workbook.xml", 10, "damaged"),
        ("xl/workbook.xml", 40 << 20, "too large"),
        ("word/document.xml", 10, "not a text file or an .xlsx"),
        ("content.xml", 10, "not a text file or an .xlsx"),
    ],
)
def test_another_archive_is_refused(name, size, cause):
    with zipfile.ZipFile(PATH, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, " " * size)
    with pytest.raises(InputError, match=cause):
        read()


def test_a_sheet_of_countless_empty_cells_is_refused():
    save(Sheet1=[{"XFD": "cat"}] * 200)
    with pytest.raises(InputError, match="too large"):
        read()

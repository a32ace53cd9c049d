import csv
import io

import pytest

from netboggle.server.spreadsheet import as_text, csv_rows

FORMULAS = ["=1+1", "+x", "-x", "@x", "\N{FULLWIDTH EQUALS SIGN}1+1", "#N/A", "'tis"]
VALUES = ["007", "1/2", "TRUE", "Vrai", "1e5", "(5)", "$5", "5%", "12:30", "4 pm", "4a", "1,000"]
DATES = ["jan-2", "May 5", "5 June 2030", "Mon May 5", "2030-01-02T10:00"]


@pytest.mark.parametrize("text", FORMULAS + VALUES + DATES)
def test_text_that_a_spreadsheet_would_convert_gets_an_apostrophe(text):
    assert as_text(text) == f"'{text}"


@pytest.mark.parametrize(
    "text",
    ["", "Zoë", "ana-2", "p1", "e2", "4b", "May", "Maya 5", "sun2", "true love", "a=b", "🦊"],
)
def test_other_text_is_left_alone(text):
    assert as_text(text) == text


def test_a_cell_fits_in_excel_and_is_cut_between_words():
    cell = as_text("friend " * 20_000)
    assert len(cell) <= 32_767
    assert set(cell.split()) == {"friend", "..."}


def test_no_separator_in_a_name_can_start_a_cell():
    text = csv_rows([['a;=1,"b"', 3, 11.1, None]])
    assert text == '"a;=1,""b""",3,11.1,""\r\n'


def test_semicolons_come_with_a_decimal_comma():
    text = csv_rows([["a.b", -3, 11.1]], semicolons=True)
    assert list(csv.reader(io.StringIO(text), delimiter=";")) == [["a.b", "-3", "11,1"]]

"""Tests of reading a board from text, from a file or from an argument."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from netboggle.protocol.boggle.board import Board
from netboggle.server.boggle.formats.board_argument import load_board
from netboggle.server.boggle.formats.board_text import read_board
from netboggle.server.errors import InputError

from support import BOARD1
from support.oracle import grids

ROWS = BOARD1.split("/")
GRID = "\n".join(ROWS)


def table(between, row="{}", end="\n"):
    """Return the test board as text, with `between` between the tiles of each row."""
    return "".join(row.format(between.join(tiles)) + end for tiles in ROWS)


def shown(board):
    return "/".join(" ".join(row) for row in board.labels())


SAME_BOARD = [
    "FROOYIESLDNTAERE",
    "frooyiesldntaere\n",
    " ".join("FROOYIESLDNTAERE"),
    ",".join("FROOYIESLDNTAERE"),
    "FROO YIES LDNT AERE",
    "FROO YIES\nLDNT AERE",
    "FROO / YIES / LDNT / AERE /",
    "Froo\nYies\nLdnt\nAere",
    "FRÖO\nYIE\u0301S\nLDNT\nAERE",
    *(table(between) for between in ("", " ", "  ", "\t", ",", ", ", ";", "|", " | ", "\u00a0")),
    table(" ", end=" \r\n\r\n"),
    table("", end="\r"),
    table('","', row='"{}"'),
    table(",", row=",{},,") + ",,,,,,\n",
    table("\t", row="\t{}"),
    table(" | ", row="| {} |", end="\n+---+---+---+---+\n"),
    "sep=;\n" + table(";"),
    "# comment\n" + table("", end="  # a row\n"),
    *(f"{title}\n{GRID}" for title in ("Boggle", "My board", "Board 1:", "DAY 1", "a good one")),
    "Made on 12/25/2026\nSunday\n\n" + GRID,
    "BOGGLE\n" + table(" "),
    "Game\nFROOYIESLDNTAERE",
    "Our board,,,\n" + table(","),
    "4 4\n" + table("  "),
    "Title\n4,4,,\n" + table(","),
    "4 4\nFROOYIESLDNTAERE",
    "4\n" + table(" "),
    "Title\n4,,,\n" + table(","),
    "4\nFROOYIESLDNTAERE",
    "123\n" + GRID,
]


@pytest.mark.parametrize("text", SAME_BOARD)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_board_file_reads_the_same_however_it_was_written(text, encoding):
    Path("mine").write_bytes(text.encode(encoding))
    assert load_board("mine").rows == Board(ROWS).rows


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Qu A\nth *", "Qu A/Th *"),
        ("SQuAD/AnErHeIn", "S Qu A D/An Er He In"),
        ("QUIT/ABCD", "Q U I T/A B C D"),
        ("Then/Here", "T H E N/H E R E"),
        ("QUIT/ABC", "Qu I T/A B C"),
        ("abc/ququa/quab", "A B C/Qu Qu A/Qu A B"),
        ("QUITS", "Qu I/T S"),
        ("QUIT", "Q U/I T"),
        ("QuITS", "Qu I/T S"),
        ("2 2\nQ A\nQu B", "Qu A/Qu B"),
        ("2\nc a\nt s", "C A/T S"),
        ("2\nQ A\nQu B", "Q A/Qu B"),
        ("1 3\nQ A T", "Qu A T"),
        ("1 3\nQUAT", "Qu A T"),
        ("CAT/", "C A T"),
        ("C\nA\nT", "C/A/T"),
        (".A./B*C", ". A ./B * C"),
        ("Game\nABCD", "G A M E/A B C D"),
    ],
)
def test_text_is_split_into_the_expected_tiles(text, expected):
    assert shown(read_board(text)) == expected


def test_the_qu_flag_makes_every_q_a_qu():
    assert shown(read_board("qa/QuB", qu=True)) == "Qu A/Qu B"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no tiles"),
        ("# only this\n", "no tiles"),
        ("FROO\nYIES\n\nLDN\nAERE", "line 4 has 3 tiles, but line 1 has 4"),
        ("FROOX\nYIES\nLDNT\nAERE", "line 1 has 5 tiles, but line 2 has 4; if it is a title"),
        ("FRO\nYIES\nLDNT\nAERE", "line 1 has 3 tiles"),
        ("FR0O\nYIES\nLDNT\nAERE", "line 1 has '0'"),
        ("FROO 1\nYIES\nLDNT\nAERE", "line 1 has '1'"),
        ("FRO O\nYIES\nLDNT\nAERE", 'line 1 has "FRO"'),
        ("F ROO X\nY I E S", 'line 1 has "ROO"'),
        ("FROO/YIES/LDN/AERE", "^row 3 has 3 tiles, but row 1 has 4"),
        ("FROO/YIES\nLDN/AERE", "row 1 of line 2 has 3 tiles"),
        (GRID + "\nThe end", "of line 5 has 3 tiles"),
        ("FROO\nYIES\nLDNT\nAE RE", "line 4 has 2 tiles, but line 1 has 4"),
        ("FRO\nY I E S\nL D N T", "line 1 has 3 tiles"),
        ("FRO OX\nYIES\nLDNT", 'line 1 has "FRO"'),
        ("F R O O\n- - - -\nL D N T", "line 2 has '-'"),
        ("AB//CD", "row 2 is empty"),
        ("FROOYIESLDNTAER", "15 tiles, which make no square"),
        ("A,,B\nC,D,\n", "line 1 has an empty cell"),
        ("A,B,\n,C,D\n", "line 2 has an empty cell"),
        ("A,,B,C,D", "it has an empty cell"),
        ("A *B\nC D", 'line 1 has "\\*B"'),
        ("3 4\n" + GRID, "header says 3 rows, but there are 4"),
        ("4 5\n" + GRID, "line 2 has 4 tiles, but the header says 5"),
        ("3\n" + GRID, "line 2 has 4 tiles, but the header says 3"),
        ("4\nFROO\nYIES", "header says 4 rows, but there are 2"),
        ("0 0\nA", "the header says 0"),
        ("A\n" * 101, "101x1 is too large"),
    ],
)
def test_an_ambiguous_board_is_refused_with_its_line_and_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read_board(text)


@given(grids(["A", "N", "Q", "U", "Qu", "An", "Th", "*", "."], most=5))
def test_a_printed_board_reads_back(rows):
    assert read_board("".join("".join(row) + "/" for row in rows)).labels() == rows


@given(st.text('AQu*./,; \t\n#"4|é\x1b', max_size=30))
def test_any_text_gives_a_board_or_a_one_line_error(text):
    try:
        outcome = shown(read_board(text))
    except InputError as error:
        outcome = str(error)
    assert len(outcome.splitlines()) == 1


def test_a_path_comes_before_a_shipped_board():
    assert shown(load_board("board2.txt")) == "F R O O/Y I E S/L * N T/A E R E"
    Path("board2.txt").write_text("ABCD")
    assert shown(load_board("board2.txt")) == "A B/C D"


@pytest.mark.parametrize(
    "name",
    ["board.txt", "BOARD.TXT", "board7", "board.foo", "abcde/a.csv", "/abc/def", "./ab", "~/ab"],
)
def test_a_file_name_is_never_read_as_letters(name):
    with pytest.raises(InputError, match="there is no board file"):
        load_board(name)


@pytest.mark.parametrize("letters", ["FROOYIESLDNT.ERE", "froo/yies/ldnt/a.re", "../AB"])
def test_holes_do_not_make_a_file_name(letters):
    assert "." in shown(load_board(letters))


def test_the_shipped_boards_differ_and_include_qu_and_wildcards():
    boards = [shown(load_board(f"board{number}")) for number in range(1, 7)]
    assert len(set(boards)) == 6
    assert any("Qu" in board for board in boards)
    assert any(board.count("*") == 2 for board in boards)

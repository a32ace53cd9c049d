"""Tests `boggle worksheet`. Most tests call its `main`, since a process for each would be slow."""

import html
import re
from pathlib import Path

import pytest

from netboggle.cli.commands.worksheet import command
from netboggle.server.boggle.formats.board_argument import load_board
from netboggle.server.errors import InputError

from support import BOARD1, ON_BOARD1
from support.processes import run

SHEET = Path("sheet.html")
LESSON = ["february", "necessary", "rhythm", "question", "island", "library"]


@pytest.fixture
def make(words):
    """Makes a worksheet, and returns its pupils' pages and its key."""

    def make_worksheet(*flags, lesson=None):
        if lesson:
            Path("lesson.txt").write_text("\n".join(lesson), encoding="utf-8")
            flags += ("--lesson", "lesson.txt")
        usual = ["--words", words, "--difficulty", "any", "-o", SHEET]
        command.main([str(flag) for flag in (*usual, *flags)])
        return SHEET.read_text(encoding="utf-8").split("<body>")[1].split('<div class="key">')

    return make_worksheet


def boards_in(pages):
    return re.findall(r'class="board" role="img" aria-label="(.*?)"', pages)


def listed_in(key):
    return re.findall(r"<li>(\w+)</li>", key)


def paths_in(key):
    """Return, for each word, the row, column and letters of each ring that is drawn for it."""
    paths = {}
    for word, drawing in re.findall(r'aria-label="the path of (\w+)"(.*?)</svg>', key):
        rings = re.findall(r'<circle cx="(\d+)" cy="(\d+)".*?>(\w+)</text>', drawing)
        paths[word] = [(int(y) // 100, int(x) // 100, letters) for x, y, letters in rings]
    return paths


def test_the_command_writes_one_file_that_needs_nothing_else(words):
    result = run("boggle", "worksheet", "board1", "--words", words, "-o", SHEET)
    assert (result.returncode, result.stdout) == (0, "")
    assert result.stderr.startswith("1 board and an answer key; open sheet.html")
    page = SHEET.read_text(encoding="utf-8")
    assert not re.search(r"<script|<link|<img|src=|href=|url\(|@import|http", page)
    assert ">Name<" in page


def test_only_the_key_lists_words_and_none_is_sensitive(make, words):
    pages, key = make(BOARD1)
    assert (boards_in(pages), listed_in(pages), listed_in(key)) == ([BOARD1], [], ON_BOARD1)
    words.write_text("penis\nspine\nnip\npine")
    assert listed_in(make("PE/SN/.I")[1]) == []


def test_each_lesson_word_has_boxes_and_then_a_path(make):
    pages, key = make("--seed", 1, lesson=LESSON)
    assert [word for word in LESSON if word in pages.lower()] == []
    counts = [int(count) for count in re.findall(r"Find (\d+) lesson word", pages)]
    assert len(counts) == len(boards_in(pages))
    boxes = [row.count("<i>") for row in re.findall(r'class="boxes">(.*?)</div>', pages)]
    assert boxes == [len(word) for word in re.findall(r"the path of (\w+)", key)]
    assert sum(counts) == len(boxes)
    spelled = ["".join(letters for *_, letters in path).lower() for path in paths_in(key).values()]
    assert sorted(spelled) == sorted(LESSON)
    assert pages.count(">Name<") == pages.count('class="page"') == (len(counts) + 1) // 2


def test_a_path_goes_through_qu_and_a_wildcard(make, capsys):
    pages, key = make(".QuI/X.*/..E", lesson=["quite", "zebra"])
    assert paths_in(key) == {"quite": [(0, 1, "Qu"), (0, 2, "I"), (1, 2, "T"), (2, 2, "E")]}
    assert "The Qu tile counts as two letters. ★ can be any letter." in pages
    assert "★ is T." in key
    assert "on no board of this worksheet: ZEBRA" in capsys.readouterr().err


def test_a_word_that_is_too_hard_to_trace_still_has_its_path(make):
    board = "AAAAX/AAAAX/AAAAX/XXXXX/AAAAA/AAABX"
    assert load_board(board).trace("aaaaaaaab").gave_up
    assert len(paths_in(make(board, lesson=["aaaaaaaab"])[1])["aaaaaaaab"]) == 9


def test_a_path_on_a_large_board_is_drawn_on_a_part_of_it(make):
    _, key = make("/".join(["XXXXXXXXX"] * 8 + ["XXXXXXRID"]), "--hide", "rid")
    assert 'viewBox="500 500 400 400"' in key
    assert "From row 9, column 7." in key


def test_text_is_escaped_and_a_clue_gives_no_word_away(make):
    lesson = ["friend - Friends <script>go()</script> & café", "frost - not a FRIEND"]
    pages, key = make(BOARD1, "--title", "</title><b>4", lesson=lesson)
    assert not re.search("<script|<b>4", SHEET.read_text(encoding="utf-8"))
    assert "___ <script>go()</script> & café" in html.unescape(pages)
    assert "friend" not in pages.lower()
    assert "not a FRIEND" in key
    assert {"friend", "frost"}.isdisjoint(listed_in(key))


def test_the_seed_that_was_chosen_makes_the_same_sheet_again(make, capsys):
    first = make("--count", 3)
    [seed] = re.findall(r"--seed (\d+)", capsys.readouterr().err)
    assert make("--count", 3, "--seed", seed) == first
    assert len(set(boards_in(first[0]))) == 3


def test_a_count_cuts_a_lesson_short_or_deals_it_again(make, capsys):
    make("--count", 1, "--seed", 1, lesson=LESSON)
    assert "on no board of this worksheet" in capsys.readouterr().err
    pages, _ = make("--count", 3, "--seed", 1, lesson=["february"])
    assert len(set(boards_in(pages))) == pages.count("Find 1 lesson word.") == 3


@pytest.mark.parametrize(
    ("flags", "points"),
    [
        ([], "3 or 4 letters: 1|5 letters: 2|6 letters: 3|7 letters: 5|8 or more letters: 11"),
        (["--rules", "superbig", "--shortest", 9], "9 letters: 18|each further letter: 2"),
    ],
)
def test_the_points_follow_the_rules(make, flags, points):
    assert f"Points for {points}<" in make(BOARD1, *flags)[0].replace(" &ensp;|&ensp; ", "|")


@pytest.mark.parametrize(
    ("flags", "why"),
    [
        (["--size", "4x31"], "30x30 at most"),
        (["A" * 31 + "/"], "30x30 at most"),
        (["--size", "2x2"], "no word of the lesson fits"),
        (["-o", "sheet.pdf"], "try sheet.html"),
        (["-o", "lesson.txt"], "would overwrite"),
        (["-o", "no/sheet.html"], "there is no folder"),
    ],
)
def test_refusals(make, flags, why):
    with pytest.raises(InputError, match=why):
        make(*flags, lesson=LESSON)
    assert not SHEET.exists()

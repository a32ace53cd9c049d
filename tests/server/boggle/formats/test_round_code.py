"""Tests of writing and reading round codes."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from netboggle.protocol.boggle.board import Board
from netboggle.server.boggle.formats import round_code
from netboggle.server.boggle.formats.board_text import read_board
from netboggle.server.boggle.formats.round_code import read_code, write_code
from netboggle.server.boggle.rules import RULES
from netboggle.server.errors import InputError

from support import BOARD1
from support.oracle import grids

SYMBOLS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
# People keep codes, so these must read the same in every later release.
VERSION_1 = {
    "115HE-ER84J-B3DK0-4H47": (BOARD1, RULES["classic"]),
    "1W035-00K7T-XK7VW-0S3": ("QuTh*/.AZ", replace(RULES["wordhunt"], shortest=5, seconds=61.5)),
}
CODE = next(iter(VERSION_1)).replace("-", "")


@pytest.mark.parametrize("code", VERSION_1)
def test_version_1_codes_still_read_the_same(code):
    board, rules = read_code(code)
    assert (board.rows, rules) == (read_board(VERSION_1[code][0]).rows, VERSION_1[code][1])


def test_the_rules_keep_their_numbers():
    assert list(RULES)[:6] == ["standard", "classic", "big", "superbig", "wordhunt", "coop"]


@given(
    grids(["a", "q", "z", "qu", "th", "zz", "*", "."], most=6),
    st.sampled_from(list(RULES.values())),
    st.fixed_dictionaries(
        {},
        optional={"shortest": st.integers(3, 12), "seconds": st.sampled_from([None, 0.1, 86400])},
    ),
)
def test_a_code_reads_back_however_it_is_copied(rows, rules, changes):
    rules = replace(rules, **changes)
    code = write_code(Board(rows), rules)
    board, read_rules = read_code(
        code.lower().replace("-", " ").replace("0", "O").replace("1", "l")
    )
    assert (board.rows, read_rules) == (Board(rows).rows, rules)


def test_every_wrong_character_and_every_swap_is_caught():
    wrong = {CODE[:at] + new + CODE[at + 1 :] for at in range(len(CODE)) for new in SYMBOLS}
    swapped = {CODE[:at] + CODE[at + 1] + CODE[at] + CODE[at + 2 :] for at in range(len(CODE) - 1)}
    for code in (wrong | swapped) - {CODE}:
        with pytest.raises(InputError, match="typing mistake"):
            read_code(code)


def test_a_newer_version_says_so(monkeypatch):
    monkeypatch.setattr(round_code, "_ENGLISH_VERSION", 3)
    code = write_code(read_board(BOARD1), RULES["standard"])
    monkeypatch.undo()
    with pytest.raises(InputError, match="newer"):
        read_code(code)


@given(st.text(SYMBOLS, max_size=14))
def test_anything_with_a_right_check_character_is_a_round_or_is_refused(body):
    refusals = 0
    for check in SYMBOLS:
        try:
            read_code(f"1{body}{check}")
        except InputError:
            refusals += 1
    assert refusals >= len(SYMBOLS) - 1

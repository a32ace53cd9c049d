"""Tests of the solver with every backend, against a brute-force oracle."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from netboggle.protocol.boggle.board import Board
from netboggle.server.boggle.solving import backtracking, solver
from netboggle.server.boggle.solving.backtracking import BudgetError
from netboggle.server.boggle.solving.solver import solve, words_by_start
from netboggle.server.dictionary import BACKENDS

from support import HOPELESS
from support.oracle import oracle, small_boards, small_words, spells


@pytest.fixture(params=BACKENDS.values())
def backend(request):
    return request.param


@settings(max_examples=200)
@given(rows=small_boards, words=st.lists(small_words, min_size=10), shortest=st.integers(1, 4))
def test_it_finds_what_the_oracle_finds(rows, words, shortest):
    expected = sorted(word for word in oracle(rows, words) if len(word) >= shortest)
    # The backends share each example, because making one takes longer than solving it.
    for backend in BACKENDS.values():
        found = solve(backend(words), Board(rows), shortest)
        assert list(found) == expected, backend
        assert all(spells(rows, path, word) for word, path in found.items()), backend


@pytest.mark.parametrize("seed", range(5))
def test_skipping_equivalent_long_paths_loses_no_word(backend, seed):
    random = Random(seed)
    rows = [random.choices("aab*", k=4), random.choices("aab", k=4), random.choices("ab", k=4)]
    words = ["".join(random.choices("ab", k=random.randint(8, 12))) for _ in range(60)]
    expected = oracle(rows, words)
    assert 0 < len(expected) < len(set(words))
    assert set(solve(backend(words), Board(rows), 3)) == expected


def test_the_largest_board_with_the_longest_word(backend):
    word = "".join(Random(1).choices("abcdefghijklmnopqrstuvwxy", k=100))
    board = Board(["z" * 100] * 99 + [word])
    assert solve(backend([word]), board, 3) == {word: tuple((99, n) for n in range(100))}


@pytest.mark.parametrize("wildcards", [0, 3])
def test_a_hopeless_board_ends_in_a_clear_error(backend, wildcards, monkeypatch):
    monkeypatch.setattr(backtracking, "BASE_STEPS", 0)
    monkeypatch.setattr(solver, "_KERNEL_STEPS", 30_000)
    board = Board([*HOPELESS[:2], ("*" * wildcards).ljust(6, "a"), *HOPELESS[3:]])
    with pytest.raises(BudgetError, match="gave up on this board after 30,000 steps"):
        solve(backend(["a" * 30]), board, 3)


def test_backtracking_takes_over_where_the_kernel_gives_up(backend, monkeypatch):
    monkeypatch.setattr(solver, "_KERNEL_STEPS", 1)
    assert list(solve(backend(["cat", "cats"]), Board(["cats"]), 3)) == ["cat", "cats"]


@given(rows=small_boards, words=st.lists(small_words, min_size=10))
def test_the_words_that_start_on_each_tile(rows, words):
    expected = {cell: sorted(oracle(rows, words, start=cell)) for cell in Board(rows).tiles}
    for backend in BACKENDS.values():
        assert words_by_start(backend(words), Board(rows), 1) == expected, backend

"""Tests of the words that bots find, and of their timing."""

from functools import cache
from itertools import pairwise
from random import Random
from statistics import mean

import pytest

from netboggle.server.boggle.deal import Deal, solve_board
from netboggle.server.boggle.formats.board_text import read_board
from netboggle.server.boggle.play.bots import LEVELS, plan
from netboggle.server.boggle.rules import STANDARD
from netboggle.server.dictionary import BACKENDS, FASTEST
from netboggle.server.dictionary.lexicon import Lexicon
from netboggle.server.dictionary.wordlist import read_word_list
from netboggle.server.steps import run_to_end

from support import BOARD1


@cache
def dealt(letters=BOARD1):
    board, lexicon = read_board(letters), Lexicon(read_word_list().words, BACKENDS[FASTEST])
    return Deal(board, STANDARD, solve_board(lexicon, board, STANDARD), BACKENDS[FASTEST])


def plans(level, shortest=3):
    return [
        run_to_end(plan(dealt(), dealt().goal(shortest), LEVELS[level], Random(seed)))
        for seed in range(30)
    ]


def test_each_level_scores_well_above_the_last():
    def score(finds):
        return sum(STANDARD.points(word) for _, word in finds)

    scores = [mean(map(score, plans(level))) for level in LEVELS]
    assert all(better > 1.5 * worse for worse, better in pairwise(scores))


@pytest.mark.parametrize("level", LEVELS)
def test_words_are_real_distinct_and_spread_over_the_round(level):
    for finds in plans(level, shortest=4):
        times, words = zip(*finds, strict=True)
        assert len(set(words)) == len(words)
        assert set(words) <= {word for word in dealt().solution.words if len(word) >= 4}
        assert 1 < times[0] < 60 < 120 < times[-1] < 180
        assert list(times) == sorted(times)


def test_common_and_short_words_come_first():
    early = [word for finds in plans("expert") for _, word in finds[:15]]
    late = [word for finds in plans("expert") for _, word in finds[-15:]]
    assert mean(map(len, early)) < mean(map(len, late))
    is_common = dealt().solution.goal.is_common
    assert mean(map(is_common, early)) > 2 * mean(map(is_common, dealt().solution.words))
    assert all(is_common(word) for finds in plans("easy") for _, word in finds)


def test_related_words_come_in_quick_runs():
    related_gaps, other_gaps = [], []
    for finds in plans("hard"):
        for (before, one), (after, other) in pairwise(finds):
            if one[:3] == other[:3]:
                related_gaps.append(after - before)
            else:
                other_gaps.append(after - before)
    assert len(related_gaps) > len(other_gaps) / 3
    assert mean(related_gaps) < mean(other_gaps) / 2


def test_a_board_with_no_words_gives_an_empty_plan():
    assert run_to_end(plan(dealt("XXXX"), dealt("XXXX").goal(3), LEVELS["expert"], Random(1))) == []

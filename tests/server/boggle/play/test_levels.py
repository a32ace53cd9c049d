"""Tests of the levels, the best word and the hidden words, as players are told of them."""

from dataclasses import replace
from functools import cache
from itertools import pairwise
from random import Random
from statistics import median

import pytest

from netboggle.server.boggle.deal import Deal, make_board, solve_board
from netboggle.server.boggle.formats.board_text import read_board
from netboggle.server.boggle.generation.constraints import BoardConstraints, Difficulty
from netboggle.server.boggle.play import bots
from netboggle.server.boggle.play.levels import NAMES, level_reached
from netboggle.server.boggle.play.state import RoundState
from netboggle.server.boggle.rules import STANDARD, WORD_HUNT
from netboggle.server.dictionary import BACKENDS, FASTEST
from netboggle.server.dictionary.lexicon import Lexicon
from netboggle.server.dictionary.wordlist import read_word_list
from netboggle.server.steps import run_to_end

from support import BOARD1

WORD_HUNT = replace(WORD_HUNT, has_route=False)


@cache
def lexicon():
    return Lexicon(read_word_list().words, BACKENDS[FASTEST])


def dealt(board, rules):
    return Deal(board, rules, solve_board(lexicon(), board, rules), None)


def levels_of(deal, shortest=3):
    return RoundState(deal, None, (), ()).levels(shortest)


@pytest.mark.parametrize("difficulty", [Difficulty.HARD, Difficulty.EASY])
@pytest.mark.parametrize("rules", [STANDARD, replace(STANDARD, seconds=None), WORD_HUNT])
def test_the_easy_bot_is_near_the_bottom_and_the_expert_near_the_top(rules, difficulty):
    constraints = BoardConstraints(difficulty=difficulty)
    reached = {name: [] for name in bots.LEVELS}
    for seed in range(5):
        faces = make_board(lexicon(), constraints, STANDARD, seed)
        deal = dealt(constraints.shape.board(faces), rules)
        for name, bot in bots.LEVELS.items():
            finds = run_to_end(bots.plan(deal, deal.goal(3), bot, Random(seed)))
            points = sum(rules.points(word) for _, word in finds)
            reached[name].append(NAMES.index(level_reached(levels_of(deal), points)))
    easy, medium, hard, expert = map(median, reached.values())
    assert 1 <= easy <= 2
    assert easy < medium < hard <= expert
    assert expert >= 5


@pytest.mark.parametrize(
    "letters", [BOARD1, "CAT/XXX/XXX", "CWM/XXX/XXX", "TEA/XSX/XXX", "***/*EA"]
)
@pytest.mark.parametrize("rules", [replace(STANDARD, seconds=1), STANDARD, WORD_HUNT])
def test_levels_rise_from_one_word_to_no_more_than_the_board_has(letters, rules):
    deal = dealt(read_board(letters), rules)
    for shortest in (3, 4, 7, 12):
        points = [rules.points(word) for word in deal.solution.words if len(word) >= shortest]
        levels = levels_of(deal, shortest)
        assert levels[0] == {"name": NAMES[0], "points": 0}
        assert all(low["points"] < high["points"] for low, high in pairwise(levels))
        if points:
            assert level_reached(levels, min(points)) != NAMES[0]
            assert level_reached(levels, sum(points)) == NAMES[-1]
        else:
            assert len(levels) == 1


def test_less_time_asks_for_fewer_points():
    board = read_board(BOARD1)
    quick, usual = (levels_of(dealt(board, replace(STANDARD, seconds=time))) for time in (60, 180))
    assert [level["name"] for level in quick] == list(NAMES)
    assert 2 * quick[-1]["points"] < usual[-1]["points"]


async def test_a_cancelled_word_counts_for_the_level_but_is_not_the_best_word(table):
    ana, bo = await table.start_with("ana", "bo", rules="classic")
    ana.finds("friend trend")
    bo.finds("friend")
    assert ana.comes_back().last("round")["level_points"] == 5
    ana = ana.comes_back().does("done")
    bo.does("done")
    results = ana.last("results")
    assert (results["score"], results["level_points"]) == (2, 5)
    assert results["levels"] == ana.last("round")["levels"]
    assert results["level"] == level_reached(results["levels"], 5) != NAMES[0]
    assert [row["best_word"] for row in results["standings"]] == ["trend", None]


@pytest.mark.parametrize("settings", [{"rules": "coop"}, {"teams": "2"}])
async def test_a_word_that_a_teammate_had_first_is_not_the_best_word(table, settings):
    ana, bo, cy = await table.start_with("ana", "bo", "cy", **settings)
    ana.finds("friend")
    verdict = cy.guess("friend")
    assert verdict["teammate"] == "ana"
    assert verdict.get("level_points", verdict["points"]) == 3
    cy.finds("trend")
    for player in (ana, bo, cy):
        player.does("done")
    best = {row["name"]: row["best_word"] for row in cy.last("results")["standings"]}
    assert best == {"ana": "friend", "bo": None, "cy": "trend"}


async def test_a_hidden_word_is_named_only_to_its_finder_until_the_results(table):
    ana, bo = await table.start_with("ana", "bo", board="none", hide="friend")
    assert (ana.last("round")["hidden_count"], ana.last("round")["hidden_found"]) == (1, [])
    assert ana.guess("friend", id=1)["hidden"]
    assert ana.guess("friend", id=1)["hidden"]
    assert "hidden" not in ana.guess("friend", id=2)
    await table.restart()
    assert "friend" not in repr(bo.inbox)
    ana, bo = ana.comes_back(), bo.comes_back()
    assert ana.last("round")["hidden_found"] == ["friend"]
    assert "friend" not in repr(bo.inbox)
    ana.does("done")
    assert bo.does("done").last("results")["hidden"] == ["friend"]


async def test_a_given_board_has_no_hidden_word(table):
    [ana] = await table.start_with("ana", hide="friend")
    assert "hidden_count" not in ana.last("round")
    assert "hidden" not in ana.guess("friend")


@pytest.mark.parametrize(
    ("board", "message"),
    [
        ("FROO/YIES/L*NT/AERE", "type the letter that the * stands for"),
        (BOARD1, 'there is no "*" on the board'),
    ],
)
async def test_a_typed_wildcard(table, board, message):
    [ana] = await table.start_with("ana", board=board)
    assert ana.guess("f*nger")["message"] == message

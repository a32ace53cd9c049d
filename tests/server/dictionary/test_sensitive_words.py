"""A sensitive word scores, but nothing offers it to a player. Each test has its own word list."""

from random import Random

import pytest

from netboggle.protocol.alphabet import A_TO_Z
from netboggle.protocol.scrabble.board import EMPTY_BOARD
from netboggle.server.boggle import statistics
from netboggle.server.boggle.deal import Deal, make_board, solve_board
from netboggle.server.boggle.formats.board_text import read_board
from netboggle.server.boggle.generation.constraints import BoardConstraints
from netboggle.server.boggle.play.bots import LEVELS, plan
from netboggle.server.boggle.rules import STANDARD
from netboggle.server.boggle.solving.solver import solve
from netboggle.server.dictionary import BACKENDS, FASTEST
from netboggle.server.dictionary.lexicon import Lexicon
from netboggle.server.scrabble import layouts
from netboggle.server.scrabble.strategy import bots
from netboggle.server.steps import run_to_end

from support.scrabble import board_with

BOARD = "SLUT/XOTS"
CLEAN = ["lot", "lots", "lout", "slot"]
RUDE = ["slut", "sluts"]
NOT_ENGLISH = [f"zq{first}{second}" for first in "abcdefghij" for second in "abcdefghij"]


def lexicon_of(*words):
    return Lexicon(sorted(words), BACKENDS[FASTEST])


@pytest.fixture
async def ana(table):
    await table.open(board=[list(row) for row in BOARD.split("/")], words=CLEAN + RUDE)
    player = await table.join("ana", key="ana").sets(hints="on")
    return player.does("ready")


@pytest.mark.parametrize("others", [[], NOT_ENGLISH], ids=["English", "another language"])
def test_it_is_not_common_in_any_list(others):
    lexicon = lexicon_of(*CLEAN, *RUDE, *others)
    assert lexicon.common_words == CLEAN + others
    assert lexicon.common_among(["slot", "slut"]) == ["slot"]


async def test_it_scores_but_is_never_hinted(ana):
    ana.finds(" ".join(CLEAN))
    assert "no word left" in ana.asks("hint").last("hint")["message"]
    results = ana.finds("slut").does("done").last("results")
    assert (results["words"], results["common"]) == (CLEAN + RUDE, CLEAN)


async def test_it_is_never_a_near_miss(ana):
    results = ana.finds("slot").does("done").last("results")
    assert [miss["word"] for miss in results["so_close"]] == ["lot"]


def test_it_is_not_practised_though_an_old_round_counted_it_as_missed():
    class Record:
        alphabet = A_TO_Z

        def most_often_listed(self, key, since, limit):
            return [("slut", 3), ("slot", 2)]

    assert statistics.most_missed(Record()) == [{"word": "slot", "times": 2}]


@pytest.mark.parametrize("level", LEVELS)
def test_no_boggle_bot_finds_it(level):
    board = read_board(BOARD)
    solution = solve_board(lexicon_of(*CLEAN, *RUDE), board, STANDARD)
    deal = Deal(board, STANDARD, solution, BACKENDS[FASTEST])
    plans = [
        run_to_end(plan(deal, deal.goal(3), LEVELS[level], Random(seed))) for seed in range(200)
    ]
    found = {word for finds in plans for _, word in finds}
    assert found
    assert found <= set(CLEAN)


def test_it_is_not_planted_as_a_long_word():
    lexicon = lexicon_of("cat", "bastards", "aedileship")
    constraints = BoardConstraints(long_word=8)
    board = constraints.shape.board(make_board(lexicon, constraints, STANDARD, seed=1))
    assert "aedileship" in solve(lexicon.fastest, board, 3)


@pytest.mark.parametrize(
    ("board", "rack"),
    [
        pytest.param(EMPTY_BOARD, "EHORW", id="main word"),
        pytest.param(board_with(r8="......RAP"), "EHR", id="cross word"),
    ],
)
def test_only_greedy_and_better_make_it_in_scrabble(board, rack):
    lexicon = lexicon_of("her", "rap", "rape", "whore")
    view = bots.PlayerView(board, layouts.shipped(), rack, bag_size=0, player_count=3)

    def makes_rude_word(play):
        return play.word == "WHORE" or "RAPE" in play.on(board)

    assert makes_rude_word(bots.greedy(lexicon, view))
    for choice in (bots.best_to_suggest(lexicon, view), bots.easy(lexicon, view)):
        assert choice.word == "HER"
        assert not makes_rude_word(choice)

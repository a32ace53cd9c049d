"""Tests the review of a game by worth, and the meanings of a game's words."""

import re
from unittest.mock import Mock

import pytest

from netboggle.client.errors import ClientError, UsageError
from netboggle.client.scrabble.commands import COMMANDS
from netboggle.client.screen_catalogue import SCREENS_BY_GAME
from netboggle.protocol.scrabble.board import EMPTY_BOARD, Play
from netboggle.server import kernel
from netboggle.server.scrabble import layouts, review
from netboggle.server.scrabble.strategy import leaves, worth
from netboggle.server.scrabble.strategy.player_view import PlayerView
from netboggle.server.scrabble.table import Table

from support.scrabble import board_with
from support.table import lexicon_of
from support.views import new_view, text_of, view_of


@pytest.fixture
async def ana(deal, table):
    """Return a player who took the top score with a poor rack, and then missed nothing much."""
    ana, bo = await deal(ana="ATUUVVW", bo="DOGEEEE", then="II")
    ana.lays("8H", "AT")
    bo.tries("pass")
    ana.tries("swap", tiles="IIUUVVW")
    bo.tries("resign")
    await table.settle()
    return ana


def answer(view, line):
    name, _, argument = line.partition(" ")
    [command] = [command for command in COMMANDS if command.name == name]
    return list(command.answer(view, argument))


async def test_the_top_score_is_not_the_best_if_it_keeps_a_poor_rack(ana):
    first, second = ana.last("results")["review"]
    assert first["best"]["score"] == 4
    made, best = first["by_worth"]["made"], first["by_worth"]["best"]
    assert (made["play"]["word"], made["kept"]) == ("AT", "UUVVW")
    assert made["worth"] == pytest.approx(4 + leaves.learned_evaluator()("UUVVW"), abs=0.05)
    assert set("UVW") <= set(best["swap"])
    assert first["by_worth"]["cost"] == pytest.approx(best["worth"] - made["worth"])
    assert first["by_worth"]["cost"] > 20
    assert (second["by_worth"]["made"]["swap"], second["by_worth"]["cost"]) == ("IIUUVVW", 0)


@pytest.mark.skipif(not kernel.AVAILABLE, reason="the simulation needs the kernel")
async def test_a_missed_bingo_lowers_the_chance_of_winning(deal, table):
    ana, bo = await deal(ana="RETAINS", bo="DOGEEEE")
    ana.tries("pass"), bo.tries("resign")
    await table.settle()
    by_worth = ana.last("results")["review"][0]["by_worth"]
    assert 0 < by_worth["made"]["chance"] < by_worth["best"]["chance"] < 1
    assert "after the best" in answer(view_of(ana), "/review")[1]


async def test_three_players_have_worth_but_no_chance(deal, table):
    ana, bo, cy = await deal(ana="RETAINS", bo="", cy="")
    ana.tries("pass"), bo.tries("resign"), cy.tries("resign")
    await table.settle()
    best = ana.last("results")["review"][0]["by_worth"]["best"]
    assert (best["play"]["word"], best["worth"], "chance" in best) == ("RETAINS", 66, False)


async def test_turns_are_reviewed_once_during_play_and_an_undone_one_is_dropped(
    deal, table, monkeypatch
):
    review_turn = Mock(wraps=review.review_turn)
    monkeypatch.setattr(review, "review_turn", review_turn)
    ana, bo = await deal(ana="CATEEEE", bo="DOGEEEE")
    ana.lays("8H", "AT")
    await table.settle()
    assert review_turn.call_count == 1
    ana.tries("undo"), bo.tries("agree", yes=True)
    ana.lays("8H", "CAT")
    await table.settle()
    bo.tries("resign")
    await table.settle()
    assert review_turn.call_count == 3
    [turn] = ana.last("results")["review"]
    assert turn["by_worth"]["made"]["play"]["word"] == "CAT"


def test_a_sensitive_word_is_never_suggested_but_gets_its_due_if_played():
    lexicon = lexicon_of(("ex", "sex"))
    view = PlayerView(EMPTY_BOARD, layouts.shipped(), "ESX", 0, 3)
    assert worth.best_by_worth(lexicon, view).choice.word == "EX"
    played = Play(112, False, "SEX", 20, "ESX")
    by_worth = review.review_turn(lexicon, review.Decision(view, played)).by_worth
    assert (by_worth["cost"], by_worth["best"]) == (0, by_worth["made"])


def test_with_an_empty_bag_kept_tiles_count_twice_and_a_pass_may_be_all_there_is():
    view = PlayerView(board_with(r8="......CAT"), layouts.shipped(), "QS", 0, 2)
    best = worth.best_by_worth(lexicon_of(("cat", "cats")), view)
    assert (best.kept, best.worth) == ("Q", 6 - 20)
    assert worth.best_by_worth(lexicon_of(("cat",)), view).to_message() == {
        "kept": "QS",
        "worth": -22,
    }


async def test_the_screen_ranks_either_way_and_defines_the_word_in_view(ana):
    view, client = view_of(ana), Mock()
    screen = SCREENS_BY_GAME["scrabble"].results(view, client, view.round)
    assert re.search(r"Turn 1 \(AT, [\d.]+\) cost most", text_of(screen))
    screen.press("down", "")
    assert re.search(r"Played +8H AT +4 +UUVVW +-\d.*\nBest +swap", text_of(screen))
    screen.press("c-r", "")
    assert "That was the top score" in text_of(screen)
    text_of(screen)
    [asked] = client.send.call_args_list
    assert asked.args[0]["word"] in ("at", "ta")
    sense = {"base": asked.args[0]["word"], "part": "", "text": "a small word"}
    view.apply({"type": "definition", "word": sense["base"], "senses": [sense]}, 0)
    assert "a small word" in text_of(screen)


async def test_line_mode_ranks_either_way(ana):
    view = view_of(ana)
    _, first, second, costliest = answer(view, "/review")
    assert first.startswith("Turn 1: With ATUUVVW, you played 8H AT for 4, keeping UUVVW (worth -")
    assert "The best was to swap" in first
    assert "That was the best." in second
    assert costliest.startswith("Turn 1 (AT")
    assert answer(view, "/review SCORE")[0].endswith("That was the top score.")
    with pytest.raises(UsageError, match="/review score"):
        answer(view, "/review luck")


async def test_a_review_that_was_stored_without_worth_still_opens(ana, table, monkeypatch):
    apply = Table.apply

    def apply_as_released(self, seat, fact):
        apply(self, seat, {key: value for key, value in fact.items() if key != "worth"})

    table.commit()
    await ana.asks_slowly("review", number=1)
    assert ana.last("review")["review"] == ana.last("results")["review"]
    monkeypatch.setattr(Table, "apply", apply_as_released)
    await ana.asks_slowly("review", number=1)
    view = new_view("ana")
    view.ask_for_past(1)
    view.apply(ana.last("review"), 0)
    assert answer(view, "/review")[0].endswith("That was the top score.")
    with pytest.raises(UsageError, match="by score only"):
        answer(view, "/review worth")
    screen = SCREENS_BY_GAME["scrabble"].results(view.past, Mock(), view.past.round)
    screen.press("down", "")
    assert "TOP SCORE" in text_of(screen)
    assert "c-r" not in screen.wanted_keys()


async def test_a_best_move_off_the_board_is_refused_in_a_line(ana):
    by_worth = ana.last("results")["review"][0]["by_worth"]
    by_worth["best"]["play"] = {"position": "8O", "word": "CAT", "score": 1}
    with pytest.raises(ClientError, match="cannot be shown"):
        view_of(ana)


async def test_during_play_only_the_words_on_the_board_are_defined(deal, table):
    ana, bo = await deal(ana="HATEEEE", bo="AXDOGII")
    ana.lays("8G", "HAT"), bo.lays("9G", "AX")
    await table.settle()
    for word in ("hat", "HA", "dog", "cat"):
        ana.asks("define", word=word, any_word=True)
    assert [each["word"] for each in ana.all("definition")] == ["hat", "ha"]


async def test_a_phony_is_neither_given_away_by_define_nor_called_the_best(deal, table):
    ana, bo = await deal(ana="RETAINS", bo="DOGEEEE", settings={"challenge": "double"})
    ana.lays("8H", "RETAINS")
    bo.asks("define", word="retains", any_word=True)
    assert "has to wait" in bo.inbox.pop()["message"]
    bo.lays("H1", "DOGEEEER")
    ana.tries("resign")
    await table.settle()
    by_worth = bo.last("results")["review"][0]["by_worth"]
    assert by_worth["cost"] == 0
    assert by_worth["best"]["worth"] < by_worth["made"]["worth"]
    assert "The best was" in answer(view_of(bo), "/review")[1]

"""Challenges: what stands, what comes off, what it costs, and what is kept of it."""

import msgpack
import pytest

from netboggle.server.dictionary.censor import Censor
from netboggle.server.dictionary.labels import rude_words
from netboggle.server.scrabble.round import LAST_CHALLENGE_SECONDS

from support.scrabble import checked_record

DOUBLE = {"challenge": "double", "time": "0"}
FIVE = {"challenge": "five", "time": "0"}


def scores(player):
    return [each["score"] for each in player.last("round")["players"]]


def position(player):
    shown = player.last("round")
    keys = ("board", "players", "rack", "bag", "mover", "turns", "challenges", "can_challenge")
    return {key: shown[key] for key in keys}


async def test_by_default_a_phony_is_refused_and_nothing_can_be_challenged(deal):
    ana, bo = await deal(ana="CATEEEE", bo="")
    assert ana.tries("play", position="8H", word="TEC")["reason"] == "not_a_word"
    ana.lays("8H", "CAT")
    assert "challenges are off" in bo.tries("challenge")["message"]


async def test_nothing_that_is_sent_tells_a_phony_from_a_word(deal, table):
    sent = []
    for word in ("CAT", "TAC"):
        ana, bo = await deal(ana="CATEEEE", bo="DOGSOII", settings=DOUBLE)
        verdict = ana.tries("play", position="8H", word=word)
        views = [each.last("round") | {"id": 0} for each in (ana, bo)]
        sent.append(msgpack.packb([verdict, views]).replace(word.encode(), b"***"))
    assert sent[0] == sent[1]


async def test_a_phony_comes_off_and_the_bag_is_shuffled(deal, table):
    ana, bo = await deal(ana="CATEEEE", bo="DOGSOII", then="QZX", settings=DOUBLE)
    start = position(ana)
    ana.lays("8H", "TAC")
    assert ana.tries("challenge")["reason"] == "not_your_turn"
    assert bo.tries("challenge", id=1)["valid"]
    assert bo.tries("challenge", id=1)["valid"]  # It was sent again, and counts once.
    assert "no play" in bo.tries("challenge")["message"]
    now = position(ana)
    assert [now[key] for key in ("board", "rack", "bag", "mover")] == [
        *(start[key] for key in ("board", "rack", "bag")),
        1,
    ]
    # An older client takes it for a pass, and so draws the right board.
    play = {"position": "8H", "word": "TAC", "score": 10}
    assert now["turns"] == [{"player": 0, "kind": "pass", "withdrawn": play}]
    assert now["challenges"] == [
        {"turn": 0, "player": 1, "word": "TAC", "ruling": "withdrawn", "phonies": ["TAC"]}
    ]
    bo.lays("8H", "DOG")
    assert not set("QZX") <= set(bo.last("round")["rack"])
    bo.tries("resign")
    await table.settle()
    assert checked_record(ana)[:2] == [">ana: ACEEEET 8H TAC +10 10", ">ana: ACEEEET -- -10 0"]


@pytest.mark.parametrize(
    ("settings", "expected", "mover", "line"),
    [
        (DOUBLE, [10, 0], 0, ">bo: DGIIOOS - +0 0"),
        (FIVE, [15, 0], 1, ">ana: EEEEQXZ (challenge) +5 15"),
    ],
)
async def test_a_wrong_challenge(deal, table, settings, expected, mover, line):
    ana, bo = await deal(ana="CATEEEE", bo="DOGSOII", then="QZX", settings=settings)
    ana.lays("8H", "CAT")
    bo.tries("challenge")
    assert (scores(ana), position(ana)["mover"]) == (expected, mover)
    assert not (ana, bo)[mover].tries("challenge")["valid"]
    bo.tries("resign")
    await table.settle()
    assert checked_record(ana)[1] == line
    assert ana.last("results")["standings"][0]["percent"] <= 100


async def test_a_phony_that_stands_scores_but_earns_no_credit(deal, table):
    ana, bo = await deal(ana="QATHEEE", bo="DOGSOII", settings=FIVE)
    ana.lays("8H", "QAT")
    bo.tries("pass")
    assert not ana.tries("challenge")["valid"]
    ana.lays("I7", "HA")
    bo.tries("resign")
    await table.settle()
    winner = ana.last("results")["standings"][0]
    assert (winner["phonies"], winner["score"] > 24) == (["QAT"], True)
    assert [play["word"] for play in ana.stats()["best_plays"]] == ["ha"]


async def test_a_crude_word_is_refused_without_a_word_about_other_phonies(deal, table):
    crude = min(word for word in rude_words() if len(set(word)) == len(word) == 4).upper()
    ana, bo = await deal(ana="EEEEEEE", bo=crude, settings=DOUBLE)
    ana.lays("8H", "EE")
    assert bo.tries("play", position="9H", word=crude)["message"] == f"{crude} is not a word"
    ana.room.current.round._judge._censor = Censor()  # This is what --allow-crude gives.
    assert bo.lays("9H", crude)


async def test_a_bot_challenges_only_phonies(deal, table):
    [ana] = await deal(ana="CATEEEE", then="DOGSOXA", bots=["greedy"], settings=DOUBLE)
    ana.lays("8H", "TAC")
    await table.settle()
    assert ["withdrawn" in turn for turn in position(ana)["turns"]] == [True, False]
    ana.tries("undo")
    ana.lays("8H", "CAT")
    await table.settle()
    assert (position(ana)["challenges"], len(position(ana)["turns"])) == ([], 2)
    ana.tries("challenge")
    assert position(ana)["challenges"][0]["ruling"] == "lost_turn"


@pytest.mark.parametrize(
    ("settings", "move", "score"),
    [
        (DOUBLE, "pass", 84),
        (DOUBLE, "resign", 84),
        (DOUBLE, "challenge", 84),
        (FIVE, "challenge", 89),
        (FIVE, None, 84),
    ],
)
async def test_going_out_waits_for_a_challenge(deal, table, settings, move, score):
    ana, bo = await deal(ana="RETAINS", bo="DOGSOII", size=14, settings=settings)
    ana.lays("8H", "RETAINS")
    await table.wait(LAST_CHALLENGE_SECONDS - 1)
    assert (bo.all("results"), position(bo)["mover"]) == ([], 1)
    assert "ana went out" in bo.tries("play", position="H7", word="OR")["message"]
    if move:
        assert bo.tries(move)["valid"]
    else:
        await table.wait(1)
    await table.settle()
    results = ana.last("results")
    ending = "ana went out (challenged, and valid)" if move == "challenge" else "ana went out"
    assert (results["ending"], results["standings"][0]["score"]) == (ending, score)
    assert not any(line.startswith(">bo") for line in checked_record(ana))


async def test_a_phony_that_goes_out_comes_off_and_counts_as_scoreless(deal, table):
    ana, bo = await deal(ana="RETAINS", bo="DOGSOII", size=14, settings=DOUBLE)
    for _ in range(3):
        ana.lays("8H", "STAINER")
        bo.tries("challenge")
        assert position(bo)["mover"] == 1
        bo.tries("pass")
    await table.settle()
    assert ana.last("results")["ending"] == "six turns in a row scored nothing"
    assert len(checked_record(ana)) == 11


async def test_a_bot_accepts_a_good_play_that_goes_out(deal, table):
    [ana] = await deal(ana="RETAINS", size=14, bots=["easy"], settings=DOUBLE)
    ana.lays("8H", "RETAINS")
    await table.settle()
    assert ana.last("results")["ending"] == "ana went out"


async def test_the_next_player_challenges_even_after_a_resignation(deal, table):
    ana, bo, cy, di = await deal(ana="CATEEEE", bo="", cy="", di="", settings=DOUBLE)
    ana.lays("8H", "TAC")
    assert cy.tries("challenge")["reason"] == "not_your_turn"
    bo.tries("resign")
    assert cy.tries("challenge")["valid"]
    now = position(ana)
    assert (now["mover"], now["players"][1]["resigned"], scores(ana)) == (2, True, [0] * 4)
    cy.tries("pass"), cy.tries("resign"), di.tries("resign")
    await table.settle()
    assert checked_record(ana)[1] == ">ana: ACEEEET -- -10 0"


async def test_undo_a_save_and_a_restart_keep_challenges(deal, table):
    ana, bo = await deal(ana="CATEEEE", bo="DOGSOII", settings=FIVE)
    start = position(ana)
    ana.lays("8H", "TAC"), bo.tries("challenge"), bo.lays("8H", "DOG"), ana.tries("challenge")
    end = position(ana)
    ana.tries("undo"), bo.tries("agree", yes=True)
    assert position(ana) == start
    ana.tries("redo"), bo.tries("agree", yes=True)
    assert position(ana) == end
    ana.lays("9J", "ET")
    await ana.asks_slowly("save", name="x")
    # The play was judged when it was made, so a later list changes nothing.
    await table.restart(words=["ge", "get", "et", "ride"])
    ana, bo = ana.comes_back(), bo.comes_back()
    await ana.sets(challenge="off")
    ana.asks("load", save="x"), bo.asks("load")
    assert bo.tries("challenge")["valid"]
    rulings = [each["ruling"] for each in position(ana)["challenges"]]
    assert rulings == ["withdrawn", "bonus", "withdrawn"]

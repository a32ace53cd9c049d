"""Tests the rules of Scrabble, as players in a room meet them."""

import pytest


def scores(player):
    return [each["score"] for each in player.last("round")["players"]]


def standings(player):
    return [(row["name"], row["score"]) for row in player.last("results")["standings"]]


async def test_premiums_count_once_and_cross_words_score(deal):
    ana, bo = await deal(ana="HELLOAT", bo="OXDOGS?")
    assert ana.lays("8D", "HELLO") == (8 + 1 + 1 + 1 + 1) * 2
    assert bo.lays("9H", "X") == 1 + 8  # OX does not get the centre's premium again.
    assert ana.lays("7D", "A") == 1 + 4  # AH does not get the double letter again.
    assert scores(bo) == [29, 9]


async def test_a_parallel_play_scores_each_word(deal):
    ana, bo = await deal(ana="HATEEEE", bo="AXIIIII")
    ana.lays("8G", "HAT")
    assert bo.lays("9G", "AX") == (2 + 8) + (4 + 2) + (1 + 8)


async def test_all_seven_tiles_and_a_blank(deal):
    ana, _ = await deal(ana="RETAIN?", bo="DOGCATH", then="QUIZOOO")
    assert ana.lays("H8", "RETAINs") == 7 * 2 + 50
    shown = ana.last("round")
    assert (shown["rack"], shown["bag"], shown["board"][13]) == ("IOOOQUZ", 79, ".......s.......")


@pytest.mark.parametrize(
    ("position", "word", "reason", "why"),
    [
        ("1A", "DOG", "misplaced", "must touch a tile"),
        ("8N", "DOG", "misplaced", "DOG runs off the board"),
        ("16A", "DOG", "misplaced", "16A is no square"),
        ("G8", "DOG", "misplaced", "G8 has C, not D"),
        ("8G", "CAT", "misplaced", "adds no tile"),
        ("9G", ".A", "misplaced", "no tile on G9"),
        ("8G", "CAT5", "misplaced", "letters A to Z"),
        ("H7", "HAT", "not_on_rack", "your rack has no H"),
        ("8G", "CATs", "not_on_rack", "your rack has no blank"),
        ("J8", "SOOO", "not_on_rack", "your rack has only 2 Os"),
        ("8J", "D", "not_a_word", "CATD is not a word"),
        ("9G", "DOG", "not_a_word", "CD, AO and TG are not words"),
    ],
)
async def test_a_refusal_says_why_and_costs_nothing(deal, position, word, reason, why):
    ana, bo = await deal(ana="CATEEEE", bo="DOGSOII")
    ana.lays("8G", "CAT")
    before = bo.last("round")
    verdict = bo.tries("play", position=position, word=word)
    assert (verdict["valid"], verdict["reason"]) == (False, reason)
    assert why in verdict["message"]
    assert bo.last("round") is before
    assert bo.lays("J5", "DOGS") == 7 + 6 + 1


async def test_the_first_move(deal):
    ana, bo = await deal(ana="CATEEEE", bo="DOGSOII")
    assert "ana's turn" in bo.tries("play", position="8H", word="DOG")["message"]
    assert "cover the centre" in ana.tries("play", position="8A", word="CAT")["message"]
    assert "two letters" in ana.tries("play", position="8H", word="A")["message"]


async def test_a_swap_draws_before_it_returns_tiles_and_needs_seven_in_the_bag(deal):
    ana, bo = await deal(ana="CATQZEE", bo="DOGSOII", then="HHMMBBF", size=21)
    assert "no X" in ana.tries("swap", tiles="X")["message"]
    assert ana.tries("swap", tiles="qz")["valid"]
    assert (ana.last("round")["rack"], ana.last("round")["bag"]) == ("ACEEHHT", 7)
    assert bo.last("round")["turns"] == [{"player": 0, "kind": "swap", "swapped": 2}]
    bo.lays("8H", "DO")
    assert "and it has 5" in ana.tries("swap", tiles="H")["message"]


async def test_going_out_earns_twice_the_other_rack(deal, table):
    ana, bo = await deal(ana="RETAINS", bo="QUIZOO?", size=14)
    ana.lays("8H", "RETAINS")
    await table.settle()
    assert standings(bo) == [("ana", 66 + 2 * 24), ("bo", 0)]
    assert bo.last("results")["ending"] == "ana went out"


async def test_with_three_players_each_loses_their_rack_to_the_one_who_goes_out(deal, table):
    ana, _, _ = await deal(ana="RETAINS", bo="QUIZOO?", cy="DOGEEEE", size=21)
    ana.lays("8H", "RETAINS")
    await table.settle()
    assert standings(ana) == [("ana", 66 + 24 + 9), ("cy", -9), ("bo", -24)]


async def test_six_scoreless_turns_of_any_kind_end_it(deal, table):
    ana, bo = await deal(ana="??EEEEE", bo="QUIZOOO", then="AAA")
    assert ana.lays("8H", "at") == 0
    bo.tries("swap", tiles="Q")
    await table.wait(90)
    for player in (bo, ana):
        player.tries("pass")
    await table.settle()
    assert not ana.all("results")
    bo.tries("pass")
    await table.settle()
    assert standings(ana) == [("ana", -7), ("bo", -16)]


async def test_the_clock_passes_the_turn_and_a_late_move_is_refused(deal, table):
    ana, bo = await deal(ana="CATEEEE", bo="DOGSOII", settings={"time": "30"})
    state = ana.last("round")["state"]
    await table.wait(29.5)
    assert bo.last("round")["mover"] == 0
    await table.wait(0.5)
    assert (bo.last("round")["mover"], bo.last("round")["seconds_left"]) == (1, 30)
    bo.tries("pass")
    assert ana.tries("play", position="8H", word="CAT", state=state)["reason"] == "not_your_turn"


async def test_with_no_clock_a_turn_waits(deal, table):
    ana, _ = await deal(ana="CATEEEE", bo="DOGSOII", settings={"time": "none"})
    await table.wait(10_000)
    assert (ana.last("round")["seconds_left"], ana.lays("8H", "CAT")) == (None, 10)


async def test_whoever_resigns_comes_last_and_the_rest_play_on(deal, table):
    ana, bo, cy = await deal(ana="RETAINS", bo="DOGEEEE", cy="QUIZOOO")
    ana.lays("8H", "RETAINS")
    assert ana.tries("resign")["valid"]
    assert "resigned" in ana.tries("pass")["message"]
    bo.tries("pass")
    assert "nothing to undo" in cy.tries("undo")["message"]
    cy.tries("pass")
    assert bo.last("round")["mover"] == 1
    bo.tries("resign")
    await table.settle()
    assert standings(ana) == [("cy", 0), ("bo", 0), ("ana", 66)]
    assert (cy.stats()["wins"], ana.stats()["history"][0]["place"]) == (1, 3)


async def test_a_move_sent_twice_counts_once(deal, table):
    ana, bo = await deal(ana="CATEEEE", bo="DOGSOII")
    first = ana.tries("play", position="8H", word="CAT", id=5)
    bo.tries("pass", id=5)
    await table.restart(game="scrabble")
    ana = ana.comes_back()
    assert ana.tries("play", position="8H", word="CAT", id=5) == first
    assert scores(ana) == [10, 0]


async def test_the_review_and_the_statistics(deal, table):
    ana, bo = await deal(ana="RETAINS", bo="DOGEEEE")
    ana.lays("8H", "AT")
    bo.tries("pass")
    bo.tries("resign")
    await table.settle()
    [mine] = ana.last("results")["review"]
    assert (mine["turn"], mine["rack"], mine["best"]["score"]) == (0, "AEINRST", 66)
    assert [each["turn"] for each in bo.last("results")["review"]] == [1]
    stats = ana.stats()
    assert stats["best_plays"] == [{"word": "at", "score": 4}]
    assert stats["mean_percent"] == pytest.approx(100 * 4 / 66)
    assert [row["name"] for row in table.leaderboard("scrabble")["leaders"]] == ["ana", "bo"]
    assert table.leaderboard("boggle")["leaders"] == []

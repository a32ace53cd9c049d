"""A round whose ending takes many slices, while players go on doing things."""

import pytest

from netboggle.server.boggle import round as boggle_round

from support import ON_BOARD1


@pytest.fixture
async def ending(table):
    """Ana and Bo have just finished a round with a bot, and it has not been scored yet."""
    ana, bo = table.join("ana", key="ana"), table.join("bo", key="bo")
    ana.asks("add_bot", level="expert").asks("handicap", player="bo", handicap="5+")
    ana.does("ready"), bo.does("ready")
    ana.guess("rid", id=1), bo.finds("friend").does("done")
    table.is_slow = True
    ana.does("done")
    assert ana.room.wrapping_up
    assert not ana.all("results")
    return ana, bo


async def catch_up(table):
    table.is_slow = False
    await table.wait()
    await table.wait()


async def test_everyone_gets_their_results_before_the_next_round(ending, table):
    ana, bo = ending
    ana.does("ready"), bo.does("ready")
    await catch_up(table)
    for player in (ana, bo):
        kinds = [each["type"] for each in player.inbox if each["type"] in ("round", "results")]
        assert kinds == ["round", "results", "round"]
    assert bo.last("results")["words"] == [word for word in ON_BOARD1 if len(word) >= 5]
    assert all(row["found_count"] for row in ana.last("results")["standings"])


async def test_a_guess_that_is_sent_again_gets_its_first_verdict(ending):
    ana, _ = ending
    assert ana.guess("rid", id=1)["valid"]
    assert ana.guess("ride", id=2)["reason"] == "round_over"


async def test_a_crash_loses_nothing(ending, table):
    await table.restart()
    table.is_slow = False
    ana, bo = (player.comes_back() for player in ending)
    await table.wait()
    assert (ana.last("results")["found"], bo.last("results")["found"]) == (["rid"], ["friend"])
    assert (ana.stats()["rounds"], ana.all("round")) == (1, [])


async def test_a_player_who_reconnects_gets_the_results_with_the_round(ending, table):
    ana = ending[0].does("drop").comes_back()
    await catch_up(table)
    [results] = ana.all("results")
    assert results["dealt"]["found"] == ["rid"]


async def test_the_round_is_recorded_though_everyone_leaves(ending, table):
    ana, bo = (player.does("leave") for player in ending)
    await table.wait()
    await catch_up(table)
    assert (ana.stats()["rounds"], bo.stats()["rounds"]) == (1, 1)
    assert table.lobby.listing()["rooms"] == []


async def test_a_change_of_game_waits_for_the_results(ending, table):
    ana, _ = ending
    ana.asks("configure", settings={"game": "scrabble"})
    await catch_up(table)
    await table.wait()
    kinds = [message["type"] for message in ana.inbox]
    assert kinds.index("results") < kinds.index("configured")


async def test_a_player_has_finished_at_the_limit_on_moves(table, monkeypatch):
    monkeypatch.setattr(boggle_round, "MAX_MOVES_EACH", 3)
    monkeypatch.setattr(boggle_round, "MAX_MOVES_IN_ALL", 5)
    ana, bo = await table.start_with("ana", "bo", hints="on")
    ana.finds("rid ride").asks("hint")
    assert ana.guess("frost")["message"] == "you have finished this round"
    assert not bo.finds("rid").all("results")
    assert bo.finds("ride").last("results")["found"] == ["rid", "ride"]

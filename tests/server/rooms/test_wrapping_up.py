"""A round whose ending takes many slices, while players go on doing things."""

import pytest

from netboggle.server.boggle import round as boggle_round
from netboggle.server.boggle import solo_rounds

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
    await table.wait(60)
    assert not table.lobby.place_with_token(ending[0].seat.token).room.is_deserted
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


async def test_a_player_who_leaves_and_returns_keeps_their_name_and_total(ending, table):
    ending[0].does("leave")
    ana = table.join("ana", key="ana")
    await catch_up(table)
    totals = {row["name"]: row["total"] for row in ana.last("roster")["players"]}
    assert (ana.seat.name, totals["ana"]) == ("ana", 1)


async def test_a_newcomer_to_an_emptied_room_finds_it_new(table):
    ana = await table.join("ana", room="den", password="old").sets(rules="classic")
    table.is_slow = True
    ana.does("ready", "leave")
    assert ana.room.wrapping_up
    settings = table.join("bo", room="den", password="new").room.settings
    assert (settings.game.rules_name, settings.accepts("old")) == ("standard", False)


async def test_results_come_once_whenever_a_client_reconnects(ending, table):
    ana = ending[0]
    while not ana.seat.is_on_results or ana.room._broadcasts.owes_results_to(ana.seat):
        table.lobby.backlog.run_slice()
    assert not ana.all("results")
    ana = ana.does("drop").comes_back()
    await catch_up(table)
    assert ["dealt" in results for results in ana.all("results")] == [True]


async def test_a_ghost_plays_a_few_words_a_tick_and_has_only_so_many(table, monkeypatch):
    monkeypatch.setattr(boggle_round, "_MAX_BOT_MOVES_AT_ONCE", 2)
    monkeypatch.setattr(solo_rounds, "_MAX_GHOST_WORDS", 5)
    ana = table.join("ana", key="ana").does("ready").finds(" ".join(ON_BOARD1))
    await ana.plays("ghost")
    counts = []
    for seconds in (1, 0.125, 0.125, 0.125):
        await table.wait(seconds)
        counts.append(ana.room.current.round.progress("ana's ghost"))
    assert counts == [2, 4, 5, 5]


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

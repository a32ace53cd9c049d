"""Scrabble in a room: who plays, what they are shown, undo, saved games and restarts."""

import json
from dataclasses import replace
from pathlib import Path

import msgpack
import pytest

from netboggle.protocol.errors import ProtocolError
from netboggle.server.errors import InputError
from netboggle.server.rooms import saved_rounds
from netboggle.server.rooms.room import SEAT_HOLD_SECONDS
from netboggle.server.scrabble.round import ABANDON_SECONDS
from netboggle.server.steps import run_to_end
from netboggle.server.store import save_file, saves

from support.scrabble import WORDS


def position(player):
    shown = player.last("round")
    return {key: shown[key] for key in ("board", "players", "rack", "bag", "mover", "turns")}


def names(player):
    return [each["name"] for each in player.last("round")["players"]]


def saved(player):
    player.table.commit()
    listing = player.table.store.run_blocking(saves.listing, player.account.id)
    return [each["name"] for each in listing["saves"]]


async def test_the_host_changes_the_game_and_back(table):
    ana, bo = table.join("ana"), table.join("bo")
    ana.asks("add_bot", level="hard")
    await ana.sets(game="scrabble", layout="Corner Star")
    assert (bo.last("room")["game"], bo.form()["layout"]) == ("scrabble", "corner-star")
    assert bo.guess("ride")["reason"] == "round_over"
    ana.does("ready"), bo.does("ready")
    assert [each["bot"] for each in bo.last("round")["players"]] == ["", "", "greedy"]
    await ana.sets(game="boggle")
    assert "between rounds" in ana.last("error")["message"]
    ana.tries("resign"), bo.tries("resign")
    await table.settle()
    await ana.sets(game="boggle")
    await table.restart()
    ana, bo = ana.comes_back(), bo.comes_back()
    await table.wait()
    assert bo.last("results")["game"] == "scrabble"
    ana.does("ready"), bo.does("ready")
    assert len(bo.last("round")["board"]) == 4


async def test_a_client_is_never_sent_a_game_that_it_cannot_show(table):
    ana, old = table.join("ana"), table.join("old", games=["boggle"])
    await ana.sets(game="scrabble")
    assert "old's client cannot show scrabble" in ana.last("error")["message"]
    old.does("leave")
    await ana.sets(game="scrabble")
    with pytest.raises(ProtocolError, match="cannot show"):
        table.join("old", games=["boggle"])


async def test_one_player_waits_for_another(deal, table):
    [ana] = await deal(ana="CATEEEE")
    await table.wait()
    assert (ana.all("round"), ana.last("roster")["needed"]) == ([], 2)
    assert "another player" in ana.asks("start").last("error")["message"]
    ana.asks("add_bot")
    await table.wait()
    assert names(ana) == ["ana", "Owl"]


async def test_a_fifth_player_looks_on_and_plays_next_time(deal, table):
    players = await deal(a="", b="", c="", d="", e="")
    late = table.join("late")
    players[0].tries("pass")
    for onlooker in (players[4], late):
        shown = onlooker.last("round")
        assert (shown["watching"], shown["rack"], shown["mover"]) == (True, "", 1)
        assert onlooker.tries("pass")["reason"] == "round_over"
    for player in players[:3]:
        player.tries("resign")
    await table.settle()
    assert late.last("results")["review"] == []
    late.does("leave")
    for player in players:
        player.does("ready")
    assert names(players[4]) == ["b", "c", "d", "e"]


async def test_no_frame_has_another_s_rack_or_the_bag(deal, table):
    ana, bo = await deal(ana="CATEEEE", bo="JKQVWXZ", then="FFHHMMPP", settings={"hints": "on"})
    watcher = table.join("cy", watch=True)
    ana.lays("8H", "CAT")
    bo.tries("swap", tiles="JK")
    await ana.asks_slowly("save", name="x")
    await ana.asks_slowly("hint")
    ana.tries("undo")
    bo.tries("agree", yes=True)
    await table.settle()
    for reader, secrets in ((ana, ["JK", "QVW", "HMM"]), (watcher, ["JK", "QVW", "EEEE", "FFH"])):
        sent = msgpack.packb([each for each in reader.inbox if each["type"] != "welcome"])
        assert [secret for secret in secrets if secret.encode() in sent] == []
    assert bo.last("round")["rack"] == "JKQVWXZ"


async def test_people_at_one_terminal_see_only_the_mover_s_rack(table):
    await table.open(words=WORDS, game="scrabble")
    ana, bo = table.join("ana").asks("share", names=["bo", "cy"]), table.join("bo")
    await table.wait()
    ana.does("ready"), bo.does("ready")
    assert names(bo) == ["ana", "bo-2", "cy", "bo"]
    seen = []
    for _ in range(3):
        seen.append(ana.last("round")["rack_of"])
        ana.tries("pass")
    assert (seen, ana.last("round")["rack"]) == ([0, 1, 2], "")


async def test_undo_against_a_bot_goes_back_to_your_own_turns(deal, table):
    [ana] = await deal(ana="CATHATE", then="DOGSOXA", bots=["greedy"])
    positions = [position(ana)]
    for move in ({"position": "8H", "word": "CAT"}, {"tiles": "HE"}):
        assert ana.tries("swap" if "tiles" in move else "play", **move)["valid"]
        await table.settle()
        positions.append(position(ana))
    assert len(positions[-1]["turns"]) == 4
    for step, index in (("undo", 1), ("undo", 0), ("redo", 1), ("redo", 2), ("undo", 1)):
        assert ana.tries(step)["valid"]
        await table.settle()
        assert position(ana) == positions[index]
    ana.tries("pass")
    assert "nothing to redo" in ana.tries("redo")["message"]


async def test_undo_restores_the_order_of_the_bag(deal):
    ana, bo = await deal(ana="CATEEEE", bo="DOGSOII", then="QZX")
    ana.tries("swap", tiles="EEEE"), ana.tries("undo"), bo.tries("agree", yes=True)
    ana.lays("8H", "CAT")
    assert ana.last("round")["rack"] == "EEEEQXZ"


async def test_other_people_must_all_agree_and_the_game_is_then_unranked(deal, table):
    ana, bo, cy = await deal(ana="CATEEEE", bo="DOGSOII", cy="")
    start = position(ana)
    ana.lays("8H", "CAT")
    ana.tries("undo"), bo.tries("agree", yes=True), cy.tries("agree", yes=False)
    assert (len(position(ana)["turns"]), ana.last("round")["proposal"]) == (1, None)
    ana.tries("undo"), bo.tries("agree", yes=True)
    assert not ana.tries("agree", yes=True)["valid"]
    assert cy.last("round")["proposal"] == {"kind": "undo", "by": "ana", "awaited": ["cy"]}
    cy.tries("agree", yes=True)
    assert position(ana) == start
    bo.tries("resign"), cy.tries("resign")
    await table.settle()
    assert (ana.stats()["rounds"], table.leaderboard("scrabble")["leaders"]) == (1, [])


async def test_a_save_has_the_undo_history_and_opens_only_to_its_players(deal, table):
    ana, bo = await deal(ana="CATEEEE", bo="DOGSOII")
    start = position(bo)
    ana.lays("8H", "CAT")
    bo.lays("K5", "DOGS")
    end = position(bo)
    bo.tries("undo"), ana.tries("agree", yes=True)
    await bo.asks_slowly("save", name="Sunday'); --")
    assert saved(ana) == saved(bo) == ["Sunday'); --"]
    await table.open(words=WORDS)

    thief = table.join("cy", key="cy").asks("load", save=1)
    assert "no saved game" in thief.last("error")["message"]
    thief.does("leave")
    ana, guest = table.join("ana", key="ana"), table.join("bo")
    assert "needs bo" in ana.asks("load", save="sunday'); --").last("error")["message"]
    bo = table.join("bo", key="bo")
    ana.asks("load", save="sunday'); --")
    assert guest.last("round")["rack"] == ""
    bo.tries("redo"), ana.tries("agree", yes=True)
    assert position(bo) == end
    ana.tries("undo"), bo.tries("agree", yes=True)
    assert position(bo) == start


async def test_loading_puts_the_game_in_play_aside(deal, table):
    [ana] = await deal(ana="CATHATE", bots=["easy"])
    await ana.asks_slowly("save", name="start")
    ana.lays("8H", "CAT")
    await table.settle()
    later = position(ana)
    assert saved(ana) == ["start"]
    ana.asks("load", save="start")
    assert (position(ana)["turns"], saved(ana)) == ([], ["unfinished", "start"])
    ana.asks("load", save="unfinished")
    assert position(ana) == later
    ana.tries("resign")
    await table.settle()
    assert (saved(ana), table.leaderboard("scrabble")["leaders"]) == (["start"], [])


async def test_there_is_a_limit_to_saves(deal, table, monkeypatch):
    monkeypatch.setattr(saves, "MAX_NAMED_SAVES", 2)
    ana, _ = await deal(ana="", bo="")
    for name in ("a", "b", "a", "c"):
        await ana.asks_slowly("save", name=name)
        table.commit()
    assert (saved(ana), len(ana.all("error"))) == (["a", "b"], 1)


async def test_the_clock_stops_when_all_drop_and_the_game_is_then_put_aside(deal, table):
    [ana] = await deal(ana="CATHATE", bots=["greedy"])
    ana.tries("pass")
    await table.settle()
    left = ana.comes_back().does("drop").last("round")["seconds_left"]
    await table.wait(200)
    ana = ana.comes_back()
    assert ana.last("round")["seconds_left"] == left
    ana.does("drop")
    await table.wait(SEAT_HOLD_SECONDS)
    assert (saved(ana), ana.stats()["rounds"]) == (["unfinished"], 0)


async def test_someone_who_leaves_may_come_back_but_not_for_ever(deal, table):
    ana, bo = await deal(ana="CATEEEE", bo="DOGSOII", settings={"time": "0"})
    bo.does("leave")
    await table.wait(), await table.wait(ABANDON_SECONDS - 1)
    bo = table.join("bo", key="bo")
    assert bo.last("round")["rack"] == "DGIIOOS"
    await table.wait()
    bo.does("leave")
    await table.wait(), await table.wait(ABANDON_SECONDS)
    await table.settle()
    assert (ana.last("results")["ending"], bo.stats()["history"][0]["place"]) == ("bo resigned", 2)


async def test_a_game_outlasts_a_restart_with_other_words(deal, table):
    ana, bo = await deal(ana="CATEEEE", bo="DOGSOII")
    ana.lays("8H", "CAT")
    before = position(bo)
    await table.wait(20)
    await table.restart(words=["cats", "dogs", "ride"])
    bo = bo.comes_back()
    assert (position(bo), bo.last("round")["seconds_left"]) == (before, 70)
    assert bo.lays("K5", "DOGS")


async def test_a_fault_puts_the_game_aside(deal, table):
    [ana] = await deal(ana="CATHATE", bots=["greedy"])
    table.worker.failure = RuntimeError("no bot today")
    ana.lays("8H", "CAT")
    await table.settle()
    assert (ana.last("error")["code"], saved(ana)) == ("room_fault", ["unfinished"])


async def test_a_layout_may_not_have_a_crude_name(table):
    ana, bo = table.join("ana"), table.join("bo")
    await ana.sets(game="scrabble")
    await ana.sets(layout="." * 225 + " shit")
    await table.settle()
    assert "not allowed here" in ana.last("error")["message"]
    assert bo.last("room")["summary"].startswith("Standard")


async def test_a_file_of_version_1_opens_whole(table):
    """saved-1.json was made by that version, and never changes."""
    game = save_file.read(Path(__file__).with_name("saved-1.json"))
    for name in ("ana", "bo"):  # So that the accounts are numbered as they were.
        table.join(name, key=name, room="elsewhere")
    di = table.join("di", key="di")
    saved_rounds.check_file(game, di.room.settings.games)
    di.room.load(
        run_to_end(saved_rounds.replay(game, di.room.settings.games, table.lobby.journal)), 0
    )
    assert di.tries("redo")["valid"]
    assert [turn["kind"] for turn in di.last("round")["turns"]] == ["play", "play", "swap", "play"]
    with pytest.raises(InputError, match="damaged"):
        saved_rounds.check_file(replace(game, events=game.events[2:]), di.room.settings.games)


@pytest.mark.parametrize(
    ("settings", "version"), [({}, 1), ({"clock": "25"}, 2), ({"challenge": "five"}, 2)]
)
async def test_only_a_file_that_version_1_would_misread_is_newer(deal, tmp_path, settings, version):
    ana, _ = await deal(ana="CATEEEE", bo="DOGSOII", settings=settings)
    ana.lays("8H", "CAT")
    game = ana.room.round_to_save(ana.seat).as_saved()
    (path := tmp_path / "game.json").write_text(save_file.encode(game))
    assert json.loads(path.read_text())["version"] == version
    assert save_file.read(path).deal == game.deal


async def test_a_live_game_cannot_be_loaded_elsewhere(deal, table):
    ana, _ = await deal(ana="CATEEEE", bo="DOGSOII")
    await ana.asks_slowly("save", name="peek")
    table.commit()
    for _ in range(2):
        spy = table.join("ana", key="ana", room="den")
        assert "another room" in spy.asks("load", save="peek").last("error")["message"]
        spy.does("leave")
        await table.restart()


async def test_a_load_in_mid_game_needs_everyone(deal, table):
    ana, bo = await deal(ana="CATEEEE", bo="DOGSOII")
    await ana.asks_slowly("save", name="start")
    ana.lays("8H", "CAT")
    table.commit()
    bo.asks("load", save="start").asks("load")
    assert len(position(ana)["turns"]) == 1
    assert "ana: /load" in ana.last("chat")["text"]
    bo.tries("pass")
    assert "name the saved game" in ana.asks("load").last("error")["message"]
    bo.asks("load", save="start"), ana.asks("load")
    assert position(bo)["turns"] == []
    assert ana.last("chat")["text"] == "bo loaded a saved game"


async def test_an_autosave_replaces_only_the_one_that_it_goes_on_from(deal, table, monkeypatch):
    monkeypatch.setattr(saves, "MAX_AUTOSAVES", 3)
    [ana] = await deal(ana="CATHATE", bots=["greedy"])
    await ana.asks_slowly("save", name="start")
    counts = []
    for name, moves in [("start", 1), ("unfinished", 0), ("start", 1)] + [("start", 1)] * 3:
        table.commit()
        for _ in range(moves):
            ana.tries("pass")
        ana.asks("load", save=name)
        counts.append(saved(ana).count("unfinished"))
    assert counts == [1, 1, 1, 2, 3, 3]
    assert (
        table.store.run_blocking(lambda db: db.execute("SELECT count(*) FROM rounds").fetchone()[0])
        == 1
    )


async def test_nobody_waits_for_a_player_who_has_resigned(deal, table):
    ana, bo = await deal(ana="CATEEEE", bo="DOGSOII", bots=["easy"])
    bo.tries("resign")
    assert "until this game is over" in ana.asks("remove", player="Owl").last("error")["message"]
    ana.does("leave")
    assert (bo.last("adjourned")["type"], saved(ana)) == ("adjourned", ["unfinished"])
    bo.does("leave")
    ana = table.join("ana", key="ana").asks("load", save="unfinished")
    assert ana.lays("8H", "CAT")

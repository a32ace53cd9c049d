"""How a room deals teams and adds up their scores."""

import subprocess

import pytest

from support import ON_BOARD1
from support.processes import command

ONE, TWO, THREE = [word for word in sorted(ON_BOARD1) if len(word) == 4][:3]  # A point each.
BOARD = "FROO/YIES/LDNT/AERE"


async def teams_seen_by(player):
    await player.table.wait(1)
    return {row["name"]: row.get("team") for row in player.last("roster")["players"]}


async def test_people_bots_and_latecomers_are_dealt_evenly(table):
    ana = table.join("ana").asks("add_bot")
    table.join("eye", watch=True)
    bo = table.join("bo")
    await ana.asks("add_bot").sets(teams=2)
    assert await teams_seen_by(ana) == {"ana": 1, "bo": 2, "Owl": 1, "Fox": 2}
    assert ana.last("room")["summary"].endswith(", 2 teams")

    ana.does("ready"), bo.does("ready")
    assert [table.join(name).last("round")["team"] for name in ("cy", "di", "ed")] == [1, 2, 1]
    ana.asks("add_bot")
    assert (await teams_seen_by(ana))["Wren"] == 2


async def test_teams_score_in_the_roster_the_results_and_the_match(table):
    ana, bo, cy = await table.start_with("ana", "bo", "cy", teams=2, rounds=2)
    ana.finds(ONE), cy.finds(f"{ONE} {TWO}"), bo.finds(ONE)
    await table.wait(1)
    assert bo.last("roster")["teams"] == [
        {"team": 1, "progress": 2, "total": 0},
        {"team": 2, "progress": 1, "total": 0},
    ]
    await table.wait(180)
    assert bo.last("results")["match"]["leading_teams"] == [1]

    cy.does("leave")
    await table.restart()
    ana, bo = ana.comes_back(), bo.comes_back()
    assert bo.last("results")["teams"][0] == {"team": 1, "rank": 1, "score": 2, "total": 2}
    await ana.sets(board=BOARD)
    ana.does("ready"), bo.does("ready").finds(f"{ONE} {TWO} {THREE}")
    await table.wait(180)
    assert ana.last("results")["teams"] == [
        {"team": 2, "rank": 1, "score": 3, "total": 4},
        {"team": 1, "rank": 2, "score": 0, "total": 2},
    ]
    assert ana.last("results")["match"]["leading_teams"] == [2]


async def test_the_host_moves_a_player_for_the_next_round(table):
    ana, bo, _ = await table.start_with("ana", "bo", "cy", teams=2)
    ana.asks("team", player="cy", team=2)
    assert bo.last("chat")["text"] == "ana put cy in Team 2, from the next round"
    assert (await teams_seen_by(ana))["cy"] == 1
    await table.wait(180)
    assert (await teams_seen_by(ana))["cy"] == 2
    assert bo.asks("team", player="cy", team=1).last("error")["code"] == "not_host"
    table.join("eye", watch=True)
    for player, team, why in [("cy", 3, "1 to 2"), ("cy", 0, "1 to 2"), ("eye", 1, "watching")]:
        assert why in ana.asks("team", player=player, team=team).last("error")["message"]


@pytest.mark.parametrize(("before", "after", "team"), [(2, 8, 1), (2, "none", 1), (0, 2, None)])
async def test_a_latecomer_joins_the_teams_that_the_round_began_with(table, before, after, team):
    ana, _ = await table.start_with("ana", "bo", teams=before)
    await ana.sets(teams=after)
    assert table.join("cy").last("round").get("team") == team
    await table.wait(180)
    assert ("teams" in ana.last("results")) == bool(before)


async def test_a_player_who_returns_has_their_team(table):
    ana, bo = table.join("ana"), table.join("bo", key="b")
    await ana.sets(teams=2)
    ana.asks("team", player="bo", team=1)
    bo.does("leave")
    table.join("bo", key="b")
    assert await teams_seen_by(ana) == {"ana": 1, "bo": 1}


async def test_only_boggle_has_teams(table):
    ana = await table.join("ana").sets(teams=2)
    for value in (1, 9, "many"):
        assert "from 2 to 8, or none" in (await ana.sets(teams=value)).last("error")["message"]
    await ana.sets(game="blocks")
    assert await teams_seen_by(ana) == {"ana": None}
    assert "teams" not in ana.form()
    assert (await ana.sets(teams=3)).last("error")["message"] == "blocks has no teams"
    await ana.sets(game="boggle")
    assert await teams_seen_by(ana) == {"ana": 1}


@pytest.mark.parametrize("change", [{"game": "blocks"}, {"teams": 2}, {"rounds": 3}])
async def test_the_roster_drops_totals_that_no_longer_count(table, change):
    [ana] = table.start("ana")
    ana.finds(ONE).does("done")
    await table.wait(1)
    assert ana.last("roster")["players"][0]["total"] == 1
    await ana.sets(**change)
    await table.settle()
    assert ana.last("roster")["players"][0]["total"] == 0


async def test_the_flag_gives_every_room_teams(start_server, join):
    server = start_server("--teams", "3")
    clients = [await join(server, name) for name in ("ana", "bo")]
    for client in clients:
        client.send({"type": "ready"})
    for team, client in enumerate(clients, start=1):
        while (message := await client.receive())["type"] != "round":
            pass
        assert message["team"] == team


def test_the_flag_is_refused_for_a_game_without_teams():
    flags = command("boggle-server", "--teams", "2", "--game", "blocks")
    done = subprocess.run(flags, capture_output=True, encoding="utf-8")
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "blocks has no teams" in done.stderr


async def test_a_watcher_whom_a_loaded_game_makes_a_player_gets_a_team(table, deal):
    ana, bo = await deal(ana="AEINRST", bo="AEINRST")
    await ana.asks_slowly("save", name="ours")
    table.commit()
    ana.tries("resign")
    await table.settle()
    await ana.sets(game="boggle", teams=2)
    await ana.sets(game="scrabble")
    bo.moves(watch=True)
    await ana.asks_slowly("load", save="ours")
    assert bo.last("round")["watching"] is False
    ana.tries("resign")
    await table.settle()
    await ana.sets(game="boggle")
    assert await teams_seen_by(ana) == {"ana": 1, "bo": 2}

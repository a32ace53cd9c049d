"""Tests of rule sets, handicaps, hints and results, played through a room."""

import pytest

from netboggle.server.dictionary.definitions import define

from support import ON_BOARD1


def scores(player):
    return {row["name"]: row["score"] for row in player.last("results")["standings"]}


def finish(*players):
    for player in players:
        player.does("done")


async def test_results_name_the_players_who_shared_each_cancelled_word(table):
    ana, bo, cy = await table.start_with("ana", "bo", "cy", rules="classic")
    finish(ana.finds("friend frost rid"), bo.finds("trend frost"), cy.finds("frost rid"))
    results = ana.last("results")
    assert results["shared"] == [
        {"word": "frost", "players": ["ana", "bo", "cy"], "count": 3},
        {"word": "rid", "players": ["ana", "cy"], "count": 2},
    ]
    rows = [(row["name"], row["score"], row["unique"]) for row in results["standings"]]
    assert rows == [("ana", 3, ["friend"]), ("bo", 2, ["trend"]), ("cy", 0, [])]


async def test_a_player_who_has_found_everything_is_done(table):
    ana, bo = table.start("ana", "bo")
    ana.finds(" ".join(ON_BOARD1))
    await table.wait()
    assert [player["status"] for player in bo.last("roster")["players"]] == ["done", "playing"]
    assert bo.does("done").last("results")


async def test_a_team_that_has_found_everything_is_done(table):
    ana, bo = await table.start_with("ana", "bo", rules="coop")
    ana.finds(" ".join(ON_BOARD1[1:]))
    assert bo.guess("friend")["teammate"] == "ana"
    await table.wait()
    assert bo.last("roster")["headline"] == "team: 8 of 9"
    bo.finds(ON_BOARD1[0])
    assert (ana.last("results")["score"], bo.last("results")["score"]) == (24, 24)


async def test_handicaps_set_the_shortest_word_and_multiply_the_score(table):
    ana, bo = table.join("ana"), table.join("bo")
    ana.asks("handicap", player="ana", handicap="6+").asks("handicap", player="bo", handicap="X2.5")
    ana.does("ready")
    bo.does("ready")
    assert (ana.last("round")["shortest"], bo.last("round")["shortest"]) == (6, 3)
    assert ana.guess("frost")["reason"] == "too_short"
    ana.asks("handicap", player="bo", handicap="none")
    ana.finds("friend friendly")
    bo.finds("rid frost").does("done")
    assert scores(bo) == {"ana": 14, "bo": 8}
    assert (ana.last("results")["words"], ana.last("results")["percent"]) == (
        ["friend", "friendly"],
        100,
    )


@pytest.mark.parametrize("text", ["2+", "x0", "x99", "double", "xnan", "5"])
async def test_a_bad_handicap_is_refused(table, text):
    assert (
        table.join("ana").asks("handicap", player="ana", handicap=text).last("error")["code"]
        == "refused"
    )


async def test_hints_are_off_unless_the_room_allows_them(table):
    [ana] = table.start("ana")
    assert list(ana.asks("hint").last("hint")) == ["type", "message"]
    assert ana.does("done").last("results")["hinted"] == []


async def test_hints_are_graded_never_say_the_word_and_are_marked(table):
    ana, bo = await table.start_with("ana", "bo", hints="on")
    ana.finds(" ".join(word for word in ON_BOARD1 if word != "friendly"))
    first, second, third, fourth = (ana.asks("hint").last("hint") for _ in range(4))
    assert (first["cell"], "length" in first) == ([0, 0], False)
    assert (second["length"], "definition" in second) == (8, False)
    assert define("friendly")[0]["text"].replace("friend", "___") in third["definition"]
    assert "friendly" not in repr(ana.all("hint"))
    assert "no word left" in fourth["message"]
    finish(ana, bo)
    assert (ana.last("results")["hinted"], bo.all("hint")) == (["friendly"], [])
    assert [row["hints"] for row in bo.last("results")["standings"]] == [3, 0]


async def test_so_close_is_ranked_by_nearness_and_marks_what_would_have_won(table):
    ana, bo = table.start("ana", "bo")
    finish(ana.finds("friend ride"), bo.finds("frost trend lend"))
    close = [
        (miss["word"], miss["how"], miss["would_win"]) for miss in ana.last("results")["so_close"]
    ]
    assert close == [
        ("rides", "your RIDE + S", True),
        ("rid", "your RIDE without E", False),
        ("friendly", "your FRIEND + LY", True),
    ]


async def test_a_near_miss_would_win_if_it_cancels_the_leaders_word(table):
    ana, bo = await table.start_with("ana", "bo", rules="classic")
    finish(ana.finds("ride"), bo.finds("rides"))
    assert {m["word"]: m["would_win"] for m in ana.last("results")["so_close"]} == {
        "rides": True,
        "rid": False,
    }
    assert not any(miss["would_win"] for miss in bo.last("results")["so_close"])


async def test_word_hunt_results_have_the_route(table):
    [ana] = await table.start_with("ana", rules="wordhunt")
    route = ana.does("done").last("results")["route"]
    assert (len(route), sorted(word for stop in route for word in stop["words"])) == (16, ON_BOARD1)


async def test_a_team_is_done_when_it_has_all_that_its_handicaps_allow(table):
    ana = await table.join("ana").asks("handicap", player="ana", handicap="6+").sets(rules="coop")
    assert ana.does("ready").finds("friend friendly").all("results")

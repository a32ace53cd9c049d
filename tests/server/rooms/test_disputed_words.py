"""A host accepts a word that only the dictionary refused."""

import pytest

from netboggle.server.boggle import past_round
from netboggle.server.boggle.round import MAX_TRIES_EACH
from netboggle.server.dictionary.glossary import Glossary
from netboggle.server.rooms.accepted_words import MAX_PLAYERS
from netboggle.server.store import history

from support import BOARD1, whole_history


async def play(table, guesses, **settings):
    """Play a round in which each player makes these guesses, and return the players."""
    players = [table.join(name, key=name) for name in guesses]
    await players[0].sets(board=BOARD1, **settings)
    for player in players:
        player.does("ready")
    for player, words in zip(players, guesses.values(), strict=True):
        for word in words.split():
            player.guess(word)
    return [player.does("done") for player in players]


def scores(results):
    return {row["name"]: (row["score"], row["total"]) for row in results["standings"]}


async def test_the_results_list_who_tried_what_was_on_the_board(table):
    ana, _ = await play(table, {"ana": "fried fried zebra to idle", "bo": "idle rid"})
    assert ana.last("results")["disputed"] == [
        {"word": "idle", "players": ["ana", "bo"], "count": 2},
        {"word": "fried", "players": ["ana"], "count": 1},
    ]


async def test_a_word_that_was_kept_out_on_purpose_is_not_listed(table, monkeypatch):
    monkeypatch.setattr(Glossary, "is_unwanted", lambda _, word: word == "idle")
    [ana] = await play(table, {"ana": "idle fried"})
    assert [row["word"] for row in ana.last("results")["disputed"]] == ["fried"]


def test_crude_and_blocked_words_are_kept_out_on_purpose():
    glossary = Glossary({}, blocked={"homework"})
    assert list(filter(glossary.is_unwanted, ["shit", "homework", "yeet"])) == ["shit", "homework"]


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        ("standard", {"ana": (2, 2), "bo": (3, 3), "cy": (1, 1)}),
        ("classic", {"ana": (0, 0), "bo": (1, 1), "cy": (1, 1)}),
        ("coop", {"ana": (4, 4), "bo": (4, 4), "cy": (4, 4)}),
    ],
)
async def test_all_who_tried_it_score_under_the_rules(table, rules, expected):
    ana, bo, cy = await play(table, {"ana": "fried", "bo": "fried rid", "cy": "deal"}, rules=rules)
    ana.asks("accept", word="FRIED")
    for player in (ana, bo, cy):
        assert len(player.all("results")) == 1
        amended = player.last("amended")
        assert scores(amended) == expected
        assert (amended["disputed"], amended["accepted"]) == ([], ["fried"])
        assert amended["words"] == sorted([*player.last("results")["words"], "fried"])
        assert amended["possible_count"] == len(amended["words"]) == len(amended["word_points"])
    assert bo.last("amended")["found"] == ["fried", "rid"]


async def test_teams_and_their_totals_follow(table):
    ana, *_ = await play(table, {"ana": "fried", "bo": "rid", "cy": "fried"}, teams=2)
    assert ana.last("results")["match"]["leading_teams"] == [2]
    amended = ana.asks("accept", word="fried").last("amended")
    assert [(row["team"], row["score"], row["total"]) for row in amended["teams"]] == [
        (1, 2, 2),
        (2, 1, 1),
    ]
    assert amended["match"]["leading_teams"] == [1]


async def test_the_history_follows_and_the_round_leaves_the_leaderboard(table):
    ana, bo = await play(table, {"ana": "fried", "bo": "rid"})
    assert [row["name"] for row in table.leaderboard()["leaders"]] == ["bo", "ana"]
    ana.asks("accept", word="fried")
    assert table.leaderboard()["leaders"] == []
    [row] = ana.stats()["history"]
    assert (row["score"], row["best"], row["place"]) == (2, "fried", 1)
    assert bo.stats()["head_to_head"] == [{"name": "ana", "wins": 0, "losses": 1, "draws": 0}]
    for player in (ana, bo):
        expected = table.store.run_blocking(whole_history.stats, player.account.id, "boggle")
        assert {key: player.stats()[key] for key in expected} == expected
    past = past_round.describe_round(table.store.run_blocking(history.finished_round, 1))
    assert "fried" in past["words"]
    assert [find["word"] for find in past["players"][0]["found"]] == ["fried"]


async def test_it_gives_no_win_over_someone_who_left_with_nothing(table):
    ana, bo = table.join("ana", key="a"), table.join("bo", key="b")
    ana.does("ready"), bo.does("ready", "leave")
    ana.finds("rid").guess("fried")
    assert ana.does("done").stats()["wins"] == 0
    assert ana.asks("accept", word="fried").all("amended")
    assert ana.stats()["wins"] == 0


async def test_it_counts_in_later_rounds_of_that_room_alone(table):
    [ana] = await play(table, {"ana": "fried"})
    ana.asks("accept", word="fried")
    await table.restart()
    ana = await ana.comes_back().sets(board=BOARD1)
    assert ana.does("ready").guess("fried")["points"] == 2
    assert ana.does("done").last("results")["standings"][0]["total"] == 4
    assert table.leaderboard()["leaders"] == []

    bo = table.join("bo", room="next door")
    await table.wait()
    assert bo.does("ready").guess("fried")["reason"] == "not_a_word"


async def test_it_can_be_accepted_after_a_restart_and_one_who_was_away_is_told(table):
    ana, bo = await play(table, {"ana": "", "bo": "fried"})
    await table.restart()
    ana.comes_back().asks("accept", word="fried")
    await table.restart()
    assert bo.comes_back().last("amended")["score"] == 2


async def test_a_renamed_player_keeps_the_points(table):
    ana, _ = await play(table, {"ana": "", "bo": "fried"})
    ana.asks("rename", player="bo", name="Bob").asks("accept", word="fried")
    assert ana.room.match.totals == {"ana": 0, "Bob": 2}


async def test_the_next_round_waits_for_the_amended_results(table):
    ana, bo = await play(table, {"ana": "fried", "bo": ""})
    await table.wait()
    table.is_slow = True
    ana.asks("accept", word="fried").does("ready")
    bo.does("ready")
    for _ in range(40):
        await table.wait()
    kinds = [each["type"] for each in bo.inbox if each["type"] in ("round", "results", "amended")]
    assert kinds == ["round", "results", "amended", "round"]


async def test_refusals(table):
    ana, bo = await play(table, {"ana": "fried idle", "bo": ""})
    assert bo.asks("accept", word="fried").last("error")["code"] == "not_host"
    ana.asks("accept", word="fried")
    for word in ("fried", "rid", "zebra", ""):
        assert "not one of" in ana.asks("accept", word=word).inbox[-1]["message"]
    await table.wait()
    bo.does("ready")
    ana.does("ready")
    assert "before the next round" in ana.asks("accept", word="idle").inbox[-1]["message"]


async def test_a_crowded_round_cannot_be_amended(table):
    players = table.start(*(f"p{number}" for number in range(MAX_PLAYERS + 1)))
    players[0].guess("fried")
    for player in players:
        player.does("done")
    assert "over 64 players" in players[0].asks("accept", word="fried").inbox[-1]["message"]


async def test_a_player_has_only_so_many_tries_kept(table):
    ana = await table.join("ana").sets(board="****/****/****/****")
    ana.does("ready")
    for number in range(MAX_TRIES_EACH + 5):
        ana.guess("".join("qwxzjkvbpy"[int(digit)] for digit in f"{number:03}"))
    assert len(table.lobby.journal.events_of(ana.room.current.id)) == 1 + MAX_TRIES_EACH

"""Records, the leaderboard, and the rounds that are made from them."""

import pytest

from netboggle.server.errors import InputError
from netboggle.server.store import accounts

from support import BOARD1, ON_BOARD1
from support.table import OPENING


async def play_round(table, finds, **settings):
    """`finds` gives each player's words. A name in capitals is a guest's."""
    players = [table.join(name, key=name if name.islower() else None) for name in finds]
    await players[0].sets(board=BOARD1, **settings)
    for player in players:
        player.does("ready")
    for player, words in zip(players, finds.values(), strict=True):
        player.finds(words).does("done")
    for player in players:
        player.does("leave")
    await table.wait()
    return players


async def test_statistics(table):
    await play_round(table, {"ana": "friend rid", "bo": "rid"})
    await play_round(table, {"ana": "ride", "bo": "friendly", "CY": ""})
    await play_round(table, {"ana": "rid", "bo": "lend"})
    [ana] = await play_round(table, {"ana": "deal trend"})
    stats = ana.stats()
    assert (stats["rounds"], stats["wins"], stats["mean_percent"]) == (
        4,
        1,
        pytest.approx(600 / 36),
    )
    assert [(past["number"], past["score"], past["place"]) for past in stats["history"]] == [
        (4, 3, None),
        (3, 1, 1),
        (2, 1, 2),
        (1, 4, 1),
    ]
    assert stats["best_words"] == ["friend", "trend", "deal", "ride", "rid"]
    assert [(each["word"], each["times"]) for each in stats["most_missed"]] == [
        *(("friendly", 4), ("frost", 4), ("rides", 4), ("lend", 4)),
        *(("friend", 3), ("ride", 2), ("rid", 1)),
    ]
    assert stats["head_to_head"] == [{"name": "bo", "wins": 1, "losses": 1, "draws": 1}]


async def test_only_a_win_against_someone_with_a_key_counts_and_guests_are_not_listed(table):
    await table.open(bots=("easy",))
    await play_round(table, {"ana": "friendly friend frost"})
    await play_round(table, {"bo": "rid", "CY": ""})
    await play_round(table, {"bo": "rid", "ana": ""})
    await play_round(table, {"ana": "friendly", "bo": ""}, rules="coop")
    rows = [
        (row["rank"], row["name"], row["wins"], row["rounds"])
        for row in table.leaderboard()["leaders"]
    ]
    assert rows == [(1, "bo", 1, 3), (2, "ana", 0, 3)]


async def test_looking_in_on_a_round_is_no_loss(table):
    [bo] = table.start("bo")
    ana = table.join("ana", key="a").does("leave")
    bo.does("done")
    assert ana.stats()["rounds"] == 0


async def test_names_belong_to_keys(table):
    first = table.join("Ana", key="one").does("leave")
    comers = [
        table.join("ANA"),
        table.join("\uff41na", key="two", room="den"),
        table.join("ana", key="one"),
    ]
    assert [player.last("welcome")["name"] for player in comers] == ["ANA-2", "\uff41na-2", "Ana"]
    assert "belongs to another key" in comers[1].last("welcome")["note"]
    assert table.join("ana", key="two", room="attic").account == comers[1].account

    table.store.run_blocking(accounts.release, "ana")
    assert table.join("ana", room="hall").seat.name == "ana-3"
    assert table.join("ana", key="three", room="loft").account == first.account
    assert table.join("ana", key="one", room="shed").account != first.account


async def test_a_second_seat_of_one_key_has_no_record(table):
    first, second = table.start("ana", "ana", key="a")
    assert "second player" in second.last("welcome")["note"]
    first.finds("rid").does("done"), second.finds("friendly").does("done")
    assert (first.stats()["rounds"], first.stats()["best_words"]) == (1, ["rid"])


async def test_a_newcomer_to_a_deserted_room_cannot_evict_an_owner(table):
    ana = table.join("ana", key="a").does("drop")
    assert table.join("ana").seat.name == "ana-2"
    assert ana.comes_back().seat is ana.seat


async def test_the_daily_board_is_the_same_for_all_and_counts_once(table):
    ana, bo, guest = table.join("ana", key="a"), table.join("bo", key="b"), table.join("cy")
    boards = [(await each.plays("daily")).last("round")["board"] for each in (ana, bo, guest)]
    assert boards[0] == boards[1] == boards[2]
    assert "not counted" in guest.last("round")["title"]
    assert table.lobby.listing()["rooms"] == []
    word = guest.does("done").last("results")["words"][0]
    points = ana.guess(word)["points"]
    ana.does("done"), bo.moves()

    await bo.plays("daily")
    assert "not counted" in bo.last("round")["title"]
    bo.finds(word).does("done")
    assert [(row["name"], row["score"]) for row in table.leaderboard()["daily"]] == [
        ("ana", points),
        ("bo", 0),
    ]
    table.day = "2030-01-02"
    assert table.leaderboard()["daily"] == []
    assert (await bo.plays("daily")).last("round")["board"] != boards[0]
    assert bo.last("round")["title"] == "daily 2030-01-02"


async def test_a_ghost_cannot_give_away_the_daily_board(table):
    guest, ana, bo = table.join("cy"), table.join("ana", key="a"), table.join("bo", key="b")
    word = (await guest.plays("daily")).does("done").last("results")["words"][0]
    (await ana.plays("daily")).finds(word).does("done")
    with pytest.raises(InputError, match="play it yourself first"):
        await bo.plays("ghost", "ana")
    (await bo.plays("daily")).does("done")
    assert (await bo.plays("ghost", "ana")).last("round")["kind"] == "ghost"


async def test_a_ghost_finds_its_words_when_its_player_did(table):
    ana, guest = table.join("ana", key="a"), table.join("cy")
    ana.does("ready"), guest.does("ready").finds("rid").does("done")
    for word in ("friend", "frost"):
        await table.wait(40)
        ana.finds(word)
    ana.does("done")

    bo = await table.join("bo", key="b", room="den").plays("ghost", "ANA")
    assert (bo.last("round")["board"], bo.last("round")["seconds"]) == (OPENING, 180)
    progress = []
    for seconds in (39, 2, 38, 2):
        await table.wait(seconds)
        progress.append(bo.last("roster")["players"][1]["progress"])
        await table.restart()
        bo = bo.comes_back()
    assert progress == [0, 1, 1, 2]
    rows = bo.finds("friendly").does("done").last("results")["standings"]
    assert [(row["name"], row["score"]) for row in rows] == [("bo", 11), ("ana's ghost", 5)]
    assert [row["name"] for row in table.leaderboard()["leaders"]] == ["ana"]

    await table.wait()
    bo.does("ready")
    await table.wait()
    assert [player["name"] for player in bo.last("roster")["players"]] == ["bo"]
    rows = (await ana.comes_back().plays("ghost", 1)).does("done").last("results")["standings"]
    assert [row["name"] for row in rows] == ["ana's ghost", "cy's ghost", "ana"]


@pytest.mark.parametrize(
    ("kind", "of", "cause"),
    [
        ("ghost", None, "has not scored"),
        ("ghost", "zed'; --", "nobody called"),
        ("ghost", 2**63, "no round"),
        ("practice", None, "play a round first"),
        ("dance", None, "not one of daily"),
    ],
)
async def test_a_solo_round_that_cannot_be_had_costs_no_seat(table, kind, of, cause):
    ana = table.join("ana", key="a")
    with pytest.raises(InputError, match=cause):
        await ana.plays(kind, of)
    assert table.lobby.listing()["rooms"][0]["players"] == ["ana"]


async def test_a_practice_board_holds_missed_words_until_they_are_found(table):
    await play_round(table, {"ana": "friendly friend"})
    ana = await table.join("ana", key="ana").plays("practice")
    results = ana.finds("frost").does("done").last("results")
    assert {"frost"} < set(results["planted"]) <= set(results["words"]) & set(ON_BOARD1)
    assert "frost" not in [each["word"] for each in ana.stats()["most_missed"]]


async def test_a_player_who_is_removed_and_returns_has_one_record_of_the_round(table):
    ana, bo = table.join("ana"), table.join("bo", key="b").does("ready")
    ana.does("ready"), bo.finds("rid"), ana.asks("remove", player="bo")
    bo = table.join("bo", key="b").finds("friendly").does("done")
    ana.does("done")
    assert [past["score"] for past in bo.stats()["history"]] == [12]


async def test_a_key_keeps_its_name_however_many_share_it(table):
    first = [table.join("zed", key=str(n), room=str(n)).seat.name for n in range(110)]
    assert (first[:2], len(set(first))) == (["zed", "zed-2"], 110)
    assert table.join("zed", key="109").seat.name == first[109]

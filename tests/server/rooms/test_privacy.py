"""Names that pass for others, locked rooms, and the daily board."""

import pytest

from netboggle.server.errors import InputError
from netboggle.server.look_alikes import looks_of
from netboggle.server.store import accounts
from netboggle.server.store.game_history import GameHistory

LIKE_ANA = [
    "\U0001f1e6\U0001f1f3a",  # The screen shows this flag as AN.
    "ana\U0001f3fd",
    "ana\u3164",
    "ana\ufe0f",
    "ana\u2800",
    "\u0430na",
    "\u0410N\u0410",
    "an\u034fa",
    "\uff41na",
]


@pytest.mark.parametrize("name", LIKE_ANA, ids=ascii)
@pytest.mark.parametrize("first_key", [None, "a"], ids=["beside a guest", "beside an account"])
@pytest.mark.parametrize("key", [None, "b"], ids=["as a guest", "with a key"])
async def test_a_name_that_looks_like_another_gets_a_number(table, name, first_key, key):
    table.join("ana", key=first_key)
    assert table.join(name, key=key).seat.name.endswith("-2")


async def test_a_name_is_safe_from_look_alikes_while_its_owner_is_away(table):
    table.join("Bill", key="a").does("leave")
    assert table.join("BiII").seat.name == "BiII-2"


@pytest.mark.parametrize(
    "names", [("ana", "anna"), ("Amie", "Arnie"), ("Lian", "Ilan"), ("Jose", "José"), ("李", "季")]
)
async def test_different_names_are_both_granted(table, names):
    assert tuple(table.join(name, key=name).seat.name for name in names) == names


@pytest.mark.parametrize(
    "name", ["bo (host)", "bo (HOST)", "bo\uff08h\u043est\uff09", "bo ( host )."]
)
async def test_no_name_has_the_host_s_mark(table, name):
    granted = table.join(name).seat.name
    assert granted.startswith("bo")
    assert not any("(" in look for look in looks_of(granted))


async def test_a_name_that_shows_nothing_is_replaced(table):
    assert table.join("\u3164\ufe0f").seat.name == "player"


async def test_names_that_were_held_before_stay_their_owners(table):
    names = ["ana", "\u0430na", "ana\u3164", "bo (host)"]

    def add_as_an_older_release_did(database):
        for name in names:
            insert = "INSERT INTO accounts (name, name_key, public_key) VALUES (?, ?, ?)"
            database.execute(insert, (name, accounts.name_key(name), name.encode()))
        accounts.record_looks(database)

    table.store.run_blocking(add_as_an_older_release_did)
    players = [table.join(name, key=name) for name in names]
    assert [player.seat.name for player in players] == names
    assert [player.last("welcome")["note"] for player in players] == [""] * len(names)


async def test_a_room_that_looks_like_another_is_that_room(table):
    table.join("ana", room="den")
    assert table.join("bo", room="d\u0435n").room.name == "den"
    assert table.join("cy", room="m\u0430in").room.name == "main"
    table.join("di", room="\u0430ttic")
    assert table.join("ed", room="attic").room.name == "\u0430ttic"
    assert [table.join("flo", room=name).room.name for name in ("A1", "AI")] == ["A1", "AI"]


async def test_those_who_share_a_terminal_cannot_pass_for_the_host(table):
    ana = await table.join("ana").sets(game="scrabble")
    assert ana.asks("share", names=["bo (host)", " "]).seat.party == ["bo host"]


async def test_the_daily_board_cannot_be_made_an_ordinary_round(table):
    history = GameHistory(table.store, "boggle")
    daily = await table.game.solo.game_for({"kind": "daily"}, None, "home", history, table.day)
    with pytest.raises(InputError, match="until this round has begun"):
        daily.configured({"hints": "on"})


async def test_only_its_players_can_race_a_round_of_a_locked_room(table):
    ana, bo = (table.join(name, key=name, room="den", password="p") for name in ("ana", "bo"))
    ana.does("ready"), bo.does("ready", "done"), ana.finds("friend").does("done")
    (await bo.plays("ghost", "ana")).finds("frost").does("done")
    for stranger in (table.join("cy", key="cy"), table.join("guest")):
        for rival in ("ana", 1, "bo", 2):
            with pytest.raises(InputError, match="locked room"):
                await stranger.plays("ghost", rival)


async def test_no_later_round_on_the_daily_board_gives_it_away(table):
    ana, bo = table.join("ana", key="a"), table.join("bo", key="b", room="den")
    word = (await table.join("cy").plays("daily")).does("done").last("results")["words"][0]
    code = (await ana.plays("daily")).finds(word).does("done").last("round")["code"]
    (await ana.plays("ghost")).finds(word).does("done")
    (await ana.moves(room="attic").sets(code=code)).does("ready").finds(word).does("done")
    for rival in ("ana", 1, 2, 3, 4):
        with pytest.raises(InputError, match=r"play it yourself first|nobody found"):
            await bo.plays("ghost", rival)
    table.day = "2030-01-02"
    assert (await bo.plays("ghost", 3)).last("round")["code"] == code

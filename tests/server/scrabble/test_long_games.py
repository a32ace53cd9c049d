"""A game's size is bounded, and loading a save does not store it again."""

import pytest

from netboggle.server.scrabble import judge
from netboggle.server.store import history


def bytes_of_events(table):
    table.commit()
    query = " UNION ALL ".join(
        f"SELECT events FROM {name}" for name in ("log", "rounds", "saves", "deleted_saves")
    )
    rows = table.store.run_blocking(lambda database: database.execute(query).fetchall())
    return sum(len(events or "") for (events,) in rows)


def turns(player):
    return [turn["kind"] for turn in player.last("round")["turns"]]


@pytest.fixture
async def ana(deal, table):
    """Ana has saved a game with a long history, and has put it aside."""
    [ana] = await deal(ana="CATHATE", then="DOGSOXA", bots=["easy"])
    for _ in range(100):
        ana.tries("swap", tiles="C"), ana.tries("undo")
    ana.lays("8H", "CAT")
    await table.settle()
    await ana.asks_slowly("save", name="long")
    table.commit()
    await ana.asks_slowly("load", save="long")
    await table.restart(words=table.worker.lexicon.words)
    for _ in range(2):
        table.commit()  # This clears the log of the game that was saved.
    return ana.comes_back()


async def test_a_load_stores_only_a_few_bytes(ana, table):
    before = bytes_of_events(table)
    for _ in range(5):
        await ana.asks_slowly("load", save="long")
        ana.tries("resign")
        await table.settle()
    assert ana.stats()["rounds"] == 5
    assert 20_000 < before <= bytes_of_events(table) < before + 3_000


async def test_a_loaded_game_outlasts_its_save_and_a_restart(ana, table):
    loaded = turns(ana)
    await ana.asks_slowly("forget", save="long")
    await table.restart(words=table.worker.lexicon.words)
    ana = ana.comes_back()
    assert turns(ana) == loaded != []
    await ana.asks_slowly("save", name="again")
    ana.tries("resign")
    await table.settle()
    table.commit()
    past = table.store.run_blocking(history.finished_round, 1)
    assert (
        sum(event.get("do") == "swap" and event["player"] == "ana" for event in past.stored.events)
        == 100
    )
    await ana.asks_slowly("load", save="again")
    assert turns(ana) == loaded


async def test_a_deleted_save_goes_when_no_round_needs_it(ana, table):
    def kept():
        table.commit()
        query = "SELECT count(*) FROM deleted_saves"
        return table.store.run_blocking(lambda database: database.execute(query).fetchone()[0])

    await ana.asks_slowly("forget", save="long")
    assert kept() == 1
    ana.does("leave")
    await table.wait()
    assert kept() == 0


async def test_a_save_that_is_deleted_while_it_loads_is_kept(ana, table):
    message = {"type": "load", "save": "long"}
    step = await table.requests.handle(ana.session, message, table.now)
    ana.tries("resign")
    await table.settle()
    await ana.asks_slowly("forget", save="long")
    table.requests.finish(ana.session, message, step, table.now)
    loaded = turns(ana)
    await table.restart(words=table.worker.lexicon.words)
    assert turns(ana.comes_back()) == loaded != []


async def test_undo_is_refused_in_a_game_with_too_many_events(ana, monkeypatch):
    monkeypatch.setattr(judge, "MAX_FACTS", 200)
    assert "undone often enough" in ana.tries("undo")["message"]
    assert ana.tries("pass")["valid"]

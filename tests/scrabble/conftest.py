import pytest

from netboggle.server.games.scrabble import game

from support.scrabble import WORDS, rigged


@pytest.fixture
def deal(table, monkeypatch):
    """Starts a game whose players, in order, hold these racks. Each has a key."""

    async def start(*, then="", size=100, bots=(), settings=None, **racks):
        monkeypatch.setattr(game, "full_bag", lambda _: rigged(*racks.values(), then, size=size))
        await table.open(words=WORDS, game="scrabble", bots=bots)
        players = [table.join(name, key=name) for name in racks]
        await players[0].sets(**settings or {})
        await table.wait()
        return [player.does("ready") for player in players]

    return start

"""A lobby with no sockets and no threads, whose clock the test holds."""

import asyncio
from functools import cache
from random import Random

import msgpack

from netboggle.protocol.boggle.board import Board
from netboggle.protocol.errors import ProtocolError
from netboggle.server import recovery
from netboggle.server.blocks.game import Blocks
from netboggle.server.blocks.game import Settings as RaceSettings
from netboggle.server.boggle.game import Boggle, BoggleResources
from netboggle.server.boggle.settings import Settings
from netboggle.server.dictionary.dlb import DlbDictionary
from netboggle.server.dictionary.lexicon import Lexicon
from netboggle.server.game import form_game
from netboggle.server.limits import Limits
from netboggle.server.requests import table as requests
from netboggle.server.rooms.context import Services
from netboggle.server.rooms.lobby import Lobby
from netboggle.server.rooms.names import names_like
from netboggle.server.rooms.seat import Visitor
from netboggle.server.rooms.settings import RoomSettings
from netboggle.server.scrabble.game import Scrabble
from netboggle.server.scrabble.settings import Settings as ScrabbleSettings
from netboggle.server.store import Store, accounts, history, journal
from netboggle.server.store.database import transaction

from . import BOARD1, WORDS

OPENING = [list(row) for row in BOARD1.split("/")]
GAMES = ("boggle", "scrabble", "blocks")
SITE = journal.Site("table", 1, kept_seconds=0)


@cache
def lexicon_of(words):
    return Lexicon(sorted(words), DlbDictionary)


class InlineWorkerPool:
    backend = DlbDictionary
    failure = None

    def __init__(self, words):
        self.lexicon, self.words_digest = lexicon_of(tuple(words)), str(len(words))

    async def run(self, client_address, job, *arguments):
        if self.failure:
            raise self.failure
        return job(self.lexicon, *arguments)

    async def run_short(self, client_address, job, *arguments):
        return await self.run(client_address, job, *arguments)

    def has_word(self, word):
        return word in self.lexicon.words

    def count_against(self, client_address, holder, answers):
        pass


class Player:
    """A `key` is any text, and stands for the proof of one."""

    def __init__(
        self,
        table,
        name,
        key=None,
        resume=None,
        reconnects=False,
        address="home",
        games=GAMES,
        **where,
    ):
        self.table, self.key, self.inbox = table, key, []
        self.account = key and table.store.now(accounts.claim, names_like(name, 20), key.encode())
        self.visitor = Visitor(self, address, name, self.account, games, reconnects)
        if place := table.lobby.services.directory.with_token(resume):
            self.room, self.seat = table.lobby.resume(self.visitor, place, table.now, by_key=False)
        else:
            self.room, self.seat = table.lobby.join(self.visitor, where, table.now, None)

    def send_frame(self, frame):
        self.inbox.append(msgpack.unpackb(frame[4:]))

    def dismiss(self, code, message):
        self.inbox.append({"type": "error", "code": code})

    def does(self, *actions):
        for action in actions:
            getattr(self.room, action)(self.seat, self.table.now)
        return self

    def asks(self, kind, /, **fields):
        try:
            requests.handle(self.room, self.seat, {"type": kind, **fields}, self.table.now)
        except ProtocolError as fault:
            self.inbox.append({"type": "error", "code": fault.code, "message": str(fault)})
        return self

    async def sets(self, **settings):
        self.asks("configure", settings=settings)
        await self.table.wait()
        return self

    def moves(self, **where):
        place = (self.room, self.seat)
        self.room, self.seat = self.table.lobby.join(self.visitor, where, self.table.now, place)
        return self

    async def plays(self, kind, of=None):
        table, place = self.table, (self.room, self.seat)
        table.commit()
        request = {"kind": kind, "of": of}
        game = await table.game.solo(request, self.account, "home", table.store, table.day)
        self.room, self.seat = table.lobby.play_alone(self.visitor, kind, game, table.now, place)
        await table.wait()
        return self

    def comes_back(self):
        """As a new connection, with the old one's token."""
        name, reconnects = self.visitor.name, self.visitor.reconnects
        return Player(self.table, name, self.key, self.seat.token, reconnects)

    def stats(self):
        self.table.commit()
        game = self.room.game
        return self.table.store.now(history.stats, self.account, game.name, game.digest)

    def guess(self, word, **fields):
        return self.asks("guess", word=word, **fields).last("verdict")

    def tries(self, kind, /, **fields):
        return self.asks(kind, **fields).last("verdict")

    def lays(self, position, word):
        """Returns the score."""
        verdict = self.tries("play", position=position, word=word)
        assert verdict["valid"], verdict
        return verdict["points"]

    def finds(self, words):
        assert all(self.guess(word)["valid"] for word in words.split())
        return self

    def all(self, kind):
        return [message for message in self.inbox if message["type"] == kind]

    def last(self, kind):
        return self.all(kind)[-1]

    def form(self):
        return {line["key"]: line["value"] for line in self.last("room")["settings"]}


class Table:
    def __init__(self, folder):
        self.store, self.lobby, self.now, self.day = Store(folder), None, 1000.0, "2030-01-01"

    async def open(self, board=OPENING, words=WORDS, limits=None, game="boggle", **room_settings):
        if self.lobby:
            self.lobby.close()
        self.worker = InlineWorkerPool(words)
        self.game = Boggle(BoggleResources(self.worker, Settings(board=Board(board)), Random(1)))
        await self.game.deal(None)
        resources = form_game.GameResources(self.worker, Random(1))
        others = Scrabble(resources, ScrabbleSettings()), Blocks(resources, RaceSettings())
        games = {each.name: each for each in (self.game, *others)}
        services = Services(self.store, limits or Limits())
        self.lobby = Lobby(RoomSettings(games[game], games, **room_settings), services)
        services.journal.carry_on_from(self.store.now(journal.read, SITE))

    async def restart(self, **flags):
        """As after a kill. The new server's clock has nothing to do with the old one's."""
        self.commit()
        self.lobby.suspend()
        await self.open(**flags)
        self.now = 7.0
        recovery.restore(self.lobby, self.store.now(journal.read, SITE), self.now, go_on=True)
        self.commit()

    def commit(self):
        def write(database):
            with transaction(database):
                journal.write(database, SITE, self.lobby.services.journal.take(self.now))

        self.store.now(write)

    def close(self):
        self.lobby.close()
        self.commit()
        self.store.close()

    def leaderboard(self, game="boggle"):
        self.commit()
        daily = self.game.daily_name(self.day)
        return self.store.now(history.leaderboard, game, self.day, daily)

    def join(self, name, **hello):
        return Player(self, name, **hello)

    def start(self, *names, **hello):
        players = [self.join(name, **hello) for name in names]
        return [player.does("ready") for player in players]

    async def start_with(self, *names, **settings):
        players = [self.join(name) for name in names]
        await players[0].sets(**settings)
        assert players[0].all("configured"), players[0].inbox
        return [player.does("ready") for player in players]

    async def settle(self):
        """Long enough for a bot to move, or for a review."""
        for _ in range(4):
            await self.wait()

    async def wait(self, seconds=0.125):
        """By default, until the next sweep."""
        await asyncio.sleep(0)  # Lets the next deal finish.
        self.now += seconds
        for room in self.lobby.due(self.now):
            self.lobby.tend(room, self.now)

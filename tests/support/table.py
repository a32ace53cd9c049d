"""A lobby with no sockets, whose clock the test holds."""

import asyncio
from random import Random

from netboggle.protocol.boggle.board import Board
from netboggle.protocol.errors import ProtocolError
from netboggle.server import requests
from netboggle.server.dictionary.dlb import DlbDictionary
from netboggle.server.dictionary.lexicon import Lexicon
from netboggle.server.games.boggle.game import Boggle
from netboggle.server.games.boggle.settings import Settings
from netboggle.server.lobby import Lobby
from netboggle.server.room_settings import RoomSettings

from . import BOARD1, WORDS

OPENING = [list(row) for row in BOARD1.split("/")]


class InlineWorker:
    backend = DlbDictionary
    lexicon = Lexicon(sorted(WORDS), DlbDictionary)
    failure = None

    async def run(self, job, *arguments):
        if self.failure:
            raise self.failure
        return job(self.lexicon, *arguments)


class Player:
    def __init__(self, table, name, **hello):
        self.table, self.inbox, self.hello = table, [], {"name": name, **hello}
        self.room, self.seat = table.lobby.admit(self, self.hello, table.now)

    def send(self, message):
        self.inbox.append(message)

    def dismiss(self, code, message):
        self.send({"type": "error", "code": code})

    def does(self, *actions):
        for action in actions:
            getattr(self.room, action)(self.seat, self.table.now)
        return self

    def asks(self, kind, **fields):
        try:
            requests.handle(self.room, self.seat, {"type": kind, **fields}, self.table.now)
        except ProtocolError as fault:
            self.send({"type": "error", "code": fault.code, "message": str(fault)})
        return self

    async def sets(self, **settings):
        self.asks("configure", settings=settings)
        await self.table.wait()
        return self

    def moves(self, **where):
        place = (self.room, self.seat)
        self.room, self.seat = self.table.lobby.move(self, self.hello, place, where, self.table.now)
        return self

    def guess(self, word, **fields):
        return self.asks("guess", word=word, **fields).last("verdict")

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
    def __init__(self):
        self.worker, self.lobby, self.now = InlineWorker(), None, 1000.0

    async def open(self, board=OPENING, **room_settings):
        if self.lobby:
            self.lobby.close()
        game = Boggle(self.worker, Settings(board=Board(board)), Random(1))
        await game.deal()
        self.lobby = Lobby(RoomSettings(game, **room_settings))

    def join(self, name, **hello):
        return Player(self, name, **hello)

    def start(self, *names):
        players = [self.join(name) for name in names]
        return [player.does("ready") for player in players]

    async def start_with(self, *names, **settings):
        players = [self.join(name) for name in names]
        await players[0].sets(**settings)
        assert players[0].all("configured"), players[0].inbox
        return [player.does("ready") for player in players]

    async def wait(self, seconds=0):
        await asyncio.sleep(0)  # Lets the next deal finish.
        self.now += seconds
        self.lobby.tick(self.now)

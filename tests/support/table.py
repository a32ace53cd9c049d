"""A lobby with no sockets and no threads. The test moves its clock."""

import asyncio
from datetime import date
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
from netboggle.server.dictionary.available import AvailableLanguages
from netboggle.server.dictionary.dlb import DlbDictionary
from netboggle.server.dictionary.lexicon import Lexicon
from netboggle.server.dictionary.wordlist import WordList
from netboggle.server.errors import InputError
from netboggle.server.game import form_game
from netboggle.server.language import english
from netboggle.server.limits import Limits
from netboggle.server.requests.admission import Admission
from netboggle.server.requests.session import Services, Session
from netboggle.server.requests.table import RequestTable, refusal_for
from netboggle.server.rooms.lobby import Lobby, private_room_key
from netboggle.server.rooms.members import BOT_NAMES
from netboggle.server.rooms.names import names_like
from netboggle.server.rooms.seat import Visitor, new_token
from netboggle.server.rooms.settings import RoomSettings
from netboggle.server.scrabble.game import Scrabble
from netboggle.server.scrabble.settings import Settings as ScrabbleSettings
from netboggle.server.store import Store, accounts, history, server_state
from netboggle.server.store.database import transaction
from netboggle.server.store.game_history import GameHistory
from netboggle.server.workers.vocabularies import Vocabularies
from netboggle.server.workers.vocabulary import HeldVocabulary

from . import BOARD1, WORDS

OPENING = [list(row) for row in BOARD1.split("/")]
GAMES = ("boggle", "scrabble", "blocks")
SITE = server_state.Site("table", 1, kept_seconds=0)


@cache
def lexicon_of(words, language=None):
    return Lexicon(sorted(words), DlbDictionary, language)


def word_list_of(words, language=None):
    text = "\n".join(sorted(words))
    return WordList(text, [], {}, False, frozenset(), language or english())


class InlineWorkerPool:
    backend = DlbDictionary
    failure = None

    def __init__(self, words, language=None):
        self.lexicon = lexicon_of(tuple(words), language)

    async def run(self, client_address, job, *arguments):
        if self.failure:
            raise self.failure
        return job(self.lexicon, *arguments)

    async def run_short(self, client_address, job, *arguments):
        return await self.run(client_address, job, *arguments)

    run_thinking = run_short

    def count_against(self, client_address, holder, answers):
        pass


class ListedLanguages(AvailableLanguages):
    def __init__(self, languages):
        self.own, self.codes = languages[0], [language.code for language in languages]
        self._with_code = {language.code: language for language in languages}.get
        self.labels = {language.code: language.name for language in languages}


class InlineVocabularies(Vocabularies):
    """It has these languages and no other. The first is the server's own."""

    def __init__(self, words_by_language):
        self.languages, self._allows_crude = ListedLanguages(list(words_by_language)), False
        self._by_code = {
            language.code: HeldVocabulary(
                word_list_of(words, language), InlineWorkerPool(words, language), allows_crude=False
            )
            for language, words in words_by_language.items()
        }
        for language, words in words_by_language.items():
            # The rooms in the old stores among the tests' data were stored with such a digest.
            vars(self._by_code[language.code].word_list)["digest"] = str(len(words))
        self.own, self.english = self._by_code[self.languages.own.code], self._by_code["en"]


class InlineStore(Store):
    """Runs each job at once, so that a request which asks the store needs no event loop."""

    async def look_up(self, job, *arguments):
        return self.run_blocking(job, *arguments)

    read = write = look_up


def run_now(coroutine):
    """Return the result of a coroutine that never has to wait."""
    try:
        coroutine.send(None)
    except StopIteration as stop:
        return stop.value
    coroutine.close()
    raise AssertionError("this request has to wait, so use `await player.asks_slowly(...)`")


class Player:
    """A client at the table. Its `key` is any text, and stands for a key that it has proven."""

    def __init__(
        self,
        table,
        name,
        key=None,
        resume=None,
        reconnects=False,
        address="home",
        games=GAMES,
        alphabets=True,
        guest_secret="",
        **where,
    ):
        self.table, self.key, self.inbox = table, key, []
        self.account = key and table.store.run_blocking(
            accounts.claim, names_like(name, 20), key.encode()
        )
        self.visitor = Visitor(
            self,
            address,
            name,
            self.account,
            games,
            reconnects,
            resume or new_token(),
            None,
            alphabets,
            guest_secret,
        )
        if place := table.lobby.place_with_token(resume):
            table.lobby.resume(self.visitor, place, table.now, by_key=False)
        else:
            place = table.lobby.join(self.visitor, where, self.name_owners(), table.now, None)
        self.session = Session(table.services, self.visitor, place)

    @property
    def room(self):
        return self.session.room

    @property
    def seat(self):
        return self.session.seat

    def name_owners(self):
        return run_now(
            self.table.services.admission.name_owners([self.visitor.seat_name, *BOT_NAMES])
        )

    def charge(self, seconds):
        pass

    def close_gracefully(self):
        pass

    def send_frame(self, frame):
        self.inbox.append(msgpack.unpackb(frame[4:]))

    def dismiss(self, code, message):
        self.inbox.append({"type": "error", "code": code})

    def does(self, *actions):
        for action in actions:
            if action == "drop":
                self.table.lobby.drop(self.session.place, self.table.now)
            else:
                getattr(self.room, action)(self.seat, self.table.now)
            self.table.lobby.backlog.run_slice()
        return self

    def asks(self, kind, /, **fields):
        return run_now(self.asks_slowly(kind, **fields))

    async def asks_slowly(self, kind, /, **fields):
        message = {"type": kind, **fields}
        try:
            unfinished = self.table.requests.handle(self.session, message, self.table.now)
            if unfinished and kind == "done":
                unfinished.close()  # It only keeps the client's next messages waiting.
            elif unfinished and (step := await unfinished):
                self.table.requests.finish(self.session, message, step, self.table.now)
        except (InputError, ProtocolError) as fault:
            refusal = refusal_for(fault)
            self.inbox.append({"type": "error", "code": refusal.code, "message": str(refusal)})
        return self

    async def sets(self, **settings):
        self.asks("configure", settings=settings)
        await self.table.wait()
        return self

    def moves(self, **where):
        table = self.table
        place = table.lobby.join(
            self.visitor, where, self.name_owners(), table.now, self.session.place
        )
        self.session.move_to(place)
        return self

    async def plays(self, kind, of=None, **options):
        table = self.table
        table.commit()
        request = {"kind": kind, "of": of}
        past = GameHistory(table.store, "boggle")
        game = await table.game.solo.game_for(
            request, self.account, "home", past, table.day, **options
        )
        place = table.lobby.play_alone(
            self.visitor,
            private_room_key(),
            kind,
            game,
            self.name_owners(),
            table.now,
            self.session.place,
        )
        self.session.move_to(place)
        await table.wait()
        return self

    def comes_back(self):
        """Return the same player on a new connection, resumed with the old one's token."""
        name, reconnects = self.visitor.name, self.visitor.reconnects
        return Player(self.table, name, self.key, self.seat.token, reconnects)

    def stats(self):
        self.table.commit()
        game = self.room.game
        return self.table.store.run_blocking(
            history.stats,
            self.account,
            game.name,
            game.statistics,
            date.fromisoformat(self.table.day),
            game.alphabet,
        )

    def guess(self, word, **fields):
        return self.asks("guess", word=word, **fields).last("verdict")

    def tries(self, kind, /, **fields):
        return self.asks(kind, **fields).last("verdict")

    def lays(self, position, word):
        """Make a play that must be valid, and return its score."""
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
        self.store, self.lobby, self.now, self.day = InlineStore(folder), None, 1000.0, "2030-01-01"
        self.is_slow, self.stopwatch_time = False, 0

    def stopwatch(self):
        """Unless `is_slow` is set, a slice never ends, so that all work is done at once."""
        if self.is_slow:
            self.stopwatch_time += 1
        return self.stopwatch_time

    async def open(
        self,
        board=OPENING,
        words=WORDS,
        limits=None,
        game="boggle",
        languages=(),
        own=None,
        **room_settings,
    ):
        """`languages` has the words of each language but English. `own` is as --language."""
        if self.lobby:
            self.lobby.close()
        own = own or english()
        vocabularies = InlineVocabularies({own: (), english(): words, **dict(languages)})
        self.worker = vocabularies.english.pool
        settings = Settings(
            board=board and Board(board, own.alphabet),
            language=own,
            languages=vocabularies.languages,
        )
        self.game = Boggle(BoggleResources(vocabularies, settings, Random(1)))
        await self.game.deal(None)
        resources = form_game.GameResources(
            self.worker,
            Random(1),
            vocabularies.english.word_list.has_word,
            vocabularies.english.censor,
        )
        others = Scrabble(resources, ScrabbleSettings()), Blocks(resources, RaceSettings())
        games = {each.name: each for each in (self.game, *others)}
        self.lobby = Lobby(
            RoomSettings(games[game], games, **room_settings),
            limits or Limits(),
            self.stopwatch,
            vocabularies.own.censor,
        )
        self.lobby.journal.continue_after(
            self.store.run_blocking(server_state.read, SITE).last_batch
        )
        admission = Admission(self.lobby, self.store, password="", certificate=b"")
        self.services = Services(self.lobby, self.store, admission, vocabularies)
        self.requests = RequestTable(games)

    async def restart(self, **flags):
        """Start again as after a kill. The new server's clock is unrelated to the old one's."""
        self.commit()
        self.lobby.suspend()
        await self.open(**flags)
        self.now = 7.0
        recovery.restore(self.lobby, self.store, SITE, self.now, keep_rooms=True)
        self.commit()

    def commit(self):
        def write(database):
            with transaction(database):
                server_state.write(database, SITE, self.lobby.journal.take_batch(self.now))

        self.store.run_blocking(write)

    def close(self):
        self.lobby.close()
        self.commit()
        self.store.close()

    def leaderboard(self, game="boggle"):
        self.commit()
        daily = run_now(self.game.solo.daily_name(self.day))
        return self.store.run_blocking(history.leaderboard, game, self.day, daily)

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
        """Wait long enough for a bot to move, or for a review."""
        for _ in range(4):
            await self.wait()

    async def wait(self, seconds=0.125):
        """Move the clock on, by default to the next tick."""
        await asyncio.sleep(0)  # Lets the next deal finish.
        self.now += seconds
        for room in self.lobby.rooms_due(self.now):
            self.lobby.tick_room(room, self.now)
        self.lobby.backlog.run_slice()

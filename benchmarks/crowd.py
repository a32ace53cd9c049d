"""The load generator: many light clients, of whose guesses one in five is valid."""

import asyncio
import itertools
import struct
import time
from bisect import bisect_left
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager
from functools import cache, lru_cache
from random import Random

import msgpack
from servers import PATIENCE_SECONDS

from netboggle.protocol.boggle.board import Board
from netboggle.protocol.framing import encode_frame
from netboggle.server.boggle.solving.solver import solve
from netboggle.server.dictionary import BACKENDS, FASTEST
from netboggle.server.dictionary.lexicon import Lexicon
from netboggle.server.dictionary.wordlist import SHIPPED_WORDS

LENGTH = struct.Struct(">I")
BUFFER = memoryview(bytearray(256 * 1024))
READY, PONG = encode_frame({"type": "ready"}), encode_frame({"type": "pong"})
random = Random(1)


@cache
def lexicon() -> Lexicon:
    return Lexicon(SHIPPED_WORDS.read_text().split(), BACKENDS[FASTEST])


@lru_cache(maxsize=256)
def words_on(rows: tuple[tuple[str, ...], ...]) -> list[str]:
    return list(solve(lexicon().fastest, Board(rows), 3))


def guesses(words: list[str], near: bool) -> Iterator[str]:
    """For each new word, four that are not on the board, or else four `near` misses.

    Those are a repeat, the word backward, the word jumbled, and one that is not on the board. The
    middle two have the right letters, so the server must follow a path to say what is wrong.
    """
    start, place = random.randrange(len(words)), random.randrange(5)
    earlier = "zzz"
    for index in itertools.count(start):
        word = words[index % len(words)]
        tries = random.choices(lexicon().words, k=4)
        if near:
            tries[:3] = earlier, word[::-1], word[1::2] + word[::2]
        tries = [earlier if is_among(words, each) else each for each in tries]
        tries.insert(place, word)  # Or all the players would be right at the same moment.
        yield from tries
        earlier = word


def is_among(words: list[str], word: str) -> bool:
    index = bisect_left(words, word)
    return words[index : index + 1] == [word]


class Player(asyncio.BufferedProtocol):
    """It decodes only the messages that it acts on, so as to take little of the machine."""

    def __init__(self, crowd: "Crowd") -> None:
        self.crowd, self.unread = crowd, bytearray()
        self.round_id: int | None = None
        self.sent_at: dict[int, float] = {}
        self.guesses_left = 0  # To be sent each as soon as the last is answered.

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = transport

    def get_buffer(self, sizehint: int) -> memoryview:
        return BUFFER

    def guess(self) -> None:
        if self.round_id is not None:
            self.crowd.sent += 1
            number, word = self.crowd.sent, next(self.words)
            self.sent_at[number] = time.perf_counter()
            message = {"type": "guess", "word": word, "round": self.round_id, "id": number}
            self.transport.write(encode_frame(message))

    def buffer_updated(self, nbytes: int) -> None:
        unread = self.unread
        unread += BUFFER[:nbytes]
        while len(unread) >= 4 and len(unread) >= (end := 4 + LENGTH.unpack_from(unread)[0]):
            start = bytes(unread[4:24])
            if b"\xa7verdict" in start:
                self.take_verdict(msgpack.unpackb(unread[4:end]))
            elif b"\xa5round" in start:
                dealt = msgpack.unpackb(unread[4:end])
                self.round_id = dealt["id"]
                self.words = guesses(words_on(tuple(map(tuple, dealt["board"]))), self.crowd.near)
                self.crowd.dealt += 1
            elif b"\xa7results" in start:
                self.round_id = None
                self.transport.write(READY)
            elif b"\xa4ping" in start:
                self.transport.write(PONG)
            del unread[:end]

    def take_verdict(self, verdict: dict[str, int]) -> None:
        self.crowd.delays.append(time.perf_counter() - self.sent_at.pop(verdict["id"]))
        self.crowd.valid += verdict["valid"]
        if self.guesses_left:
            self.guesses_left -= 1
            self.guess()


class Crowd:
    def __init__(self, near: bool) -> None:
        self.near = near
        self.players: list[Player] = []
        self.delays: list[float] = []
        self.sent = self.valid = self.dealt = 0

    async def hammer(self, each: int) -> None:
        for player in self.players:
            player.guesses_left = each - 1
            player.guess()
        await self.until(lambda: len(self.delays) == self.sent)

    async def pace(self, every: float, seconds: float) -> list[float]:
        """Guess on a timetable, answered or not. Returns the delays, in order of size."""
        players, before = random.sample(self.players, len(self.players)), len(self.delays)
        started, gap = time.perf_counter(), every / len(players)
        for number, player in zip(range(int(seconds / gap)), itertools.cycle(players)):
            if (early := started + number * gap - time.perf_counter()) > 0:
                await asyncio.sleep(early)
            player.guess()
        await self.until(lambda: len(self.delays) == self.sent)
        return sorted(self.delays[before:])

    async def until(self, condition: Callable[[], bool]) -> None:
        """A verdict that is lost ends the benchmark here, with TimeoutError."""
        async with asyncio.timeout(PATIENCE_SECONDS):
            while not condition():  # noqa: ASYNC110
                await asyncio.sleep(0.02)


@asynccontextmanager
async def crowd_of(
    count: int, port: int, room_size: int, near: bool = True
) -> AsyncIterator[Crowd]:
    """Clients that are all in a round."""
    crowd, loop = Crowd(near), asyncio.get_running_loop()
    try:
        for number in range(count):
            transport, player = await loop.create_connection(
                lambda: Player(crowd), "127.0.0.1", port
            )
            crowd.players.append(player)
            who = {"name": f"player {number}", "room": f"room {number // room_size}"}
            transport.write(encode_frame({"type": "hello", "version": 1, **who}) + READY)
        await crowd.until(lambda: crowd.dealt >= count)
        yield crowd
    finally:
        for player in crowd.players:
            player.transport.abort()

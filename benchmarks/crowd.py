"""Generates load with many light clients. One in five of their guesses is valid."""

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
HEADER_SIZE = LENGTH.size
PEEK_SIZE = 20  # A message's type is within this many bytes of its start.
BUFFER = memoryview(bytearray(256 * 1024))
READY, PONG = encode_frame({"type": "ready"}), encode_frame({"type": "pong"})
random = Random(1)


@cache
def lexicon() -> Lexicon:
    return Lexicon(SHIPPED_WORDS.read_text().split(), BACKENDS[FASTEST])


@lru_cache(maxsize=256)
def words_on(rows: tuple[tuple[str, ...], ...]) -> list[str]:
    return list(solve(lexicon().fastest, Board(rows), 3))


def guesses(words: list[str], near_misses: bool) -> Iterator[str]:
    """Yield the board's words without end, each with four wrong guesses.

    The wrong guesses are words that are not on the board. With `near_misses`, three of them become
    a repeat, the word backward and the word jumbled. The last two have the right letters, so the
    server must follow a path to say what is wrong.
    """
    start = random.randrange(len(words))
    # Without a random position, all the players would be right at the same moment.
    valid_position = random.randrange(5)
    previous = "zzz"
    for index in itertools.count(start):
        word = words[index % len(words)]
        tries = random.choices(lexicon().words, k=4)
        if near_misses:
            tries[:3] = previous, word[::-1], word[1::2] + word[::2]
        tries = [previous if is_among(words, guess) else guess for guess in tries]
        tries.insert(valid_position, word)
        yield from tries
        previous = word


def is_among(words: list[str], word: str) -> bool:
    index = bisect_left(words, word)
    return words[index : index + 1] == [word]


class Player(asyncio.BufferedProtocol):
    """A client that saves CPU time by decoding only the messages that it acts on."""

    def __init__(self, crowd: "Crowd") -> None:
        self.crowd = crowd
        self.unread = bytearray()
        self.round_id: int | None = None
        self.sent_at: dict[int, float] = {}
        self.guesses_left = 0  # Each of these is sent as soon as the one before it is answered.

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
        while len(unread) >= HEADER_SIZE:
            end = HEADER_SIZE + LENGTH.unpack_from(unread)[0]
            if len(unread) < end:
                break
            # The type is matched as a msgpack string, whose first byte holds its length.
            start = bytes(unread[HEADER_SIZE : HEADER_SIZE + PEEK_SIZE])
            if b"\xa7verdict" in start:
                self.take_verdict(msgpack.unpackb(unread[HEADER_SIZE:end]))
            elif b"\xa5round" in start:
                dealt = msgpack.unpackb(unread[HEADER_SIZE:end])
                self.round_id = dealt["id"]
                rows = tuple(map(tuple, dealt["board"]))
                self.words = guesses(words_on(rows), self.crowd.near_misses)
                self.crowd.dealt += 1
            elif b"\xa7results" in start:
                self.round_id = None
                self.transport.write(READY)
            elif b"\xa4ping" in start:
                self.transport.write(PONG)
            del unread[:end]

    def take_verdict(self, verdict: dict[str, int]) -> None:
        self.crowd.delays.append(time.perf_counter() - self.sent_at.pop(verdict["id"]))
        if verdict["valid"]:
            self.crowd.valid += 1
        if self.guesses_left:
            self.guesses_left -= 1
            self.guess()


class Crowd:
    def __init__(self, near_misses: bool) -> None:
        self.near_misses = near_misses
        self.players: list[Player] = []
        self.delays: list[float] = []
        self.sent = self.valid = self.dealt = 0

    async def guess_at_full_speed(self, guesses_each: int) -> None:
        """Have each player guess again as soon as it is answered, and wait for the last verdict."""
        for player in self.players:
            player.guesses_left = guesses_each - 1
            player.guess()
        await self.until(lambda: len(self.delays) == self.sent)

    async def guess_on_schedule(self, every: float, seconds: float) -> list[float]:
        """Have each player guess at fixed times, answered or not. Return the delays, sorted."""
        players = random.sample(self.players, len(self.players))
        before = len(self.delays)
        gap = every / len(players)
        started = time.perf_counter()
        for number, player in zip(range(int(seconds / gap)), itertools.cycle(players)):
            seconds_early = started + number * gap - time.perf_counter()
            if seconds_early > 0:
                await asyncio.sleep(seconds_early)
            player.guess()
        await self.until(lambda: len(self.delays) == self.sent)
        return sorted(self.delays[before:])

    async def until(self, condition: Callable[[], bool]) -> None:
        """Wait for the condition. A lost verdict ends the benchmark here, with TimeoutError."""
        async with asyncio.timeout(PATIENCE_SECONDS):
            while not condition():  # noqa: ASYNC110
                await asyncio.sleep(0.02)


@asynccontextmanager
async def crowd_of(
    count: int, port: int, room_size: int, near_misses: bool = True
) -> AsyncIterator[Crowd]:
    """Connect `count` clients, and yield them once they are all in a round."""
    crowd = Crowd(near_misses)
    loop = asyncio.get_running_loop()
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

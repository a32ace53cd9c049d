"""Clients that ask as much of a server as they can, until they are stopped or the time is up.

Run as: nuisance.py KIND PORT. It prints a line when it is under way, and then one for each
repetition of its work.
"""

import asyncio
import itertools
import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress
from random import Random
from tempfile import TemporaryDirectory

from netboggle.client import Client
from netboggle.protocol.framing import Message, encode_frame
from netboggle.server.dictionary.wordlist import SHIPPED_WORDS

_LONGEST_SECONDS = 180
_HOST = "127.0.0.1"
_GAMES = ("boggle", "scrabble", "blocks")
_ALL_WILDCARDS = "****/****/****/****"
_CROWD = 250  # This is nearly all the connections that one address may have.
_UNDOS = 2_000


def report(text: object = "started") -> None:
    print(text, flush=True)


async def connect(port: int, name: str = "pest", **options: object) -> Client:
    return await Client.connect(_HOST, port, name=name, room="nuisance", games=_GAMES, **options)


async def configure(client: Client, **settings: object) -> bool:
    """Change the room's settings. Return False if the address has had its share of the solver."""
    client.send({"type": "configure", "settings": settings})
    return (await client.receive("configured", "error"))["type"] == "configured"


async def start_round(client: Client) -> Message:
    client.send({"type": "start"})
    return await client.receive("round")


class Deaf(asyncio.Protocol):
    """A client that reads all that it is sent, and spends no time on it."""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = transport
        self.may_write = asyncio.Event()
        self.may_write.set()

    def pause_writing(self) -> None:
        self.may_write.clear()

    def resume_writing(self) -> None:
        self.may_write.set()

    def send(self, *messages: Message) -> None:
        self.transport.write(b"".join(map(encode_frame, messages)))

    async def repeat(self, *messages: Message) -> None:
        """Send the messages again and again, as fast as the server reads them."""
        frames = b"".join(map(encode_frame, messages)) * 500
        while not self.transport.is_closing():
            await self.may_write.wait()
            self.transport.write(frames)
            await asyncio.sleep(0.25)


async def deaf_clients(port: int, count: int, *, room_each: bool = False) -> list[Deaf]:
    clients = []
    for number in range(count):
        _, client = await asyncio.get_running_loop().create_connection(Deaf, _HOST, port)
        room = f"nuisance {number}" if room_each else "nuisance"
        client.send({"type": "hello", "version": 1, "name": f"pest {number}", "room": room})
        clients.append(client)
    return clients


async def flood(port: int, count: int = 1) -> None:
    """Send guesses as fast as the server reads them."""
    clients = await deaf_clients(port, count, room_each=True)
    for client in clients:
        client.send({"type": "start"})
    report()
    guesses = [{"type": "guess", "word": "tees"}] * max(1, 100 // count)
    await asyncio.gather(*(client.repeat(*guesses) for client in clients))


async def crowd_flood(port: int) -> None:
    await flood(port, _CROWD)


async def crowd_chat(port: int) -> None:
    """Fill a room, and have everyone chat and ask for the list of rooms."""
    clients = await deaf_clients(port, _CROWD)
    report()
    messages = {"type": "chat", "text": "x" * 200}, {"type": "rooms"}
    await asyncio.gather(*(client.repeat(*messages) for client in clients))


async def rounds_with_bots(port: int, *, handicaps: bool = False, **settings: object) -> None:
    """Start a long round against eight bots and end it at once, so that they play it all."""
    client = await connect(port)
    await configure(client, time="60:00")
    for _ in range(8):
        client.send({"type": "add_bot", "level": "expert"})
    if handicaps:
        seats = ("pest", "Owl", "Fox", "Wren", "Hare", "Lynx", "Newt", "Mole", "Crow")
        for shortest, name in enumerate(seats, start=4):
            client.send({"type": "handicap", "player": name, "handicap": f"{shortest}+"})
    report()
    while True:
        if await configure(client, **settings):
            await start_round(client)
            client.done()
            report((await client.receive("results"))["possible_count"])
        else:
            await asyncio.sleep(0.5)


async def handicaps(port: int) -> None:
    await rounds_with_bots(port, handicaps=True, board=_ALL_WILDCARDS)


async def big_board(port: int) -> None:
    await rounds_with_bots(port, size="6x6", wildcards=3)


async def wildcards(port: int) -> None:
    """Play rounds on boards of wildcards. Each is solved anew, and has megabytes of results."""
    client = await connect(port)
    await configure(client, wildcards=16)
    while True:
        await start_round(client)
        client.guess("friend")
        client.done()
        report((await client.receive("results"))["possible_count"])


async def crowd_on_largest_board(port: int) -> None:
    """Have a full room start and end rounds on boards of 100x100."""
    client = await connect(port)
    others = await deaf_clients(port, _CROWD - 1)
    random = Random(1)
    report()
    while True:
        rows = ["".join(random.choices("eeeaaiioonrstldcmpug", k=100)) for _ in range(100)]
        if not await configure(client, board="/".join(rows)):
            continue
        for other in others:
            other.send({"type": "ready"})
        client.ready()
        await client.receive("round")
        for other in others:
            other.send({"type": "guess", "word": "tone"}, {"type": "done"})
        client.done()
        report((await client.receive("results"))["possible_count"])


async def hints(port: int) -> None:
    """Ask for hints on a board of wildcards."""
    client = await connect(port)
    await configure(client, board=_ALL_WILDCARDS, hints="on")
    await start_round(client)
    report()
    while True:
        client.send({"type": "hint"})
        report((await client.receive("hint"))["message"])


async def hopeless_guesses(port: int) -> None:
    """Guess words that take the longest to explain, on a large board of one letter."""
    [client] = await deaf_clients(port, 1)
    board = "/".join(["a" * 100] * 98 + ["c" * 100, "b" * 100])
    client.send({"type": "configure", "settings": {"board": board}}, {"type": "start"})
    report()
    await client.repeat({"type": "guess", "word": "a" * 40 + "b"})


async def many_words(port: int) -> None:
    """Find as many words as a round allows, and then come back for the results again and again."""
    client = await connect(port)
    await configure(client, board=_ALL_WILDCARDS, time="60:00")
    await start_round(client)
    words = [word for word in SHIPPED_WORDS.read_text().split() if 3 <= len(word) <= 16]
    for number, word in enumerate(Random(1).sample(words, 20_000), start=1):
        client.guess(word)
        await client.receive("verdict")
        if number == 19_000:
            report()
    while True:
        report((await client.receive("results"))["found_count"])
        await client.close()
        client = await connect(port, resume=client.welcome["token"])


async def ghosts(port: int) -> None:
    """Race again and again against the ghosts of eight programs that found words all at once."""
    players = [await connect(port, f"pest {number}") for number in range(8)]
    await configure(players[0], board=_ALL_WILDCARDS)
    words = [word for word in SHIPPED_WORDS.read_text().split() if len(word) == 8][:1_900]
    for player in players:
        player.ready()
    for player in players:
        await player.receive("round")
        for word in words:
            player.guess(word)
        player.done()
    await players[0].receive("results")
    report()
    while True:
        players[0].send({"type": "solo", "kind": "ghost", "of": 1})
        report((await players[0].receive("round", "error"))["type"])
        await asyncio.sleep(1)


async def loads(port: int) -> None:
    """Load a game of Scrabble that has had every undo it may, on a new connection each time."""
    with TemporaryDirectory() as keys:
        client = await connect(port, key_folder=keys)
        await configure(client, game="scrabble")
        client.send({"type": "share", "names": ["other"]})
        rack = (await start_round(client))["rack"]
        for _ in range(_UNDOS):
            client.move({"type": "swap", "tiles": rack[0]})
            client.move({"type": "undo"})
            await client.receive("verdict")
            await client.receive("verdict")
        client.send({"type": "save", "name": "long"})
        client.send({"type": "ping"})
        await client.receive("pong")
        report()
        while True:
            await client.close()
            client = await connect(port, key_folder=keys)
            client.send({"type": "load", "save": "long"})
            report((await client.receive("chat"))["text"])


async def long_race(port: int) -> None:
    """Make thousands of moves in a sliding-block race, and then take them back one by one."""
    client = await connect(port)
    await configure(client, game="blocks", puzzle="klotski")
    await start_round(client)
    slides = itertools.cycle([(8, "right"), (9, "left"), (8, "left"), (9, "right")])
    for block, way in itertools.islice(slides, 3_000):
        client.move({"type": "slide", "block": block, "way": way})
        assert (await client.receive("verdict"))["valid"]
    report()
    while True:
        client.move({"type": "undo"})
        report((await client.receive("verdict"))["message"])


KINDS: dict[str, Callable[[int], Awaitable[None]]] = {
    kind.__name__: kind
    for kind in (
        *(handicaps, big_board, wildcards, crowd_on_largest_board, hints, hopeless_guesses),
        *(many_words, ghosts, loads, long_race, flood, crowd_flood, crowd_chat),
    )
}


async def main(kind: str, port: str) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(_LONGEST_SECONDS):
            await KINDS[kind](int(port))


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))

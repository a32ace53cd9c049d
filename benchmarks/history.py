"""Times what reads and writes the history, at 500 stored rounds and at 50,000."""

import asyncio
import random
import statistics
import string
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Mapping
from contextlib import AsyncExitStack, closing
from datetime import date
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from measure import at_most
from servers import boggle_server

from netboggle.cli.arguments.game_flags import GAME_TYPES
from netboggle.client import Client
from netboggle.server.boggle.settings import Settings
from netboggle.server.boggle.solo_rounds import words_to_practise
from netboggle.server.store import Database, Store, accounts, bests, history, rivals, rounds
from netboggle.server.store.accounts import Account
from netboggle.server.store.database import transaction
from netboggle.server.store.player_record import PlayerRecord
from netboggle.server.store.records import Outcome, Performance

FEW, MANY = 500, 50_000
CROWD = 250
FLOODERS = 30
ANA = Account(1, "player 1")
DAILY = history.daily_name("boggle", date.today().isoformat(), "benchmark")
CATEGORIES = [{"rules": "standard", "size": f"{side}x{side}"} for side in range(3, 13)]

chance = random.Random(1)
WORDS = [
    "".join(chance.choices(string.ascii_lowercase, k=chance.randint(3, 9))) for _ in range(20_000)
]


def performance(game: str) -> Performance:
    words = chance.sample(WORDS, 12)
    details: dict[str, Any] = {"moves": 30, "seconds": 60.0, "hints": chance.randrange(2)}
    if game == "boggle":
        details = {"found": words, "missed": chance.sample(WORDS, 40)}
    elif game == "scrabble":
        details = {"plays": [[word, chance.randrange(90)] for word in words], "bingos": 1}
    category = chance.choice(CATEGORIES) if game == "boggle" else None
    score, percent = chance.randrange(101), chance.uniform(0, 100)
    return Performance(score, percent, words[0], details, category=category)


def ending(game: str, players: Iterable[int], daily: str | None = None) -> rounds.Ending:
    ids = {f"player {account}": account for account in players}
    outcome = Outcome(game, {name: performance(game) for name in ids}, True, True, daily)
    seconds = dict.fromkeys(ids, 180.0)
    return rounds.Ending(chance.getrandbits(60), game, outcome, ids, {}, seconds_played=seconds)


def fill(database: Database, game: str, count: int) -> None:
    """Store `count` rounds of Ana against one of `count / 5` others, who all play the daily."""
    people = max(CROWD, count // 5)
    with transaction(database):
        for account in range(1, people + 1):
            accounts.claim(database, [f"player {account}"], b"%d" % account)
            if game == "boggle":
                rounds.end(database, ending(game, [account], DAILY), time.time())
        for _ in range(count):
            rounds.end(database, ending(game, [ANA.id, chance.randint(2, people)]), time.time())


def compare(what: str, stores: Mapping[int, Store], job: Callable[[Store], object]) -> None:
    """Print the job's median time on each store. The stores take turns."""
    seconds: dict[int, list[float]] = {count: [] for count in stores}
    for _ in range(15):
        for count, store in stores.items():
            start = time.perf_counter()
            job(store)
            seconds[count].append(time.perf_counter() - start)
    few, many = (1000 * statistics.median(seconds[count]) for count in (FEW, MANY))
    at_most(2, many / few, f"{what}, {few:.2f} ms and {many:.2f} ms")


def query(job: Callable[..., object], *arguments: object) -> Callable[[Store], object]:
    return lambda store: store.run_blocking(job, *arguments)


def run_stats(flags: list[str], store: Store) -> None:
    program = Path(sys.executable).with_name("boggle")
    command = [str(program), "stats", *flags, "--data", str(store.path.parent)]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)


def missed_words(database: Database) -> object:
    return words_to_practise(Settings(), PlayerRecord(database, ANA, "boggle"))


def end_crowded_rounds(database: Database, game: str) -> None:
    """Time the commit that ends a crowded round, and the later ones that count its rivals."""
    database.execute("PRAGMA synchronous = NORMAL")  # This is how a server commits.
    first, later = [], []
    for _ in range(5):
        crowded = ending(game, range(1, CROWD + 1))
        start = time.perf_counter()
        with transaction(database):
            rounds.end(database, crowded, time.time())
        first.append(time.perf_counter() - start)
        while database.execute("SELECT 1 FROM crowded_rounds").fetchone():
            start = time.perf_counter()
            with transaction(database):
                rivals.count_some(database)
            later.append(time.perf_counter() - start)
    at_most(50, 1000 * statistics.median(first), f"{game}, ms to end a round of {CROWD} players")
    extra = 1000 * statistics.median(later)
    print(f"  and {extra:.1f} ms in each of the next {len(later) // len(first)} commits")


async def daily_beside_a_flood(folder: Path) -> None:
    async with boggle_server("--data", folder) as server, AsyncExitStack() as stack:

        async def connect(name: str, **options: Any) -> Client:
            client = await Client.connect("127.0.0.1", server.port, name=name, **options)
            return await stack.enter_async_context(client)

        seconds: dict[int, list[float]] = {0: [], FLOODERS: []}
        flooders = [await connect(f"flooder {number}") for number in range(FLOODERS)]
        for attempt in range(10):
            for count, times in seconds.items():
                player = await connect(f"bo {attempt} {count}", key_folder=folder / "keys")
                await server.settle()
                for flooder in flooders[:count]:
                    flooder.send({"type": "leaderboard"})
                start = time.perf_counter()
                player.send({"type": "solo", "kind": "daily"})
                await player.receive("welcome")
                times.append(time.perf_counter() - start)
                for flooder in flooders[:count]:
                    await flooder.receive("leaderboard")
    alone, beside = (1000 * statistics.median(times) for times in seconds.values())
    what = f"/daily takes {alone:.1f} ms; ms more behind {FLOODERS} leaderboards"
    at_most(50, beside - alone, what)


def measure_game(game: str, stores: Mapping[int, Store]) -> None:
    for count, store in stores.items():
        store.run_blocking(fill, game, count)
    compare(
        f"{game}, stats",
        stores,
        query(history.stats, ANA, game, GAME_TYPES[game].statistics, date.today()),
    )
    daily = DAILY if game == "boggle" else None
    compare(f"{game}, leaderboard", stores, query(history.leaderboard, game, "", daily))
    if game == "boggle":
        compare("practice's words", stores, query(missed_words))
        to_beat = query(bests.score_to_beat, ANA.id, game, CATEGORIES[0], 0)
        compare("the score to beat", stores, to_beat)
        compare("a ghost's round", stores, query(history.latest_round_number, ANA, game))
        compare("boggle stats NAME", stores, partial(run_stats, [ANA.name]))
        compare("boggle stats --leaders", stores, partial(run_stats, ["--leaders"]))
        asyncio.run(daily_beside_a_flood(stores[MANY].path.parent))
        stores[MANY].run_blocking(end_crowded_rounds, game)


def main() -> None:
    print(f"Times by the wall clock at {FEW} and {MANY:,} rounds, and their ratio")
    for game in GAME_TYPES:
        with (
            TemporaryDirectory() as folder,
            closing(Store(Path(folder, "few"))) as few,
            closing(Store(Path(folder, "many"))) as many,
        ):
            measure_game(game, {FEW: few, MANY: many})


if __name__ == "__main__":
    main()

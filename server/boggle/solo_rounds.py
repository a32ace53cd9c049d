"""Makes the rounds that are played in a room of one's own: daily, ghost and practice."""

import hmac
from dataclasses import dataclass, replace

from ...protocol.boggle.board import Board
from ...protocol.history import SoloKind
from ...protocol.messages import Id
from ...protocol.text import counted, printable
from ..dictionary.lexicon import Lexicon
from ..errors import InputError
from ..rooms.members import MOST_BOTS
from ..store import Database, Store, accounts, history, rounds
from ..store.accounts import Account
from ..workers.pool import WorkerPool
from .deal import make_board, read_board_and_rules
from .generation.constraints import BoardConstraints, Difficulty
from .generation.dice import StableRandom
from .generation.generator import ConstraintError, Generator
from .rules import STANDARD, Rules
from .settings import Settings
from .solo_spec import SoloSpec
from .statistics import most_missed

_DAILY_ORDER = BoardConstraints(difficulty=Difficulty.NORMAL)
_MOST_PLANTED = 6
_SECONDS_TO_PLANT = 0.03


@dataclass(frozen=True)
class SoloRound:
    board: Board
    rules: Rules
    solo_spec: SoloSpec


async def daily(
    workers: WorkerPool, store: Store, account: Account | None, day: str, name: str
) -> SoloRound:
    """The seed is the server's secret, so nobody can roll tomorrow's board at home."""
    seed = int.from_bytes(hmac.digest(store.daily_secret.encode(), day.encode(), "sha256")[:8])
    faces = await workers.run(None, make_board, _DAILY_ORDER, STANDARD, seed)
    counts = account and not await store.read(rounds.has_tried, account.id, name)
    title = f"daily {day}" + ("" if counts else ", not counted")
    return SoloRound(
        _DAILY_ORDER.shape.board(faces), STANDARD, SoloSpec(SoloKind.DAILY, title, name)
    )


def ghost_race(database: Database, account: Account | None, of: Id | None, daily: str) -> SoloRound:
    """`of` is a round's number, or a player, whose latest round is raced. `daily` is today's."""
    text, rival = "" if of is None else printable(str(of)).strip(), None
    if text.isdecimal() and len(text) < 20:
        number = int(text)
    else:
        rival = accounts.named(database, text) if text else account
        if rival is None:
            raise InputError("a guest has no rounds; name a player, or a round's number")
        number = history.latest_number(database, rival, "boggle")
    past = history.finished_round(database, number)
    if past.stored.game != "boggle":
        raise InputError(f"round {number} was {past.stored.game}, which has no ghosts")
    if past.daily == daily and not (account and rounds.has_tried(database, account.id, daily)):
        raise InputError("that was today's daily board; play it yourself first")

    events = past.stored.events
    joins = {event["player"]: event["joins"] for event in events if "joins" in event}
    ranking = [row["name"] for row in sorted(past.standings, key=lambda row: -row["score"])]
    people = [
        name
        for name in ranking
        if not joins[name]["bot"] and (rival is None or joins[name]["account"] == rival.id)
    ]
    finds: dict[str, list[tuple[float, str]]] = {name: [] for name in people[:MOST_BOTS]}
    for event in events:
        if "word" in event and event["player"] in finds:
            finds[event["player"]].append((event["at"], event["word"]))
    ghosts = {f"{name}'s ghost": words for name, words in finds.items() if words}
    if not ghosts:
        raise InputError(f"nobody found a word in round {number}")
    solo_spec = SoloSpec(SoloKind.GHOST, f"ghost of round {number}", ghosts=ghosts)
    return SoloRound(*read_board_and_rules(past.stored.dealt.deal), solo_spec)


async def practice(
    workers: WorkerPool,
    store: Store,
    account: Account | None,
    client_address: str,
    usual: Settings,
    seed: int,
) -> SoloRound:
    shape, rules = usual.order.shape, usual.rules
    missed = [row["word"] for row in await store.read(most_missed, account)] if account else []
    if not missed:
        raise InputError("no missed words are known yet; play a round first")
    faces, planted = await workers.run(
        client_address, plant_some, missed, BoardConstraints(shape), rules, seed
    )
    title = f"practice: {counted(len(planted), 'word')} you missed"
    return SoloRound(shape.board(faces), rules, SoloSpec(SoloKind.PRACTICE, title, planted=planted))


def plant_some(
    lexicon: Lexicon, words: list[str], order: BoardConstraints, rules: Rules, seed: int
) -> tuple[list[str], tuple[str, ...]]:
    """A board's faces, and those of `words` that it holds. The first have first claim."""
    chance, faces = StableRandom(seed), None
    for word in words:
        more = replace(order, hidden_words=(*order.hidden_words, word))
        try:
            faces, order = Generator(lexicon, more, rules).make(chance, _SECONDS_TO_PLANT), more
        except ConstraintError:  # It does not fit beside the others, or has left the word list.
            continue
        if len(order.hidden_words) == _MOST_PLANTED:
            break
    if faces is None:
        raise InputError("none of the words that you missed can go on this server's boards")
    return faces, order.hidden_words

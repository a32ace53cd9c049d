"""Makes the rounds for a private room: the daily board, a ghost race, practice and the clocks."""

import asyncio
import hashlib
import hmac
from dataclasses import dataclass, replace
from functools import partial

from ...protocol.boggle.board import Board
from ...protocol.history import SoloKind
from ...protocol.messages import Id
from ...protocol.text import counted, printable
from ..dictionary.lexicon import Lexicon
from ..errors import InputError
from ..game.interface import MAX_BOTS
from ..language import Language
from ..store.accounts import Account
from ..store.game_history import GameHistory
from ..store.history import FinishedRound
from ..store.player_record import PlayerRecord
from ..workers.pool import WorkerPool
from .deal import make_board, read_board_and_rules
from .generation.constraints import BoardConstraints, Difficulty
from .generation.dice import Shape, StableRandom
from .generation.generator import ConstraintError, Generator
from .play.clocks import TERMS, race_seconds
from .practice_words import worth_practising
from .rules import STANDARD, Rules
from .settings import Settings
from .solo_spec import SoloSpec
from .statistics import most_missed

_DAILY_SIZE = "4x4"
# Every race stores its ghosts' words again, so together they have only this many.
_MAX_GHOST_WORDS = 2_000
_MISSED_WORDS_CONSIDERED = 5_000
_MAX_PLANTED = 6
_SECONDS_TO_PLANT_A_WORD = 0.03


@dataclass(frozen=True)
class SoloRound:
    board: Board
    rules: Rules
    spec: SoloSpec


async def daily(
    workers: WorkerPool,
    history: GameHistory,
    account: Account | None,
    language: Language,
    day: str,
    daily_name: str,
) -> SoloRound:
    # The seed comes from the server's secret, so nobody can roll tomorrow's board at home.
    # It also comes from the name, so that two dailies which are ranked apart have two boards.
    digest = hmac.digest(history.daily_secret.encode(), daily_name.encode(), "sha256")
    seed = int.from_bytes(digest[:8])
    constraints = BoardConstraints(Shape.parse(_DAILY_SIZE, language), difficulty=Difficulty.NORMAL)
    faces = await workers.run(None, make_board, constraints, STANDARD, seed)
    title = f"daily {day}"
    if account is None or await history.has_tried(account, daily_name):
        title += ", not counted"
    board = constraints.shape.board(faces)
    await history.note_daily_board(daily_name, _board_key(board))
    return SoloRound(board, STANDARD, SoloSpec(SoloKind.DAILY, title, daily_name))


async def ghost_race(
    history: GameHistory, account: Account | None, of: Id | None, day: str
) -> SoloRound:
    """Make a race against a past round.

    `of` is the round's number, or the name of a player whose latest round it is. If it is None,
    the player races their own latest round.
    """
    text = "" if of is None else printable(str(of)).strip()
    rival = None
    if text.isdecimal() and len(text) < 20:
        number = int(text)
    else:
        rival = await history.account_named(text) if text else account
        if rival is None:
            raise InputError("a guest has no rounds; name a player, or a round's number")
        number = await history.latest_round_number(rival)
    past = await history.finished_round(number)
    if past.stored.game != "boggle":
        raise InputError(f"round {number} was {past.stored.game}, which has no ghosts")
    # A crowded round has many events, and a large board's words take a while to decompress.
    race = await asyncio.to_thread(_race_against, past, rival, account)
    await check_not_untried_daily(history, account, past, race.board, day)
    return race


async def check_not_untried_daily(
    history: GameHistory, account: Account | None, past: FinishedRound, board: Board, day: str
) -> None:
    """Raise InputError if a past round had today's daily board, which the player has not tried."""
    # Any round may have had the daily board: a race against one's own ghost, for example.
    dailies = await history.dailies_played_on(_board_key(board))
    for name in [past.daily, *dailies]:
        if name is None or not history.is_daily_of(day, name):
            continue
        if account is None or not await history.has_tried(account, name):
            raise InputError("that was today's daily board; play it yourself first")


def _board_key(board: Board) -> str:
    return hashlib.sha256(repr(board.rows).encode()).hexdigest()[:32]


def _race_against(past: FinishedRound, rival: Account | None, racer: Account | None) -> SoloRound:
    """Return the round with the rival as its ghost. With no rival, its best people are ghosts."""
    events = past.stored.events
    entries = {event["player"]: event["joins"] for event in events if "joins" in event}
    has_played = racer and any(entry["account"] == racer.id for entry in entries.values())
    if past.is_private and not has_played:
        raise InputError("that round was played in a locked room, so only its players can race it")
    people = []
    for row in sorted(past.standings, key=lambda row: -row["score"]):
        entry = entries[row["name"]]
        if not entry["bot"] and (rival is None or entry["account"] == rival.id):
            people.append(row["name"])
    finds: dict[str, list[tuple[float, str]]] = {name: [] for name in people[:MAX_BOTS]}
    for event in events:
        if "word" in event and event["player"] in finds:
            finds[event["player"]].append((event["at"], event["word"]))
    most = _MAX_GHOST_WORDS // max(1, len(finds))
    ghosts = {f"{name}'s ghost": words[:most] for name, words in finds.items() if words}
    if not ghosts:
        raise InputError(f"nobody found a word in round {past.number}")
    board, rules = read_board_and_rules(past.stored.deal.body)
    past_spec = SoloSpec.in_setup(past.stored.deal.setup)
    if past_spec and past_spec.kind in TERMS:
        rules = replace(rules, seconds=race_seconds(TERMS[past_spec.kind], events))
    spec = SoloSpec(
        SoloKind.GHOST, f"ghost of round {past.number}", ghosts=ghosts, is_private=past.is_private
    )
    return SoloRound(board, rules, spec)


async def against_the_clock(
    workers: WorkerPool, kind: str, client_address: str, settings: Settings, seed: int
) -> SoloRound:
    """Make a round for one of the solo clocks, on the board that `settings` give or a new one."""
    rules = replace(settings.rules, seconds=TERMS[kind].seconds)
    board = settings.given_board
    if board is None:
        # The results would give away the words that the host has hidden for everyone.
        constraints = replace(settings.constraints, hidden_words=())
        charged = None if settings.is_quick else client_address
        faces = await workers.run(charged, make_board, constraints, settings.rules, seed)
        board = constraints.shape.board(faces)
    return SoloRound(board, rules, SoloSpec(kind, title=kind))


async def practice(
    workers: WorkerPool,
    history: GameHistory,
    account: Account | None,
    client_address: str,
    usual: Settings,
    seed: int,
) -> SoloRound:
    """Make a board that holds some of the words that the player has missed."""
    words = await history.ask(account, partial(words_to_practise, usual)) if account else []
    if not words:
        raise InputError("no missed words are known yet; play a round first")
    shape = usual.constraints.shape
    faces, planted = await workers.run(
        client_address, plant_some, words, BoardConstraints(shape), usual.rules, seed
    )
    title = f"practice: {counted(len(planted), 'word')} you missed"
    spec = SoloSpec(SoloKind.PRACTICE, title, planted=planted)
    return SoloRound(shape.board(faces), usual.rules, spec)


def words_to_practise(usual: Settings, record: PlayerRecord) -> list[str]:
    missed = most_missed(record, _MISSED_WORDS_CONSIDERED)
    times_missed = {row["word"]: row["times"] for row in missed}
    return worth_practising(
        times_missed, usual.rules, usual.constraints.shape.size, record.alphabet
    )


def plant_some(
    lexicon: Lexicon, words: list[str], constraints: BoardConstraints, rules: Rules, seed: int
) -> tuple[list[str], tuple[str, ...]]:
    """Return a board's faces, and those of `words` that it holds. Earlier words are tried first."""
    random = StableRandom(seed)
    faces = None
    for word in words:
        with_word = replace(constraints, hidden_words=(*constraints.hidden_words, word))
        try:
            faces = Generator(lexicon, with_word, rules).make(random, _SECONDS_TO_PLANT_A_WORD)
        except ConstraintError:
            continue  # It does not fit beside the others, or it has left the word list.
        constraints = with_word
        if len(constraints.hidden_words) == _MAX_PLANTED:
            break
    if faces is None:
        raise InputError("none of the words that you missed can go on this server's boards")
    return faces, constraints.hidden_words

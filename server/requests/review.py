"""Handles a player's requests to see the results of a round in their history again."""

import asyncio
import zlib
from datetime import date

from ...protocol.alphabet import with_language
from ...protocol.framing import Message
from ...protocol.history import DailyResult, Review, ReviewRequest
from ...protocol.schema import parse
from ..backlog import Job
from ..errors import InputError
from ..game.interface import Round
from ..rooms.match import sum_by_team, team_standings
from ..steps import Steps
from ..store import bests, dailies, history, rounds
from ..store.accounts import Account
from ..store.database import Database
from ..store.game_history import GameHistory
from ..store.history import FinishedRound
from ..store.records import Entry, is_move, record_name
from .session import LastStep, Session

# The limits on a round's stored form. They allow about 30,000 words, and 50,000 events.
MAX_DEAL_BYTES = 192 * 1024
MAX_EVENT_BYTES = 4 * 1024 * 1024
# Each stored byte uses up this much of the client's rate, in seconds.
_COST_OF_A_DEAL_BYTE = 0.000_02
_COST_OF_AN_EVENT_BYTE = 0.000_002


async def review(session: Session, message: Message, now: float) -> LastStep:
    number = parse(ReviewRequest, message)["number"]
    account = session.visitor.account
    if account is None:
        raise InputError("a guest has no record")
    past, restored, reply = await _reopen(session, account, number)

    def send(_later: float) -> None:
        current = session.room.current
        if current and current.deal_id == past.stored.deal.id:
            raise InputError(f"round {number} has the answers to the round that is being played")
        session.reviewed_round = restored
        session.seat.send(reply)

    return send


async def daily_result(session: Session, message: Message, now: float) -> None:
    """Tell a player how their counted try at today's board went.

    It has none of the board's answers, so it can be sent even during a second try.
    """
    today = date.today()
    account, game, store = session.visitor.account, session.room.game, session.services.store
    reply = DailyResult(type="daily_result", day=today.isoformat())
    if account and game.solo:
        daily = await game.solo.daily_name(reply["day"])
        if number := await store.look_up(dailies.counted_try, account.id, daily):
            _, _, results = await _reopen(session, account, number)
            reply["score"] = results["score"]
            reply["found"] = results["found"]
            reply["level"] = results.get("level", "")
            record = record_name(game.name, game.alphabet)
            reply["streak"] = await store.look_up(bests.daily_streak, account.id, record, today)
    session.seat.send(with_language(reply, game.alphabet))


async def _reopen(
    session: Session, account: Account, number: int
) -> tuple[FinishedRound, Round, Message]:
    """Return a past round as it is stored, as it is restored, and as a `review` message."""
    store, lobby = session.services.store, session.services.lobby
    session.visitor.peer.charge(await store.read(_cost_of_opening, account, number))
    try:
        past = await store.read(history.finished_round, number)
        game = lobby.settings.games[past.stored.game]
        if game.name not in session.visitor.games:
            raise InputError(f"round {number} was {game.name}, which your client cannot show")
        if game.solo:
            day = date.today().isoformat()
            await game.solo.check_may_see(past, account, GameHistory(store, game.name), day)
        # A large board's words take a while to read, and that work cannot be sliced.
        restored = await asyncio.to_thread(game.restore_round, past.stored.deal)
        if not session.visitor.can_play_in(restored.alphabet):
            language = restored.alphabet.name
            raise InputError(f"round {number} was in {language}, which your client cannot show")
        reply = await lobby.backlog.run(
            Job("the request 'review'", _replay(restored, past, account))
        )
    except (LookupError, TypeError, ValueError, zlib.error):
        raise InputError(f"round {number} is damaged in the history") from None
    return past, restored, reply


def _cost_of_opening(database: Database, account: Account, number: int) -> float:
    """Return what the round costs of a client's rate. Raise InputError if it may not be opened."""
    size = rounds.size_in_record(database, account.id, number)
    if size is None:
        raise InputError(f"there is no round {number} in your history")
    if size.deal_bytes > MAX_DEAL_BYTES or size.event_bytes > MAX_EVENT_BYTES:
        raise InputError(
            f"round {number} is too large to open here; "
            f"boggle export --round {number}, on the server's machine, has its scores and words"
        )
    return size.deal_bytes * _COST_OF_A_DEAL_BYTE + size.event_bytes * _COST_OF_AN_EVENT_BYTE


def _replay(restored: Round, past: FinishedRound, account: Account) -> Steps[Message]:
    """Apply the round's events again, and return the `review` message for this player."""
    entries: dict[str, Entry] = {}
    for event in past.stored.events:
        if "joins" in event:
            restored.join(event["player"], event["joins"])
            entries[event["player"]] = event["joins"]
        elif is_move(event):
            restored.apply(event["player"], event)
        yield
    own_names = [name for name, entry in entries.items() if entry["account"] == account.id]
    name = own_names[0]

    # The history does not keep matches, so each total is the round's own score.
    scores = {row["name"]: row["score"] for row in past.standings}
    write_results = yield from restored.results(scores)
    results = {**(yield from write_results(name)), "round": past.stored.id}
    teams = {player: entry["team"] for player, entry in entries.items() if "team" in entry}
    if team_scores := sum_by_team(scores, teams):
        results["teams"] = team_standings(team_scores, totals=team_scores)
    dealt = restored.view(name, past.stored.id, past.stored.events[-1]["at"])
    own_fields = Review(
        type="review",
        number=past.number,
        ended=past.ended_at,
        name=name,
        bots={row["name"]: row["bot"] for row in past.standings if row["bot"]},
    )
    return {**results, **own_fields, "dealt": dealt}

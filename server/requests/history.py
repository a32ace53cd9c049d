"""Handles the requests for statistics."""

from datetime import date, timedelta

from ...protocol.framing import Message
from ...protocol.history import Best, BestRequest, HistoryRequest
from ...protocol.schema import parse
from ..errors import InputError
from ..game.interface import Game
from ..setting_values import one_of
from ..store import bests, history
from ..store.database import Database
from ..store.player_record import PlayerRecord
from ..store.records import record_name
from .session import Session


async def stats(session: Session, message: Message, now: float) -> None:
    game = _game_asked_about(session, message)
    account = session.visitor.account
    if account is None:
        raise InputError("a guest has no record")
    store = session.services.store
    reply = await store.read(
        history.stats, account, game.name, game.statistics, date.today(), game.alphabet
    )
    session.seat.send(reply)


async def puzzles(session: Session, message: Message, now: float) -> None:
    game = _game_asked_about(session, message)
    account = session.visitor.account
    if account is None:
        session.seat.send(game.list_puzzles(None))
        return

    def list_with_bests(database: Database) -> Message:
        return game.list_puzzles(PlayerRecord(database, account, game.name))

    session.seat.send(await session.services.store.look_up(list_with_bests))


async def leaderboard(session: Session, message: Message, now: float) -> None:
    game = _game_asked_about(session, message)
    today = date.today()
    day = today.isoformat()
    daily = await game.solo.daily_name(day) if game.solo else None
    store = session.services.store
    reply = await store.read(history.leaderboard, game.name, day, daily, game.alphabet)
    if daily and (account := session.visitor.account):
        record = record_name(game.name, game.alphabet)
        reply["streak"] = await store.look_up(bests.daily_streak, account.id, record, today)
    session.seat.send(reply)


async def best(session: Session, message: Message, now: float) -> None:
    """Tell a player what they have to beat in the running round, or had to in their last one."""
    round_id = parse(BestRequest, message)["round"]
    reply = Best(type="best", round=round_id, score=None)
    known = (session.room.latest_round, session.seat.last_round)
    recorded = next((each for each in known if each and each.id == round_id), None)
    account = session.visitor.account
    if recorded and account and (player := recorded.name_of(account.id)):
        store, game = session.services.store, recorded.record_name
        category = recorded.round.category(player)
        if daily := recorded.round.daily_name:
            day_before = bests.day_of(daily) - timedelta(days=1)
            earlier = await store.look_up(bests.days_in_a_row, account.id, game, day_before)
            reply["streak"] = earlier + 1
            if await store.look_up(bests.is_second_try, account.id, daily, recorded.id):
                category = None
        if category:
            reply["score"] = await store.look_up(
                bests.score_to_beat, account.id, game, category, recorded.id
            )
    session.seat.send(reply)


def _game_asked_about(session: Session, message: Message) -> Game:
    """Return the room's own game, which has the room's language, unless another is named."""
    own, games = session.room.game, session.room.settings.games
    name = one_of(parse(HistoryRequest, message).get("game") or own.name, games)
    return own if name == own.name else games[name]

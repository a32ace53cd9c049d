"""Handles the requests for statistics."""

from datetime import date

from ...protocol.framing import Message
from ...protocol.history import HistoryRequest
from ...protocol.schema import parse
from ..errors import InputError
from ..game.interface import Game
from ..setting_values import one_of
from ..store import history
from .session import Session


async def stats(session: Session, message: Message, now: float) -> None:
    game = _game_asked_about(session, message)
    account = session.visitor.account
    if account is None:
        raise InputError("a guest has no record")
    store = session.services.store
    session.seat.send(await store.read(history.stats, account, game.name, game.statistics))


async def leaderboard(session: Session, message: Message, now: float) -> None:
    game = _game_asked_about(session, message)
    day = date.today().isoformat()
    daily = game.solo.daily_name(day) if game.solo else None
    session.seat.send(await session.services.store.read(history.leaderboard, game.name, day, daily))


def _game_asked_about(session: Session, message: Message) -> Game:
    games = session.room.settings.games
    name = parse(HistoryRequest, message).get("game") or session.room.game.name
    return games[one_of(name, games)]

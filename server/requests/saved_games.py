"""Handles the requests that save, list, load and forget games."""

import asyncio

from ...protocol.framing import Message
from ...protocol.saves import AUTOSAVE, Save, SaveChoice, Saves
from ...protocol.schema import parse
from ...protocol.text import name_key
from ..backlog import Job
from ..errors import InputError
from ..rooms import saved_rounds
from ..rooms.names import clean_text
from ..rooms.seat import Seat
from ..store import saves
from .session import LastStep, Session

_MAX_NAME_LENGTH = 40
# Playing an event again uses up this much of the client's rate, in seconds.
_COST_OF_AN_EVENT = 0.0002


async def save(session: Session, message: Message, now: float) -> None:
    current = session.room.round_to_save(session.seat)
    name = clean_text(parse(Save, message)["name"], _MAX_NAME_LENGTH)
    if not name or name_key(name) == AUTOSAVE:
        raise InputError("give the save a name of your own")
    account = account_of(session.seat)
    # The round is copied first, because the others may move while the store is asked.
    change = current.named_save(name)

    async def save_if_there_is_space() -> None:
        if not await session.services.store.look_up(saves.has_space, account, change):
            raise InputError(f"you have {saves.MAX_NAMED_SAVES} saved games; /forget one first")
        session.room.save(session.seat, change)

    # It is shielded so that the game is saved even if the client hangs up without waiting.
    await asyncio.shield(save_if_there_is_space())


async def load(session: Session, message: Message, now: float) -> LastStep:
    """Ask to load a save. A request that names none agrees to another player's."""
    replayed = None
    if message.get("save"):
        account = account_of(session.seat)
        choice = parse(SaveChoice, message)["save"]
        saved = await session.services.store.read(saves.load, account, choice)
        session.visitor.peer.charge(_COST_OF_AN_EVENT * len(saved.events))
        lobby = session.services.lobby
        steps = saved_rounds.replay(saved, lobby.settings.games, lobby.journal)
        replayed = await lobby.backlog.run(Job("the request 'load'", steps))
    return lambda later: session.room.ask_to_load(session.seat, replayed, later)


async def list_saves(session: Session, message: Message, now: float) -> None:
    account = session.visitor.account
    if account is None:
        session.seat.send(Saves(type="saves", saves=[]))
    else:
        session.seat.send(await session.services.store.read(saves.listing, account.id))


async def forget(session: Session, message: Message, now: float) -> None:
    account = session.visitor.account
    if account is None:
        raise InputError("a guest has no record")
    store = session.services.store
    session.seat.send(
        await store.write(saves.forget, account.id, parse(SaveChoice, message)["save"])
    )


def account_of(seat: Seat) -> int:
    """Return the account that holds the seat's saves. Raises InputError for a guest."""
    if seat.account is None:
        raise InputError("saved games are kept under a player's key, and you play as a guest")
    return seat.account

"""What a client can ask of the store."""

from datetime import date

from ...protocol.framing import Message
from ...protocol.history import LookUp
from ...protocol.saves import Pick, Saves
from ...protocol.schema import parse
from ..errors import InputError
from ..rooms.room import Room
from ..setting_values import one_of
from ..store import history, saves
from ..store.accounts import Account

TYPES = frozenset({"stats", "leaderboard", "saves", "forget"})


async def answer(room: Room, account: Account | None, request: Message) -> Message:
    store, games = room.services.store, room.settings.games
    game = games[one_of(parse(LookUp, request).get("game") or room.game.name, games)]
    match request["type"], account:
        case "leaderboard", _:
            day = date.today().isoformat()
            return await store.read(history.leaderboard, game.name, day, game.daily_name(day))
        case "saves", None:
            return Saves(type="saves", saves=[])
        case "saves", Account(id=owner):
            return await store.read(saves.listing, owner)
        case "forget", Account(id=owner):
            return await store.write(saves.forget, owner, parse(Pick, request)["save"])
        case "stats", Account() as player:
            return await store.read(history.stats, player, game.name, game.digest)
    raise InputError("a guest has no record")

"""Finds the schema of any message that a server sends."""

from typing import Any

from .blocks import messages as blocks
from .boggle import messages as boggle
from .framing import Message
from .history import Best, DailyResult, Leaderboard, Review, Stats
from .identity import Challenge
from .messages import (
    DEFAULT_GAME,
    Chat,
    Definition,
    Error,
    Marks,
    Paused,
    RoomDetails,
    Rooms,
    Roster,
    Welcome,
)
from .saves import Saves
from .scrabble import messages as scrabble

_SHARED: dict[str, Any] = {
    "challenge": Challenge,
    "welcome": Welcome,
    "roster": Roster,
    "room": RoomDetails,
    "rooms": Rooms,
    "chat": Chat,
    "paused": Paused,
    "marks": Marks,
    "definition": Definition,
    "stats": Stats,
    "best": Best,
    "leaderboard": Leaderboard,
    "review": Review,
    "daily_result": DailyResult,
    "saves": Saves,
    "error": Error,
}
_BY_GAME = {
    DEFAULT_GAME: boggle.FROM_SERVER,
    scrabble.GAME: scrabble.FROM_SERVER,
    blocks.GAME: blocks.FROM_SERVER,
}


def game_of(message: Message) -> str:
    """Return the name of the game that the message belongs to."""
    return str(message.get("game", DEFAULT_GAME))


def schema_of(message: Message) -> Any:
    """Return the message's schema, or None if this version has none for it."""
    if message["type"] in _SHARED:
        return _SHARED[message["type"]]
    return _BY_GAME.get(game_of(message), {}).get(message["type"])

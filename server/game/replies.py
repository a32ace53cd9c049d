"""The replies to a move, in a game whose messages name it."""

from ...protocol.framing import Message
from ...protocol.messages import Move
from ...protocol.schema import parse


class RefusalError(Exception):
    def __init__(self, reason: str, message: str) -> None:
        super().__init__(message)
        self.reason = reason


def refusal(game: str, move: Message, reason: str, why: str, **fields: object) -> Message:
    """`fields` are the game's own, for a verdict."""
    if move["type"] == "hint":
        return {"type": "hint", "game": game, "message": why}
    return {**acceptance(game, move, why, **fields), "valid": False, "reason": reason}


def acceptance(game: str, move: Message, message: str, **fields: object) -> Message:
    move_id = parse(Move, move).get("id")
    return {
        "type": "verdict",
        "game": game,
        "id": move_id,
        "valid": True,
        "message": message,
        **fields,
    }

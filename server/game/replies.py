"""Builds the replies to a move, mostly for the games whose messages have a `game` field."""

from ...protocol.framing import Message
from ...protocol.messages import Move
from ...protocol.schema import parse


class RefusalError(Exception):
    """A move breaks the rules. `reason` is for programs, and the message is for the player."""

    def __init__(self, reason: str, message: str) -> None:
        super().__init__(message)
        self.reason = reason


def acceptance(game: str, move: Message, message: str, **fields: object) -> Message:
    """Return the verdict on a valid move. `fields` are the game's own additions to it."""
    return {
        "type": "verdict",
        "game": game,
        "id": parse(Move, move).get("id"),
        "valid": True,
        "message": message,
        **fields,
    }


def with_move_id(hint: Message, move: Message) -> Message:
    """Return a hint with the `id` of the request for it, if that had one."""
    move_id = parse(Move, move).get("id")
    return hint if move_id is None else {**hint, "id": move_id}


def refusal(game: str, move: Message, reason: str, why: str, **fields: object) -> Message:
    """Return the verdict on a refused move, or the `hint` that says why there is none."""
    if move["type"] == "hint":
        return with_move_id({"type": "hint", "game": game, "message": why}, move)
    return {**acceptance(game, move, why, **fields), "valid": False, "reason": reason}

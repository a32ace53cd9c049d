"""The messages that the server may have missed, to be sent when the connection is back."""

from collections import deque

from ...protocol.errors import Code
from ...protocol.framing import Message

# These are safe to send twice, and have an answer. Any other message is sent at most once.
_REPEATABLE = frozenset({"move", "ping", "ready", "done", "configure"})
# One answer, which may be long in coming, does for any number of these. So one of each is kept.
_ANSWERED_TOGETHER = frozenset({"ready", "done"})


class ResendQueue:
    """Keeps each message, in the order of sending, until the server has answered it."""

    def __init__(self) -> None:
        self._messages: deque[Message] = deque()

    @property
    def move_count(self) -> int:
        return sum(1 for message in self._messages if _kind(message) == "move")

    def add(self, message: Message, *, was_sent: bool) -> None:
        """Keep a message if it is safe to repeat, or if it was neither sent nor kept before."""
        if _kind(message) in _ANSWERED_TOGETHER and message in self._messages:
            return
        if _kind(message) in _REPEATABLE or (not was_sent and message not in self._messages):
            self._messages.append(message)

    def take_all(self) -> deque[Message]:
        messages = self._messages
        self._messages = deque()
        return messages

    def confirm(self, answer: Message) -> Message | None:
        """Drop the messages that `answer` answers. If it is a verdict, return its move."""
        match answer:
            case {"type": "verdict"}:
                return self._drop_first("move", answer["id"])
            case {"type": "pong"}:
                self._drop_first("ping")
            case {"type": "configured"} | {"code": Code.BAD_SETTING | Code.NOT_HOST}:
                self._drop_first("configure")
            case {"type": "round"} | {"code": Code.DEAL_FAILED}:
                self._drop_all("ready")
            case {"type": "results"} | {"type": "welcome"} | {"code": Code.ROOM_FAULT}:
                self._drop_all("ready", "done")
        return None

    def _drop_first(self, kind: str, move_id: object = None) -> Message | None:
        for index, message in enumerate(self._messages):
            if _kind(message) == kind and message.get("id") == move_id:
                del self._messages[index]
                return message
        return None

    def _drop_all(self, *kinds: str) -> None:
        self._messages = deque(
            message for message in self._messages if message.get("type") not in kinds
        )


def _kind(message: Message) -> object:
    """Return "move" for any message that gets a verdict, and otherwise the message's type."""
    kind = message.get("type")
    if kind == "guess" or ("id" in message and kind != "hint"):
        return "move"
    return kind

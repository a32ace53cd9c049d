"""What the server may not have heard, and is to be sent when the connection is back."""

from collections import deque

from ...protocol.errors import Code
from ...protocol.framing import Message

# These are safe to send twice, and have an answer. Any other is sent at most once.
_REPEATABLE = frozenset({"move", "ping", "ready", "done", "configure"})


class ResendQueue:
    def __init__(self) -> None:
        self._messages: deque[Message] = deque()

    @property
    def move_count(self) -> int:
        return sum(_kind(message) == "move" for message in self._messages)

    def add(self, message: Message, *, was_sent: bool) -> None:
        if _kind(message) in _REPEATABLE or not (was_sent or message in self._messages):
            self._messages.append(message)

    def take_all(self) -> deque[Message]:
        messages, self._messages = self._messages, deque()
        return messages

    def confirm(self, answer: Message) -> Message | None:
        """Returns the move, if `answer` is the verdict on one."""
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
        self._messages = deque(each for each in self._messages if each.get("type") not in kinds)


def _kind(message: Message) -> object:
    """A move is whatever gets a verdict."""
    kind = message.get("type")
    return "move" if kind == "guess" or ("id" in message and kind != "hint") else kind

"""Verdicts, hints and chat, as lines on a screen."""

from collections.abc import Reversible
from itertools import islice
from typing import cast

from ...protocol.boggle.messages import Verdict
from ...protocol.framing import Message
from .. import phrases
from .text import Line, plain, wrapped


def newest_first(news: Reversible[Message], width: int, height: int) -> list[Line]:
    lines = (line for message in reversed(news) for line in lines_of(message, width))
    return list(islice(lines, max(0, height)))


def newest_last(news: Reversible[Message], width: int, height: int) -> list[Line]:
    lines = (line for message in reversed(news) for line in reversed(lines_of(message, width)))
    return list(islice(lines, max(0, height)))[::-1]


def lines_of(message: Message, width: int) -> list[Line]:
    if message["type"] == "chat":
        return wrapped(phrases.chat_line(message), width, "chat" if message["name"] else "faint")
    if message["type"] == "hint":
        return wrapped(f"? {message['message']}", width, "mark")
    if not message["valid"]:
        return [plain(f"✗ {phrases.refusal(cast(Verdict, message))}", "bad")]
    gain = f": {message['message']}" if "teammate" in message else f" +{message['points']}"
    return [[("good heading", f"✓ {message['word'].upper()}"), ("good", gain)]]

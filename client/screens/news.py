"""Verdicts, hints and chat, as lines on a screen."""

from collections.abc import Callable, Reversible
from itertools import islice

from ...protocol.framing import Message
from .. import phrases
from .text import Line, wrapped


def lines_of(message: Message, width: int) -> list[Line]:
    """A move that is accepted shows on the board."""
    if message["type"] == "chat":
        return wrapped(phrases.chat_line(message), width, "chat" if message["name"] else "faint")
    if message["type"] == "hint":
        return wrapped(f"? {message['message']}", width, "mark")
    return [] if message["valid"] else wrapped(f"✗ {message['message']}", width, "bad")


def newest_first(
    news: Reversible[Message],
    width: int,
    height: int,
    draw: Callable[[Message, int], list[Line]] = lines_of,
) -> list[Line]:
    lines = (line for message in reversed(news) for line in draw(message, width))
    return list(islice(lines, max(0, height)))


def newest_last(news: Reversible[Message], width: int, height: int) -> list[Line]:
    lines = (line for message in reversed(news) for line in reversed(lines_of(message, width)))
    return list(islice(lines, max(0, height)))[::-1]

"""Draws verdicts, hints and chat."""

from collections.abc import Callable, Iterable, Reversible

from ....protocol.framing import Message
from ... import phrases
from ..drawing.text import Line, wrapped


def draw_message(message: Message, width: int) -> list[Line]:
    """Draw one message. An accepted move gets no line, because it shows on the board."""
    if message["type"] == "chat":
        style = "chat" if message["name"] else "faint"
        return wrapped(phrases.chat_line(message), width, style)
    if message["type"] == "hint":
        return wrapped(f"? {message['message']}", width, "mark")
    if message["valid"]:
        return []
    return wrapped(f"✗ {message['message']}", width, "bad")


def with_hint_last(messages: Iterable[Message]) -> list[Message]:
    """Return the messages with a hint after any chat that followed it, so that it stays in view."""
    reordered = list(messages)
    own = [index for index, message in enumerate(reordered) if message["type"] != "chat"]
    if own and reordered[own[-1]]["type"] == "hint":
        reordered.append(reordered.pop(own[-1]))
    return reordered


def newest_first(
    messages: Reversible[Message],
    width: int,
    height: int,
    draw: Callable[[Message, int], list[Line]],
) -> list[Line]:
    """Draw the latest messages in at most `height` lines, with the newest at the top."""
    lines: list[Line] = []
    for message in reversed(messages):
        if len(lines) >= height:
            break
        lines += draw(message, width)
    return lines[:height]


def newest_last(messages: Reversible[Message], width: int, height: int) -> list[Line]:
    """Draw the latest messages in at most `height` lines, with the newest at the bottom."""
    lines: list[Line] = []
    for message in reversed(messages):
        if len(lines) >= height:
            break
        lines = draw_message(message, width) + lines
    return lines[-height:]

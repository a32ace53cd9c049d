"""Reads a visitor's input as lines.

A local terminal echoes and edits a line by itself. Over SSH that is left to the server's side.
"""

import asyncio
import codecs
import os
import re
from collections.abc import AsyncIterator

from wcwidth import iter_graphemes_reverse, wcswidth

from ...protocol.encoding import decode_line
from ...protocol.text import printable
from ..errors import ClientError
from .channel import Channel

MAX_TYPED_LENGTH = 1000
MAX_PIPED_BYTES = 16 * 1024
_SECONDS_AFTER_A_LINE = 0.002  # A short command can be much work, so others get a turn after it.
_BACKSPACES = ("\x7f", "\b")
_CTRL_D = "\x04"
_CTRL_U = "\x15"
_CTRL_W = "\x17"
# This is what an arrow or a function key sends.
_ESCAPE_SEQUENCE = re.compile(r"\x1b(\[[0-9;]*[@-~]|O.)")


async def piped_lines(channel: Channel) -> AsyncIterator[str]:
    """Yield the lines of a visitor who has no terminal. Raise ClientError if one is too long."""
    rest = b""
    after_return = False
    while data := await channel.read():
        # A CR LF may be split between two reads.
        text = rest + (data.removeprefix(b"\n") if after_return else data)
        after_return = data.endswith(b"\r")
        *lines, rest = re.split(rb"\r\n?|\n", text)
        for line in lines:
            yield decode_line(line)
            await asyncio.sleep(_SECONDS_AFTER_A_LINE)
        if len(rest) > MAX_PIPED_BYTES:
            raise ClientError(f"a line of the input is over {MAX_PIPED_BYTES:,} bytes long")
    if rest:
        yield decode_line(rest)


async def typed_lines(channel: Channel, *, echo: bool = True) -> AsyncIterator[str]:
    """Yield the lines that are typed at a terminal, until Ctrl-D."""
    decoder = codecs.getincrementaldecoder("utf-8")("ignore")
    line = ""
    previous_key = ""
    while data := await channel.read():
        shown_line = line
        for key in _ESCAPE_SEQUENCE.sub("", decoder.decode(data)):
            if key == _CTRL_D and not line:
                return
            if key == "\r" or (key == "\n" and previous_key != "\r"):
                channel.write(_echo(shown_line, line) + "\n" if echo else "\n")
                yield line
                await asyncio.sleep(_SECONDS_AFTER_A_LINE)
                shown_line = line = ""
            else:
                line = _edit(line, key)
            previous_key = key
        if echo:
            channel.write(_echo(shown_line, line))


def _echo(shown_line: str, line: str) -> str:
    """Return what to write to a terminal that shows one line, so that it shows the other."""
    kept = len(os.path.commonprefix([shown_line, line]))  # noqa: RUF071
    return "\b \b" * wcswidth(shown_line[kept:]) + line[kept:]


def _edit(line: str, key: str) -> str:
    """Return the line as it is after a key."""
    if key in _BACKSPACES:
        return line.removesuffix(next(iter_graphemes_reverse(line), ""))
    if key == _CTRL_U:
        return ""
    if key == _CTRL_W:
        return line[: line.rstrip().rfind(" ") + 1]
    if printable(key) == key and len(line) < MAX_TYPED_LENGTH:
        return line + key
    return line

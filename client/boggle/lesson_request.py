"""Turns what a host types after /lesson into a request."""

import os
import re

from ...protocol.framing import Message
from ..errors import UsageError
from ..files import PlayerFiles
from ..letter_keys import keys_of
from ..state import ClientState
from . import wording

# A server closes the connection for a frame that is too large, and its usual limit is 64 KiB.
# The rest of that is left for the file's name.
MAX_FILE_KIBIBYTES = 63
_MAX_SIZE = MAX_FILE_KIBIBYTES * 1024
# A slash, a tilde or an extension; or a lone word with a digit or an underscore, such as week3.
_FILE_NAME = re.compile(r".*([/\\~]|\.\w).*|\S*[0-9_]\S*")


def lesson_request(state: ClientState, argument: str) -> Message:
    """Read "off", a file's name or a list of words. Raise UsageError for a bad file."""
    if argument.lower() == "off":
        return {"type": "lesson"}
    keys = keys_of(state.room_alphabet)
    # Some keys, such as the ~ of n~, would otherwise be the sign of a file's name.
    as_letters = keys.convert(argument)
    if _FILE_NAME.fullmatch(as_letters) or (state.files and state.files.exists(argument)):
        files = state.require_files()
        data = _read(files, argument)
        return {"type": "lesson", "name": files.path(argument).name, "data": data}

    words = wording.split_guesses(argument, keys)
    data = "".join(f"{word}\n" for word in words).encode()
    if not data:
        raise UsageError("After /lesson, type a file's name, some words, or off.")
    if len(data) > _MAX_SIZE:
        raise UsageError("That is too many words for a lesson.")
    return {"type": "lesson", "name": "typed words", "data": data}


def _read(files: PlayerFiles, name: str) -> bytes:
    if os.path.isdir(files.path(name)):
        raise UsageError(f"{name} is a folder; name a file of words.")
    if not files.is_file(name):
        raise UsageError(f"There is no file {name}.")
    data = files.read(name, _MAX_SIZE)
    if data is None:
        raise UsageError(f"{name} is over {MAX_FILE_KIBIBYTES} KiB, too large to send.")
    if not data:
        raise UsageError(f"{name} is empty.")
    return data

"""Carries out /puzzle, which may name files on the player's own machine."""

import re

from ...protocol.blocks.messages import GAME
from ...protocol.blocks.numbers import MAX_MEBIBYTES
from ...protocol.blocks.own_puzzle import OwnPuzzle
from ...protocol.blocks.puzzle import PuzzleError
from ...protocol.encoding import EncodingError, content, decode
from ...protocol.framing import Message
from ..commands import split_quoted
from ..errors import UsageError
from ..files import PlayerFiles
from ..state import ClientState

# This is one word with a suffix. A puzzle drawn on the line has two words: its tray and its goal.
_FILE_NAME = re.compile(r"\S*\w\.[a-z]{2,4}")
_EXAMPLE = "/puzzle XXA/XX./... .../.XX/.XX NAME"


def choose_request(state: ClientState, puzzle: str) -> Message:
    settings = {"puzzle": puzzle}
    # A race's results, or one from the history, can be showing in a room of another game.
    if state.details and state.details["game"] != GAME:
        settings["game"] = GAME
    return {"type": "configure", "settings": settings}


def puzzle_names(state: ClientState) -> list[str]:
    """Return the grades and the shipped puzzles that the server offers."""
    settings = state.details["settings"] if state.details else []
    return next((each["choices"] for each in settings if each["key"] == "puzzle"), [])


def puzzle_request(state: ClientState, argument: str) -> Message:
    """Return the request for a puzzle that is named, or drawn on the line, or in the files."""
    files = state.files
    if files is None and _FILE_NAME.fullmatch(argument):
        raise UsageError(f"Files cannot be sent from here. Draw it: {_EXAMPLE}")
    if files is None or argument.lower() in puzzle_names(state):
        return choose_request(state, argument)
    names = [argument] if files.is_file(argument) else list(filter(None, split_quoted(argument)))
    if not any(map(files.is_file, names)) and not _FILE_NAME.fullmatch(argument):
        return choose_request(state, argument)
    if "puzzles" not in state.features:
        raise UsageError("This server is too old to take a puzzle of your own.")
    try:
        own = OwnPuzzle.from_files([_read_text(files, name) for name in names], names)
    except PuzzleError as error:
        raise UsageError(f"{error}.") from None
    return choose_request(state, own.to_line())


def _read_text(files: PlayerFiles, name: str) -> str:
    if not files.is_file(name):
        raise UsageError(f"There is no file {name}.")
    data = files.read(name, MAX_MEBIBYTES << 20)
    if data is None:
        raise UsageError(f"{name} is over {MAX_MEBIBYTES} MiB, too large for a puzzle.")
    try:
        text = decode(data)
    except EncodingError as error:
        raise UsageError(f"{name}: {error}.") from None
    if "\0" in text:
        raise UsageError(f"{name} is not a text file; save the puzzle as plain text.")
    return content(text)

"""Carries out the commands that name a file on the player's own machine."""

import os
from pathlib import Path

from ...protocol.encoding import EncodingError, decode
from ...protocol.framing import Message
from ...protocol.scrabble.layout import Layout, LayoutError
from ..errors import UsageError
from ..state import ClientState, GameFiles
from .view import ScrabbleView

_MAX_LAYOUT_MEBIBYTES = 1


def export_record(state: ClientState, name: str) -> list[str]:
    """Write the last finished game to a new file, as GCG."""
    record = state.last_finished_of(ScrabbleView).results["gcg"]
    try:
        with _path(name).open("x", encoding="utf-8", newline="\n") as file:
            file.write(record)
    except FileExistsError:
        raise UsageError(f"{name} exists already; give another name.") from None
    except OSError as error:
        raise UsageError(f"Cannot write {name}: {error.strerror}.") from None
    return [f"The game's record is in {name}."]


def layout_request(name: str) -> Message:
    """Return the request for the layout in a file or, if there is no file, for a built-in one."""
    path = _path(name)
    if not os.path.isfile(path):
        return {"type": "configure", "settings": {"layout": name}}
    try:
        if path.stat().st_size > _MAX_LAYOUT_MEBIBYTES << 20:
            raise UsageError(f"{name} is over {_MAX_LAYOUT_MEBIBYTES} MiB, too large for a layout.")
        layout = Layout.from_xml(decode(path.read_bytes()))
    except OSError as error:
        raise UsageError(f"Cannot read {name}: {error.strerror}.") from None
    except (EncodingError, LayoutError) as error:
        raise UsageError(f"{name}: {error}.") from None
    return {"type": "configure", "settings": {"layout": str(layout)}}


def save_game(state: ClientState, name: str) -> list[str]:
    _game_files(state).save(_path(name))
    return [f"Saved in {name}. To go on later: boggle scrabble --open {name}"]


def open_game(state: ClientState, name: str) -> list[str]:
    _game_files(state).open(_path(name))
    return []


def _game_files(state: ClientState) -> GameFiles:
    if state.files is None:
        raise UsageError("A file would hold every rack, so it is for local games. Use /save.")
    return state.files


def _path(name: str) -> Path:
    return Path(os.path.expanduser(name.strip("'\"")))

"""The commands that name a file on the player's own machine."""

import os
from pathlib import Path

from ...protocol.framing import Message
from ...protocol.scrabble.layout import Layout, LayoutError
from ..errors import UsageError
from ..view import GameFiles, View
from .view import ScrabbleView

_LARGEST_LAYOUT = 1024 * 1024


def export(view: View, name: str) -> list[str]:
    record, path = view.last_finished_of(ScrabbleView).results["gcg"], _path(name)
    try:
        with path.open("x", encoding="utf-8", newline="\n") as file:
            file.write(record)
    except FileExistsError:
        raise UsageError(f"{name} exists already; give another name.") from None
    except OSError as error:
        raise UsageError(f"Cannot write {name}: {error.strerror}.") from None
    return [f"The game's record is in {name}."]


def layout_change(name: str) -> Message:
    if not os.path.isfile(path := _path(name)):
        return {"type": "configure", "settings": {"layout": name}}  # It may be a shipped one.
    try:
        with path.open("rb") as file:
            layout = Layout.from_xml(file.read(_LARGEST_LAYOUT))
    except OSError as error:
        raise UsageError(f"Cannot read {name}: {error.strerror}.") from None
    except LayoutError as error:
        raise UsageError(f"{name}: {error}.") from None
    return {"type": "configure", "settings": {"layout": str(layout)}}


def save(view: View, name: str) -> list[str]:
    _game_files(view).save(_path(name))
    return [f"Saved in {name}. To go on later: boggle scrabble --open {name}"]


def open_saved(view: View, name: str) -> list[str]:
    _game_files(view).open(_path(name))
    return []


def _game_files(view: View) -> GameFiles:
    if view.files is None:
        raise UsageError("A file would hold every rack, so it is for local games. Use /save.")
    return view.files


def _path(name: str) -> Path:
    return Path(os.path.expanduser(name.strip("'\"")))

"""Carries out Scrabble's commands that name a file on the player's own machine."""

from ...protocol.encoding import EncodingError, decode
from ...protocol.framing import Message
from ...protocol.scrabble.layout import Layout, LayoutError
from ..errors import UsageError
from ..keeping import Document, choose_name, save_or_show, stem_for
from ..state import ClientState, LocalGame
from .view import ScrabbleView

_MAX_LAYOUT_MEBIBYTES = 1


def export_record(state: ClientState, typed_name: str) -> list[str]:
    """Keep the record of a finished game, as GCG."""
    finished = state.last_finished_of(ScrabbleView)
    name = choose_name(state, typed_name, stem_for(finished), ".gcg")
    document = Document("The game's record", finished.results["gcg"])
    return save_or_show(state, document, name, f"The game's record is in {name}.")


def layout_request(state: ClientState, name: str) -> Message:
    """Return the request for the layout in a file or, if there is no file, for a built-in one."""
    if state.files is None or not state.files.is_file(name):
        return {"type": "configure", "settings": {"layout": name}}
    data = state.files.read(name, _MAX_LAYOUT_MEBIBYTES << 20)
    if data is None:
        raise UsageError(f"{name} is over {_MAX_LAYOUT_MEBIBYTES} MiB, too large for a layout.")
    try:
        layout = Layout.from_xml(decode(data))
    except (EncodingError, LayoutError) as error:
        raise UsageError(f"{name}: {error}.") from None
    return {"type": "configure", "settings": {"layout": str(layout)}}


def save_game(state: ClientState, name: str) -> list[str]:
    _local_game(state).save(state.require_files().path(name))
    return [f"Saved in {name}. To go on later: boggle scrabble --open {name}"]


def open_game(state: ClientState, name: str) -> list[str]:
    _local_game(state).open(state.require_files().path(name))
    return []


def _local_game(state: ClientState) -> LocalGame:
    if state.local_game is None:
        raise UsageError("A file would hold every rack, so it is for local games. Use /save.")
    return state.local_game

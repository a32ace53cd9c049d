"""The sliding-block race's slash commands."""

from ..commands import DONE, Command, move_command
from ..state import ClientState
from . import wording
from .view import RaceView


def _show_tray(state: ClientState, _argument: str) -> list[str]:
    current = state.round_of(RaceView)
    return wording.tray_lines(current.puzzle, current.blocks)


COMMANDS = (
    DONE,
    Command("/hint", "the next move", request=lambda _: {"type": "hint"}),
    move_command("/undo", "take back a move", {"type": "undo"}),
    move_command("/restart", "take back every move", {"type": "undo", "all": True}),
    Command("/board", "the tray", answer=_show_tray, line_mode_only=True),
)

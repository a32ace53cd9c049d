"""The sliding-block race's slash commands."""

from ...protocol.blocks.messages import GAME
from ..commands import DONE, Command, move_command
from ..state import ClientState
from . import files, wording
from .view import RaceView

LIST_REQUEST = {"type": "puzzles", "game": GAME}


def _show_tray(state: ClientState, _argument: str) -> list[str]:
    current = state.round_of(RaceView)
    return wording.tray_lines(current.puzzle, current.blocks)


def _show_goal(state: ClientState, _argument: str) -> list[str]:
    return wording.goal_lines(state.round_of(RaceView).puzzle)


COMMANDS = (
    DONE,
    Command("/hint", "the next move", request=lambda _: {"type": "hint"}),
    move_command("/undo", "take back a move", {"type": "undo"}),
    move_command("/restart", "take back every move", {"type": "undo", "all": True}),
    Command("/board", "the tray", answer=_show_tray, line_mode_only=True),
    Command("/goal", "where the blocks must go", answer=_show_goal, line_mode_only=True),
    Command(
        "/puzzles",
        "the shipped ones, your best",
        request=lambda _: LIST_REQUEST,
        feature="puzzles",
        needs_round=False,
    ),
    Command(
        "/puzzle PUZZLE [GOAL]",
        "a name, or your own file",
        stateful_request=files.puzzle_request,
        suggest=files.puzzle_names,
        for_host=True,
        needs_round=False,
    ),
)

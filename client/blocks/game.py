"""Joins the race's parts into the `ClientGame` that the rest of the client uses."""

from collections.abc import Iterable, Mapping
from typing import cast

from ...protocol.blocks.messages import GAME, RoundMessage
from ...protocol.framing import Message
from ...protocol.history import Stats
from ..interface import ClientGame
from ..round_view import RoundView
from ..state import ClientState
from . import narration, notation, wording
from .commands import COMMANDS
from .view import RaceView


class ClientBlocks(ClientGame):
    name = GAME
    how_to_play = (
        "Slide the blocks around the tray until the marked place is filled.",
        "The fewest moves win. One block along any path is one move.",
        "Type /puzzles to see the puzzles, and your best at each.",
    )
    how_to_type = (notation.HOW_TO_MOVE, "Part several moves with commas. Or type one command:")
    commands = COMMANDS
    bare_commands = ("undo", "restart", "hint")
    move_noun = "move"
    progress_noun = "move"
    percent_of = "a perfect score"
    has_dependent_moves = True
    done_question = wording.GIVE_UP_QUESTION

    def read_round(self, message: Message, now: float) -> RaceView:
        return RaceView(cast(RoundMessage, message), now)

    def moves(self, state: ClientState, line: str) -> list[Message]:
        return notation.read_moves(state.round_of(RaceView), line)

    def narrate(self, state: ClientState, message: Message, now: float) -> Iterable[str]:
        return narration.narrate(state, message, now)

    def summary(self, state: ClientState, round_view: RoundView) -> list[str]:
        assert isinstance(round_view, RaceView)
        return wording.summary(round_view, state.name_in_round)

    def highlights(self, stats: Stats) -> Mapping[str, list[str]]:
        solved = stats.get("solved", 0)
        perfect = stats.get("perfect", 0)
        return {"Puzzles": [f"{solved:,} solved", f"{perfect:,} perfectly"]}

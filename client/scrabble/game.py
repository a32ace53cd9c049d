"""Joins Scrabble's parts into the `ClientGame` that the rest of the client uses."""

from collections.abc import Iterable, Mapping
from typing import cast

from ...protocol.framing import Message
from ...protocol.history import Stats
from ...protocol.scrabble.messages import GAME, RoundMessage
from ..interface import ClientGame
from ..round_view import RoundView
from ..state import ClientState
from . import narration, notation, wording
from .commands import COMMANDS
from .view import ScrabbleView


class ClientScrabble(ClientGame):
    name = GAME
    how_to_play = (
        "Take turns to lay words across or down, joined to those on the board.",
        "Two to four can play. /bot adds a bot, and /share a friend at this terminal.",
    )
    how_to_type = (
        "Rows are 1 to 15 and columns A to O. Type a move, in any case:",
        "  8H CAT (across), H8 CAT (down), or PLACE CAT 8 H V (row, column, H or V)",
        "  PLACE HELLO H (the first move, centred), SWAP ABC, PASS, EXIT",
        "A blank fills in for a letter that you lack; to choose one, add BLANK T.",
        "Or type one command:",
    )
    commands = COMMANDS
    bare_commands = ("hint", "undo", "redo", "yes", "no", "resign", "challenge")
    move_noun = "move"
    progress_noun = "point"
    percent_of = "the best plays"
    takes_turns = True
    has_dependent_moves = True

    def read_round(self, message: Message, now: float) -> ScrabbleView:
        return ScrabbleView(cast(RoundMessage, message), now)

    def moves(self, state: ClientState, line: str) -> list[Message]:
        return [notation.read_move(state.round_of(ScrabbleView), line)]

    def finishing_move(self) -> Message:
        return {"type": "resign", "everyone": True}

    def narrate(self, state: ClientState, message: Message, now: float) -> Iterable[str]:
        return narration.narrate(state, message, now)

    def summary(self, state: ClientState, round_view: RoundView) -> list[str]:
        assert isinstance(round_view, ScrabbleView)
        lines = wording.summary(round_view, state.name_in_round)
        is_playing = not round_view.results_message and not round_view.is_watching
        if is_playing and round_view.has_progress and state.has_account:
            if state.local_game:
                lines.append("To go on with it: boggle scrabble --load")
            else:
                lines.append(
                    "If all leave, it is saved. If others play on, you resign in two minutes."
                )
        return lines

    def highlights(self, stats: Stats) -> Mapping[str, list[str]]:
        plays = stats.get("best_plays", ())
        return {
            "Best plays": [f"{play['word'].upper()} {play['score']}" for play in plays],
            "Scores": [
                f"average {stats.get('mean_score', 0):.0f}",
                f"highest {stats.get('best_score', 0)}",
                f"bingos {stats.get('bingos', 0)}",
            ],
        }

"""Scrabble's part of the client."""

import re
from collections.abc import Iterable, Mapping
from typing import cast

from ...protocol.framing import Message
from ...protocol.history import Stats
from ...protocol.scrabble.messages import GAME, RoundMessage
from ..commands import Command, move_command
from ..interface import ClientGame
from ..round_view import RoundView
from ..view import View
from . import files, narration, notation, wording
from .view import ScrabbleView


def _share(names: str) -> Message:
    return {"type": "share", "names": re.split("," if "," in names else " ", names)}


def _save_names(view: View) -> list[str]:
    return [save["name"] for save in view.saves or ()]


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
    move_noun, progress_noun = "move", "point"
    percent_of = "the best plays"
    takes_turns = moves_build_up = True
    bare_commands = ("hint", "undo", "redo", "yes", "no", "resign")
    commands = (
        Command("/hint", "the highest-scoring play", lambda _: {"type": "hint"}),
        Command("/shuffle", "shuffle your rack", answer=narration.shuffle, key="c-r"),
        Command("/unseen", "the tiles still to come", answer=narration.unseen, key="c-t"),
        Command("/board", "the board", answer=narration.board, line_mode_only=True),
        Command("/rack", "your tiles", answer=narration.rack, line_mode_only=True),
        Command("/turns", "the game so far", answer=narration.turns, line_mode_only=True),
        Command("/score PLAY", "what it would score", answer=narration.score, line_mode_only=True),
        move_command("/undo", "back to your last turn", type="undo"),
        move_command("/redo", "forward again", type="redo"),
        move_command("/yes", "agree to an undo or redo", type="agree", yes=True),
        move_command("/no", "decline it", type="agree", yes=False),
        move_command("/resign", "give up this game", type="resign"),
        Command("/save NAME", "save on the server", lambda name: {"type": "save", "name": name}),
        Command("/saves", "your saved games", lambda _: {"type": "saves"}, needs_round=False),
        Command(
            "/forget SAVE",
            "delete a saved game",
            lambda save: {"type": "forget", "save": save},
            _save_names,
            needs_round=False,
        ),
        Command("/savefile FILE", "save a local game", answer=files.save),
        Command("/open FILE", "go on with one", answer=files.open_saved),
        Command("/export FILE", "a finished game, as GCG", answer=files.export),
        Command("/share [NAMES]", "others at this terminal", _share, needs_round=False),
        Command(
            "/load [SAVE]",
            "go on with one, or agree to",
            lambda save: {"type": "load", "save": save},
            _save_names,
            needs_round=False,
        ),
        Command(
            "/layout FILE",
            "your own premium squares",
            files.layout_change,
            for_host=True,
            needs_round=False,
        ),
    )

    def read_round(self, message: Message, now: float) -> ScrabbleView:
        return ScrabbleView(cast(RoundMessage, message), now)

    def moves(self, view: View, line: str) -> list[Message]:
        return [notation.read_move(view.round_of(ScrabbleView), line)]

    def last_move(self) -> Message:
        return {"type": "resign", "everyone": True}

    def tell(self, view: View, message: Message, now: float) -> Iterable[str]:
        return narration.tell(view, message, now)

    def summary(self, view: View, shown: RoundView) -> list[str]:
        assert isinstance(shown, ScrabbleView)
        is_kept = view.has_record and shown.is_under_way and not (shown.outcome or shown.watched)
        kept = ["To go on with it: boggle scrabble --load"]
        if not view.files:
            kept = ["If all leave, it is saved. If others play on, you resign in two minutes."]
        return wording.summary(shown, view.name) + kept * is_kept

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

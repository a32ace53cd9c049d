"""Joins Boggle's parts into the `ClientGame` that the rest of the client uses."""

from collections.abc import Iterable, Mapping
from typing import cast

from ...protocol.alphabet import Alphabet
from ...protocol.boggle.messages import RoundMessage
from ...protocol.framing import Message
from ...protocol.history import Stats
from ...protocol.text import printable
from ..interface import ClientGame
from ..round_view import RoundView
from ..state import ClientState
from . import daily, narration, wording
from .commands import COMMANDS
from .view import BoggleView


class ClientBoggle(ClientGame):
    name = "boggle"
    how_to_play = (
        "Spell words with tiles that touch, side by side or corner to corner.",
        "Use each tile once in a word. A * is any letter. Long words score most.",
    )
    how_to_type = ("Type words, any number on a line, or one command:",)
    commands = COMMANDS
    move_noun = "word"
    progress_noun = "word"
    percent_of = "the words"
    has_solo_rounds = True

    def read_round(self, message: Message, now: float) -> BoggleView:
        return BoggleView(cast(RoundMessage, message), now)

    def moves(self, state: ClientState, line: str) -> list[Message]:
        words = wording.split_guesses(line, state.letter_keys)
        return [{"type": "guess", "word": printable(word)} for word in words]

    def narrate(self, state: ClientState, message: Message, now: float) -> Iterable[str]:
        return narration.narrate(state, message, now)

    def summary(self, state: ClientState, round_view: RoundView) -> list[str]:
        assert isinstance(round_view, BoggleView)
        return wording.summary(state, round_view)

    def daily_lines(self, state: ClientState) -> list[str]:
        return daily.lines_to_paste(state)

    def highlights(self, stats: Stats) -> Mapping[str, list[str]]:
        upper = Alphabet.from_info(stats.get("language")).upper
        most_missed = stats.get("most_missed", ())
        return {
            "Best words": [upper(word) for word in stats.get("best_words", ())],
            "Most missed": [f"{upper(miss['word'])} x{miss['times']}" for miss in most_missed],
        }

"""Boggle's part of the client."""

import re
from collections.abc import Iterable, Mapping
from typing import cast

from ...protocol.boggle.messages import RoundMessage
from ...protocol.framing import Message
from ...protocol.history import SoloKind, Stats
from ...protocol.text import printable
from ..commands import DONE, Command, solo
from ..errors import UsageError
from ..interface import ClientGame
from ..round_view import RoundView
from ..view import View
from . import narration, wording
from .view import BoggleView
from .word_lists import LIST_NAMES


def _handicap(argument: str) -> Message:
    """A name may have spaces, so the handicap is known by its looks."""
    parts = re.fullmatch(r"(?i)(.+?)((?: (?:[0-9]+\+|x[0-9.]+|none))+)", argument)
    if not parts:
        raise UsageError("After the name, type 5+ for a shortest word, x2 for a factor, or none.")
    return {"type": "handicap", "player": parts[1], "handicap": parts[2]}


def _handicaps(view: View) -> list[str]:
    usual = view.details["handicaps"] if view.details else []
    return [f"{player['name']} {handicap}" for player in view.players for handicap in usual]


class ClientBoggle(ClientGame):
    name = "boggle"
    how_to_play = (
        "Spell words with tiles that touch, side by side or corner to corner.",
        "Use each tile once in a word. A * is any letter. Long words score most.",
    )
    how_to_type = ("Type words, any number on a line, or one command:",)
    move_noun = progress_noun = "word"
    percent_of = "the words"
    has_solo_rounds = True
    commands = (
        DONE,
        Command("/hint", "a tile, length or meaning", lambda _: {"type": "hint"}),
        Command("/rotate", "turn the board", answer=narration.rotate, key="c-r"),
        Command("/code", "this round's code", answer=narration.code),
        Command("/board", "the board", answer=narration.board, line_mode_only=True),
        Command(
            "/path WORD",
            "where a word lies on the board",
            answer=narration.path,
            line_mode_only=True,
        ),
        Command("/words", "your words", answer=narration.words, line_mode_only=True),
        Command(
            "/counts",
            "words found and possible, by length",
            answer=narration.counts,
            line_mode_only=True,
        ),
        Command(
            "/list NAME [TEXT]",
            f"the results' words that have TEXT: {', '.join(LIST_NAMES)}",
            answer=narration.word_list,
            line_mode_only=True,
        ),
        Command(
            "/define WORD",
            "what a word of the last round means",
            lambda word: {"type": "define", "word": word},
            line_mode_only=True,
        ),
        Command(
            "/daily", "today's board, one try", lambda _: solo(SoloKind.DAILY), needs_round=False
        ),
        Command(
            "/practice",
            "the words you keep missing",
            lambda _: solo(SoloKind.PRACTICE),
            needs_round=False,
        ),
        Command(
            "/ghost [NAME|ROUND]",
            "race a past round",
            lambda of: solo(SoloKind.GHOST, of),
            needs_round=False,
        ),
        Command(
            "/handicap NAME HOW",
            "5+ letters, or x2 points",
            _handicap,
            _handicaps,
            for_host=True,
            needs_round=False,
        ),
    )

    def read_round(self, message: Message, now: float) -> BoggleView:
        return BoggleView(cast(RoundMessage, message), now)

    def moves(self, view: View, line: str) -> list[Message]:
        return [{"type": "guess", "word": printable(word)} for word in wording.split_guesses(line)]

    def tell(self, view: View, message: Message, now: float) -> Iterable[str]:
        return narration.tell(view, message, now)

    def summary(self, view: View, shown: RoundView) -> list[str]:
        assert isinstance(shown, BoggleView)
        return wording.summary(shown)

    def highlights(self, stats: Stats) -> Mapping[str, list[str]]:
        missed = stats.get("most_missed", ())
        return {
            "Best words": [word.upper() for word in stats.get("best_words", ())],
            "Most missed": [f"{each['word'].upper()} x{each['times']}" for each in missed],
        }

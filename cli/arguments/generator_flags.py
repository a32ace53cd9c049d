"""The flags that say what kind of board to roll."""

import argparse

from ...protocol.boggle.board import MAX_SIDE, MAX_WORD_LENGTH
from ...server.boggle.generation.constraints import BoardConstraints, Difficulty
from ...server.boggle.generation.dice import Shape
from ...server.boggle.settings import Settings, hidden_words
from .flag_types import choice_from, flag_type, number_from
from .flags import language_of

_MAX_WORDS = 10**9


def add_generator_flags(parser: argparse.ArgumentParser, *, default_difficulty: str) -> None:
    add = parser.add_argument_group("rolled boards").add_argument

    def add_number(flag: str, highest: int, help_text: str) -> None:
        add(flag, type=number_from(0, highest), metavar="N", help=help_text)

    add(
        "--size",
        type=flag_type(Shape.parse),
        help="ROWSxCOLS, donut or cross (default: that of the rules)",
    )
    add(
        "--difficulty",
        type=choice_from(list(Difficulty)),
        metavar="|".join(Difficulty),
        help=f"how rich in common words (default: {default_difficulty})",
    )
    add_number("--wildcards", MAX_SIDE**2, "this many tiles stand for any letter")
    add_number("--min-words", _MAX_WORDS, "at least this many words")
    add_number("--max-words", _MAX_WORDS, "at most this many words")
    add(
        "--hide", action="append", metavar="WORD", help="this word is on the board; may be repeated"
    )
    add_number("--long-word", MAX_WORD_LENGTH, "some word has at least this many letters")
    add("--use-every-tile", action="store_true", help="every tile is part of some word")


def read_settings(flags: argparse.Namespace, default_difficulty: Difficulty) -> Settings:
    """Return the Boggle settings that the flags describe.

    A limit on the number of words already says how rich the board is to be, so it replaces the
    default difficulty.
    """
    language = language_of(flags)
    to_hide = ""
    if flags.hide:
        from ...client.letter_keys import keys_of  # This is late, because it loads the client.

        to_hide = keys_of(language.alphabet).convert(" ".join(flags.hide))
    if flags.min_words is not None or flags.max_words is not None:
        default_difficulty = Difficulty.ANY
    conditions = BoardConstraints(
        wildcards=flags.wildcards or 0,
        min_words=flags.min_words or 0,
        max_words=flags.max_words,
        hidden_words=hidden_words(to_hide, language.alphabet),
        long_word=flags.long_word or 0,
        use_every_tile=flags.use_every_tile,
        difficulty=Difficulty(flags.difficulty or default_difficulty),
    )
    return Settings(flags.rules, flags.size, conditions=conditions, language=language)

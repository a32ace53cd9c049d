"""The flags that more than one command has, and the types of their values."""

import argparse
import math
import os
from pathlib import Path

from ..server.dictionary import BACKENDS
from ..server.dictionary.wordlist import SHIPPED_WORDS, read_word_list
from ..server.errors import InputError
from .command import note

BOARD_HELP = "a file, a shipped board such as board2.txt, or letters such as FROO/YIES/L*NT/AERE"
_MAX_SECONDS = 24 * 60 * 60


def add_dictionary_flags(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("words")
    group.add_argument(
        "-d",
        "--dictionary",
        dest="backend",
        type=_backend,
        metavar="|".join(BACKENDS),
        default="simple",
        help="what holds the words: a sorted list (the default) or a De La Briandais trie",
    )
    group.add_argument(
        "--words", type=Path, default=SHIPPED_WORDS, metavar="FILE", help="your own word list"
    )
    group.add_argument("--no-names", action="store_true", help="leave out capitalised entries")
    group.add_argument(
        "--block",
        type=Path,
        action="append",
        default=[],
        metavar="FILE",
        help="words to leave out; may be given more than once",
    )


def _backend(text: str) -> str:
    if text.lower() not in BACKENDS:
        raise argparse.ArgumentTypeError(
            f"'{text}' is not one of {', '.join(BACKENDS)} (a word list goes after --words)"
        )
    return text.lower()


def read_words(flags: argparse.Namespace) -> list[str]:
    word_list = read_word_list(flags.words, no_names=flags.no_names, blocked=flags.block)
    for text in word_list.notes:
        note(text)
    return word_list.words


def add_qu_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--qu", action="store_true", help="read every Q on the board as Qu")


def add_board_argument(parser: argparse.ArgumentParser) -> None:
    """BOARD, which may also come as several rows without quotes, or after -b as for a server."""
    parser.add_argument(
        "rows", nargs="*", metavar="BOARD", help=f"{BOARD_HELP}; without it, you are asked"
    )
    parser.add_argument("-b", "--board", help=argparse.SUPPRESS)
    add_qu_flag(parser)


def board_argument(flags: argparse.Namespace) -> str | None:
    parts: list[str] = [*([] if flags.board is None else [flags.board]), *flags.rows]
    if len(parts) > 1 and any(map(os.path.exists, parts)):
        raise InputError("give one board at a time; if it has a *, put it in quotes")
    return " ".join(parts) if parts else None


def seconds(text: str) -> float:
    try:
        value = float(text)
    except ValueError:
        value = math.nan
    if not 0 <= value <= _MAX_SECONDS:
        raise argparse.ArgumentTypeError(
            f"'{text}' is not a number of seconds, 0 to {_MAX_SECONDS}"
        )
    return value


def whole_number(text: str, lowest: int, highest: int) -> int:
    if not (text.isdecimal() and len(text) < 10 and lowest <= int(text) <= highest):
        raise argparse.ArgumentTypeError(f"'{text}' is not a number from {lowest} to {highest}")
    return int(text)

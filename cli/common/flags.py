"""The flags that more than one command has, and the types of their values."""

import argparse
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from ...server import setting_values
from ...server.boggle.rules import RULES, STANDARD
from ...server.dictionary import BACKENDS, FASTEST, Backend
from ...server.dictionary.lexicon import Lexicon
from ...server.dictionary.wordlist import SENSITIVE_WORDS, WordList, read_word_list
from ...server.errors import InputError
from .runner import note

Value = TypeVar("Value")

MAX_PORT = 65535
BOARD_HELP = "a file, a shipped board such as board2.txt, or letters such as FROO/YIES/L*NT/AERE"
_BACKEND_NAMES = ("simple", "dlb", "packed")


def add_dictionary_flags(parser: argparse.ArgumentParser, default: str = FASTEST) -> None:
    group = parser.add_argument_group("words")
    group.add_argument(
        "-d",
        "--dictionary",
        dest="backend",
        type=_backend,
        metavar="|".join(_BACKEND_NAMES),
        default=default,
        help="what holds the words: a sorted list, a De La Briandais trie, or a flat trie in C "
        "(default: %(default)s)",
    )
    for flag, help_text in (
        ("--words", "your own word list, in place of the shipped one"),
        ("--add-words", "words to add"),
        ("--block", "words to leave out"),
    ):
        group.add_argument(
            flag,
            type=Path,
            action="append",
            default=[],
            metavar="FILE",
            help=f"{help_text}; may be given more than once",
        )
    group.add_argument(
        "--column",
        type=str.lower,
        metavar="NAME|N",
        help='the column of a table that has the words: its heading, its number, or "all"',
    )
    group.add_argument("--no-names", action="store_true", help="leave out capitalised entries")
    group.add_argument(
        "--allow-crude", action="store_true", help="add crude words to the shipped list"
    )
    group.add_argument(
        "--block-sensitive",
        action="append_const",
        dest="block",
        const=SENSITIVE_WORDS,
        help="leave out sexual anatomy and words that are mostly heard as rude",
    )


def _backend(text: str) -> Backend:
    """Return the backend that `text` names, or the fastest one if this install lacks that."""
    name = text.lower()
    if name not in _BACKEND_NAMES:
        raise argparse.ArgumentTypeError(
            f"'{text}' is not one of {', '.join(_BACKEND_NAMES)} (a word list goes after --words)"
        )
    if name not in BACKENDS:
        note(f"{name} needs the C kernel, which this install lacks; using {FASTEST}")
        name = FASTEST
    return BACKENDS[name]


def word_list_of(flags: argparse.Namespace) -> WordList:
    """Return the words that the flags call for, and print any notes about the word list."""
    word_list = read_word_list(
        *flags.words,
        added=flags.add_words,
        blocked=flags.block,
        no_names=flags.no_names,
        allow_crude=flags.allow_crude,
        column=flags.column or None,
    )
    for text in word_list.notes:
        note(text)
    return word_list


def read_lexicon(flags: argparse.Namespace) -> Lexicon:
    return Lexicon(word_list_of(flags).words, flags.backend)


def add_qu_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--qu", action="store_true", help="read every Q on the board as Qu")


def add_rules_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--rules",
        type=flag_type(lambda text: RULES[setting_values.one_of(text, RULES)]),
        default=STANDARD,
        metavar="NAME",
        help=f"{', '.join(RULES)} (default: {STANDARD.name})",
    )


def flag_type(read: Callable[[str], Value]) -> Callable[[str], Value]:
    """Wrap `read` as an argparse type, so that its InputError is reported with the flag's name."""

    def read_flag(text: str) -> Value:
        try:
            return read(text)
        except InputError as error:
            raise argparse.ArgumentTypeError(str(error)) from None

    return read_flag


def number_from(lowest: int, highest: int) -> Callable[[str], int]:
    """Return an argparse type for a whole number from `lowest` to `highest`, inclusive."""
    return flag_type(lambda text: setting_values.whole_number(text, lowest, highest))


seconds = flag_type(setting_values.seconds)

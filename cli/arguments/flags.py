"""The flags that more than one command has."""

import argparse
import sys
from functools import partial
from pathlib import Path

from ...protocol.text import printable
from ...server import setting_values
from ...server.boggle.rules import RULES, STANDARD
from ...server.dictionary import BACKENDS, FASTEST, Backend
from ...server.dictionary.lexicon import Lexicon
from ...server.dictionary.wordlist import SENSITIVE_WORDS, WordList, read_word_list
from ...server.errors import InputError
from ...server.language import Language, english, find_language
from ..common.runner import note
from .flag_types import flag_type

BOARD_HELP = "a file, a shipped board such as board2.txt, or letters such as FROO/YIES/L*NT/AERE"
_BACKEND_NAMES = ("simple", "dlb", "packed")
_ONLY_ENGLISH = "Scrabble is played only in English"


def add_dictionary_flags(
    parser: argparse.ArgumentParser, default: str = FASTEST, *, for_scrabble: bool = False
) -> None:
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
    group.add_argument(
        "--language",
        type=flag_type(_english_only if for_scrabble else find_language),
        metavar="CODE",
        help=_ONLY_ENGLISH
        if for_scrabble
        else "de, en, es, fr, it, nl, pt, ru, or a language file",
    )
    for flag, help_text in (
        ("--words", "a word list to replace the usual one"),
        ("--add-words", "words to add"),
        ("--block", "words to leave out"),
    ):
        group.add_argument(
            flag,
            type=Path,
            action="append",
            default=[],
            metavar="FILE",
            help=f"{help_text}; may be repeated",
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


def add_language_flag(parser: argparse.ArgumentParser, help_text: str) -> None:
    """Add --language to a command that reads the history, and needs no words."""
    parser.add_argument("--language", type=flag_type(find_language), metavar="CODE", help=help_text)


def _english_only(text: str) -> Language:
    if not english().is_called(text):
        raise InputError(f"{_ONLY_ENGLISH}; other languages are for Boggle")
    return english()


def _backend(text: str) -> Backend:
    """Return the backend that `text` names, or the fastest one if this install lacks that."""
    name = text.lower()
    if name not in _BACKEND_NAMES:
        advice = setting_values.suggest(text, _BACKEND_NAMES) or " (a word list goes after --words)"
        raise argparse.ArgumentTypeError(
            f"'{text}' is not one of {', '.join(_BACKEND_NAMES)}{advice}"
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
        language=flags.language,
        progress=partial(_show_progress, flags.language),
    )
    for text in word_list.notes:
        note(text)
    return word_list


def _show_progress(language: Language, percent: int) -> None:
    """Say that a list is being built. Only a terminal is shown how far it has come."""
    text = printable(f"Building the {language.name} word list for its first use")
    if sys.stderr.isatty():
        print(f"\r{text}: {percent}%", end="\n" if percent == 100 else "", file=sys.stderr)
        sys.stderr.flush()
    elif percent == 0:
        note(f"{text}...")


def read_lexicon(flags: argparse.Namespace) -> Lexicon:
    return word_list_of(flags).lexicon(flags.backend)


def language_of(flags: argparse.Namespace) -> Language:
    """Return the language to play in. `flags.language` is None unless the flag was given."""
    language: Language | None = flags.language
    return language or english()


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

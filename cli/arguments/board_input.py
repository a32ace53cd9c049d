"""Reads the BOARD argument of the commands that work on one board."""

import argparse
import os
from pathlib import Path

from ...protocol.boggle.board import Board
from ...server.boggle.formats.board_argument import load_board
from ...server.dictionary.lexicon import Lexicon
from ...server.dictionary.wordlist import SHIPPED_WORDS
from ...server.errors import InputError
from ..common.output_file import check_target
from .ask_board import ask_for_board
from .flags import BOARD_HELP, add_qu_flag, language_of, read_lexicon


def add_board_argument(parser: argparse.ArgumentParser, without_it: str = "you are asked") -> None:
    """Add BOARD. It may also be given as several unquoted rows, or after -b as for a server."""
    parser.add_argument(
        "rows", nargs="*", metavar="BOARD", help=f"{BOARD_HELP}; without it, {without_it}"
    )
    parser.add_argument("-b", "--board", help="the same as BOARD")
    add_qu_flag(parser)


def check_output(output: Path, flags: argparse.Namespace) -> None:
    """Raise InputError if `output` is a folder, is in a missing folder, or is an input file."""
    language = language_of(flags)
    of_language = (language.own_file, language.sources.file, language.sources.common_file)
    word_lists = (SHIPPED_WORDS, *flags.words, *flags.add_words, *flags.block)
    check_target(output, [board_argument(flags) or "", *word_lists, *filter(None, of_language)])


def board_and_lexicon(flags: argparse.Namespace) -> tuple[Board, Lexicon]:
    """Return the board and the lexicon that the flags name, asking for a board if they name none.

    The question comes last, so that an error in the flags never wastes a typed board.
    """
    board = given_board(flags)
    lexicon = read_lexicon(flags)
    return board or ask_for_board(lexicon.language, qu=flags.qu), lexicon


def given_board(flags: argparse.Namespace) -> Board | None:
    argument = board_argument(flags)
    if argument is None:
        return None
    return load_board(argument, qu=flags.qu, language=language_of(flags))


def board_argument(flags: argparse.Namespace) -> str | None:
    parts: list[str] = list(flags.rows)
    if flags.board is not None:
        parts.insert(0, flags.board)
    # The shell expands an unquoted * into the names of files.
    if len(parts) > 1 and any(map(os.path.exists, parts)):
        raise InputError("give one board at a time; if it has a *, put it in quotes")
    return " ".join(parts) if parts else None

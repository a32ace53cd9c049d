"""Reads the BOARD argument of the commands that work on one board."""

import argparse
import os
from pathlib import Path

from ...protocol.boggle.board import Board
from ...server.boggle.formats.board_argument import load_board
from ...server.dictionary.lexicon import Lexicon
from ...server.dictionary.wordlist import SHIPPED_WORDS
from ...server.errors import InputError
from .ask_board import ask_for_board
from .flags import BOARD_HELP, add_qu_flag, read_lexicon


def add_board_argument(parser: argparse.ArgumentParser) -> None:
    """Add BOARD. It may also be given as several unquoted rows, or after -b as for a server."""
    parser.add_argument(
        "rows", nargs="*", metavar="BOARD", help=f"{BOARD_HELP}; without it, you are asked"
    )
    parser.add_argument("-b", "--board", help=argparse.SUPPRESS)
    add_qu_flag(parser)


def check_output(output: Path, flags: argparse.Namespace) -> None:
    """Raise InputError if `output` is a folder, is in a missing folder, or is an input file."""
    if output.is_dir():
        raise InputError(f"cannot write to {output}, which is a folder; name a file in it")
    if not output.parent.is_dir():
        raise InputError(f"cannot write to {output}: there is no folder {output.parent}")
    word_lists = (SHIPPED_WORDS, *flags.words, *flags.add_words, *flags.block)
    for source in (_board_argument(flags) or "", *word_lists):
        if output.is_file() and os.path.isfile(source) and output.samefile(source):
            raise InputError(f"writing to {output} would overwrite an input; name another file")


def board_and_lexicon(flags: argparse.Namespace) -> tuple[Board, Lexicon]:
    """Return the board and the lexicon that the flags name, asking for a board if they name none.

    The question comes last, so that an error in the flags never wastes a typed board.
    """
    argument = _board_argument(flags)
    board = None if argument is None else load_board(argument, qu=flags.qu)
    lexicon = read_lexicon(flags)
    return board or ask_for_board(qu=flags.qu), lexicon


def _board_argument(flags: argparse.Namespace) -> str | None:
    parts: list[str] = list(flags.rows)
    if flags.board is not None:
        parts.insert(0, flags.board)
    # The shell expands an unquoted * into the names of files.
    if len(parts) > 1 and any(map(os.path.exists, parts)):
        raise InputError("give one board at a time; if it has a *, put it in quotes")
    return " ".join(parts) if parts else None

"""Reads a board from standard input: row by row from a person, or all at once from a pipe."""

import sys

from ...protocol.boggle.board import Board
from ...server.boggle.formats.board_text import check_rows, read_board
from ...server.errors import InputError
from ...server.language import Language
from ...server.textfile import read_stream
from ..common.runner import ask, note
from ..common.streams import is_terminal


def ask_for_board(language: Language, *, qu: bool) -> Board:
    if not is_terminal(sys.stdin):
        text = read_stream(
            sys.stdin.buffer, "standard input", "board", code_page=language.code_page
        )
        try:
            return read_board(text, qu=qu, language=language)
        except InputError as error:
            raise InputError(f"standard input: {error}") from None

    example = (
        "FROO" if language.is_english else language.alphabet.upper(language.alphabet.letters[:4])
    )
    note(f"Type the board one row at a time, such as {example}, and then an empty line.")
    note("A * is a wildcard and a . is a hole.")
    rows: list[str] = []
    while line := ask(f"Row {len(rows) + 1}: "):
        try:
            check_rows([*rows, line], language)
        except InputError as error:
            note(f"That will not do: {error}.")
        else:
            rows.append(line)
    return read_board("\n".join(rows), qu=qu, language=language)

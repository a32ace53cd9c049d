"""Reads a board from standard input: row by row from a person, or all at once from a pipe."""

import os
import sys

from ...protocol.boggle.board import Board
from ...server.boggle.formats.board_text import check_rows, read_board
from ...server.errors import InputError
from ...server.textfile import read_stream
from .runner import ask, note


def ask_for_board(*, qu: bool) -> Board:
    if not os.isatty(0):
        text = read_stream(sys.stdin.buffer, "standard input", "board")
        try:
            return read_board(text, qu=qu)
        except InputError as error:
            raise InputError(f"standard input: {error}") from None

    note("Type the board one row at a time, such as FROO, and then an empty line.")
    note("A * is a wildcard and a . is a hole.")
    rows: list[str] = []
    while line := ask(f"Row {len(rows) + 1}: "):
        try:
            check_rows([*rows, line])
        except InputError as error:
            note(f"That will not do: {error}.")
        else:
            rows.append(line)
    return read_board("\n".join(rows), qu=qu)

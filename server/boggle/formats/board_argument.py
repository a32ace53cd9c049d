"""Works out what a BOARD argument means: a path, a shipped board, or the letters themselves."""

import os
import re
from pathlib import Path

from ....protocol.boggle.board import Board
from ...errors import InputError
from ...textfile import SHIPPED, read_text
from .board_text import read_board

SHIPPED_BOARDS = SHIPPED / "boards"
_LONGEST_QUOTED = 40

# In a board, a dot is a hole and a slash ends a row. So only these patterns count as file names.
_FILE_NAME = re.compile(
    r"""
      (?i:\.(txt|text|csv|tsv|dat|md|json|xml|xlsx?|ods|board|brd))$    # a familiar ending
    | ^[^./]+\.[a-z]{2,5}$                                              # name.ending
    | ^[A-Za-z_-]+[0-9]+$                                               # board7
    | ^[/~] | \\ | ^\.\.?/.*[a-z]{2}                                    # a path
    """,
    re.VERBOSE,
)


def load_board(argument: str, *, qu: bool = False) -> Board:
    """Return the board that a command-line argument names or spells. Raise InputError if none."""
    shipped = {path.name: path for path in sorted(SHIPPED_BOARDS.glob("*.txt"))}
    shipped_path = shipped.get(argument) or shipped.get(f"{argument}.txt")
    if os.path.exists(argument):
        path = Path(argument)
    elif shipped_path:
        path = shipped_path
    elif _FILE_NAME.search(argument):
        raise InputError(
            f"there is no board file {argument}; check the name and folder, "
            f"or use a shipped board ({min(shipped)} to {max(shipped)})"
        )
    else:
        shown = argument if len(argument) <= _LONGEST_QUOTED else f"{argument[:_LONGEST_QUOTED]}..."
        return _read(argument, f'"{shown}" is neither a file nor a board', qu)
    return _read(read_text(path, "board"), argument, qu)


def _read(text: str, source: str, qu: bool) -> Board:
    """Read a board, and put `source` in front of any error message."""
    try:
        return read_board(text, qu=qu)
    except InputError as error:
        raise InputError(f"{source}: {error}") from None

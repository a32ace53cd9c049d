"""Works out what a BOARD argument means: a path, a shipped board, or the letters themselves."""

import os
import re
from pathlib import Path

from ....protocol.boggle.board import Board
from ....protocol.encoding import content
from ...errors import InputError
from ...language import Language, advice_on_script, english
from ...textfile import SHIPPED, as_text, read_bytes
from .board_text import read_board

SHIPPED_BOARDS = SHIPPED / "boards"
_LONGEST_QUOTED = 40

# In a board, a dot is a hole and a slash ends a row. So only these patterns count as file names.
_FILE_NAME = re.compile(
    r"""
      (?i:\.(txt|text|csv|tsv|dat|md|json|xml|xlsx?|ods|board|brd))$    # a familiar ending
    | ^[^./]+\.[a-z]{2,5}$                                              # name.ending
    | ^([^\W\d]|-)+[0-9]+$                                              # board7
    | ^[/~] | \\ | ^\.\.?/.*[a-z]{2}                                    # a path
    """,
    re.VERBOSE,
)


def load_board(argument: str, *, qu: bool = False, language: Language | None = None) -> Board:
    """Return the board that a command-line argument names or spells. Raise InputError if none."""
    language = language or english()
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
        return _read(argument, f'"{shown}" is neither a file nor a board', qu, language)
    text = as_text(read_bytes(path, "board"), str(path), "board", language.code_page)
    return _read(content(text), argument, qu, language)


def _read(text: str, source: str, qu: bool, language: Language) -> Board:
    """Read a board, and put `source` in front of any error message."""
    try:
        return read_board(text, qu=qu, language=language)
    except InputError as error:
        advice = advice_on_script(text, language.alphabet)
        raise InputError(f"{source}: {error}{advice}") from None

"""Reads lists of words as people keep them. docs/word-lists.md describes the shapes.

`parse_text` and `parse_sheets` turn text or rows into `Entries`, and touch no file. `read_entries`
gives them what a file holds. `text.py` decides whether a list has an entry on each line
(`lines.py`), several words on a line (`runs.py`), or columns (`table.py`).

A list is read by the shape that most of its lines have. So `ice cream` in a plain list is skipped,
though `cat 900` in a list of counts is the word CAT. Only a meaning after a dash or a colon is
clear enough to be read on a single line of a plain list.
"""

from .entries import Entries
from .files import read_entries
from .sheets import parse_sheets
from .text import parse_text

__all__ = ["Entries", "parse_sheets", "parse_text", "read_entries"]

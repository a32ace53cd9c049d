"""Reads lists of words as people keep them. docs/file-formats.md describes the shapes.

`parse` turns text or rows into `Entries`, and touches no file. It tells tables (`delimited`, then
`table`) from lists with an entry on each line (`lines`). `files` gives it what a file holds.

A list is read by the shape that most of its lines have. So `ice cream` in a plain list is skipped,
though `cat 900` in a list of counts is the word CAT.
"""

from .entries import Entries
from .files import read_entries
from .parse import parse_sheets, parse_text

__all__ = ["Entries", "parse_sheets", "parse_text", "read_entries"]

"""Finds the shape of a list's text, and turns it into entries. It touches no file."""

import re
import unicodedata
from collections import Counter
from functools import partial

from ....protocol.alphabet import Alphabet
from ....protocol.encoding import content
from ...errors import InputError
from ...language import Language, english
from .delimited import split_aligned, split_cells, split_words
from .entries import PADDING, Entries, are_words, bare, is_word, quoted
from .headings import heading_key
from .lines import loose_shape_of, read_lines, shape_of
from .majority import most, share
from .markers import has_marker
from .runs import is_all_words, read_runs, split_run
from .table import ALL_COLUMNS, Table

# A program that writes CSV puts no space after the comma that ends a cell.
_TYPED_COMMA = re.compile(r"[^\t,;|]*[,;] ")
# Another alphabet's code page, read as Windows-1252, gives words of accented letters only.
_GARBLED = re.compile(r"[\u00a8\u00b8\u00c0-\u00ff]{3,}")
# Zyzzyva marks a word that is new, or is in only one lexicon, as in "AAH# to exclaim".
_LEXICON_SYMBOLS = re.compile(r"^([A-Z]{2,15})[#+$^*]{1,3}(?!\S)", re.MULTILINE)
_LONGEST_LINE = 4_000_000  # A whole dictionary fits on one line, with commas and quotes.
_MIN_RUN_SHARE = 1 / 3  # Titles and a short last line may outnumber the runs of a short list.
_AS_MEANING = "read the rest of each line as a meaning; --column all would take it as words"
_NO_COLUMNS = "read a word and its meaning on each line; --column applies only to a table"
_EVERY_WORD = "read every word on each line; --column 1 would take only the first"


def parse_text(text: str, column: str | None = None, language: Language | None = None) -> Entries:
    """Return the entries of a list of any shape. Raise InputError if it is ambiguous or garbled.

    `column` is the heading or the number of a table's words, or "all". A list with one word on
    each line has no use for it.
    """
    language = language or english()
    # Once it is composed, a letter with an accent passes every test for a letter.
    text = unicodedata.normalize("NFC", content(text)).replace("\u00a0", " ")
    raw_lines = _LEXICON_SYMBOLS.sub(r"\1", text).splitlines()
    if max(map(len, raw_lines), default=0) > _LONGEST_LINE:
        raise InputError(f"it has a line of over {_LONGEST_LINE:,} characters; write a word a line")
    lines = [line for line in map(bare, raw_lines) if line]
    if are_words(lines, language.alphabet):
        # A plain list keeps every word, even "word" at its top, unless that is named as a heading.
        has_heading = column and lines and heading_key(lines[0]) == heading_key(column)
        entries = Entries(language.alphabet, lines[1:] if has_heading else lines)
    else:
        entries = _parse_shaped(raw_lines, lines, column, language)
    _check_not_garbled(entries)
    entries.is_blank = not any(line.strip(PADDING) for line in raw_lines)
    return entries


def _check_not_garbled(entries: Entries) -> None:
    for texts in (entries.words, [meaning.text for meaning in entries.meanings.values()]):
        if most(texts, _GARBLED.search):
            example = quoted(next(filter(_GARBLED.search, texts)))
            raise InputError(f"{example} looks like another alphabet, garbled; save it as UTF-8")


def _parse_shaped(
    raw_lines: list[str], lines: list[str], column: str | None, language: Language
) -> Entries:
    """Read a list that is not plain, trying the shapes from the most distinct to the least."""
    split = partial(split_run, language=language, loosely=column == ALL_COLUMNS)
    if share(lines, lambda line: len(split(line)) > 1) >= _MIN_RUN_SHARE:
        return read_lines([part for line in lines for part in split(line)], None, language)
    if shape := shape_of(lines, language.alphabet):
        entries = read_lines(lines, shape, language)
        if most(lines, lambda line: len(split_run(line, language, loosely=True)) > 2):
            entries.notes.append(_AS_MEANING)
        elif entries.meanings and column not in (None, "1"):
            entries.notes.append(_NO_COLUMNS)
        return entries
    loose_shape = loose_shape_of(lines, language.alphabet)
    is_typed = most(lines, _TYPED_COMMA.match)
    rows = split_cells(raw_lines, language)
    # In `cat a small pet, furry`, the comma belongs to the meaning.
    if rows and not (loose_shape and is_typed and not is_all_words(rows, language.alphabet)):
        return _parse_rows(rows, column, language, is_typed=is_typed)
    if rows := split_aligned(lines, language):
        return _parse_rows(rows, column, language, is_typed=True)
    if loose_shape and column != ALL_COLUMNS:
        return read_lines(lines, loose_shape, language)
    if rows := split_words(lines, language.alphabet):
        return _parse_rows(rows, column, language, is_typed=True)
    return read_lines(lines, None, language)


def _parse_rows(
    rows: list[list[str]], column: str | None, language: Language, *, is_typed: bool
) -> Entries:
    """Read rows of text as runs of words or as a table. `is_typed` means no program wrote them."""
    table = Table(rows, column, language)
    body = rows if table.has_headings else table.rows
    if table.has_clear_headings or not _are_runs(body, language.alphabet, is_typed=is_typed):
        return table.read()
    if column and column.isdecimal() and len(body) > 1:
        return table.read()
    entries = read_runs(body, language.alphabet)
    if not table.has_headings:
        entries.notes += table.notes()
    if len(body) > 1 and not column:
        entries.notes.append(_EVERY_WORD)
    return entries


def _are_runs(rows: list[list[str]], alphabet: Alphabet, *, is_typed: bool) -> bool:
    """Return whether the rows are lines of words, which do not stand in columns."""
    if len(rows) == 1 and sum(is_word(bare(cell), alphabet) for cell in rows[0]) > 2:
        return True
    if not is_all_words(rows, alphabet):
        return False
    if len(rows) == 1 or most(rows, lambda row: len(row) > 1 and has_marker(row[1].strip())):
        return True
    [(width, count)] = Counter(map(len, rows)).most_common(1)
    is_ragged = count < len(rows)
    return max(width, len(rows[0])) > 2 and (is_ragged or is_typed)

"""Reads lists whose lines are runs of words, such as `cat, act, scat`."""

import re

from ....protocol.alphabet import Alphabet
from ...language import Language
from .entries import Entries, are_words, bare, words_in
from .headings import Heading, heading_of
from .majority import share
from .markers import without_markers

_NUMBERED_LABEL = re.compile(r"[^\W\d_]+ [0-9]+")  # "Week 1"
_PHRASE = re.compile(r"[^\W\d_][\w'\u2019]* [\w'\u2019 ]+")  # "This week's spellings"
_NUMBERED_WORD = re.compile(r"[0-9]{1,4}[.)]\s*[^\W\d_]+")
_LAST_PAIR = re.compile(r"(?:^|\s)(?:and|or|&)\s+(?=\S+$)")  # "act and scat"
_PUNCTUATION = " .!'[]{}\u2018\u2019"
_MIN_WORD_SHARE = 2 / 3


def split_run(line: str, language: Language, *, loosely: bool) -> list[str]:
    """Return the words of a line that can only be a run, and any other line whole.

    Such lines are `1. cat 2. act` and `Week 1: cat, act`. Taken `loosely`, so are
    `Pets: cat, dog` and `go - went - gone`.
    """
    if line[0].isdecimal() and not _NUMBERED_WORD.sub("", line).strip():
        return _NUMBERED_WORD.findall(line)
    if loosely and are_words(line.split(" - "), language.alphabet):
        return line.split(" - ")
    label, colon, rest = line.partition(":")
    if colon and (loosely or _is_label_of_run(label, rest, language)):
        row = re.split("[,;]", rest)
        if is_all_words([row], language.alphabet):
            return _items([row])
    return [line]


def is_all_words(rows: list[list[str]], alphabet: Alphabet) -> bool:
    """Return whether nearly every cell holds a word."""
    return share(_items(rows), lambda item: words_in(item, alphabet)) >= _MIN_WORD_SHARE


def read_runs(rows: list[list[str]], alphabet: Alphabet) -> Entries:
    """Return every cell as an entry."""
    entries = Entries(alphabet)
    for item in _items(rows):
        entries.add(item)
    return entries


def _is_label_of_run(label: str, rest: str, language: Language) -> bool:
    """Return whether this is like `Words: cat, act`, and not an entry with its meaning."""
    if _NUMBERED_LABEL.fullmatch(label):
        return True
    if _PHRASE.fullmatch(label) and len(_items([rest.split(",")])) > 2:
        return True
    return "," in rest and label != "word" and heading_of(label, language) is Heading.WORD


def _items(rows: list[list[str]]) -> list[str]:
    starts, others = [], []
    for row in rows:
        cells = [cell for cell in map(bare, row) if cell]
        if len(cells) > 1:
            cells[-1:] = _LAST_PAIR.split(cells[-1])
        if cells:
            starts.append(cells[0])
            others.append(cells[1:])
    # Each line may have a marker, or each word may.
    items = [
        cell
        for start, rest in zip(without_markers(starts), others, strict=True)
        for cell in (start, *without_markers(rest))
    ]
    return [word for item in items if (word := bare(item.strip(_PUNCTUATION)))]

"""Looks up what words mean in definitions.zip. Nothing is read until a word is asked for.

Each member of the archive holds the words that start with the same two letters. Its lines, with
tabs between the fields, are WORD PART USES TEXT for a sense, and WORD PART BASE for an irregular
form. USES is how often that part of speech was seen in WordNet's sample texts.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from io import BytesIO
from zipfile import ZipFile

from ..textfile import SHIPPED

FILE = SHIPPED / "definitions.zip"
_MAX_SENSES = 3
_SHORTEST_BASE = 2
# A line has this many fields after its word.
_SENSE_FIELDS = 3
_IRREGULAR_FORM_FIELDS = 2

# These are the regular inflections of each part of speech. In each rule, the ending before the
# colon replaced the letters after it: "ies:y" leads from PONIES to PONY.
_ENDINGS = {
    "noun": "s: es: ies:y men:man",
    "verb": "s: es: ies:y ed:e ed: ied:y ing:e ing:",
    "adjective": "er:e er: est:e est: ier:y iest:y",
}
# WordNet often lacks words with these endings, but the base word's definition says enough.
_DERIVATIONS = {
    "adjective": "ly: ily:y ally: ly:le ness: iness:y",
    "verb": "ings:e ings: er:e er: ers:e ers:",
}

# WordNet has no pronouns and the like, and these would pass for forms of other words.
_NOT_INFLECTED = frozenset({"during", "her", "hers", "his", "ours", "this", "whether"})


@dataclass(frozen=True)
class Sense:
    base: str  # The word that is defined, which for an inflected form is its base word.
    part: str  # The part of speech.
    uses: int
    text: str


def member_name(word: str) -> str:
    """Return the name of the archive member that holds `word`."""
    return f"{word[:2]}.tsv"


def define(word: str) -> list[Sense]:
    """Return a word's senses, the likeliest first. An inflected form gets its base word's."""
    senses = _most_used_first([*_senses(word), *_senses_as_irregular_form(word)])
    # A word that is in use may have a regular ending by chance: SEED is not the past of SEE.
    if word not in _NOT_INFLECTED and not any(sense.uses for sense in senses):
        senses += _most_used_first(_senses_by_ending(word, _ENDINGS))
        if not senses:
            senses = list(_senses_by_ending(word, _DERIVATIONS))
    return list(dict.fromkeys(senses))[:_MAX_SENSES]


def _most_used_first(senses: Iterable[Sense]) -> list[Sense]:
    return sorted(senses, key=lambda sense: -sense.uses)


def _senses_as_irregular_form(word: str) -> Iterator[Sense]:
    for entry in _entries(word):
        if len(entry) == _IRREGULAR_FORM_FIELDS:
            part, base = entry
            yield from _senses(base, part)


def _senses_by_ending(word: str, endings: dict[str, str]) -> Iterator[Sense]:
    """Yield the senses of the base words that remain when one of `endings` is undone."""
    for part, rules in endings.items():
        for rule in rules.split():
            ending, replaced = rule.split(":")
            stem = word.removesuffix(ending)
            if stem == word or len(stem + replaced) < _SHORTEST_BASE:
                continue
            senses = _senses(stem + replaced, part)
            if not senses and not replaced and stem[-1] == stem[-2]:
                senses = _senses(stem[:-1], part)  # HOPPED doubles the last letter of HOP.
            if senses:
                yield from senses
                break  # RIDING is from RIDE, so look no further for RID.


def _senses(word: str, part: str | None = None) -> list[Sense]:
    """Return the senses that are listed under `word`, for one part of speech or for all."""
    senses = []
    for entry in _entries(word):
        if len(entry) == _SENSE_FIELDS:
            entry_part, uses, text = entry
            if part is None or part == entry_part:
                senses.append(Sense(word, entry_part, int(uses), text))
    return senses


def _entries(word: str) -> list[list[str]]:
    """Return the fields that follow `word` on each of its lines."""
    return _member(member_name(word)).get(word, [])


@lru_cache(maxsize=16)
def _member(name: str) -> dict[str, list[list[str]]]:
    """Return the entries in one member of the archive, by word."""
    entries = defaultdict(list)
    if name in _archive().namelist():
        for line in _archive().read(name).decode().splitlines():
            word, *fields = line.split("\t")
            entries[word].append(fields)
    return entries


@cache
def _archive() -> ZipFile:
    return ZipFile(BytesIO(FILE.read_bytes()))

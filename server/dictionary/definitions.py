"""What words mean, from definitions.zip. Nothing is read until a word is asked for.

The file has a member for each first two letters. Its lines, with tabs between the fields, are
WORD PART USES TEXT for a sense, and WORD PART BASE for an irregular form. USES is how often that
part of speech was seen in WordNet's sample texts.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from io import BytesIO
from zipfile import ZipFile

from ..textfile import SHIPPED

FILE = SHIPPED / "definitions.zip"
_MOST_SENSES = 3

# For each part of speech, the regular endings and what each replaced.
_ENDINGS = {
    "noun": "s: es: ies:y men:man",
    "verb": "s: es: ies:y ed:e ed: ied:y ing:e ing:",
    "adjective": "er:e er: est:e est: ier:y iest:y",
}
# Words that WordNet often lacks, but whose base word says enough.
_DERIVATIONS = {
    "adjective": "ly: ily:y ally: ly:le ness: iness:y",
    "verb": "ings:e ings: er:e er: ers:e ers:",
}

# WordNet has no pronouns and the like, and these would pass for forms of other words.
_NOT_INFLECTED = frozenset({"during", "her", "hers", "his", "ours", "this", "whether"})


@dataclass(frozen=True)
class Sense:
    base: str  # The word that it is a sense of.
    part: str
    uses: int
    text: str


def member_name(word: str) -> str:
    return f"{word[:2]}.tsv"


def define(word: str) -> list[Sense]:
    """The likeliest senses first. An inflected form gets those of its base word."""
    irregular = [
        sense for part, base, *rest in _entries(word) if not rest for sense in _senses(base, part)
    ]
    senses = sorted([*_senses(word), *irregular], key=lambda sense: -sense.uses)
    # A regular ending on a word that has an entry may be chance (SEED is no past of SEE).
    if word not in _NOT_INFLECTED and not any(sense.uses for sense in senses):
        regular = sorted(_by_ending(word, _ENDINGS), key=lambda sense: -sense.uses)
        senses = senses + regular or list(_by_ending(word, _DERIVATIONS))
    return list(dict.fromkeys(senses))[:_MOST_SENSES]


def _by_ending(word: str, endings: dict[str, str]) -> Iterator[Sense]:
    for part, rules in endings.items():
        for ending, replaced in (rule.split(":") for rule in rules.split()):
            stem = word.removesuffix(ending)
            if stem == word or len(stem + replaced) < 2:
                continue
            senses = _senses(stem + replaced, part)
            if not senses and not replaced and stem[-1] == stem[-2]:
                senses = _senses(stem[:-1], part)
            if senses:
                yield from senses
                break  # RIDING is from RIDE, so look no further for RID.


def _senses(word: str, part: str | None = None) -> list[Sense]:
    entries = (entry for entry in _entries(word) if len(entry) == 3 and part in (None, entry[0]))
    return [Sense(word, its_part, int(uses), text) for its_part, uses, text in entries]


def _entries(word: str) -> list[list[str]]:
    return _member(member_name(word)).get(word, [])


@lru_cache(maxsize=16)
def _member(name: str) -> dict[str, list[list[str]]]:
    entries = defaultdict(list)
    if name in _archive().namelist():
        for line in _archive().read(name).decode().splitlines():
            word, *fields = line.split("\t")
            entries[word].append(fields)
    return entries


@cache
def _archive() -> ZipFile:
    return ZipFile(BytesIO(FILE.read_bytes()))

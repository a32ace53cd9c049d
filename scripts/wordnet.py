"""Reads WordNet, as Debian's `wordnet-base` package installs it. `man wndb` has the formats."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

FOLDER = Path("/usr/share/wordnet")
_COPYRIGHT = Path("/usr/share/doc/wordnet-base/copyright")

# Each part of speech, with the name that it has in WordNet's files.
PARTS = {"noun": "noun", "verb": "verb", "adjective": "adj", "adverb": "adv"}
_PART_IN_SENSE_KEY = {"1": "noun", "2": "verb", "3": "adjective", "4": "adverb", "5": "adjective"}
# These pointers put a sense under "ethnic slur", "disparagement" or "obscenity".
_OFFENSIVE_POINTERS = (";u 06718862 n", ";u 06717170 n", ";u 07124340 n")
_EXAMPLES = re.compile(r'[;:,]? *(?:\(?(?:e\.g\.|as in|for example)[,:]? *)?"')
_WORD = re.compile("[a-z]{2,}")


@dataclass(frozen=True)
class Gloss:
    text: str  # The definition of one sense, without its examples.
    is_offensive: bool  # Whether WordNet marks the sense as a slur or an obscenity.


def read_glosses(part: str) -> dict[str, list[Gloss]]:
    """Return the senses of each word, the commonest first. Names and phrases are left out."""
    by_word_and_synset = {}
    for line in _records(f"data.{PARTS[part]}"):
        record, _, definition = line.partition("|")
        text = _EXAMPLES.split(definition)[0].replace("`", "'").strip(";:, ")
        gloss = Gloss(text, any(pointer in record for pointer in _OFFENSIVE_POINTERS))
        synset, _, _, lemma_count, *fields = record.split()
        for lemma in fields[: 2 * int(lemma_count, 16) : 2]:
            by_word_and_synset[lemma.partition("(")[0], synset] = gloss

    glosses = defaultdict(list)
    for word, _, sense_count, *fields in map(str.split, _records(f"index.{PARTS[part]}")):
        for synset in fields[-int(sense_count) :]:
            # The index is in lower case, so a name is not found under it.
            if _WORD.fullmatch(word) and (word, synset) in by_word_and_synset:
                glosses[word].append(by_word_and_synset[word, synset])
    return dict(glosses)


def read_exceptions(part: str) -> dict[str, list[str]]:
    """Return the base words of each irregular form.

    A word that only looks inflected is listed as its own base: SEED is not the past of SEE.
    """
    bases = defaultdict(list)
    for word, *listed in map(str.split, _records(f"{PARTS[part]}.exc")):
        bases[word] += listed
    return dict(bases)


def read_uses() -> Counter[tuple[str, str]]:
    """Return how often each word was seen as each part of speech in WordNet's sample texts."""
    uses: Counter[tuple[str, str]] = Counter()
    for sense_key, _, count in map(str.split, _records("cntlist.rev")):
        word, _, kind = sense_key.partition("%")
        uses[word, _PART_IN_SENSE_KEY[kind[0]]] += int(count)
    return uses


def notice() -> str:
    text = _COPYRIGHT.read_text(encoding="utf-8")
    text = text[text.index(" This software") : text.index("\nFiles: debian")]
    return re.sub(r"(?m)^ (\.$)?", "", text)


def _records(name: str) -> Iterator[str]:
    lines = (FOLDER / name).read_text(encoding="utf-8").splitlines()
    return (line for line in lines if not line.startswith(" "))  # The licence is indented.

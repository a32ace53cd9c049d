"""Builds the word lists and NOTICE from Debian's `scowl` and `wordnet-base` packages.

With --check it writes nothing, and fails if the files in the checkout differ from a fresh build.
"""

import argparse
import re
import sys
import tomllib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from netboggle.protocol.text import fold

PROJECT = Path(__file__).resolve().parent.parent
SCOWL = Path("/usr/share/dict/scowl")
WORDNET = Path("/usr/share/wordnet")
DEBIAN_DOCS = Path("/usr/share/doc")

SPELLINGS = (
    *("english", "american", "british", "british_z"),
    *("variant_1", "variant_2", "british_variant_1", "british_variant_2"),
)
LARGEST_SIZE = 80
LARGEST_COMMON_SIZE = 35
# From this size up, SCOWL's sources wrote some names in lower case.
OBSCURE_SIZE = 70

# The synsets "ethnic slur" and "disparagement", as the targets of usage pointers.
SLUR_POINTERS = (";u 06718862 n", ";u 06717170 n")

NOTICE_HEAD = """\
dictionary.txt and common-words.txt are modified selections from SCOWL, by Kevin Atkinson, filtered
with the help of WordNet, by Princeton University. SCOWL draws on ENABLE, by Alan Beale and
M. Cooper, and on the UK Advanced Cryptics Dictionary, Copyright (c) J Ross Beresford 1993-1999.
definitions.zip is a selection from WordNet. Their notices follow.
"""


@dataclass(frozen=True)
class Sense:
    is_name: bool
    is_slur: bool


def read_scowl() -> dict[str, int]:
    """Each ordinary word, with the smallest size of list that has it."""
    sizes: dict[str, int] = {}
    for spelling in SPELLINGS:
        for path in SCOWL.glob(f"{spelling}-words.*"):
            size = int(path.suffix[1:])
            for entry in path.read_text(encoding="utf-8").split():
                word = fold(entry)
                if size <= LARGEST_SIZE and entry.islower() and re.fullmatch("[a-z]{2,}", word):
                    sizes[word] = min(size, sizes.get(word, size))
    return sizes


def read_wordnet() -> dict[str, list[Sense]]:
    senses = defaultdict(list)
    for part in ("noun", "verb", "adj", "adv"):
        for line in (WORDNET / f"data.{part}").read_text(encoding="utf-8").splitlines():
            if line.startswith(" "):  # The licence, at the top of each file.
                continue
            record = line.partition("|")[0]
            fields = record.split()
            lemmas = fields[4 : 4 + 2 * int(fields[3], 16) : 2]
            is_slur = any(pointer in record for pointer in SLUR_POINTERS)
            for lemma in lemmas:
                is_name = "@i" in fields and lemma[0].isupper()
                senses[lemma.partition("(")[0].lower()].append(Sense(is_name, is_slur))
    return senses


def with_plurals(words: set[str]) -> Iterator[str]:
    for word in words:
        yield from (word, word + "s")
        if word.endswith(("s", "z", "o")):
            yield word + "es"
        if word.endswith("y"):
            yield word[:-1] + "ies"


def build_words(sizes: dict[str, int]) -> list[str]:
    edits = tomllib.loads(Path(__file__).with_name("dictionary_edits.toml").read_text())
    offensive = re.compile("|".join(edits.pop("offensive_patterns")))
    listed = {name: set(text.split()) for name, text in edits.items()}
    wordnet = read_wordnet()

    obscure = {word for word, size in sizes.items() if size >= OBSCURE_SIZE}
    names = {word for word in obscure & wordnet.keys() if all(s.is_name for s in wordnet[word])}
    slurs = {word for word, senses in wordnet.items() if all(s.is_slur for s in senses)}
    unwanted = {
        *listed["abbreviations"],
        *listed["names"],
        *obscure.intersection(with_plurals(names - listed["not_names"])),
        *with_plurals(slurs - listed["not_slurs"] | listed["slurs"]),
        *filter(offensive.search, sizes),
        *(word for word in sizes if not re.search("[aeiouy]", word)),
        *(word for word in sizes if len(word) == 2),
    }
    kept = (sizes.keys() & listed["no_vowel"]) | listed["two_letters"]
    return sorted(sizes.keys() - unwanted | kept | listed["add"])


def wordnet_notice() -> str:
    text = (DEBIAN_DOCS / "wordnet-base/copyright").read_text(encoding="utf-8")
    text = text[text.index(" This software") : text.index("\nFiles: debian")]
    return re.sub(r"(?m)^ (\.$)?", "", text)


def build_notice() -> str:
    scowl = (DEBIAN_DOCS / "scowl/copyright").read_text(encoding="utf-8")
    scowl = scowl[scowl.index("The collective work") :]
    return f"{NOTICE_HEAD}\n\nSCOWL\n=====\n\n{scowl}\n\nWordNet\n=======\n\n{wordnet_notice()}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true")
    check = parser.parse_args().check
    if not (SCOWL.is_dir() and WORDNET.is_dir()):
        sys.exit("the source lists are missing; run: apt-get install scowl wordnet-base")

    sizes = read_scowl()
    words = build_words(sizes)
    common = [word for word in words if sizes.get(word, LARGEST_SIZE) <= LARGEST_COMMON_SIZE]
    files = {
        "dictionary.txt": "\n".join(words) + "\n",
        "common-words.txt": "\n".join(common) + "\n",
        "NOTICE": build_notice(),
    }
    for name, text in files.items():
        path = PROJECT / name
        if not check:
            path.write_text(text, encoding="utf-8")
        elif path.read_text(encoding="utf-8") != text:
            sys.exit(f"{name} differs from a fresh build; run: make dictionary")
    print(f"dictionary.txt has {len(words):,} words, of which {len(common):,} are common")


if __name__ == "__main__":
    main()

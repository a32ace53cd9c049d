"""Builds definitions.zip from Debian's `wordnet-base` package.

With --check it writes nothing, and fails if the file in the checkout differs from a fresh build.
"""

import argparse
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from build_dictionary import PROJECT, SLUR_POINTERS, WORDNET, wordnet_notice

from netboggle.server.dictionary.definitions import FILE, define, member_name

PARTS = {"noun": "noun", "verb": "verb", "adj": "adjective", "adv": "adverb"}
# As numbered in a sense key. 5 is a kind of adjective.
PART_NUMBERS = {"1": "noun", "2": "verb", "3": "adj", "4": "adv", "5": "adj"}
# The synset "obscenity", as the target of a usage pointer.
UNFIT_POINTERS = (*SLUR_POINTERS, ";u 07124340 n")
WORD = re.compile("[a-z]{2,}")


def records(name: str) -> Iterator[str]:
    lines = (WORDNET / name).read_text(encoding="utf-8").splitlines()
    return (line for line in lines if not line.startswith(" "))  # The licence is indented.


def read_glosses(part: str) -> dict[tuple[str, str], str]:
    """By word and synset. Names, slurs and obscenities are left out, and so are the examples."""
    glosses = {}
    for line in records(f"data.{part}"):
        record, _, gloss = line.partition("|")
        fields = record.split()
        if not any(pointer in record for pointer in UNFIT_POINTERS):
            text = re.split(r'[;:,]? *"', gloss.strip())[0].replace("`", "'").strip("; ")
            for lemma in fields[4 : 4 + 2 * int(fields[3], 16) : 2]:
                glosses[lemma.partition("(")[0], fields[0]] = text
    return glosses


def build_members() -> dict[str, str]:
    uses: Counter[tuple[str, str]] = Counter()
    for key, _, count in map(str.split, records("cntlist.rev")):
        word, _, kind = key.partition("%")
        uses[word, PART_NUMBERS[kind[0]]] += int(count)

    lines = defaultdict(list)
    for part, part_name in PARTS.items():
        glosses = read_glosses(part)
        for word, _, sense_count, *rest in map(str.split, records(f"index.{part}")):
            # The index has a word's commonest sense first.
            texts = (glosses.get((word, synset)) for synset in rest[-int(sense_count) :])
            if WORD.fullmatch(word) and (text := next(filter(None, texts), None)):
                lines[member_name(word)].append(
                    f"{word}\t{part_name}\t{uses[word, part]}\t{text}\n"
                )
        for word, *bases in map(str.split, records(f"{part}.exc")):
            for base in bases:
                if WORD.fullmatch(word) and WORD.fullmatch(base) and base != word:
                    lines[member_name(word)].append(f"{word}\t{part_name}\t{base}\n")
    members = {name: "".join(sorted(lines[name])) for name in sorted(lines)}
    return {"NOTICE": wordnet_notice(), **members}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true")
    check = parser.parse_args().check
    if not WORDNET.is_dir():
        sys.exit("WordNet is missing; run: apt-get install wordnet-base")

    members = build_members()
    with ZipFile(FILE, "r" if check else "w") as archive:
        if not check:
            for name, text in members.items():
                archive.writestr(ZipInfo(name), text, ZIP_DEFLATED, compresslevel=9)
        elif {name: archive.read(name).decode() for name in archive.namelist()} != members:
            sys.exit(f"{FILE.name} differs from a fresh build; run: make dictionary")

    print(f"{FILE.name} has {FILE.stat().st_size / 1e6:.1f} MB")
    for name in ("common-words.txt", "dictionary.txt"):
        words = (PROJECT / name).read_text().split()
        print(f"It defines {sum(bool(define(word)) for word in words) / len(words):.1%} of {name}")


if __name__ == "__main__":
    main()

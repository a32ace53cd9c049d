"""Builds the word lists and NOTICE from Debian's `scowl` package and the lists in words/.

With --check it writes nothing, and fails if the files in the checkout differ from a fresh build.
"""

import argparse
import re
import sys
from pathlib import Path

import wordnet

from netboggle.protocol.text import fold

PROJECT = Path(__file__).resolve().parent.parent
EDITS = PROJECT / "scripts" / "words"
SCOWL = Path("/usr/share/dict/scowl")
SCOWL_COPYRIGHT = Path("/usr/share/doc/scowl/copyright")

SPELLINGS = (
    *("english", "american", "british", "british_z"),
    *("variant_1", "variant_2", "british_variant_1", "british_variant_2"),
)
# SCOWL grades its words by "size". The larger the size, the rarer the word.
LARGEST_SIZE = 80
LARGEST_COMMON_SIZE = 35

NOTICE_HEAD = """\
dictionary.txt and common-words.txt are modified selections from SCOWL, by Kevin Atkinson. SCOWL
draws on ENABLE, by Alan Beale and M. Cooper, and on the UK Advanced Cryptics Dictionary, Copyright
(c) J Ross Beresford 1993-1999. definitions.zip is a selection from WordNet, by Princeton
University, together with this project's own definitions, which are marked as model-written.
The notices of SCOWL and WordNet follow.

No word list of another language is part of netboggle. Those lists are built on the user's machine
from the optional packages simplemma and wordfreq, and from the system's own lists, whose data keeps
its own licences. docs/languages.md credits each source. The short lists in languages/ are this
project's own, and are model-labelled.
"""


def read_scowl() -> dict[str, int]:
    """Return each of SCOWL's ordinary words, with the smallest size of list that has it."""
    sizes: dict[str, int] = {}
    for spelling in SPELLINGS:
        for path in SCOWL.glob(f"{spelling}-words.*"):
            size = int(path.suffix[1:])
            for entry in path.read_text(encoding="utf-8").split():
                word = fold(entry)
                if size <= LARGEST_SIZE and entry.islower() and re.fullmatch("[a-z]{2,}", word):
                    sizes[word] = min(size, sizes.get(word, size))
    return sizes


def read_edits(name: str) -> set[str]:
    """Return the words of one of the lists in words/."""
    lines = (EDITS / f"{name}.txt").read_text(encoding="ascii").splitlines()
    return {word for line in lines if not line.startswith("#") for word in line.split()}


def looks_like_a_symbol(word: str) -> bool:
    """SCOWL's words of two letters, and those with no vowel, are mostly like "cm" and "csc"."""
    return len(word) == 2 or not re.search("[aeiouy]", word)


def build_lists() -> dict[str, set[str]]:
    """Return the words of each shipped list, by the name of its file."""
    sizes = read_scowl()
    slurs = read_edits("slurs")
    crude = read_edits("crude")
    sensitive = read_edits("sensitive") | crude | slurs

    words = {word for word in sizes if not looks_like_a_symbol(word)}
    words -= read_edits("names") | read_edits("fragments")
    words |= read_edits("two-letters") | read_edits("add")
    words -= slurs | crude

    common = {word for word, size in sizes.items() if size <= LARGEST_COMMON_SIZE}
    common -= read_edits("not-common")
    common |= read_edits("common")
    return {
        "dictionary.txt": words,
        "common-words.txt": (common & words) - sensitive,
        "crude-words.txt": crude,
        "rude-words.txt": (crude | slurs | read_edits("swearing")) - read_edits("not-rude"),
        "sensitive-words.txt": sensitive,
    }


def build_notice() -> str:
    scowl = SCOWL_COPYRIGHT.read_text(encoding="utf-8")
    scowl = scowl[scowl.index("The collective work") :]
    return f"{NOTICE_HEAD}\n\nSCOWL\n=====\n\n{scowl}\n\nWordNet\n=======\n\n{wordnet.notice()}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true")
    check = parser.parse_args().check
    if not (SCOWL.is_dir() and wordnet.FOLDER.is_dir()):
        sys.exit("the source lists are missing; run: apt-get install scowl wordnet-base")

    lists = build_lists()
    files = {name: "\n".join(sorted(words)) + "\n" for name, words in lists.items()}
    files["NOTICE"] = build_notice()
    for name, text in files.items():
        path = PROJECT / name
        if not check:
            path.write_text(text, encoding="utf-8")
        elif path.read_text(encoding="utf-8") != text:
            sys.exit(f"{name} differs from a fresh build; run: make dictionary")
    for name, words in lists.items():
        print(f"{name} has {len(words):,} words")


if __name__ == "__main__":
    main()

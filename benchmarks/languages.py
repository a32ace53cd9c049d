"""Measures each language's word list: its build, its size, what it lacks, and its boards.

An *ordinary* word is one of wordfreq's, of three letters or more, that Hunspell's dictionary for
the language accepts in lower case. The lists are not built from Hunspell, so they cannot agree with
it merely by construction. German nouns have capitals, so there a capitalised word is ordinary too,
unless another language's dictionary has it as a name. This needs the program `hunspell`, and the
dictionaries in `HUNSPELL`.
"""

import argparse
import os
import subprocess
import tempfile
import time
from dataclasses import replace
from pathlib import Path
from statistics import median

import wordfreq
from measure import at_least

from netboggle.server.boggle.deal import make_board
from netboggle.server.boggle.generation.constraints import BoardConstraints, Difficulty
from netboggle.server.boggle.generation.dice import Shape
from netboggle.server.boggle.rules import STANDARD
from netboggle.server.boggle.solving.solver import solve
from netboggle.server.dictionary import BACKENDS, FASTEST
from netboggle.server.dictionary.labels import is_rude
from netboggle.server.dictionary.lexicon import Lexicon
from netboggle.server.dictionary.wordlist import read_word_list
from netboggle.server.language import Language, shipped_language

HUNSPELL = {
    "en": "en_US",
    "es": "es_ES",
    "fr": "fr_FR",
    "de": "de_DE",
    "it": "it_IT",
    "pt": "pt_BR",
    "nl": "nl_NL",
    "ru": "ru_RU",
}
MOST_FREQUENT = slice(2_000)
# The corrections in the languages' files were written with more frequent words in view than these.
LESS_FREQUENT = slice(10_000, 12_000)
CANDIDATES = 25_000
BOARDS = 200


def accepted(code: str, words: list[str]) -> set[str]:
    """Return the words that a language's Hunspell dictionary accepts as they are written."""
    command = ["hunspell", "-i", "utf-8", "-d", HUNSPELL[code], "-G"]
    environment = os.environ | {"LC_ALL": "C.UTF-8"}
    output = subprocess.check_output(
        command, input="\n".join(words), encoding="utf-8", env=environment
    )
    return set(output.split())


def ordinary_words(language: Language) -> list[str]:
    """Return the language's ordinary words that are not rude, folded, the most frequent first."""
    alphabet = language.alphabet
    words = [
        word
        for word in wordfreq.top_n_list(language.code, CANDIDATES)
        if len(word) >= STANDARD.shortest and alphabet.can_spell(alphabet.fold(word))
    ]
    ordinary = accepted(language.code, words)
    if language.sources.capitalises_nouns:
        capitalised = accepted(language.code, [word.capitalize() for word in words])
        for other in ("en", "fr", "nl"):
            in_small = {word.capitalize() for word in accepted(other, words)}
            capitalised -= accepted(other, sorted(capitalised)) - in_small
        ordinary |= {word.lower() for word in capitalised}
    folded = dict.fromkeys(alphabet.fold(word) for word in words if word in ordinary)
    return [word for word in folded if not is_rude(word, alphabet)]


def words_on_boards(lexicon: Lexicon, boards: int) -> list[list[str]]:
    """Return the words of each of some 4x4 boards, which are dealt as a new server deals them."""
    shape = Shape.parse("4x4", lexicon.language)
    constraints = BoardConstraints(shape=shape, difficulty=Difficulty.NORMAL)
    texts = [make_board(lexicon, constraints, STANDARD, seed) for seed in range(1, boards + 1)]
    return [list(solve(lexicon.fastest, shape.board(text), STANDARD.shortest)) for text in texts]


def with_system_lists(language: Language, folder: Path | None) -> Language:
    paths = [folder / path.name for path in language.sources.system_lists] if folder else []
    return replace(language, sources=replace(language.sources, system_lists=tuple(paths)))


def report(language: Language, show_words: bool) -> None:
    start = time.process_time()
    read_word_list(language=language)
    built = time.process_time()
    word_list = read_word_list(language=language)
    read = time.process_time()
    lexicon = word_list.lexicon(BACKENDS[FASTEST])
    print(f"\n{language.name}: {len(lexicon.words):,} words, {len(lexicon.common_words):,} common")
    print(f"CPU seconds: {built - start:.1f} for the first use, {read - built:.2f} for the next")

    ordinary, words = ordinary_words(language), set(lexicon.words)
    frequent, rarer = ordinary[MOST_FREQUENT], ordinary[LESS_FREQUENT]
    at_least(98, percent_in(words, frequent), "% of the 2,000 most frequent ordinary words")
    print(f"% of those ranked 10,001 to 12,000: {percent_in(words, rarer):.2f}")

    boards = words_on_boards(lexicon, BOARDS)
    common = [lexicon.common_among(board) for board in boards]
    print(f"Median on a board: {median(map(len, boards)):g} words, ", end="")
    print(f"{median(map(len, common)):g} common")
    if show_words:
        print("Missing:", *(word for word in frequent if word not in words))
        dealt, dealt_common = set().union(*boards[:10]), set().union(*common[:10])
        print("Common on ten boards:", *language.alphabet.sorted(dealt_common))
        print("Obscure on them:", *language.alphabet.sorted(dealt - dealt_common))


def percent_in(words: set[str], wanted: list[str]) -> float:
    return 100 * len(words.intersection(wanted)) / len(wanted)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("codes", nargs="*", default=list(HUNSPELL), metavar="CODE")
    parser.add_argument(
        "--system-lists", type=Path, metavar="FOLDER", help="use them, as in /usr/share/dict"
    )
    parser.add_argument("--show", action="store_true", help="list missing and dealt words")
    flags = parser.parse_args()
    with tempfile.TemporaryDirectory() as cache:
        os.environ["XDG_CACHE_HOME"] = cache
        for code in flags.codes:
            report(with_system_lists(shipped_language(code), flags.system_lists), flags.show)


if __name__ == "__main__":
    main()

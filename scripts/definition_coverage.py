"""Reports how many words have a definition: in the word lists, and on the boards that are dealt.

A word counts once for each board that lists it.
"""

import argparse
from collections import Counter

from netboggle.server.boggle.deal import make_board
from netboggle.server.boggle.generation.constraints import BoardConstraints, Difficulty
from netboggle.server.boggle.rules import STANDARD
from netboggle.server.boggle.solving.solver import solve
from netboggle.server.dictionary import BACKENDS, FASTEST
from netboggle.server.dictionary.definitions import define
from netboggle.server.dictionary.lexicon import Lexicon
from netboggle.server.dictionary.wordlist import read_word_list

BOARDS = 1_000


def dealt_words(lexicon: Lexicon, boards: int) -> Counter[str]:
    """Return how many of the boards list each word. They are dealt as a new server deals them."""
    constraints = BoardConstraints(difficulty=Difficulty.NORMAL)
    counts: Counter[str] = Counter()
    for seed in range(1, boards + 1):
        board = constraints.shape.board(make_board(lexicon, constraints, STANDARD, seed))
        counts.update(list(solve(lexicon.fastest, board, STANDARD.shortest)))
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--missing", type=int, default=0, metavar="N", help="list the N most dealt that have none"
    )
    missing = parser.parse_args().missing

    lexicon = Lexicon(read_word_list().words, BACKENDS[FASTEST])
    defined = {word for word in lexicon.words if define(word)}
    dealt = dealt_words(lexicon, BOARDS)
    for name, counts in (
        ("the common words", Counter(lexicon.common_words)),
        (f"the words on {BOARDS:,} dealt boards", dealt),
        ("the dictionary", Counter(lexicon.words)),
    ):
        share = sum(counts[word] for word in defined) / counts.total()
        print(f"{share:.1%} of {name} have a definition")
    undefined = [word for word, _ in dealt.most_common() if word not in defined]
    for word in undefined[:missing]:
        print(word)


if __name__ == "__main__":
    main()

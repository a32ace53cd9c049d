"""Compares the words that practice plants with those that were simply missed most often."""

import time
from collections import Counter
from collections.abc import Callable
from random import Random
from statistics import mean

from measure import at_least, load_words

from netboggle.server.boggle.deal import make_board, solve_board
from netboggle.server.boggle.generation.constraints import BoardConstraints
from netboggle.server.boggle.practice_words import worth_practising
from netboggle.server.boggle.rules import STANDARD, WORD_HUNT, Rules
from netboggle.server.boggle.solo_rounds import plant_some
from netboggle.server.dictionary import BACKENDS, FASTEST
from netboggle.server.dictionary.lexicon import Lexicon

PLAYERS = 20
ROUNDS = 30
BOARD = BoardConstraints()


def missed_words(lexicon: Lexicon, random: Random) -> Counter[str]:
    """Simulate a player who finds 40% of three-letter words, and half as many with each letter."""
    missed: Counter[str] = Counter()
    for _ in range(ROUNDS):
        board = BOARD.shape.board(make_board(lexicon, BOARD, STANDARD, random.getrandbits(64)))
        for word in solve_board(lexicon, board, STANDARD).goal.common_words():
            missed[word] += 1
            if random.random() < 0.4 / 2 ** (len(word) - 3):
                del missed[word]
    return missed


def most_often(missed: Counter[str], rules: Rules) -> list[str]:
    return sorted(missed, key=lambda word: (-missed[word], -len(word), word))[:20]


def most_worth(missed: Counter[str], rules: Rules) -> list[str]:
    return worth_practising(missed, rules, BOARD.shape.size)


def mean_points(
    lexicon: Lexicon,
    histories: list[Counter[str]],
    rules: Rules,
    choose: Callable[[Counter[str], Rules], list[str]],
) -> float:
    start = time.perf_counter()
    boards = [
        plant_some(lexicon, choose(missed, rules), BOARD, rules, seed)[1]
        for seed, missed in enumerate(histories)
    ]
    seconds = (time.perf_counter() - start) / len(boards)
    points = mean(rules.points(word) for words in boards for word in words)
    print(
        f"{rules.name}, {choose.__name__}: {points:.1f} points a word, "
        f"{mean(map(len, boards)):.1f} words a board, {seconds:.2f} s; {' '.join(boards[0])}"
    )
    return points


def main() -> None:
    lexicon = Lexicon(load_words(), BACKENDS[FASTEST])
    histories = [missed_words(lexicon, Random(seed)) for seed in range(PLAYERS)]
    for rules in (STANDARD, WORD_HUNT):
        before = mean_points(lexicon, histories, rules, most_often)
        after = mean_points(lexicon, histories, rules, most_worth)
        at_least(2, after / before, f"{rules.name}, ratio of the points")


if __name__ == "__main__":
    main()

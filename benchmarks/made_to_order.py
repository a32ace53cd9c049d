"""Times the making of boards that meet conditions, and the search for the best board."""

import time

from measure import load_words, word_list_path

from netboggle.server.boggle.generation.best_board import search_best
from netboggle.server.boggle.generation.constraints import BoardConstraints, Difficulty
from netboggle.server.boggle.generation.dice import Shape, StableRandom
from netboggle.server.boggle.generation.generator import Generator
from netboggle.server.boggle.rules import STANDARD
from netboggle.server.dictionary import BACKENDS, FASTEST
from netboggle.server.dictionary.lexicon import Lexicon

BOARDS = 50
CONSTRAINTS = {
    "normal": BoardConstraints(difficulty=Difficulty.NORMAL),
    "easy, every tile used": BoardConstraints(difficulty=Difficulty.EASY, use_every_tile=True),
    "a word of 12 letters": BoardConstraints(long_word=12),
    "800 words or more": BoardConstraints(min_words=800),
}
PROVEN_BEST = {"3x3": 545, "4x4": 3625}  # Dan Vanderkam proved these for ENABLE.
SEARCH_SECONDS = 120


def main() -> None:
    lexicon = Lexicon(load_words(), BACKENDS[FASTEST])
    for name, constraints in CONSTRAINTS.items():
        generator = Generator(lexicon, constraints, STANDARD)
        random = StableRandom(1)
        start = time.process_time()
        for _ in range(BOARDS):
            generator.make(random)
        print(f"{name:24}{(time.process_time() - start) / BOARDS * 1e3:6.1f} ms a board")

    if word_list_path().name != "enable2k.txt":
        print("The best boards are known only for ENABLE; set REFERENCE_DATA to search for them.")
        return
    for size, goal in PROVEN_BEST.items():
        for seed in range(1, 6):
            start = time.process_time()
            search = search_best(lexicon.fastest, Shape.parse(size), STANDARD, StableRandom(seed))
            for best in search:
                seconds = time.process_time() - start
                if best.points >= goal or seconds > SEARCH_SECONDS:
                    break
            print(f"{size}, seed {seed}: {best.points} of {goal} points in {seconds:.1f} s")


if __name__ == "__main__":
    main()

"""Measures how many boards a lesson of thirty words takes, how rich they are, and the time."""

import time
from statistics import mean, median

from measure import at_most, load_words, rolled

from netboggle.server.boggle.generation.constraints import BoardConstraints
from netboggle.server.boggle.generation.dice import Shape, StableRandom
from netboggle.server.boggle.generation.difficulty import common_count
from netboggle.server.boggle.generation.roll import Planted, plant_word
from netboggle.server.boggle.lesson.plan import lesson_boards
from netboggle.server.boggle.lesson.words import Lesson
from netboggle.server.boggle.rules import STANDARD
from netboggle.server.dictionary import BACKENDS, FASTEST
from netboggle.server.dictionary.lexicon import Lexicon

SEEDS = range(3)
LISTS = {
    "short": "said friend because school house water night could where jump rain green happy "
    "little sister bread chair train light brown under mouse play cloud write beach snake kite "
    "moon again",
    "middling": "february library island answer thumb whistle kitchen bridge autumn castle "
    "journey measure weather biscuit giraffe machine knuckle honest special picture surprise "
    "daughter holiday promise stomach quarter length dolphin tomorrow wednesday",
    "hard": "necessary separate rhythm beginning business calendar colleague disappear embarrass "
    "foreign guarantee height jealous knowledge leisure mischief neighbour occasion parallel "
    "privilege queue receipt schedule scissors thorough twelfth vacuum vegetable weird definitely",
    "science": "magnet oxygen gravity friction habitat predator molecule electric circuit energy "
    "fossil mineral volcano liquid solution evaporate condense skeleton muscle nutrient pollen "
    "germinate orbit planet eclipse shadow reflect vibration frequency organism",
    "ten letters": "basketball playground understand everything friendship strawberry restaurant "
    "government vocabulary television helicopter lighthouse earthquake wilderness temperance "
    "atmosphere chimpanzee microscope generation background celebrated discovered experiment "
    "impossible instrument literature motorcycle population remarkable watermelon",
}


def first_fit(words: list[str], shape: Shape, seed: int) -> int:
    """Return the boards that it takes to put each word, longest first, on the first with room."""
    random = StableRandom(seed)
    boards: list[Planted] = []
    for word in sorted(words, key=len, reverse=True):
        for index, board in enumerate(boards):
            if with_word := plant_word(word, shape, board, random):
                boards[index] = with_word
                break
        else:
            boards.append(plant_word(word, shape, {}, random) or {})
    return len(boards)


def main() -> None:
    lexicon = Lexicon(load_words(), BACKENDS[FASTEST])
    for size in ("4x4", "5x5"):
        shape = Shape.parse(size)
        plain = median(common_count(lexicon, board, STANDARD) for board in rolled(size, 200))
        print(f"{size}, {FASTEST}: the median plain roll has {plain:.0f} common words")
        ratios = []
        for name, text in LISTS.items():
            words = text.split()
            lesson = Lesson(dict.fromkeys(words, ""))
            start = time.process_time()
            plans = [
                lesson_boards(lexicon, lesson, BoardConstraints(shape), STANDARD, seed)[0]
                for seed in SEEDS
            ]
            seconds = (time.process_time() - start) / len(SEEDS)
            common = [
                common_count(lexicon, "/".join(map("".join, dealt.board.labels())), STANDARD)
                for plan in plans
                for dealt in plan
            ]
            boards = mean(map(len, plans))
            simple = mean(first_fit(words, shape, seed) for seed in SEEDS)
            ratios.append(boards / simple)
            print(
                f"  {name:12}{boards:5.1f} boards (first fit {simple:4.1f}), "
                f"median {median(common):3.0f} common words, fewest {min(common):3}, "
                f"{seconds:.1f} s"
            )
        at_most(0.8, mean(ratios), f"{size}: boards as a share of first fit's")


if __name__ == "__main__":
    main()

"""Shows the levels that each bot reaches, on poor, normal and rich boards under several rules."""

from collections import Counter
from dataclasses import replace
from random import Random
from statistics import median

from measure import at_least, at_most, load_words

from netboggle.protocol.history import CLOCKS, SoloKind
from netboggle.server.boggle.deal import Deal, make_board, solve_board
from netboggle.server.boggle.generation.constraints import BoardConstraints, Difficulty
from netboggle.server.boggle.generation.dice import Shape
from netboggle.server.boggle.play import bots
from netboggle.server.boggle.play.clocks import sprint_gain
from netboggle.server.boggle.play.levels import NAMES, level_reached
from netboggle.server.boggle.play.state import RoundState
from netboggle.server.boggle.rules import RULES, STANDARD, WORD_HUNT, Rules
from netboggle.server.boggle.solo_spec import SoloSpec
from netboggle.server.dictionary import BACKENDS, FASTEST
from netboggle.server.dictionary.lexicon import Lexicon
from netboggle.server.steps import run_to_end

BOARDS = 40
KINDS_OF_BOARD = {"poor": Difficulty.HARD, "normal": Difficulty.NORMAL, "rich": Difficulty.EASY}
# Each has its rules, and the shortest word of any handicap.
ROUNDS = {
    "standard": (STANDARD, 0),
    "0:30": (replace(STANDARD, seconds=30), 0),
    "1:00": (replace(STANDARD, seconds=60), 0),
    "10:00": (replace(STANDARD, seconds=600), 0),
    "untimed": (replace(STANDARD, seconds=None), 0),
    "5+ letters": (STANDARD, 5),
    "wordhunt": (WORD_HUNT, 0),
    "big": (RULES["big"], 0),
    "superbig": (RULES["superbig"], 0),
}


def deals(lexicon: Lexicon, rules: Rules, constraints: BoardConstraints, count: int) -> list[Deal]:
    rules = replace(rules, has_route=False)
    boards = [
        constraints.shape.board(make_board(lexicon, constraints, rules, seed))
        for seed in range(count)
    ]
    return [Deal(board, rules, solve_board(lexicon, board, rules), None) for board in boards]


def level_of(bot: bots.Level, deal: Deal, shortest: int, seed: int) -> int:
    """Return the level that a bot reaches, from 1."""
    finds = run_to_end(bots.plan(deal, deal.goal(shortest), bot, Random(seed)))
    points = sum(deal.rules.points(word) for _, word in finds)
    levels = RoundState(deal, None, (), ()).levels(shortest)
    return 1 + NAMES.index(level_reached(levels, points))


def measure(title: str, dealt: list[Deal], shortest: int) -> dict[str, float]:
    """Print each bot's median level and its rounds at each level. Return the medians."""
    medians = {}
    line = f"{title:19}"
    for name, bot in bots.LEVELS.items():
        reached = [level_of(bot, deal, shortest, seed) for seed, deal in enumerate(dealt)]
        medians[name] = median(reached)
        counts = Counter(reached)
        spread = "".join(f"{counts[level] or '.':>3}" for level in range(1, len(NAMES) + 1))
        line += f" |{medians[name]:4g}:{spread}"
    print(line)
    return medians


def play_clock(kind: str, bot: bots.Level, deal: Deal, seed: int) -> tuple[int, float]:
    """Return the level that a bot reaches under a solo clock, and the seconds that it takes.

    The bot keeps to its usual pace, makes no wrong guess, and leaves an untimed round after 3:00.
    """
    state = RoundState(deal, SoloSpec(kind, kind), (), ())
    clock = state.clock
    assert clock
    gap = 60 / bot.words_a_minute
    elapsed, points = 0.0, 0
    for _, word in run_to_end(bots.plan(deal, deal.goal(3), bot, Random(seed))):
        if clock.has_run_out or elapsed + gap > (clock.seconds or STANDARD.nominal_seconds):
            break
        elapsed += gap
        points += deal.rules.points(word)
        clock.apply({"gain": sprint_gain(word, clock.seconds)} if clock.seconds else {})
        if kind == SoloKind.ALLOTMENT:
            clock.apply({"spent": True})
    return 1 + NAMES.index(level_reached(state.levels(3), points)), clock.seconds or elapsed


def measure_clocks(lexicon: Lexicon) -> None:
    print("Solo clocks: each bot's median level, and its median and longest time in seconds")
    # With ten minutes, a bot plans more words than any of the clocks lets it play.
    rules = replace(STANDARD, seconds=600)
    for kind in CLOCKS:
        for board_kind, difficulty in KINDS_OF_BOARD.items():
            dealt = deals(lexicon, rules, BoardConstraints(difficulty=difficulty), BOARDS)
            line = f"{kind}, {board_kind}".ljust(19)
            for bot in bots.LEVELS.values():
                played = [play_clock(kind, bot, deal, seed) for seed, deal in enumerate(dealt)]
                levels, times = zip(*played, strict=True)
                cell = f"{median(levels):4g}: {median(times):4.0f} s, {max(times):4.0f} s"
                line += f" |{cell:26}"
            print(line)


def main() -> None:
    lexicon = Lexicon(load_words(), BACKENDS[FASTEST])
    print(f"Each bot's median level, and then its rounds at levels 1 to {len(NAMES)}")
    print(" " * 19 + "".join(f" | {name:25}" for name in bots.LEVELS))
    rows = []
    for title, (rules, handicap) in ROUNDS.items():
        shape = replace(Shape.parse(rules.size), has_qu=rules.has_qu)
        for kind, difficulty in KINDS_OF_BOARD.items():
            dealt = deals(lexicon, rules, BoardConstraints(shape, difficulty=difficulty), BOARDS)
            rows.append(measure(f"{title}, {kind}", dealt, max(rules.shortest, handicap)))
    for size, count in (("3x3", BOARDS), ("100x100", 3)):
        dealt = deals(lexicon, STANDARD, BoardConstraints(Shape.parse(size)), count)
        rows.append(measure(size, dealt, STANDARD.shortest))
    at_most(3, max(row["easy"] for row in rows), "the highest median level of easy")
    at_least(6, min(row["expert"] for row in rows), "the lowest median level of expert")
    measure_clocks(lexicon)


if __name__ == "__main__":
    main()

"""Measures Scrabble's move generator against brute force, and `expert`'s speed and strength.

The last release is installed from this repository's history, as in startup.py. To use an install
that you already have, name its environment: `scrabble_engine.py RELEASE`.
"""

import statistics
import subprocess
import sys
import time
from collections import Counter
from dataclasses import replace
from functools import partial
from itertools import combinations
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from measure import at_least, at_most, load_words, race, word_list_path
from startup import children_cpu, install_release, user_environment

from netboggle.protocol.scrabble import board as geometry
from netboggle.protocol.scrabble.board import EMPTY, IllegalPlayError, Play
from netboggle.protocol.scrabble.layout import SIDE
from netboggle.protocol.scrabble.tiles import BLANK, without
from netboggle.server.dictionary import BACKENDS, FASTEST
from netboggle.server.dictionary.lexicon import Lexicon
from netboggle.server.scrabble import layouts
from netboggle.server.scrabble.rules import Position
from netboggle.server.scrabble.strategy import bots, self_play
from netboggle.server.scrabble.strategy.generator import find_plays
from netboggle.server.scrabble.strategy.player_view import PlayerView

LAYOUT = layouts.shipped()
GAMES = 1_000
SELF_PLAY_GAMES = 300
SEED = 1  # Training uses other seeds, so the bot has never seen these games.


def brute_force(words: list[str], known: set[str], board: str, rack: str) -> set[Play]:
    """Return every play, by trying each word that might fit on every square, both ways."""
    blanks = rack.count(BLANK)
    available = Counter(rack + board.upper())
    lines = []
    for start in range(SIDE**2):
        for down in (False, True):
            line = "".join(board[square] for square in geometry.squares_from(start, down))
            lines.append((start, down, line.upper()))
    plays = set()
    for word in words:
        if (Counter(word) - available).total() > blanks:
            continue
        for start, down, line in lines:
            if len(word) > len(line):
                continue
            needed = ""
            for letter, tile in zip(word, line, strict=False):
                if tile == EMPTY:
                    needed += letter
                elif tile != letter:
                    break
            else:
                if needed and len(without(needed, rack)) <= blanks and len(needed) <= len(rack):
                    plays.update(legal_ways(known, board, rack, start, down, word))
    return plays


def legal_ways(
    known: set[str], board: str, rack: str, start: int, down: bool, word: str
) -> list[Play]:
    """Return the legal plays of the word at this position, one for each way to use the blanks."""
    tiles = geometry.new_tiles(board, start, down, word)
    try:
        geometry.check_placing(board, tiles)
    except IllegalPlayError:
        return []
    _, words_made = geometry.make_play(board, LAYOUT, tiles, down)
    if not known.issuperset(map(str.upper, words_made)):
        return []
    choices = (
        {at: tile.lower() if at in squares else tile for at, tile in tiles.items()}
        for count in range(rack.count(BLANK) + 1)
        for squares in combinations(tiles, count)
    )
    plays = (geometry.make_play(board, LAYOUT, choice, down)[0] for choice in choices)
    return [play for play in plays if not without(play.used, rack)]


def positions(lexicon: Lexicon, games: int) -> list[Position]:
    return [
        position
        for seed in range(games)
        for position in self_play.positions(lexicon, LAYOUT, ["expert"] * 2, Random(seed))
        if not position.is_played_out
    ]


def compare_generators(lexicon: Lexicon) -> None:
    words = [word.upper() for word in lexicon.words]
    known = set(words)
    in_python = BACKENDS["dlb"](lexicon.words)
    finders = {
        "brute force": lambda board, rack: brute_force(words, known, board, rack),
        "Python": lambda board, rack: find_plays(in_python, board, LAYOUT, rack),
        FASTEST: lambda board, rack: find_plays(lexicon.fastest, board, LAYOUT, rack),
    }
    found = {}  # This maps each position to the plays that each finder gave.

    def find(name: str, position: Position) -> None:
        plays = finders[name](position.board, position.rack)
        found.setdefault(position, {})[name] = plays

    sample = positions(lexicon, 1)[::3]
    seconds = race({name: partial(find, name) for name in finders}, sample)
    for by_finder in found.values():
        assert all(set(plays) == by_finder["brute force"] for plays in by_finder.values())
    for name, total in seconds.items():
        print(f"{name:12}{1000 * total / len(sample):10.2f} ms a position")
    for name in ("Python", FASTEST):
        at_least(100, seconds["brute force"] / seconds[name], f"{name} over brute force")


def time_moves(name: str, lexicon: Lexicon, sample: list[Position]) -> float:
    """Print how long `expert` takes to move, and return the longest time in seconds."""
    views = [PlayerView.of(position, LAYOUT) for position in sample]
    kinds = {
        "as dealt": views,
        "two blanks": [
            replace(view, rack="??" + view.rack[2:]) for view in views[::4] if view.bag_size
        ],
        "the ending": [view for view in views if not view.bag_size],
    }
    worst = 0.0
    for kind, chosen in kinds.items():
        times = []
        for view in chosen:
            start = time.process_time()
            bots.expert(lexicon, view)
            times.append(time.process_time() - start)
        worst = max(worst, *times)
        median, most = 1000 * statistics.median(times), 1000 * max(times)
        print(f"{name:7}{kind:11}{len(times):5} moves: median {median:.2f} ms, worst {most:.0f} ms")
    return worst


def self_play_seconds(programs: Path, home: Path, seed: int, games: int) -> float:
    """Return the CPU time of a match between two experts, in all of its processes."""
    flags = ["--games", str(games), "--seed", str(seed), "--words", word_list_path()]
    command = [programs / "boggle", "scrabble", "match", "expert", "expert", *flags]
    before = children_cpu()
    subprocess.run(command, env=user_environment(home), capture_output=True, check=True)
    return children_cpu() - before


def compare_with_release(release: Path, home: Path) -> None:
    """Time self-play in turns. A match of a few games is taken off, to leave out the start-up."""
    installs = {"release": release / "bin", "today": Path(sys.executable).parent}
    seconds = dict.fromkeys(installs, 0.0)
    few, seeds = 8, range(3)
    for seed in seeds:
        for name, programs in installs.items():
            seconds[name] += self_play_seconds(programs, home, seed, few + SELF_PLAY_GAMES)
            seconds[name] -= self_play_seconds(programs, home, seed, few)
    for name, total in seconds.items():
        print(f"{name}: {len(seeds) * SELF_PLAY_GAMES / total:.1f} games a CPU-second")
    at_least(5, seconds["release"] / seconds["today"], "self-play's speed over the release's")


def main() -> None:
    lexicon = Lexicon(load_words(), BACKENDS[FASTEST])
    with TemporaryDirectory() as scratch:
        release = Path(sys.argv[1]) if sys.argv[1:] else install_release(Path(scratch))
        compare_with_release(release, Path(scratch))
    compare_generators(lexicon)
    slowest = time_moves(FASTEST, lexicon, positions(lexicon, 100))
    at_most(1, slowest, "the slowest move, in seconds")
    in_python = Lexicon(lexicon.words, BACKENDS["dlb"])
    in_python.fastest = in_python.chosen
    time_moves("Python", in_python, positions(lexicon, 5))
    match = self_play.Match(("expert", "greedy"), LAYOUT, SEED)
    tally = self_play.Tally()
    for number in range(GAMES):
        tally.add(self_play.play_game(lexicon, match, number))
    print(f"expert against greedy: wins {tally.wins}, mean scores {tally.mean_scores}")
    at_least(0.6, tally.wins[0] / GAMES, "expert's share of the games")


if __name__ == "__main__":
    main()

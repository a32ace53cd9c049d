"""Scrabble's move generator beside brute force, the time for a move, and `expert`'s strength."""

import statistics
import time
from collections import Counter
from dataclasses import replace
from itertools import combinations
from random import Random

from measure import at_least, at_most, load_words, race

from netboggle.protocol.scrabble import board as geometry
from netboggle.protocol.scrabble.board import EMPTY, IllegalPlayError, Play
from netboggle.protocol.scrabble.layout import SIDE
from netboggle.protocol.scrabble.tiles import BLANK, without
from netboggle.server.dictionary import BACKENDS, FASTEST
from netboggle.server.dictionary.lexicon import Lexicon
from netboggle.server.scrabble import bots, layouts, self_play
from netboggle.server.scrabble.generator import find_plays
from netboggle.server.scrabble.rules import Position

LAYOUT = layouts.shipped()
GAMES, SEED = 1_000, 1  # Training draws its seeds from another family.


def brute_force(words: list[str], known: set[str], board: str, rack: str) -> set[Play]:
    """Tries each word that the rack and the board could spell on every square, both ways."""
    blanks, pool = rack.count(BLANK), Counter(rack + board.upper())
    lines = [
        (at, down, geometry.squares_from(at, down)) for at in range(SIDE**2) for down in (0, 1)
    ]
    ahead = [(at, down, "".join(board[each] for each in line).upper()) for at, down, line in lines]
    plays = set()
    for word in (word for word in words if (Counter(word) - pool).total() <= blanks):
        for start, down, there in ahead:
            if len(word) > len(there):
                continue
            needed = ""
            for letter, tile in zip(word, there, strict=False):
                if tile == EMPTY:
                    needed += letter
                elif tile != letter:
                    break
            else:
                if needed and len(without(needed, rack)) <= blanks and len(needed) <= len(rack):
                    plays.update(legal_ways(known, board, rack, start, bool(down), word))
    return plays


def legal_ways(
    known: set[str], board: str, rack: str, start: int, down: bool, word: str
) -> list[Play]:
    tiles = geometry.new_tiles(board, start, down, word)
    try:
        geometry.check_placing(board, tiles)
    except IllegalPlayError:
        return []
    if not known.issuperset(map(str.upper, geometry.make_play(board, LAYOUT, tiles, down)[1])):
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
    known, in_python, found = set(words), BACKENDS["dlb"](lexicon.words), {}
    finders = {
        "brute force": lambda board, rack: brute_force(words, known, board, rack),
        "Python": lambda board, rack: find_plays(in_python, board, LAYOUT, rack),
        FASTEST: lambda board, rack: find_plays(lexicon.fastest, board, LAYOUT, rack),
    }
    jobs = {
        name: lambda at, name=name: found.setdefault(at, []).append(
            finders[name](at.board, at.rack)
        )
        for name in finders
    }
    sample = positions(lexicon, 1)[::3]
    seconds = race(jobs, sample)
    assert all(set(plays) == lists[0] for lists in found.values() for plays in lists)
    for name, total in seconds.items():
        print(f"{name:12}{1000 * total / len(sample):10.2f} ms a position")
    for name in ("Python", FASTEST):
        at_least(100, seconds["brute force"] / seconds[name], f"{name} over brute force")


def time_moves(name: str, lexicon: Lexicon, sample: list[Position]) -> float:
    """Returns the worst."""
    player_views = [bots.PlayerView.of(position, LAYOUT) for position in sample]
    kinds = {
        "as dealt": player_views,
        "two blanks": [replace(s, rack="??" + s.rack[2:]) for s in player_views[::4] if s.bag_size],
        "the ending": [player_view for player_view in player_views if not player_view.bag_size],
    }
    worst = 0.0
    for kind, chosen in kinds.items():
        times = []
        for player_view in chosen:
            start = time.process_time()
            bots.expert(lexicon, player_view)
            times.append(time.process_time() - start)
        worst, median, most = max(worst, *times), 1000 * statistics.median(times), 1000 * max(times)
        print(f"{name:7}{kind:11}{len(times):5} moves: median {median:.1f} ms, worst {most:.0f} ms")
    return worst


def main() -> None:
    lexicon = Lexicon(load_words(), BACKENDS[FASTEST])
    compare_generators(lexicon)
    at_most(
        1, time_moves(FASTEST, lexicon, positions(lexicon, 100)), "the slowest move, in seconds"
    )
    in_python = Lexicon(lexicon.words, BACKENDS["dlb"])
    in_python.fastest = in_python.chosen
    time_moves("Python", in_python, positions(lexicon, 5))
    levels = ["expert", "greedy"]
    tally = self_play.Tally(
        [self_play.play_game(lexicon, LAYOUT, levels, SEED, n) for n in range(GAMES)]
    )
    print(f"expert against greedy: wins {tally.wins}, mean scores {tally.mean_scores}")
    at_least(0.6, tally.wins[0] / GAMES, "expert's share of the games")


if __name__ == "__main__":
    main()

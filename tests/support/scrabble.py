"""An oracle for Scrabble that shares no code with the game, and ways to rig a deal."""

from collections import Counter
from itertools import combinations

from netboggle.protocol.scrabble.tiles import ALL_TILES, without

VALUES = dict(
    zip("ABCDEFGHIJKLMNOPQRSTUVWXYZ", map(int, "13321424185131130111144840"), strict=True)
)
VALUES |= {"Q": 10, "Z": 10}
WORDS = """
    ab ad ah am an as at ax be do dog dogs eh go ha hat hats he hello cat cats coat act is it ma me
    no oh on ox so ta to too toot retains retain zoo quiz
""".split()  # noqa: SIM905


def rigged(*draws, size=100):
    """A bag that starts with these tiles."""
    start = "".join(draws)
    return (start + without(ALL_TILES, start))[:size]


def board_with(**rows):
    """board_with(r8="......CAT") has CAT on row 8."""
    return "".join(rows.get(f"r{row}", "").ljust(15, ".") for row in range(1, 16))


def every_play(words, board, premiums, rack):
    """By trying each word on every square: the score of each set of (row, column, tile)."""
    tiles = {divmod(at, 15): tile for at, tile in enumerate(board) if tile != "."}
    plays = {}
    for word in (word.upper() for word in words if len(word) > 1):
        for down, right in ((0, 1), (1, 0)):
            for row in range(15 - down * (len(word) - 1)):
                for column in range(15 - right * (len(word) - 1)):
                    cells = [(row + n * down, column + n * right) for n in range(len(word))]
                    for new in _ways_to_lay(tiles, cells, word, rack):
                        runs = _runs({**tiles, **new}, new)
                        if cells in runs and _is_legal(words, tiles, new, runs):
                            key = frozenset((*cell, tile) for cell, tile in new.items())
                            plays[key] = _score({**tiles, **new}, new, runs, premiums)
    return plays


def _ways_to_lay(tiles, cells, word, rack):
    pairs = list(zip(cells, word, strict=True))
    if any(tiles.get(cell, letter).upper() != letter for cell, letter in pairs):
        return
    gaps = {cell: letter for cell, letter in pairs if cell not in tiles}
    for count in range(rack.count("?") + 1) if gaps else ():
        for blanks in combinations(gaps, count):
            if Counter(gaps[cell] for cell in gaps if cell not in blanks) <= Counter(rack):
                yield {
                    cell: tile.lower() if cell in blanks else tile for cell, tile in gaps.items()
                }


def _runs(tiles, new):
    runs = []
    for down, right in ((0, 1), (1, 0)):
        for row, column in new:
            while (row - down, column - right) in tiles:
                row, column = row - down, column - right
            run = []
            while (row, column) in tiles:
                run.append((row, column))
                row, column = row + down, column + right
            if len(run) > 1 and run not in runs:
                runs.append(run)
    return runs


def _is_legal(words, tiles, new, runs):
    joins = any(cell in tiles for run in runs for cell in run) if tiles else (7, 7) in new
    both = {**tiles, **new}
    return joins and all("".join(both[cell] for cell in run).lower() in words for run in runs)


def _score(tiles, new, runs, premiums):
    total = 50 if len(new) == 7 else 0
    for run in runs:
        marks = [
            premiums[row * 15 + column] if (row, column) in new else "." for row, column in run
        ]
        letters = [VALUES.get(tiles[cell], 0) for cell in run]
        points = sum(v * {"d": 2, "t": 3}.get(m, 1) for v, m in zip(letters, marks, strict=True))
        total += points * 2 ** marks.count("D") * 3 ** marks.count("T")
    return total

"""Finds Scrabble plays by brute force, sharing no code with the game, and sets up test deals."""

from collections import Counter
from itertools import combinations, product

from hypothesis import strategies as st

from netboggle.protocol.scrabble.tiles import ALL_TILES, without
from netboggle.server.scrabble import layouts
from netboggle.server.scrabble.gcg.reader import parse_record
from netboggle.server.scrabble.gcg.replay import Replay

LETTERS_BY_VALUE = {1: "AEILNORSTU", 2: "DG", 3: "BCMP", 4: "FHVWY", 5: "K", 8: "JX", 10: "QZ"}
VALUES = {letter: value for value, letters in LETTERS_BY_VALUE.items() for letter in letters}
LETTER_FACTORS = {"d": 2, "t": 3}
WORD_FACTORS = {"D": 2, "T": 3}
SIDE = 15
CENTRE = (7, 7)
DIRECTIONS = ((0, 1), (1, 0))
WORDS = """
    ab ad ah am an as at ax be do dog dogs eh go ha hat hats he hello cat cats coat act is it ma me
    no oh on ox so ta to too toot retains retain zoo quiz
""".split()  # noqa: SIM905

# There are few letters, so that words cross and run into each other.
word_lists = st.sets(st.text("abq", min_size=1, max_size=8), min_size=3, max_size=14)
racks = st.text("AABBQ?", min_size=1, max_size=7).filter(lambda rack: rack.count("?") <= 2)
# Tiles go only near the corners and the centre, where mistakes are most likely.
boards = st.dictionaries(
    st.sampled_from([0, 1, 13, 14, 15, 16, 29, 97, 111, 112, 113, 115, 127, 209, 210, 223, 224]),
    st.sampled_from("ABQab"),
).map(lambda tiles: "".join(tiles.get(square, ".") for square in range(225)))
premiums = st.text(".dtDT", min_size=7, max_size=7).map(lambda marks: (marks * 33)[:225])


def rigged(*draws, size=100):
    """Return a bag of `size` tiles that starts with these."""
    start = "".join(draws)
    return (start + without(ALL_TILES, start))[:size]


def checked_record(player):
    """Return the > lines of a finished game's record, which must replay to its final scores."""
    results = player.last("results")
    replay = Replay(parse_record(results["gcg"]), layouts.shipped())
    assert replay.mismatches == []
    assert replay.scores == {row["name"]: row["score"] for row in results["standings"]}
    return [line for line in results["gcg"].splitlines() if line.startswith(">")]


def board_with(**rows):
    """Return a board with these rows. For example, r8="......CAT" puts CAT on row 8."""
    return "".join(rows.get(f"r{row}", "").ljust(SIDE, ".") for row in range(1, SIDE + 1))


def every_play(words, board, premiums, rack):
    """Try each word on every square. Return the score of each legal set of (row, column, tile)."""
    tiles = {divmod(square, SIDE): tile for square, tile in enumerate(board) if tile != "."}
    # A play that is not on or beside a tile, or on the centre, would take long to reject later.
    within_reach = {CENTRE}
    for row, column in tiles:
        within_reach.update(product(range(row - 1, row + 2), range(column - 1, column + 2)))
    plays = {}
    for word in (word.upper() for word in words if len(word) > 1):
        for cells in _straight_lines(len(word)):
            if within_reach.isdisjoint(cells):
                continue
            for new in _ways_to_lay(tiles, cells, word, rack):
                runs = _runs({**tiles, **new}, new)
                if cells in runs and _is_legal(words, tiles, new, runs):
                    key = frozenset((*cell, tile) for cell, tile in new.items())
                    plays[key] = _score({**tiles, **new}, new, runs, premiums)
    return plays


def _straight_lines(length):
    """Yield the cells of every place on the board where a word of this length fits."""
    for down, right in DIRECTIONS:
        rows = range(SIDE - down * (length - 1))
        columns = range(SIDE - right * (length - 1))
        for row, column in product(rows, columns):
            yield [(row + n * down, column + n * right) for n in range(length)]


def _ways_to_lay(tiles, cells, word, rack):
    """Yield each way to spell the word on these cells from the rack, as the new tiles by cell."""
    pairs = list(zip(cells, word, strict=True))
    if any(tiles.get(cell, letter).upper() != letter for cell, letter in pairs):
        return
    gaps = {cell: letter for cell, letter in pairs if cell not in tiles}
    if not gaps:
        return
    for blank_count in range(rack.count("?") + 1):
        for blanks in combinations(gaps, blank_count):
            if Counter(gaps[cell] for cell in gaps if cell not in blanks) <= Counter(rack):
                yield {
                    cell: tile.lower() if cell in blanks else tile for cell, tile in gaps.items()
                }


def _runs(tiles, new):
    """Return the cells of each unbroken line of two or more tiles that includes a new tile."""
    runs = []
    for down, right in DIRECTIONS:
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
    is_connected = any(cell in tiles for run in runs for cell in run) if tiles else CENTRE in new
    all_tiles = {**tiles, **new}
    words_made = ("".join(all_tiles[cell] for cell in run).lower() for run in runs)
    return is_connected and all(word in words for word in words_made)


def _score(tiles, new, runs, premiums):
    total = 50 if len(new) == 7 else 0
    for run in runs:
        points, word_factor = 0, 1
        for row, column in run:
            premium = premiums[row * SIDE + column] if (row, column) in new else "."
            points += VALUES.get(tiles[row, column], 0) * LETTER_FACTORS.get(premium, 1)
            word_factor *= WORD_FACTORS.get(premium, 1)
        total += points * word_factor
    return total
